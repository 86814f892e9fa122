import type { DecisionRecord } from "../../core/approval/decision.js";
import type { Docket, Passage, ShownFile } from "../../core/approval/docket.js";
import type { Standing } from "../../core/approval/result.js";
import { SecondlookError } from "../../core/errors.js";
import { readTextFile } from "../../media/text-file.js";
import type { ReviewOptions } from "../review/options.js";

export interface ApproveOptions
  extends Pick<ReviewOptions, "cwd" | "config" | "out" | "signal" | "onProgress"> {
  /** For a checklist, as in `gate check`. */
  dir?: string;
  stage?: string;
  facts?: Readonly<Record<string, string>>;
  allowedSigners?: string;
  /** The SSH key that signs the decision. */
  sign?: string;
  port?: number;
  timeoutSec?: number;
}

/** A review, batch, loop or gate that is put before a person. */
export interface Case {
  docket: Docket;
  standing: Standing;
  /** All that a decision would rest on, with absolute paths. */
  inputs: Pick<ShownFile, "path" | "sha256">[];
  allowedSigners: string | undefined;
  /** The time of the last decision on it. */
  lastAt: string | undefined;
  /** The folders that get the decision. */
  ledgersFor(record: DecisionRecord): string[];
  /** Brings the work's own records up to its decisions. */
  restate(): Promise<Standing>;
}

const MAX_TEXT_BYTES = 2e6;

export async function passageOf(file: ShownFile, title: string): Promise<Passage> {
  const { text, sha256 } = await readTextFile(file.path, "text", MAX_TEXT_BYTES);
  if (sha256 === file.sha256) return { title, paragraphs: [text.trimEnd()], file };
  throw new SecondlookError("input-changed", `${file.path} has changed since the review.`, "Review it anew.");
}
