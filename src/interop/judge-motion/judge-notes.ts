import type { JudgeRecord } from "../../core/judge-record.js";
import type { Review } from "../../core/review.js";
import { OUTCOME_LABELS } from "../../reports/judging.js";
import { bulletList, documentOf, inlineText } from "../../reports/markdown-text.js";

export function wasAsked({ answers, failure }: JudgeRecord): boolean {
  return answers.length > 0 || failure !== null;
}

/** A judge's answers, a line each, in judge-motion's form. */
export function answerLines({ answers, failure }: JudgeRecord): string[] {
  const lines = answers.map(({ id, answer, confidence, citedSec, observation, outcome, why }) => {
    const cited = citedSec.map((sec) => `+${Math.round(sec * 1000)}ms`).join(", ");
    const weight = `${OUTCOME_LABELS[outcome]}${why ? `, as ${why}` : ""}`;
    return `${id.replace("q_", "Q-")}: ${answer} | confidence: ${confidence.toUpperCase()} | evidence: ${cited || "no cited evidence"}: ${observation} (${weight})`;
  });
  if (!failure) return lines;
  if (failure.kind === "awaited") return ["A hand-off awaits its reply."];
  return [
    ...lines,
    `${failure.kind === "malformed" ? "malformed judge return" : "The judge failed"}: ${failure.message}`,
  ];
}

/** Why no judge was asked. */
export function whyUnjudged({ checks }: Review): string {
  return (
    checks.find(({ id, status }) => id.startsWith("vision.") && status !== "not-applicable")?.reason ??
    "no question applied"
  );
}

/** judge-<transition>.md. */
export function judgeNotesOf(review: Review): string {
  const asked = review.judges.filter(wasAsked);
  return documentOf([
    `# Judge's notes: ${inlineText(review.subject.name)}`,
    ...asked.flatMap((judge) => [`## ${inlineText(judge.spec)}`, bulletList(answerLines(judge))]),
    asked.length === 0 ? `NOT REACHED — ${inlineText(whyUnjudged(review))}.` : "",
  ]);
}
