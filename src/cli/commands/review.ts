import { setFlagsFromString } from "node:v8";
import type { Comparison } from "../../core/comparison.js";
import type { Batch, Review } from "../../core/review.js";
import { EXIT_CODES } from "../../core/verdict.js";
import { renderComparison } from "../../reports/comparison.js";
import { renderEstimate } from "../../reports/judging.js";
import { createProgress } from "../../reports/progress.js";
import { renderBatch, renderReview } from "../../reports/terminal.js";
import { isFolder } from "../../workflows/batch/items.js";
import { reviewMany } from "../../workflows/batch/review-many.js";
import { estimate } from "../../workflows/estimate.js";
import type { ReviewOptions } from "../../workflows/review/options.js";
import { review } from "../../workflows/review/review.js";
import type { Answer } from "../program.js";

/** The library's options, but for those that go by another name, or that only a command line has. */
export interface Flags extends ReviewOptions {
  maxCost?: number;
  judgeTimeout?: number;
  visionConcurrency?: number;
  requireShipReady?: boolean;
  dryRun?: boolean;
}

export async function withProgress<T>(
  flags: Flags,
  work: (options: ReviewOptions) => Promise<T>,
): Promise<T> {
  // Over a long scan V8 would double its young heap for nothing: all that a frame allocates dies with it.
  setFlagsFromString("--semi-space-growth-factor=1");
  const { maxCost, judgeTimeout, visionConcurrency, ...same } = flags;
  const progress = createProgress(process.stderr);
  const renamed = { maxCostUsd: maxCost, judgeTimeoutSec: judgeTimeout, concurrency: visionConcurrency };
  return work({ ...same, ...renamed, onProgress: progress.update }).finally(progress.clear);
}

export function comparisonAnswer(comparison: Comparison): Answer {
  return {
    json: comparison,
    text: (style) => renderComparison(comparison, style),
    exitCode: comparison.decided ? EXIT_CODES.pass : EXIT_CODES.escalate,
  };
}

export function answerFor(result: Review | Batch, { requireShipReady }: Flags): Answer {
  const reviews = "reviews" in result ? result.reviews : [result];
  const isHeldBack = requireShipReady && result.verdict === "pass" && reviews.some((it) => !it.shipReady);
  return {
    json: result,
    text: (style) => ("reviews" in result ? renderBatch(result, style) : renderReview(result, style)),
    exitCode: isHeldBack ? EXIT_CODES.escalate : EXIT_CODES[result.verdict],
  };
}

export async function run(paths: [string, ...string[]], flags: Flags): Promise<Answer> {
  if (flags.dryRun) {
    const planned = await withProgress(flags, (options) => estimate(paths, options));
    return { json: planned, text: () => renderEstimate(planned), exitCode: 0 };
  }
  const isOneFile = paths.length === 1 && !(await isFolder(paths[0]));
  const result = await withProgress<Review | Batch>(flags, (options) =>
    isOneFile ? review(paths[0], options) : reviewMany(paths, options),
  );
  return answerFor(result, flags);
}
