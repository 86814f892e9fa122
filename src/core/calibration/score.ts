// When a class is passed.
import * as z from "zod";
import { round } from "../wording.js";
import { type Interval, shareOf, wilsonInterval } from "./statistics.js";

/** Pairs of a defect and its clean twin. */
export const PAIRS = { quick: 5, full: 20 };
export const LEAST_RECALL = 0.8;
export const MOST_FALSE_ALARMS = 0.1;

export const intervalSchema = z.tuple([z.number(), z.number()]).nullable().describe("95% confidence.");

export const classResultSchema = z.object({
  id: z.string(),
  status: z.enum(["passed", "failed", "not-run"]),
  reason: z.string().optional().describe("Why it was not run, or not to its end."),
  defects: z.number(),
  found: z.number(),
  twins: z.number(),
  alarms: z.number().describe("Twins that it did not clear."),
  unsettled: z.number().describe("Answers of doubt, and unusable replies. Each counts as wrong."),
  recall: z.number().nullable(),
  recallInterval: intervalSchema,
  falseAlarms: z.number().nullable(),
  falseAlarmsInterval: intervalSchema,
});
export type ClassResult = z.infer<typeof classResultSchema>;

/** What a judge made of one case. */
export interface Marked {
  hasDefect: boolean;
  call: "defect" | "clean" | "unsettled";
}

export function isRight({ hasDefect, call }: Marked): boolean {
  return call === (hasDefect ? "defect" : "clean");
}

function countsOf(marks: readonly Marked[]) {
  const [defects, twins] = [marks.filter((it) => it.hasDefect), marks.filter((it) => !it.hasDefect)];
  return {
    defects: defects.length,
    found: defects.filter(isRight).length,
    twins: twins.length,
    alarms: twins.filter((it) => !isRight(it)).length,
    unsettled: marks.filter(({ call }) => call === "unsettled").length,
  };
}

/** Whether it would fail even if every case that is left went right. */
export function isLost(marks: readonly Marked[]): boolean {
  const { defects, found, alarms } = countsOf(marks);
  return (
    (PAIRS.full - defects + found) / PAIRS.full < LEAST_RECALL || alarms / PAIRS.full > MOST_FALSE_ALARMS
  );
}

export function isPerfectlyQuick(marks: readonly Marked[]): boolean {
  const { defects, twins } = countsOf(marks);
  return Math.min(defects, twins) >= PAIRS.quick && marks.every(isRight);
}

export function rounded<Figure extends number | Interval | null>(figure: Figure): Figure {
  if (figure === null) return figure;
  return (Array.isArray(figure) ? figure.map((it) => round(it, 4)) : round(figure, 4)) as Figure;
}

/** `stoppedBy` says why the rest of its cases were not asked. What was lost by then stays lost. */
export function classResultOf(id: string, marks: readonly Marked[], stoppedBy?: string): ClassResult {
  const counts = countsOf(marks);
  const { defects, found, twins, alarms } = counts;
  const isWhole = !stoppedBy && (Math.min(defects, twins) >= PAIRS.full || isPerfectlyQuick(marks));
  return {
    id,
    status: isLost(marks) ? "failed" : isWhole ? "passed" : "not-run",
    ...(stoppedBy && { reason: stoppedBy }),
    ...counts,
    recall: rounded(shareOf(found, defects)),
    recallInterval: rounded(wilsonInterval(found, defects)),
    falseAlarms: rounded(shareOf(alarms, twins)),
    falseAlarmsInterval: rounded(wilsonInterval(alarms, twins)),
  };
}

export function tallyText({ id, found, defects, alarms, twins, unsettled }: ClassResult): string {
  const undecided = unsettled > 0 ? `; ${unsettled} of its replies were in doubt or unusable` : "";
  return `${id} (found ${found} of ${defects} defects, cleared ${twins - alarms} of ${twins} clean twins${undecided})`;
}
