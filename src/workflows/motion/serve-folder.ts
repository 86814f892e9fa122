import { readFile, realpath, stat } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, relative, sep } from "node:path";
import { lookup } from "mrmime";
import { SecondlookError } from "../../core/errors.js";

async function fileAt(root: string, url: string): Promise<string | undefined> {
  const path = join(root, decodeURIComponent(new URL(url, "http://folder").pathname));
  // Nothing above the folder, and none of its hidden files, such as .env.
  if (
    relative(root, path)
      .split(sep)
      .some((part) => part.startsWith("."))
  )
    return undefined;
  return (await stat(path)).isDirectory() ? join(path, "index.html") : path;
}

/** Serves a folder's files on loopback, at a port of the system's choosing. */
export async function serveFolder(folder: string): Promise<{ url: string; close(): void }> {
  const root = await realpath(folder).catch(() => {
    throw new SecondlookError(
      "not-found",
      `There is no folder to serve at ${folder}.`,
      "Build the app first, or correct serve.",
    );
  });
  const server = createServer(async ({ url = "/" }, response) => {
    const path = await fileAt(root, url).catch(() => undefined);
    const bytes = path && (await readFile(path).catch(() => undefined));
    if (!bytes) response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    else response.writeHead(200, { "content-type": lookup(path) ?? "application/octet-stream" }).end(bytes);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
