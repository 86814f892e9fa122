import { toJson } from "../../records/atomic.js";
import { bulletList, documentOf, inlineText } from "../../reports/markdown-text.js";
import { environmentOf, type FlowRow, type FlowRun } from "./flow-run.js";

const OUTCOMES = {
  PASS: "SUPPRESSED",
  FAIL: "NOT-SUPPRESSED",
  GAP: "reduced-motion-gap",
  UNSEEN: "NOT AUDITED",
};

function entryOf(row: FlowRow) {
  const audit = "review" in row ? row.review.motion?.audit : undefined;
  const {
    verdict = "UNSEEN",
    reason = "error" in row ? `${row.error.message} ${row.error.hint}` : "",
    sources = [],
  } = audit ?? {};
  return {
    ...{ transition: row.name, verdict, outcome: OUTCOMES[verdict], reason },
    referenced: audit?.isReferenced ?? null,
    defaultFrames: audit?.usualFrames ?? null,
    reducedFrames: audit?.reducedFrames ?? null,
    sources: sources.map(({ source, isReferenced }) => ({ source, referenced: isReferenced })),
  };
}

/** reduced-motion-audit.json and .md. */
export function auditFiles({ runId, flow, rows, result }: FlowRun): [string, string][] {
  const transitions = rows.map(entryOf);
  const text = documentOf([
    `# Reduced-motion audit: ${inlineText(flow)}`,
    bulletList([`Run id: ${runId}`, `Capture environment: ${environmentOf(rows)}`]),
    ...transitions.flatMap(({ transition, verdict, outcome, reason, sources }) => [
      `## ${inlineText(transition)}: ${verdict} (${outcome})`,
      inlineText(reason),
      bulletList(
        sources.map(
          ({ source, referenced }) =>
            `${source}: ${referenced ? "asks for" : "does not ask for"} prefers-reduced-motion`,
        ),
      ),
    ]),
    `REDUCED-MOTION AUDIT: ${result}`,
  ]);
  return [
    ["reduced-motion-audit.json", toJson({ runId, flow, transitions, overall: result })],
    ["reduced-motion-audit.md", text],
  ];
}
