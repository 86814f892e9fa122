import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { stringify } from "yaml";
import { type CheckGateOptions, checkGate, type GateReview } from "../../src/index.js";
import { approve } from "../../src/workflows/approval/approve.js";
import { scratchDir, writeFile } from "../support/scratch.js";

export const EXAMPLE = fileURLToPath(new URL("../../examples/gate", import.meta.url));

/** A copy of the shipped example, whose folder is the place to run commands from. */
export function example() {
  const cwd = scratchDir();
  cpSync(EXAMPLE, cwd, { recursive: true, filter: (path) => !/\.secondlook|gate-manifest/.test(path) });
  return cwd;
}

type Files = Record<string, string | Uint8Array | object>;

export function writeAll(dir: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFile(dir, name, isRaw ? content : JSON.stringify(content, null, 2));
  }
  return dir;
}

/** A folder with these files and a checklist of these stages. */
export function gateOf(stages: Record<string, unknown[]>, files: Files = {}, more: object = {}) {
  const cwd = writeAll(scratchDir(), files);
  const write = (now: typeof stages) =>
    writeFile(
      cwd,
      "checklist.yaml",
      stringify({ ...more, stages: Object.entries(now).map(([name, items]) => ({ name, items })) }),
    );
  write(stages);
  return {
    cwd,
    write,
    check: (options: CheckGateOptions = {}) => checkGate("checklist.yaml", { cwd, ...options }),
  };
}

export function statusesOf({ checks }: GateReview) {
  return checks.map(({ status }) => status);
}

export function rowWith({ checks }: GateReview, words: string) {
  const rows = checks.filter(({ text }) => text.includes(words));
  if (rows.length !== 1) throw new Error(`${rows.length} items have "${words}"`);
  return rows[0] as GateReview["checks"][number];
}

export function edit(dir: string, name: string, from: string | RegExp, to: string) {
  const before = readFileSync(join(dir, name), "utf8");
  if (before === before.replace(from, to)) throw new Error(`${name} has no ${from}`);
  writeFileSync(join(dir, name), before.replace(from, to));
}

export function flipByte(path: string) {
  const bytes = readFileSync(path);
  // The encoder's own note at the start of the data: the file still plays.
  const at = bytes.indexOf("videolan");
  bytes[at < 0 ? bytes.length >> 1 : at] ^= 1;
  writeFileSync(path, bytes);
}

/** Starts the approval server as the CLI does. */
export async function serving(named: string | undefined, options: Parameters<typeof approve>[1]) {
  const cancel = new AbortController();
  let ready: (url: string) => void = () => undefined;
  const address = new Promise<string>((resolve) => {
    ready = resolve;
  });
  const result = approve(named, { ...options, signal: cancel.signal }, ready);
  const url = await Promise.race([address, result.then(() => "")]);
  const stop = () => {
    cancel.abort();
    return result.catch(() => undefined);
  };
  return { url, result, stop };
}

/** Opens the page and sends its form as the page's own script does, without the cost of a browser. */
export async function opened(named: string | undefined, options: Parameters<typeof approve>[1]) {
  const server = await serving(named, options);
  const first = await fetch(server.url);
  const page = await first.text();
  const { origin } = new URL(server.url);
  const [, base, token = ""] = /data-base="(.*?)" data-token="(.*?)"/.exec(page) ?? [];
  const cookie = first.headers.get("set-cookie")?.split(";")[0] ?? "";
  const firsts = [...page.matchAll(/name="(work-\d+-question-\d+)" value="(yes|0)"/g)];
  const send = async (form: object = {}) => {
    const answers = Object.fromEntries(firsts.map(([, name, value]) => [name, value]));
    const body = JSON.stringify({
      outcome: "approved",
      name: "Ada",
      note: "",
      answers,
      playback: {},
      ...form,
    });
    const response = await fetch(`${origin}${base}decision`, {
      method: "POST",
      body,
      headers: { cookie, origin, "x-form-token": token },
    });
    vi.mocked(performance.now).mockRestore?.();
    return { status: response.status, ...((await response.json()) as object) };
  };
  /** Fetches each video, and gives the report of a player that has played it through. The clock is moved on. */
  const play = async ({ takesTime = true } = {}) => {
    const players = [...page.matchAll(/data-sha="(\w+)" data-duration-sec="([\d.]+)".*? src="(.*?)"/gs)];
    for (const [, , , url] of players)
      await (await fetch(`${origin}${url}`, { headers: { cookie } })).arrayBuffer();
    const laterMs = performance.now() + 60_000;
    if (takesTime) vi.spyOn(performance, "now").mockReturnValue(laterMs);
    return Object.fromEntries(
      players.map(([, sha, sec]) => [sha, { playedSec: Number(sec), wasMuted: false }]),
    );
  };
  return { ...server, play, page, origin, base, token, cookie, send };
}

/** One decision, from the page's opening to the command's result. */
export async function decided(
  named: string | undefined,
  options: Parameters<typeof approve>[1],
  form: object = {},
) {
  const page = await opened(named, options);
  const reply = await page.send({ playback: await page.play(), ...form });
  if (reply.status === 200) return page.result;
  await page.stop();
  throw new Error(JSON.stringify(reply));
}
