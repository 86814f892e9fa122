// The approval page's server. It knows one page, a fixed list of files and one decision, and nothing of the disk.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { messageOf, SecondlookError } from "../../core/errors.js";

export interface Site {
  /** `base` is the page's own path, and `formToken` must come back with the decision. */
  page(session: { base: string; formToken: string }): Promise<string>;
  files: ReadonlyMap<string, { path: string; mimeType: string }>;
  onFile(url: string): void;
  /** `after` runs once the reply has left. */
  decide(body: unknown): Promise<{ status: number; reply: unknown; after?: () => void }>;
}

const LOOPBACK = "127.0.0.1";
const MAX_BODY_BYTES = 1e6;
const COOKIE = "secondlook-session";
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};
const NO_ENTRY =
  "This page opens once, from the link that secondlook approve printed. If you did not open it, someone else has: stop that command and run it again.";

const secret = () => randomBytes(24).toString("base64url");

function isSame(given: unknown, expected: string): boolean {
  const [one, other] = [Buffer.from(typeof given === "string" ? given : ""), Buffer.from(expected)];
  return one.length === other.length && timingSafeEqual(one, other);
}

function send(response: ServerResponse, status: number, text: string, type = "text/plain", more = {}): void {
  response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8`, ...more }).end(text);
}

/** A player cannot seek without ranges. */
async function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  { path, mimeType }: { path: string; mimeType: string },
): Promise<void> {
  const { size } = await stat(path);
  const [, from = "", to = ""] = /^bytes=(\d*)-(\d*)$/.exec(request.headers.range ?? "") ?? [];
  const start = from ? Number(from) : to ? Math.max(0, size - Number(to)) : 0;
  const end = from && to ? Math.min(Number(to), size - 1) : size - 1;
  if (start > end)
    return send(response, 416, "No such range.", undefined, { "Content-Range": `bytes */${size}` });
  const range = from || to ? { "Content-Range": `bytes ${start}-${end}/${size}` } : undefined;
  response.writeHead(range ? 206 : 200, {
    ...HEADERS,
    ...range,
    "Content-Type": mimeType,
    "Content-Length": end - start + 1,
    "Accept-Ranges": "bytes",
  });
  await pipeline(createReadStream(path, { start, end }), response);
}

async function jsonIn(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  try {
    return bytes <= MAX_BODY_BYTES ? JSON.parse(Buffer.concat(chunks).toString()) : undefined;
  } catch {
    return undefined;
  }
}

/** Listens on loopback only. The token in `url` opens the page once, and is exchanged for a cookie. */
export async function serve(site: Site, port = 0): Promise<{ url: string; close(): Promise<void> }> {
  let token: string | undefined = secret();
  // A cookie goes to every port of a host, so this one is confined to a path that no other server knows.
  const [session, formToken, base] = [secret(), secret(), `/${secret()}/`];
  const page = await site.page({ base, formToken });

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = "", headers } = request;
    const hosts = [LOOPBACK, "localhost"].map((name) => `${name}:${(server.address() as AddressInfo).port}`);
    // Another host name that leads here is a web page's way round the browser's own rules.
    if (!hosts.includes(headers.host ?? ""))
      return send(response, 403, "This page answers to its own address only.");
    const isOwnOrigin = headers.origin === `http://${headers.host}`;
    const isFromElsewhere = headers.origin === undefined ? method !== "GET" : !isOwnOrigin;
    if (isFromElsewhere) return send(response, 403, "This page takes no requests from another origin.");

    if (method === "GET" && token !== undefined && isSame(url, `/?token=${token}`)) {
      token = undefined;
      return send(response, 200, page, "text/html", {
        "Set-Cookie": `${COOKIE}=${session}; Path=${base}; HttpOnly; SameSite=Strict`,
      });
    }
    const hasSession = (headers.cookie ?? "")
      .split(/;\s*/)
      .some((cookie) => isSame(cookie, `${COOKIE}=${session}`));
    if (!hasSession || !isSame(url.slice(0, base.length), base)) return send(response, 403, NO_ENTRY);

    const path = url.slice(base.length);
    const file = site.files.get(path);
    if (method === "GET" && path === "") return send(response, 200, page, "text/html");
    if (method === "GET" && file) {
      site.onFile(path);
      return sendFile(request, response, file);
    }
    if (method !== "POST" || path !== "decision") return send(response, 404, "There is nothing here.");
    if (!isSame(headers["x-form-token"], formToken))
      return send(response, 403, "This did not come from the page.");
    const { status, reply, after } = await site.decide(await jsonIn(request));
    if (response.closed) after?.();
    else response.once("close", () => after?.());
    send(response, status, JSON.stringify(reply), "application/json");
  }

  const server = createServer((request, response) =>
    handle(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : send(response, 500, messageOf(error)),
    ),
  );
  await new Promise<void>((resolve, reject) =>
    server.once("error", reject).listen(port, LOOPBACK, resolve),
  ).catch((error: unknown) => {
    throw new SecondlookError(
      "usage",
      `Cannot listen on port ${port}: ${messageOf(error)}.`,
      "Choose another with --port, or leave it out.",
    );
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
