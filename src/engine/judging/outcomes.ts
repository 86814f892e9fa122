import { type Authority, barOn, isDiscredited } from "../../core/calibration/authority.js";
import { tallyText } from "../../core/calibration/score.js";
import type { FindingDraft } from "../../core/check.js";
import type { Severity } from "../../core/finding.js";
import type { WeighedAnswer } from "../../core/judge-record.js";
import { isAskedFor, isNamed, type Policy } from "../../core/policy.js";
import { excerpt } from "../../core/wording.js";
import { type Fault, faultOf, type JudgedQuestion } from "../../judges/judged-check.js";
import type { CheckRun } from "../run-checks.js";
import type { Hearing, Posed } from "./hearing.js";

/** One judge's part in a review. */
export interface Heard extends Pick<Hearing, "blindRead" | "answers" | "failure"> {
  spec: string;
  authority?: Authority;
  /** How the model that answered differs from the one that was calibrated. */
  changedModel?: string;
  sawFramesOnly: boolean;
  posed: readonly Posed[];
  /** What of the work it did not get to see. */
  leftOut?: string;
  /** Why it was not asked a question that was not posed to it. */
  cannotAnswer(question: JudgedQuestion): string;
}

interface Gap {
  reason: string;
  needed: boolean;
}

export const NEEDS_VIDEO =
  "motion and sound cannot be judged from frames; use a judge that takes video, such as google";

/** Where an answer says that its fault lies, and what to do about it, in the terms of one kind of work. */
export type Cite = (answer: WeighedAnswer, fault: Fault) => Partial<FindingDraft> & { where: string };

function draftOf(
  { id, quote: whole }: JudgedQuestion,
  fault: Fault,
  answer: WeighedAnswer,
  judge: Heard,
  cite: Cite,
): FindingDraft {
  const quote = answer.unmet?.join("; ") || whole;
  const says = quote ? ` It says: "${quote.replace(/\.$/, "")}".` : "";
  const read =
    id === "same_subject" && judge.blindRead
      ? ` Blind read: "${excerpt(judge.blindRead.subject, 200)}".`
      : "";
  const { where, ...placed } = cite(answer, fault);
  return {
    severity: fault.severity,
    judge: judge.spec,
    question: id,
    quote,
    message: `${fault.defect}${says}${read} Seen ${where}by ${judge.spec}: ${excerpt(answer.observation, 600)}`,
    fix: fault.fix,
    ...placed,
  };
}

function gapIn(judge: Heard, question: JudgedQuestion, couldChangeVerdict: boolean): Gap | undefined {
  const answer = judge.answers.find(({ id }) => id === question.id);
  if (!answer) {
    const { kind, message = "it gave no answer", hint = "" } = judge.failure ?? {};
    return {
      reason:
        kind === "awaited"
          ? "a hand-off awaits its reply"
          : `the judge ${judge.spec} failed: ${message.replace(/\.$/, "")}. ${hint}`,
      needed: true,
    };
  }
  if (
    question.touchesSound &&
    judge.sawFramesOnly &&
    (answer.outcome === "clear" || answer.answer === "NOT-VISIBLE") &&
    answer.outcome !== "dropped"
  ) {
    return { reason: NEEDS_VIDEO, needed: false };
  }
  if (answer.outcome === "clear" || answer.outcome === "absent" || answer.outcome === "defect") {
    return judge.leftOut
      ? { reason: `${judge.leftOut}; use a judge that takes video`, needed: false }
      : undefined;
  }
  const reason = `${judge.spec} did not settle "${question.id}", as ${answer.why} ("${excerpt(answer.observation, 160)}"). Have a person look`;
  return { reason, needed: answer.outcome !== "doubt" || couldChangeVerdict };
}

/** A check's result from every judge's answers. With two judges the stricter stands: any defect counts, and so does any gap. */
export function judgedRun(
  id: string,
  questions: readonly JudgedQuestion[],
  judges: readonly Heard[],
  policy: Policy,
  cite: Cite,
): CheckRun {
  const isWaivedWhole = policy.waivers.some(
    (it) =>
      isNamed(id, [it.check]) && [it.file, it.startSec, it.endSec].every((scope) => scope === undefined),
  );
  const isWanted = isAskedFor(id, policy);
  const drafts: FindingDraft[] = [];
  const gaps: Gap[] = [];

  const severityFor = ({ severity }: { severity: Severity }, judge: Heard): Severity => {
    if (severity === "blocking") return severity;
    const isCapped =
      severity === "major" && judge.sawFramesOnly && policy.limits[id]?.majorFromFrames === false;
    return policy.severity[id] ?? (isCapped ? "minor" : severity);
  };

  const barFor = ({ authority }: Heard, question: JudgedQuestion) =>
    barOn(authority, { check: id, id: question.id });

  for (const question of questions) {
    const asked = judges.filter((judge) => judge.posed.some((it) => it.question.id === question.id));
    if (asked.length === 0) gaps.push({ reason: judges[0]?.cannotAnswer(question) ?? "", needed: isWanted });
    for (const judge of asked) {
      const bar = barFor(judge, question);
      if (bar) {
        const answer = judge.answers.find((it) => it.id === question.id);
        const fault = answer?.outcome === "defect" && faultOf(question, answer);
        if (answer && fault) {
          const draft = draftOf(question, fault, answer, judge, cite);
          drafts.push({
            ...draft,
            severity: "info",
            message: `Not counted, as this judge failed calibration on ${bar.id}: ${draft.message}`,
          });
        }
        const reason = `${judge.spec} failed calibration on ${tallyText(bar)}, so its answers do not count. Name a better judge, have a person look, or test it again with secondlook calibrate`;
        // A judge whose answers all count for nothing has decided nothing.
        if (asked.every((it) => barFor(it, question)))
          gaps.push({ reason, needed: isWanted || judges.every((it) => isDiscredited(it.authority)) });
        if (!answer) gaps.push(...[gapIn(judge, question, false) ?? []].flat());
        continue;
      }
      const severity = severityFor(question, judge);
      const answer = judge.answers.find((it) => it.id === question.id);
      const fault = answer?.outcome === "defect" && faultOf(question, answer);
      if (answer && fault)
        drafts.push(
          draftOf(question, { ...fault, severity: severityFor(fault, judge) }, answer, judge, cite),
        );
      const couldChangeVerdict = severity === "blocking" || (severity === "major" && !isWaivedWhole);
      const gap = gapIn(judge, question, couldChangeVerdict || isWanted);
      if (gap) gaps.push(gap);
    }
  }

  // A named judge that settles nothing at all has failed, however little each question weighs.
  const decides = ({ outcome }: WeighedAnswer) => outcome === "clear" || outcome === "defect";
  const idle = judges.find((judge) => !judge.failure && !judge.answers.some(decides));
  if (idle) gaps.push({ reason: `the judge ${idle.spec} decided nothing. Try another judge`, needed: true });

  const stranger = judges.find(({ changedModel }) => changedModel);
  if (stranger)
    gaps.unshift({
      reason: `${stranger.spec} ${stranger.changedModel}. Review again, which calibrates it anew`,
      needed: true,
    });

  if (questions.length === 0) gaps.push({ reason: "it had no question to ask", needed: true });

  const hasFailed = drafts.some((draft) => draft.severity !== "info");
  const gap = gaps.find((it) => it.needed) ?? (hasFailed ? undefined : gaps[0]);
  return {
    result: gap ? { id, status: "not-judged", ...gap } : { id, status: hasFailed ? "failed" : "passed" },
    drafts,
  };
}
