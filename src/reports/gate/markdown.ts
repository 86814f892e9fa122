import type { GateReview, ItemResult } from "../../core/gate/result.js";
import { judgeLine } from "../judging.js";
import { bulletList, commandBlock, documentOf, inlineText, section, table } from "../markdown-text.js";
import { placeOf } from "../summary.js";
import { clauseLabel, gateFacts, itemsIn, itemText, itemWord, STAGE_WORDS } from "./words.js";

function howOf({ clauses, reason = "" }: ItemResult): string {
  return clauses.map((clause) => `${clauseLabel(clause)} (${clause.detail})`).join("; ") || reason;
}

/** The text of a gate's report.md. */
export function renderGateMarkdown(review: GateReview): string {
  const { gate, verdict, next, findings } = review;
  const stages = gate.stages.flatMap((stage) =>
    section(
      inlineText(`${stage.name}: ${STAGE_WORDS[stage.status]}`),
      table(
        ["Status", "Item", "Id", "How"],
        itemsIn(review, stage).map((row) => [itemWord(row), itemText(row), row.id, howOf(row)]),
      ),
    ),
  );
  return documentOf([
    `# ${verdict.toUpperCase()}: ${inlineText(gate.title)}`,
    `Reason: ${inlineText(review.reason)}.`,
    inlineText(gateFacts(review).join(" · ")),
    ...(next
      ? section("Next", inlineText(next.action), bulletList(next.paths), commandBlock(next.command))
      : []),
    ...section(
      "Findings",
      bulletList(findings.map((it) => `${it.check} (${placeOf(it)}): ${it.message} ${it.fix.hint}`)),
    ),
    ...stages,
    ...section("Judges", bulletList(review.judges.map((judge) => judgeLine(judge, review)))),
    ...section("Not ship-ready", bulletList(review.notShipReady)),
    ...section("Unchecked", bulletList(review.unchecked)),
    ...section(
      "Record",
      table(
        ["Role", "File", "SHA-256"],
        review.inputs.map(({ role, path, sha256 }) => [role, path, sha256]),
      ),
    ),
  ]);
}
