import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { decodeText } from "../../core/decode-text.js";
import { SecondlookError } from "../../core/errors.js";
import { hasSeenWork } from "../../core/loop/history.js";
import type { Loop } from "../../core/loop/result.js";
import type { Job } from "../../core/progress.js";
import type { Exhibit } from "../../engine/critic/exhibit.js";
import { compare, type Problem } from "../../records/verify-run.js";
import { resolveSettings, type Settings, type SettingsOptions } from "../config/settings.js";
import { openStoryboard } from "../stills/still-item.js";
import { LoopFolder } from "./folder.js";
import { locateLoop } from "./locate.js";
import type { LoopOptions } from "./options.js";
import { configSha256Of, storyboardSha256Of } from "./terms.js";
import { inTurn } from "./turn.js";
import { resultOf, rootOf, writeViews } from "./views.js";

/** A loop that this process has its turn on, with the rules that it was fixed with. */
export interface Desk {
  folder: LoopFolder;
  settings: Settings;
  /** What gives `settings` again. */
  selection: SettingsOptions;
  job: Job;
  /** Of work that has just been handed in, by its kept path, so that it is not decoded again. */
  exhibits: Map<string, Exhibit>;
}

export function jobOf(path: string, { signal, onProgress }: LoopOptions): Job {
  return { signal, report: (stage, fraction) => onProgress?.({ path, stage, fraction }) };
}

export function selectionOf(folder: LoopFolder, given: LoopOptions): SettingsOptions {
  const { platform, aspect, only, skip } = folder.fixed.terms.checks;
  const named = typeof given.config === "string" ? resolve(given.cwd ?? ".", given.config) : given.config;
  const config = named ?? (folder.fixed.config as SettingsOptions["config"] | null) ?? undefined;
  return { cwd: rootOf(folder), config, platform, aspect, only, skip };
}

async function isViewEdited(folder: LoopFolder): Promise<boolean> {
  const text = await readFile(join(folder.dir, "rubric.md")).then(decodeText, () => undefined);
  return text !== undefined && !folder.events.some((it) => it.type === "fixed" && it.markdown === text);
}

/** The files that the rubric came from, or that show it, and that no longer say what was fixed. */
export async function editsTo(folder: LoopFolder, settings: Settings): Promise<Problem[]> {
  const { sources, configSha256, storyboard } = folder.fixed.terms;
  const paths: string[] = [];
  for (const source of sources) {
    const path = resolve(settings.cwd, source.path);
    if (existsSync(path) && (await compare(path, source.sha256)).length > 0) paths.push(path);
  }
  if (await isViewEdited(folder)) paths.push(join(folder.dir, "rubric.md"));
  if (configSha256Of(settings) !== configSha256)
    paths.push(settings.files.find(({ role }) => role === "config")?.path ?? "The config");
  const board = storyboard && (await openStoryboard(resolve(settings.cwd, storyboard.path), undefined, {}));
  if (board && storyboardSha256Of(board) !== storyboard.sha256) paths.push(`The plan of ${board.root}`);
  return paths.map((path) => ({
    path,
    problem: "changed",
    message: `${path} has changed since the rubric was fixed.`,
  }));
}

export async function assertUnchanged(folder: LoopFolder, settings: Settings): Promise<void> {
  const [edit] = await editsTo(folder, settings);
  if (!edit) return;
  const hint =
    edit.path === join(folder.dir, "rubric.md")
      ? 'It only shows the rubric: delete it, and it is written again. A rubric is set by "loop init --rubric".'
      : hasSeenWork(folder.history)
        ? "A rubric that is edited after the work is seen bends to fit it. Undo the edit, or start a loop under another id."
        : 'No work has been seen yet, so run "secondlook loop init" again to fix the new one.';
  throw new SecondlookError("input-changed", edit.message, hint);
}

/** No fault of the work, so no further try can mend it. */
export class RulesChanged extends SecondlookError {}

/** A review reads config, the brand lock and a storyboard's plan anew, and a maker may have edited them. */
export async function assertStillFixed({ folder, selection }: Desk): Promise<void> {
  try {
    await assertUnchanged(folder, await resolveSettings(selection));
  } catch (error) {
    throw error instanceof SecondlookError ? new RulesChanged(error.code, error.message, error.hint) : error;
  }
}

/** Runs `work` in this process's turn, and gives where the loop then stands. `work` may say why it paused. */
export async function atDesk(
  named: string,
  options: LoopOptions,
  work: (desk: Desk) => Promise<string | undefined>,
): Promise<Loop> {
  const dir = await locateLoop(named, options);
  const job = jobOf(named, options);
  return inTurn(dir, job, async () => {
    const folder = await LoopFolder.read(dir);
    const selection = selectionOf(folder, options);
    const settings = await resolveSettings(selection);
    await assertUnchanged(folder, settings);
    try {
      const pause = await work({ folder, settings, selection, job, exhibits: new Map() });
      return await resultOf(folder, options.cwd, pause);
    } finally {
      await writeViews(folder);
    }
  });
}
