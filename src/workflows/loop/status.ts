import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Loop } from "../../core/loop/result.js";
import { compare, type Problem, unreadable, type Verification } from "../../records/verify-run.js";
import { resolveSettings } from "../config/settings.js";
import { assertUnchanged, editsTo, selectionOf } from "./desk.js";
import { LoopFolder } from "./folder.js";
import { locateLoop } from "./locate.js";
import type { LoopOptions } from "./options.js";
import { resultOf, writeViews } from "./views.js";

/** Where a loop stands, and its one next step. It does not wait for a process that is at work on the loop. */
export async function loopStatus(id: string, options: LoopOptions = {}): Promise<Loop> {
  const folder = await LoopFolder.read(await locateLoop(id, options));
  await assertUnchanged(folder, await resolveSettings(selectionOf(folder, options)));
  // A kill can leave the views a step behind. Records that cannot be written to can still be read.
  if (!existsSync(join(folder.dir, ".lock"))) await writeViews(folder).catch(() => undefined);
  return resultOf(folder, options.cwd);
}

async function staleView({ dir }: LoopFolder, { stepSha256, verdict }: Loop): Promise<Problem[]> {
  const path = join(dir, "loop.json");
  const shown = await readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  if (shown?.stepSha256 === stepSha256 && shown.verdict === verdict) return [];
  return [{ path, problem: "inconsistent", message: `${path} does not show the loop's last step.` }];
}

/** Whether a loop's records are intact, its rubric unedited, and the work last handed in still what was scored. */
export async function verifyLoop(dir: string, options: LoopOptions = {}): Promise<Verification> {
  let folder: LoopFolder;
  try {
    folder = await LoopFolder.read(dir);
  } catch (error) {
    return unreadable(dir, error);
  }
  const loop = await resultOf(folder, options.cwd);
  const kept = folder.steps.flatMap(({ step }) => Object.entries(step.files));
  const delivered = folder.history.items
    .flatMap(({ open, rounds }) => (open ?? rounds.at(-1))?.works ?? [])
    .flatMap(({ source, sha256 }) => (source ? [[source, sha256] as const] : []));
  const files = new Map([...kept, ...delivered]);
  const problems = await editsTo(folder, await resolveSettings(selectionOf(folder, options)));
  for (const [path, sha256] of files)
    problems.push(...(await compare(resolve(dir, path), sha256, options.signal)));
  problems.push(...(await staleView(folder, loop)));
  const counts = { filesChecked: files.size + folder.steps.length, problems };
  return {
    schema: "secondlook/verify@1",
    dir,
    ok: problems.length === 0,
    recordedVerdict: loop.verdict,
    ...counts,
  };
}
