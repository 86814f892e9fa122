import type { CheckResult, PolicySummary, Review } from "../../core/review.js";
import { checkList } from "../../core/wording.js";

const UNHEARD = "the voice was NOT compared with the script";

/** Whoever gives a script expects the voice to be held to it. Where no model could, a pass must say so. */
function isScriptUnheard(checks: readonly CheckResult[]): boolean {
  return checks.some(({ id, needed }) => id === "speech.script-mismatch" && needed === false);
}

/** The verdict's reason, with the gap that must not be overlooked. */
export function reasonWithGaps(reason: string, checks: readonly CheckResult[]): string {
  return isScriptUnheard(checks) ? `${reason}, but ${UNHEARD}` : reason;
}

/** What a run left open, each with the way to check it. */
export function uncheckedOf(
  checks: readonly CheckResult[],
  policy: PolicySummary,
  kind: Review["subject"]["kind"],
): string[] {
  const idsByReason = new Map<string, string[]>();
  for (const { id, status, reason } of checks) {
    if (status !== "not-judged" && status !== "skipped") continue;
    const why = status === "skipped" ? "skipped; review without --only or --skip" : (reason ?? "not judged");
    idsByReason.set(why, [...(idsByReason.get(why) ?? []), id]);
  }
  const isFirst = (ids: string[]) => Number(ids.includes("speech.script-mismatch"));
  const lines = [...idsByReason]
    .sort(([, a], [, b]) => (isScriptUnheard(checks) ? isFirst(b) - isFirst(a) : 0))
    .map(([why, ids]) => `${checkList(ids)}: ${why.replace(/\.?$/, ".")}`);

  if (kind === "motion") return lines;
  if (kind === "copy" || kind === "text-art") {
    const hasNoLimit = checks.some((it) => it.id === "copy.length" && it.status === "not-applicable");
    const how =
      kind === "copy"
        ? "length: name a --platform, or set --max-chars or --max-words"
        : "width: set --max-columns";
    return [
      ...lines,
      ...(hasNoLimit ? [`Its ${how}.`] : []),
      ...(kind === "copy" ? ["Whether what it claims is true: no check knows that."] : []),
    ];
  }
  if (policy.platform === null && policy.project === null) {
    const rules = kind === "image" ? "shape, size and format" : "shape, length and loudness";
    lines.push(`A destination's rules for ${rules}: name one with --platform.`);
  }
  const lacksCaptions = checks.some((it) => it.id === "captions.too-long" && it.status === "not-applicable");
  if (lacksCaptions && kind === "video")
    lines.push("Captions: none were found. Name a file with --captions.");
  const lacksScript = checks.some(
    (it) => it.id === "speech.script-mismatch" && it.status === "not-applicable",
  );
  if (kind === "audio" && lacksScript) lines.push("What is said: give the words with --script.");
  if (kind === "audio") lines.push("How it sounds: no check hears that. Listen to it.");
  return lines;
}

/** Answers that stand although nothing shows how often this judge gets them right. */
export function unmeasuredOf(judges: Review["judges"]): string[] {
  return judges.flatMap(({ spec, calibration: { unmeasured = [], classes } }) => {
    if (unmeasured.length === 0) return [];
    const why = classes ? "no planted defect tests all that it was asked there" : "it was not calibrated";
    return `${checkList(unmeasured)}: how well ${spec} judges this is unmeasured, as ${why}.`;
  });
}
