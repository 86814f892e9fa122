import { isAbsolute, relative, resolve } from "node:path";
import { SecondlookError } from "../../core/errors.js";
import type { Review } from "../../core/review.js";
import { newStepFolder, VIEWS } from "../../records/run-folder.js";
import { readSteps } from "../../records/step.js";
import { checkInputs, verifyRun } from "../../records/verify-run.js";
import type { ResumeState, RunPlace } from "./run-state.js";
import type { ResumeOptions } from "./stored-command.js";

/** A run whose inputs and records have been checked again. */
export interface Reopened {
  review: Review;
  state: ResumeState;
  /** Its folder when its last step was written. */
  formerDir: string;
  /** Whether another step could add to it. */
  isOpen: boolean;
  place: RunPlace;
}

export function shownFrom(cwd: string | undefined, runDir: string): string {
  const way = relative(resolve(cwd ?? "."), runDir);
  return way.startsWith("..") || isAbsolute(way) || way === "" ? runDir : way;
}

export function spentUsdOn(reviews: readonly Pick<Review, "judges">[]): number {
  return reviews
    .flatMap(({ judges }) => judges)
    .reduce((sum, { costUsd, calibration }) => sum + (costUsd ?? 0) + (calibration.costUsd ?? 0), 0);
}

export async function reopen(runDir: string, given: ResumeOptions): Promise<Reopened> {
  const steps = await readSteps(runDir);
  const { step } = steps.at(-1) ?? steps[0];
  const { review } = step;

  const [changed] = await checkInputs(step, runDir, given.signal);
  if (changed) {
    const hint = "A run is about the bytes that it started with. Review the file anew.";
    throw new SecondlookError("input-changed", changed.message, hint);
  }
  const { problems } = await verifyRun(runDir, given.signal, { withInputs: false });
  // A kill can leave the reports one step behind. They are written again; any other fault stops the resume.
  const broken = problems.find(({ path }) => !VIEWS.includes(relative(runDir, path)));
  if (broken) throw new SecondlookError("bad-record", broken.message, "Restore it, or review the file anew.");
  // Doubt is an answer: asking again until it goes would be no review.
  const lacksAnswers = review.judges.some(
    ({ failure, answers }) =>
      failure || answers.length === 0 || answers.some(({ outcome }) => outcome === "dropped"),
  );
  const isAwaiting = review.next !== null || (lacksAnswers && review.checks.some(({ needed }) => needed));
  const isToExport = Boolean(given.overwriteCritique && review.still?.critique.verdict);

  const state = step.state as ResumeState;
  const dir = shownFrom(given.cwd, runDir);
  return {
    review: { ...review, dir },
    state,
    formerDir: step.runDir,
    isOpen: isAwaiting || isToExport || problems.length > 0,
    place: {
      dir,
      runDir,
      folder: newStepFolder(steps),
      canarySeed: state.canarySeed,
      earlier: { steps, review, state },
    },
  };
}
