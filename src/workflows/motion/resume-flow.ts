import { dirname, join } from "node:path";
import type { ErrorReport } from "../../core/errors.js";
import type { Batch, Review } from "../../core/review.js";
import { readBatchSteps } from "../../records/batch-folder.js";
import { resolveSettings } from "../config/settings.js";
import { openBench, withBench } from "../review/bench.js";
import { type Reopened, reopen, shownFrom, spentUsdOn } from "../review/reopen.js";
import { type ResumeOptions, restoreCommand } from "../review/stored-command.js";
import { recordFlow, type StoredFlow } from "./record-flow.js";
import { reviewTransition, storedTransition } from "./review-transition.js";
import type { Shot } from "./shoot.js";

/** Goes on with the judging of what was captured. Neither the app nor a browser is needed. */
export async function resumeFlow(runDir: string, given: ResumeOptions): Promise<Batch> {
  const { steps, step } = await readBatchSteps(runDir);
  const stored = step.state as StoredFlow;
  const runs = new Map<string, Reopened>();
  for (const { name, path } of step.runs) runs.set(path, await reopen(join(dirname(runDir), name), given));
  const options = await restoreCommand(stored, given, { from: step.runDir, to: runDir, workPath: "." });
  const settings = await resolveSettings(options);
  const dir = shownFrom(given.cwd, runDir);

  const spentUsd = spentUsdOn([...runs.values()].map(({ review }) => review));
  return withBench(openBench(options, settings.config, spentUsd), async (bench) => {
    const command = { settings, bench, options, batchDir: dir };
    const shots: Shot<Review>[] = [];
    for (const name of stored.motion.names) {
      const run = runs.get(name);
      // A judge gets one call for a transition: asking again after a bad reply would be a second chance.
      const hasReplied = run?.review.judges.some(
        ({ failure }) => failure && /malformed|cannot-see|refused|cut-off/.test(failure.kind),
      );
      if (run?.isOpen && !hasReplied) {
        const { briefing, film } = await storedTransition(run.place.runDir);
        shots.push({
          name,
          result: await reviewTransition({ ...command, place: run.place }, briefing, film),
        });
      } else if (run) shots.push({ name, result: run.review });
      else
        shots.push(
          ...step.errors.flatMap(({ path, ...error }) =>
            path === name ? { name, error: error as ErrorReport } : [],
          ),
        );
    }
    return recordFlow(command, { dir, runDir, steps }, stored.motion, shots);
  });
}
