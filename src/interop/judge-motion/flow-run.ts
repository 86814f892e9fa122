import type { ErrorReport } from "../../core/errors.js";
import type { FlowRecord } from "../../core/motion/record.js";
import type { Review } from "../../core/review.js";
import type { FilmstripFile } from "./filmstrip-file.js";
import type { GatesFile } from "./gates.js";

export interface Captured {
  name: string;
  review: Review;
  gates: GatesFile;
  filmstrip: FilmstripFile;
}
export type FlowRow =
  Captured | { name: string; error: Pick<ErrorReport, "message" | "hint"> & { code: string } };

/** All that the documents of a whole flow are made from. */
export interface FlowRun extends Omit<FlowRecord, "document"> {
  runId: string;
  rows: readonly FlowRow[];
}

export function capturedIn(rows: readonly FlowRow[]): Captured[] {
  return rows.flatMap((row) => ("review" in row ? row : []));
}

export function environmentOf(rows: readonly FlowRow[]): string {
  const motion = capturedIn(rows)[0]?.review.motion;
  return motion
    ? `Chromium ${motion.browser}, ${motion.method}, on ${process.platform} ${process.arch}`
    : "nothing was captured";
}
