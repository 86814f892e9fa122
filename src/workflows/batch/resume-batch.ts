import { dirname, join } from "node:path";
import type { Batch } from "../../core/review.js";
import { readBatchSteps } from "../../records/batch-folder.js";
import { resolveSettings } from "../config/settings.js";
import { openBench, withBench } from "../review/bench.js";
import { changedSince } from "../review/command.js";
import { type Reopened, reopen, shownFrom, spentUsdOn } from "../review/reopen.js";
import { type ResumeOptions, restoreCommand } from "../review/stored-command.js";
import { planBatch } from "./items.js";
import { runBatch, type StoredBatch } from "./review-many.js";

export async function resumeBatch(runDir: string, given: ResumeOptions): Promise<Batch> {
  const { steps, step } = await readBatchSteps(runDir);
  const stored = step.state as StoredBatch;
  if ("motion" in stored) return (await import("../motion/resume-flow.js")).resumeFlow(runDir, given);
  const runs = new Map<string, Reopened>();
  for (const { name, path } of step.runs) runs.set(path, await reopen(join(dirname(runDir), name), given));

  const moved = { from: step.runDir, to: runDir, workPath: stored.paths[0] ?? "." };
  const dir = shownFrom(given.cwd, runDir);
  const options = await restoreCommand(stored, given, moved);
  // A file that could not be reviewed before gets its run beside the others.
  const settings = await resolveSettings({ ...options, out: shownFrom(options.cwd, dirname(runDir)) });
  const plan = await planBatch(stored.paths, settings, options);
  const listed = new Set([...step.runs, ...step.errors].map(({ path }) => path));
  const items = plan.items.filter(({ path }) => listed.delete(path));
  if (listed.size > 0) throw changedSince(`The batch's files, such as ${[...listed][0]},`);

  const spentUsd = spentUsdOn([...runs.values()].map(({ review }) => review));
  return withBench(openBench(options, settings.config, spentUsd), (bench) =>
    runBatch(
      { ...plan, items },
      { settings, bench, options },
      { dir, runDir, paths: stored.paths, steps, runs },
    ),
  );
}
