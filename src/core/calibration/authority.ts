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
  /** The names that the model gave itself in calibration. */
  models: string[];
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

export function hasModelChanged({ models }: Authority, model: string | null): boolean {
  return model !== null && models.some((it) => it !== model);
}

/** `model` is the one that answered the review. */
export function qualificationOf(
  authority: Authority,
  model: string | null,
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
  if (hasModelChanged(authority, model))
    return no(
      `It was calibrated as ${authority.models.join(" and ")}, but ${model} answered. Review again with --no-cache.`,
    );
  return { qualified: true, reason: `It passed calibration on ${passed.map(({ id }) => id).join(", ")}.` };
}
