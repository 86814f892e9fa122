// Adds a step to a run or a batch, so that its review.json and its reports show a person's decision.
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Weighed } from "../../core/approval/decision.js";
import type { Standing } from "../../core/approval/result.js";
import type { Batch, Review } from "../../core/review.js";
import { batchVerdict } from "../../core/verdict.js";
import { plural } from "../../core/wording.js";
import { readBatchSteps, recordBatch } from "../../records/batch-folder.js";
import { addStep, newStepFolder } from "../../records/run-folder.js";
import { readSteps } from "../../records/step.js";
import { withStandingRedrawn } from "../../reports/html/redraw.js";
import { renderMarkdown } from "../../reports/markdown.js";
import { sheetFiles } from "../batch/sheet.js";
import { shownFrom } from "../review/reopen.js";
import { withDecisions } from "./standing.js";

export async function latestReview(runDir: string): Promise<Review> {
  const steps = await readSteps(runDir);
  return (steps.at(-1) ?? steps[0]).step.review;
}

export async function restateRun(runDir: string, decisions: readonly Weighed[]): Promise<Review> {
  const steps = await readSteps(runDir);
  const { policy, state, review: before, runDir: formerDir } = (steps.at(-1) ?? steps[0]).step;
  const review = withDecisions(before, decisions);
  if (review === before) return review;
  const files = new Map([
    ["report.html", withStandingRedrawn(await readFile(join(runDir, "report.html"), "utf8"), review)],
    ["report.md", renderMarkdown(review)],
  ]);
  await addStep(runDir, steps, newStepFolder(steps), { review, policy, state, files, formerDir });
  return review;
}

export async function readBatch(dir: string): Promise<Batch> {
  return JSON.parse(await readFile(join(dir, "batch.json"), "utf8"));
}

export async function restateBatch(dir: string): Promise<void> {
  const [{ steps, step }, before] = await Promise.all([readBatchSteps(dir), readBatch(dir)]);
  const reviews: Review[] = [];
  for (const { dir: shown } of before.reviews)
    reviews.push({ ...(await latestReview(join(dirname(dir), basename(shown)))), dir: shown });
  const next = reviews.some((it) => it.next) ? before.next : null;
  const batch = { ...before, reviews, next, verdict: batchVerdict({ reviews, errors: before.errors }) };
  const kept = new Map<string, Uint8Array>();
  for (const name of Object.keys(step.files))
    if (name !== "batch.json") kept.set(name, await readFile(join(dir, name)));
  const previews = new Map([...kept].filter(([name]) => name.startsWith("rounds/")));
  const redrawn = await sheetFiles(batch, previews, dir);
  await recordBatch(dir, steps, { batch, state: step.state, files: new Map([...kept, ...redrawn]) });
}

export function standingOfReview(
  { verdict, reason, shipReady, notShipReady, next }: Review,
  dir: string,
  { cwd }: { cwd?: string },
): Standing {
  return { dir: shownFrom(cwd, dir), verdict, reason, shipReady, notShipReady, next };
}

export async function standingOfBatch(dir: string, { cwd }: { cwd?: string }): Promise<Standing> {
  const { verdict, reviews, errors, next, motion } = await readBatch(dir);
  const notShipReady = [
    ...reviews.flatMap(({ subject, notShipReady: obstacles }) =>
      obstacles.map((it) => `${subject.name}: ${it}`),
    ),
    ...errors.map(({ message }) => message),
  ];
  const reason = `${reviews.filter((it) => it.shipReady).length} of ${plural(reviews.length + errors.length, motion ? "transition" : "file")} ship-ready`;
  return {
    dir: shownFrom(cwd, dir),
    verdict,
    reason,
    shipReady: notShipReady.length === 0,
    notShipReady,
    next,
  };
}
