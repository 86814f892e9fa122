// A calibration in words and tables, for the terminal and the page alike.
import type { CalibratedJudge, Calibration } from "../../core/calibration/result.js";
import { type ClassResult, LEAST_RECALL, MOST_FALSE_ALARMS } from "../../core/calibration/score.js";
import type { Interval } from "../../core/calibration/statistics.js";
import { dollars, plural, round } from "../../core/wording.js";

export const PASS_MARK = `A class is passed at recall ${LEAST_RECALL} or more with false alarms ${MOST_FALSE_ALARMS} or less. Doubt counts as wrong. Brackets hold 95% intervals.`;
export const AGREEMENT_KEY =
  "Accuracy and kappa are of the files that it decided; AUC and rank correlation are of all. Brackets hold 95% intervals. Labels grant no authority.";
export const UNMEASURED_WHY =
  "No defect can be planted for these, so how well a judge answers them is not known:";

export function headlineOf({ judges, qualified, next, labels }: Calibration): {
  word: string;
  tone: "pass" | "reject" | "escalate" | "minor";
  title: string;
  reason: string;
} {
  const title = judges.map(({ spec }) => spec).join(", ");
  const passing = judges.filter((it) => it.qualified).length;
  const ofSeveral = labels
    ? `${plural(judges.length, "judge")} against ${labels}.`
    : `${passing} of ${judges.length} judges qualify.`;
  const reason = judges.length > 1 ? ofSeveral : (judges[0]?.reason ?? "");
  if (next) return { word: "awaited", tone: "escalate", title, reason };
  if (labels) return { word: "measured", tone: "minor", title, reason };
  if (qualified) return { word: "qualified", tone: "pass", title, reason };
  const others = judges.filter((it) => !it.qualified);
  const hasFailed = others.some(({ classes }) => classes.some(({ status }) => status === "failed"));
  const named = { title: others.map(({ spec }) => spec).join(", "), reason };
  return hasFailed
    ? { word: "failed", tone: "reject", ...named }
    : { word: "unproven", tone: "escalate", ...named };
}

export function figureText(figure: number | null | undefined, interval?: Interval | null): string {
  if (figure === null || figure === undefined) return "-";
  return `${figure.toFixed(2)}${interval ? ` [${interval.map((end) => end.toFixed(2)).join(", ")}]` : ""}`;
}

export function recallText({ found, defects, recall, recallInterval }: ClassResult): string {
  return defects > 0 ? `${found}/${defects} ${figureText(recall, recallInterval)}` : "-";
}

export function alarmsText({ alarms, twins, falseAlarms, falseAlarmsInterval }: ClassResult): string {
  return twins > 0 ? `${alarms}/${twins} ${figureText(falseAlarms, falseAlarmsInterval)}` : "-";
}

function accuracyOf({ agreement, classes }: CalibratedJudge): number | null {
  if (agreement) return agreement.accuracy;
  const sum = (countOf: (it: ClassResult) => number) => classes.reduce((all, it) => all + countOf(it), 0);
  const cases = sum((it) => it.defects + it.twins);
  return cases > 0 ? sum((it) => it.found + it.twins - it.alarms) / cases : null;
}

/** The first row is the header. */
export function judgeTable({ judges, labels }: Calibration): string[][] {
  const ownOf = ({ agreement, classes, qualified }: CalibratedJudge) => {
    if (labels) return [agreement?.kappa, agreement?.auc, agreement?.escalated].map((it) => figureText(it));
    const count = (status: string) => classes.filter((it) => it.status === status).length;
    return [`${count("passed")}/${count("passed") + count("failed")}`, qualified ? "yes" : "no"];
  };
  return [
    [
      "Judge",
      "Accuracy",
      ...(labels ? ["Kappa", "AUC", "Escalated"] : ["Classes", "Qualifies"]),
      "Calls",
      "Time",
      "Cost",
    ],
    ...judges.map((judge) => [
      ...[judge.spec, figureText(accuracyOf(judge)), ...ownOf(judge), `${judge.calls}`],
      judge.seconds === null ? "-" : `${round(judge.seconds)} s`,
      judge.costUsd === null || judge.seconds === null ? "unknown" : dollars(judge.costUsd),
    ]),
  ];
}

export function agreementRows({ agreement }: CalibratedJudge): [name: string, figure: string][] {
  if (!agreement) return [];
  const { intervals } = agreement;
  return [
    ["Accuracy", figureText(agreement.accuracy, intervals.accuracy)],
    ["Cohen's kappa", figureText(agreement.kappa, intervals.kappa)],
    ["AUC", figureText(agreement.auc, intervals.auc)],
    ["Rank correlation", figureText(agreement.spearman, intervals.spearman)],
    ["Escalated", figureText(agreement.escalated, intervals.escalated)],
    ["Good work escalated", figureText(agreement.escalatedClean)],
    ["Bad work passed", figureText(agreement.falsePasses)],
    ["Good work failed", figureText(agreement.falseAlarms)],
  ];
}

/** Classes that were not run, with each reason once. */
export function notRunLines({ classes }: CalibratedJudge): string[] {
  const notRun = classes.filter(({ status }) => status === "not-run");
  return [...new Set(notRun.map(({ reason }) => reason))].map(
    (reason) =>
      `${notRun
        .filter((it) => it.reason === reason)
        .map(({ id }) => id)
        .join(", ")}: ${reason?.replace(/\.$/, "")}.`,
  );
}

export function noteLines({ warnings, errors, judges }: Calibration): string[] {
  const leftOut = errors.map(
    ({ path, judge, message }) =>
      `${path} was left out${judges.length > 1 ? ` for ${judge}` : ""}. ${message}`,
  );
  return [...warnings, ...leftOut];
}
