import { stat } from "node:fs/promises";
import { throwIfCancelled } from "../../core/errors.js";
import { inputArgs } from "./input.js";
import { runTool, type ToolResult, toolPath } from "./tools.js";

const STALL_SEC = 30;
const MOST_KEPT = 16;
const SECOND_NS = 1_000_000_000n;

/** Starting ffprobe takes a tenth of a second, and a loop or a comparison opens each file several times. */
const kept = new Map<string, ToolResult>();

/** Changes with the file and with the tool. `undefined` where the disk's clock is too coarse to show a rewrite. */
async function identityOf(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  if (!stats || stats.ctimeNs % SECOND_NS === 0n) return undefined;
  const { dev, ino, size, mtimeNs, ctimeNs } = stats;
  return [toolPath("ffprobe"), process.env.PATH, path, dev, ino, size, mtimeNs, ctimeNs].join("\0");
}

/** What ffprobe says of a file's format and streams, as JSON. It is not asked twice about an unchanged file. */
export async function readHeaders(path: string, signal?: AbortSignal): Promise<ToolResult> {
  const identity = await identityOf(path);
  throwIfCancelled(signal);
  const known = identity && kept.get(identity);
  if (known) return known;

  const args = ["-v", "warning", "-of", "json", "-show_format", "-show_streams", ...inputArgs(path)];
  const result = await runTool("ffprobe", args, { signal, stallSec: STALL_SEC });
  if (identity && result.exitCode === 0) kept.set(identity, result);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
  return result;
}
