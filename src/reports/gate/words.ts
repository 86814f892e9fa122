// What the gate's reports call things.
import { approvalText } from "../../core/approval/decision.js";
import type { ClauseResult, GateReview, ItemResult, StageResult } from "../../core/gate/result.js";
import { plural } from "../../core/wording.js";

export const STAGE_WORDS: Readonly<Record<StageResult["status"], string>> = {
  passed: "passed",
  failed: "failed",
  open: "open",
  waiting: "held up",
  skipped: "not checked",
};

/** A statement is never called a pass. */
export function itemWord({ status, clauses }: ItemResult): string {
  if (status === "passed") return clauses.some(({ kind }) => kind === "attested") ? "stated" : "passed";
  return { failed: "failed", "not-judged": "open", "not-applicable": "n/a", skipped: "later" }[status];
}

export function itemText({ text, rejects }: ItemResult): string {
  return rejects ? `Must not be so: ${text}` : text;
}

export function clauseLabel({ kind, name }: ClauseResult): string {
  return name === kind || name === "question" ? kind : `${kind}: ${name}`;
}

export function tallyOf(rows: readonly ItemResult[]): string {
  const words = rows.map(itemWord);
  const order = ["failed", "open", "passed", "stated", "n/a", "later"].filter((word) => words.includes(word));
  return order.map((word) => `${words.filter((it) => it === word).length} ${word}`).join(", ");
}

export function itemsIn({ checks }: GateReview, { name }: StageResult): ItemResult[] {
  return checks.filter(({ stage }) => stage === name);
}

export function gateFacts({ gate, checks, approval }: GateReview): string[] {
  return [
    `${plural(checks.length, "item")}: ${tallyOf(checks)}`,
    `folder: ${gate.dir}`,
    ...Object.entries(gate.facts).map(([name, value]) => `${name}: ${value ?? "not stated"}`),
    ...(approval ? [approvalText(approval)] : []),
  ];
}
