import type { Measure } from "../../../core/gate/measures.js";
import type { ClauseResult } from "../../../core/gate/result.js";
import type { Fault } from "../../../core/gate/statement.js";
import { reasonOf } from "../../run-checks.js";
import { Broken, casesOf, type Reader } from "../evidence.js";
import { DATA_MEASURES } from "./data.js";
import { FILE_MEASURES } from "./file.js";
import { joined, type Measurement, type Measurers } from "./kit.js";
import { MEDIA_MEASURES } from "./media.js";
import { MOUTH_MEASURES } from "./mouth.js";
import { PICTURE_MEASURES } from "./picture.js";
import { REVIEW_MEASURES } from "./review.js";
import { TEXT_MEASURES } from "./text.js";

export interface Outcome extends Pick<ClauseResult, "status" | "detail"> {
  faults: Fault[];
}

const MEASURERS: Measurers<Measure["check"]> = {
  ...FILE_MEASURES,
  ...MEDIA_MEASURES,
  ...PICTURE_MEASURES,
  ...MOUTH_MEASURES,
  ...REVIEW_MEASURES,
  ...DATA_MEASURES,
  ...TEXT_MEASURES,
};

export function pending(detail: string): Outcome {
  return { status: "not-judged", detail, faults: [] };
}

export function failed(faults: Fault[]): Outcome {
  const more = faults.length > 1 ? ` And ${faults.length - 1} more.` : "";
  return { status: "failed", detail: `${faults[0]?.message}${more}`, faults };
}

export function passed(detail: string): Outcome {
  return { status: "passed", detail, faults: [] };
}

/** A fault in one element stands even when another cannot be measured. Anything unforeseen is pending. */
export async function measure(rule: Measure, reader: Reader): Promise<Outcome> {
  const measurer = MEASURERS[rule.check] as (rule: Measure, read: Reader) => Promise<Measurement>;
  const [parts, gaps]: [Measurement[], string[]] = [[], []];
  const note = (error: unknown) => {
    if (error instanceof Broken) parts.push({ seen: "", faults: [error.fault] });
    else gaps.push(reasonOf(error));
  };
  for (const { read } of (await casesOf(rule.each, reader).catch(note)) ?? [])
    await measurer(rule, read).then((part) => parts.push(part), note);
  const { seen, faults } = joined(parts);
  if (faults.length > 0) return failed(faults);
  return gaps[0] === undefined ? passed(seen) : pending(gaps[0]);
}
