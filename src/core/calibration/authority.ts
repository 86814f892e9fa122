// What a judge may settle, by its calibration.
import { checkList } from "../wording.js";
import { type Asked, classNamed, tests, voids } from "./classes.js";
import { type ClassResult, tallyText } from "./score.js";

export interface CalibrationSpending {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number | null;
}

export interface Authority {
  /** Of the classes that bear on this review. */
  classes: ClassResult[];
  /** Other classes that it has failed. */
  failedElsewhere: string[];
  /** For each class, the names that the model gave itself. */
  models: string[][];
  /** When it sat the latest of these classes. */
  at: string;
  /** What calibrating took just now. */
  spending: CalibrationSpending;
}

export const NO_SPENDING: CalibrationSpending = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

export function totalSpending(parts: readonly CalibrationSpending[]): CalibrationSpending {
  return parts.reduce(
    (sum, it) => ({
      calls: sum.calls + it.calls,
      inputTokens: sum.inputTokens + it.inputTokens,
      outputTokens: sum.outputTokens + it.outputTokens,
      costUsd: sum.costUsd === null || it.costUsd === null ? null : sum.costUsd + it.costUsd,
    }),
    NO_SPENDING,
  );
}

const withStatus = ({ classes }: Authority, status: ClassResult["status"]) =>
  classes.filter((it) => it.status === status);

/** A judge that passed nothing has not shown that it looks at the work, so none of its answers counts. */
export function isDiscredited(authority: Authority | undefined): boolean {
  return Boolean(
    authority && withStatus(authority, "failed").length > 0 && withStatus(authority, "passed").length === 0,
  );
}

/** The failed class that takes this question from the judge, if one does. */
export function barOn(authority: Authority | undefined, asked: Asked): ClassResult | undefined {
  const failed = authority ? withStatus(authority, "failed") : [];
  const own = failed.find(({ id }) => {
    const known = classNamed(id);
    return known && voids(known, asked);
  });
  return own ?? (isDiscredited(authority) ? failed[0] : undefined);
}

export function isMeasured(authority: Authority | undefined, asked: Asked): boolean {
  return (authority?.classes ?? []).some(({ id, status }) => {
    const known = classNamed(id);
    return known && status !== "not-run" && tests(known, asked);
  });
}

/** Set where `model`, which answered the review, is not the one that sat the classes. */
export function changeOfModel({ models }: Authority, model: string | null): string | undefined {
  const others = models.find((names) => model !== null && !names.includes(model));
  return others && `answered as ${model}, but was calibrated as ${others.join(" and ") || "another model"}`;
}

/** `model` is the one that answered the review. */
export function qualificationOf(
  authority: Authority,
  model: string | null,
  replies: readonly { at?: string }[],
): { qualified: boolean; reason: string } {
  const no = (reason: string) => ({ qualified: false, reason });
  const [failed, passed, [open]] = [
    withStatus(authority, "failed"),
    withStatus(authority, "passed"),
    withStatus(authority, "not-run"),
  ];
  if (failed.length > 0) return no(`It failed calibration on ${failed.map(tallyText).join(", ")}.`);
  if (authority.failedElsewhere.length > 0)
    return no(`It failed calibration on ${checkList(authority.failedElsewhere)}.`);
  if (open) return no(`Its calibration on ${open.id} did not finish: ${open.reason}.`);
  if (passed.length === 0)
    return no("How well it judges this is unmeasured: no planted defect tests what it was asked.");
  const changed = changeOfModel(authority, model);
  if (changed) return no(`It ${changed}.`);
  if (replies.some(({ at = "" }) => at < authority.at))
    return no("It gave these answers before its calibration. Review the file anew.");
  return { qualified: true, reason: `It passed calibration on ${passed.map(({ id }) => id).join(", ")}.` };
}
