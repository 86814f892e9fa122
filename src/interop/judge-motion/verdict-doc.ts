import type { Review, Verdict } from "../../core/review.js";
import { excerpt, plural } from "../../core/wording.js";
import { SCREENCAST_RATE } from "../../media/browser/cameras/screencast.js";
import { bulletList, documentOf, image, inlineText, table } from "../../reports/markdown-text.js";
import { isSerious } from "../../reports/summary.js";
import { type Captured, capturedIn, environmentOf, type FlowRow, type FlowRun } from "./flow-run.js";
import { answerLines, wasAsked, whyUnjudged } from "./judge-notes.js";

export const VERDICT_WORDS: Readonly<Record<Verdict, "PASS" | "FAIL" | "ESCALATE">> = {
  reject: "FAIL",
  revise: "FAIL",
  escalate: "ESCALATE",
  pass: "PASS",
};

const notReached = (why: string) => `NOT REACHED — ${inlineText(why)}`;

function metadata({ runId, flow, adapter, rows, calibration }: FlowRun): string {
  const isSlowed = capturedIn(rows)[0]?.review.motion?.method === "screencast";
  const judged =
    calibration.judges.length > 0 ? `with ${calibration.judges.join(" and ")}` : "measured checks only";
  return bulletList([
    `Run id: ${runId}`,
    `Flow: ${flow}`,
    `Adapter: ${adapter ?? "none"}`,
    "Context mode: default",
    `Playback rate: ${isSlowed ? SCREENCAST_RATE : "1, stepped frame by frame"}`,
    `Capture environment: ${environmentOf(rows)}`,
    `Calibration: ${calibration.status}${calibration.at ? ` at ${calibration.at} (${judged})` : ""}`,
  ]);
}

function gateBlocks({ gates: { gates, summary } }: Captured): string[] {
  return [
    `${summary.verdict}: ${summary.passCount} PASS, ${summary.failCount} FAIL, ${summary.skipCount} SKIP.`,
    table(
      ["Gate", "Verdict", "Evidence"],
      gates.map(({ name, verdict, evidence }) => [name, verdict, evidence.join(" ")]),
    ),
  ];
}

function filmstripBlocks({ name, filmstrip: { selected, spikes, diffCurve, grid } }: Captured): string[] {
  const shape =
    spikes.length === 0
      ? "flat"
      : `spikes at ${spikes.map((it) => `+${it.startMs} to +${it.endMs} ms`).join(", ")}`;
  return [
    `The diff curve has ${plural(diffCurve.length, "point")}: ${shape}.`,
    image(`Filmstrip of ${name}`, `${name}/${grid}`),
    bulletList(
      selected.map(
        ({ index, elapsedMs, reason, file }) => `#${index} +${elapsedMs}ms ${reason}: ${name}/${file}`,
      ),
    ),
  ];
}

function judgeBlocks({ review }: Captured): string[] {
  const asked = review.judges.filter(wasAsked);
  if (asked.length === 0) return [`${notReached(whyUnjudged(review))}.`];
  return asked.flatMap((judge) => [`${inlineText(judge.spec)}:`, bulletList(answerLines(judge))]);
}

function crossCheckBlocks({ review: { judges, checks, findings, motion } }: Captured): string[] {
  const answers = judges.flatMap((judge) => judge.answers);
  const open = answers
    .filter(({ outcome }) => /dropped|doubt|split/.test(outcome))
    .map(({ id, why }) => `${id.replace("q_", "Q-")}: ${why}.`);
  const agreed =
    answers.length > 0
      ? "No answer of the judge contradicts a measurement."
      : "There is no judge's answer to reconcile.";
  const row = checks.find(({ id }) => id === "motion.read-back");
  const said = findings.find(({ check }) => check === row?.id)?.message ?? row?.reason ?? "it agrees";
  const { readback } = motion ?? {};
  const value = readback?.error ? "no value" : excerpt(JSON.stringify(readback?.value) ?? "undefined", 300);
  return [
    bulletList([
      ...(open.length > 0 ? open : [agreed]),
      readback ? `Read-back ${readback.handle} = ${value}: ${said}` : "No read-back handle.",
    ]),
  ];
}

function rationaleOf({ reason, findings, judges, verdict }: Review): string {
  const serious = findings.filter(isSerious);
  if (serious.length > 0)
    return `${serious.some(({ source }) => source === "measured") ? "FAIL-mechanical. " : ""}${serious.map((it) => `${it.check}: ${it.message}`).join(" ")}`;
  const notes = [
    judges.some(({ failure }) => failure?.kind === "malformed") && "malformed judge return",
    judges.some(({ answers }) => answers.some(({ why }) => why?.includes("no citation"))) &&
      "no cited evidence",
    verdict === "pass" &&
      !judges.some(wasAsked) &&
      "no judge looked, so this rests on the measured checks alone",
  ];
  return `${[reason, ...notes.filter(Boolean)].join("; ")}.`;
}

function verdictLine(row: FlowRow): string {
  if ("error" in row) return `${row.name}: ESCALATE. ${row.error.message} ${row.error.hint}`;
  return `${row.name}: ${VERDICT_WORDS[row.review.verdict]}. ${rationaleOf(row.review)}`;
}

/** verdict.md: always all six sections, and the verdict as its last line. */
export function verdictDocOf(run: FlowRun): string {
  const each = (blocksOf: (row: Captured) => string[]) =>
    run.rows.flatMap((row) => [
      `### ${inlineText(row.name)}`,
      ...("error" in row ? [notReached(row.error.message)] : blocksOf(row)),
    ]);
  return documentOf([
    `# Motion verdict: ${inlineText(run.flow)}`,
    ...["## 1. Run metadata", metadata(run)],
    ...["## 2. Mechanical gate results", ...each(gateBlocks)],
    ...["## 3. Filmstrip evidence", ...each(filmstripBlocks)],
    ...["## 4. Vision-judge findings", ...each(judgeBlocks)],
    ...["## 5. Cross-check / contradictions", ...each(crossCheckBlocks)],
    ...["## 6. Verdict + rationale", bulletList(run.rows.map(verdictLine))],
    `VERDICT: ${run.result}`,
  ]);
}
