import { bulletList, documentOf, inlineText, section, table } from "../../reports/markdown-text.js";
import { capturedIn, environmentOf, type FlowRun } from "./flow-run.js";
import { answerLines, wasAsked } from "./judge-notes.js";

export const CALIBRATION_REPORT = "calibration-report.md";

/** calibration-report.md. Whatever has not passed, an awaited hand-off too, ends in FAIL. */
export function calibrationReportOf({ runId, rows, calibration }: FlowRun): string {
  const answers = capturedIn(rows).flatMap(({ name, review }) =>
    review.judges
      .filter(wasAsked)
      .flatMap((judge) => [`### ${inlineText(`${name}: ${judge.spec}`)}`, bulletList(answerLines(judge))]),
  );
  return documentOf([
    "# Motion calibration",
    bulletList([
      `Run id: ${runId}`,
      `Capture environment: ${environmentOf(rows)}`,
      `Judge: ${calibration.judges.join(" and ") || "none, so only the measured checks were tested"}`,
      `Status: ${calibration.status}`,
    ]),
    ...section(
      "Assertions",
      table(
        ["Assertion", "Outcome", "Seen"],
        calibration.assertions.map((it) => [it.name, it.passed ? "PASS" : "FAIL", it.detail]),
      ),
    ),
    ...section("The judge's answers", ...answers),
    `CALIBRATION: ${calibration.status === "passed" ? "PASS" : "FAIL"}`,
  ]);
}
