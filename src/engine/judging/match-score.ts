import type { WeighedAnswer } from "../../core/judge-record.js";

const UNKNOWN = 0.5;
/** Ranks, not probabilities: only their order is meant. */
const RANKS = {
  met: { high: 0.98, medium: 0.85, low: 0.6 },
  nearly: { high: 0.35, medium: 0.4, low: 0.45 },
  unmet: { high: 0.02, medium: 0.1, low: 0.3 },
} as const;
type Grade = keyof typeof RANKS;

const GRADES: Readonly<Record<string, Grade>> = { PASS: "met", "SOFT-FAIL": "nearly", "HARD-FAIL": "unmet" };
/** One answer of 0 must not hide what the others say. */
const LEAST_SCORE = 1e-6;

/** The blind read asks whether the work matches. Every other yes-or-no question asks whether it departs. */
function isYesAMatch({ check }: WeighedAnswer): boolean {
  return check === "brief.blind-read";
}

function gradeOf(answer: WeighedAnswer): Grade | undefined {
  if (answer.outcome === "clear") return "met";
  if (answer.outcome === "defect") return answer.answer === "SOFT-FAIL" ? "nearly" : "unmet";
  if (answer.answer !== "YES" && answer.answer !== "NO") return GRADES[answer.answer];
  return (answer.answer === "YES") === isYesAMatch(answer) ? "met" : "unmet";
}

function scoreOf(answer: WeighedAnswer): number {
  const { outcome, probability, confidence } = answer;
  if (outcome === "dropped") return UNKNOWN;
  if (probability !== undefined) {
    const asksForDefect = ["YES", "NO"].includes(answer.answer) && !isYesAMatch(answer);
    return asksForDefect ? 1 - probability : probability;
  }
  const grade = gradeOf(answer);
  if (!grade) return UNKNOWN;
  return RANKS[grade][outcome === "clear" || outcome === "defect" ? confidence : "low"];
}

/**
 * How far one judge's answers are in the work's favour, from 0 to 1, or `null` without any.
 * It is a geometric mean, so that one missed part weighs more than one that is met.
 */
export function matchScoreOf(answers: readonly WeighedAnswer[]): number | null {
  const scores = answers.map(scoreOf);
  if (scores.length === 0) return null;
  const logSum = scores.reduce((sum, score) => sum + Math.log(Math.max(LEAST_SCORE, score)), 0);
  return Math.exp(logSum / scores.length);
}
