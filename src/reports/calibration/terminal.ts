import { join } from "node:path";
import type { CalibratedJudge, Calibration, LabelExport } from "../../core/calibration/result.js";
import { plural, shellCommand } from "../../core/wording.js";
import { commandLines, GUTTER, listRows, nextLines, paragraphs, row, unbroken } from "../terminal-rows.js";
import { columnsOf, paint, plainText, type TerminalStyle, wrap } from "../terminal-text.js";
import {
  AGREEMENT_KEY,
  agreementRows,
  alarmsText,
  headlineOf,
  judgeTable,
  noteLines,
  notRunLines,
  PASS_MARK,
  recallText,
  UNMEASURED_WHY,
} from "./words.js";

const INKS = { pass: "green", reject: "red", escalate: "magenta", minor: "cyan" } as const;
const MOST_NOTES = 8;

function aligned(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((cellsOfRow) => cellsOfRow.map(plainText));
  const widthOf = (column: number) => Math.max(...cells.map((it) => columnsOf(it[column] ?? "")));
  return cells.map((it) =>
    it
      .map((cell, at) => cell + " ".repeat(widthOf(at) - columnsOf(cell)))
      .join("  ")
      .trimEnd(),
  );
}

function classLines({ classes }: CalibratedJudge, style: TerminalStyle): string[] {
  const sat = classes.filter(({ status }) => status !== "not-run");
  if (sat.length === 0) return [];
  const [header = "", ...lines] = aligned([
    ["Class", "Recall", "False alarms", "Undecided"],
    ...sat.map((it) => [it.id, recallText(it), alarmsText(it), `${it.unsettled}`]),
  ]);
  return [
    " ".repeat(GUTTER) + paint(header, style, "dim"),
    ...sat.map(
      ({ status }, at) =>
        paint(status.padEnd(GUTTER), style, status === "passed" ? "green" : "red") + lines[at],
    ),
  ];
}

const indented = (lines: readonly string[]) => lines.map((line) => " ".repeat(GUTTER) + line);

/** The summary of a calibration. It ends with a newline. */
export function renderCalibration(calibration: Calibration, style: TerminalStyle): string {
  const { judges, labels, next, unmeasured, dir } = calibration;
  const { word, tone, title, reason } = headlineOf(calibration);
  const head = [
    paint(word.toUpperCase().padEnd(GUTTER), style, "bold", INKS[tone]) +
      paint(plainText(title), style, "bold"),
    ...wrap(reason, style, { indent: GUTTER }),
  ];
  if (next) return paragraphs([head, nextLines(next, style)]);
  const notes = noteLines(calibration);
  return paragraphs([
    head,
    ...judges.map((judge) => [
      ...(judges.length > 1 ? row("judge", `${judge.spec}: ${judge.reason}`, style) : []),
      ...classLines(judge, style),
      ...indented(aligned(agreementRows(judge))),
      ...listRows("not run", notRunLines(judge), style),
    ]),
    indented(aligned(judgeTable(calibration))),
    [
      ...row("key", labels ? AGREEMENT_KEY : PASS_MARK, style),
      ...(unmeasured.length > 0 ? row("unknown", `${UNMEASURED_WHY} ${unmeasured.join(", ")}.`, style) : []),
      ...listRows("notes", notes.slice(0, MOST_NOTES), style),
      ...(notes.length > MOST_NOTES
        ? row("", `${notes.length - MOST_NOTES} more in the report.`, style)
        : []),
      unbroken("report", join(dir, "report.html"), style),
    ],
  ]);
}

export function renderLabelExport({ path, count, leftOut }: LabelExport, style: TerminalStyle): string {
  return paragraphs([
    [
      ...row("wrote", `${plural(count, "label")} to ${path}`, style),
      ...listRows(
        "left out",
        leftOut.map((it) => `${it.path}: ${it.reason}.`),
        style,
      ),
      ...row("next", "Measure a judge against them, naming it with --judge:", style),
      ...commandLines(shellCommand(["secondlook", "calibrate", "--labels", path]), style),
    ],
  ]);
}
