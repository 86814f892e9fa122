// What people read. Every view is built from the steps, and can be built again.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { decodeText } from "../../core/decode-text.js";
import { type Loop, loopOf } from "../../core/loop/result.js";
import { replaceFile, toJson } from "../../records/atomic.js";
import { renderLoopHtml } from "../../reports/html/loop/index.js";
import { renderRound, roundFileOf } from "../../reports/loop/round.js";
import { renderSummary } from "../../reports/loop/summary.js";
import { shownFrom } from "../review/reopen.js";
import { withLoopDecisions } from "./decisions.js";
import type { LoopFolder } from "./folder.js";

/** The folder that the loop was started in. A project that has moved takes it along. */
export function rootOf({ dir, fixed }: LoopFolder): string {
  const isInside = !relative(fixed.cwd, fixed.loopDir).startsWith("..");
  const moved = resolve(dir, relative(fixed.loopDir, fixed.cwd));
  const isSamePlace = relative(moved, dir) === relative(fixed.cwd, fixed.loopDir);
  return (isInside && isSamePlace) || !existsSync(fixed.cwd) ? moved : fixed.cwd;
}

export function resultOf(folder: LoopFolder, cwd: string | undefined, pause?: string): Promise<Loop> {
  const last = folder.steps.at(-1);
  const loop = loopOf(folder.history, {
    dir: shownFrom(cwd, folder.dir),
    pathOf: (path) => shownFrom(cwd, resolve(folder.dir, path)),
    updatedAt: last?.step.at ?? "",
    stepSha256: last?.sha256 ?? "",
    pause,
  });
  return withLoopDecisions(loop, folder, rootOf(folder));
}

export async function writeViews(folder: LoopFolder): Promise<void> {
  const loop = await resultOf(folder, rootOf(folder));
  const textOf = (name: string) => readFile(join(folder.dir, name)).then(decodeText, () => undefined);
  // An edited rubric.md is left for the next round to refuse: its author must learn that it changes nothing.
  const shown = await textOf("rubric.md");
  const isOurs =
    shown === undefined || folder.events.some((it) => it.type === "fixed" && it.markdown === shown);
  const views = [
    ...(isOurs ? [["rubric.md", folder.fixed.markdown] as const] : []),
    ...loop.items.flatMap((item) =>
      item.rounds.map((round) => [roundFileOf(item, round), renderRound(loop, item, round)] as const),
    ),
    ["summary.md", renderSummary(loop)] as const,
    ["report.html", await renderLoopHtml(loop)] as const,
    ["loop.json", toJson(loop)] as const,
  ];
  for (const [name, text] of views) {
    if ((await textOf(name)) !== text) await replaceFile(join(folder.dir, name), text);
  }
}
