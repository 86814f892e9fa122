// Applies what is on record to the clauses that code cannot measure: people's answers, statements and judgements.
import {
  answersIn,
  byline,
  bylineOf,
  counts,
  type Given,
  isPlayedThrough,
  standingAnswer,
  whatChanged,
} from "../../core/approval/decision.js";
import type { Person } from "../../core/gate/checklist.js";
import type { Judgement } from "../../core/gate/statement.js";
import { excerpt } from "../../core/wording.js";
import { faultAt } from "../../engine/gate/evidence.js";
import { failed, type Outcome, passed, pending } from "../../engine/gate/measures/index.js";
import { sha256OfValue } from "../../records/hash.js";
import { type Assessed, videosIn } from "./assess.js";
import type { Gate } from "./gate.js";

function noteOf({ record: { decision } }: Given): string {
  return decision.note ? `: "${excerpt(decision.note, 400)}"` : "";
}

function refusal(given: Given): Outcome {
  const hint = "Change the work, and have a person look again.";
  return failed([{ message: `A person said no (${bylineOf(given)})${noteOf(given)}.`, hint }]);
}

/** Why an earlier yes no longer counts, as the end of a sentence. */
function lapseOf({ item, basis, files, clause }: Assessed, { decisions }: Gate): string {
  const isSignOff = clause.kind === "person" && clause.rule.signOff;
  const earlier = answersIn(
    decisions,
    (it) =>
      it.basis === basis || (isSignOff ? it.kind === "sign-off" && it.id === item.stage : it.id === item.id),
  ).at(-1);
  if (earlier?.answer.answer !== "yes") return "";
  const why =
    earlier.answer.basis === basis && !counts(earlier)
      ? earlier.distrust
      : whatChanged(earlier.answer.files, files);
  return `; an earlier approval (${bylineOf(earlier)}) does not count, as ${why}`;
}

function byPerson(assessed: Assessed, rule: Person, gate: Gate): Partial<Assessed> {
  const { basis, showing } = assessed;
  const given = standingAnswer(gate.decisions, basis);
  if (!given || !showing) return { outcome: pending(`it awaits a person${lapseOf(assessed, gate)}`) };
  const { decision } = given.record;
  const { answer, picked } = given.answer;
  if (answer === "no") return { outcome: refusal(given) };
  if (!isPlayedThrough(decision, showing.watch))
    return { outcome: pending("it awaits a person who plays it through") };
  if (rule.needsNote && !decision.note)
    return { outcome: pending("it awaits a person's approval with a note") };

  const signed = given.signer ? `, signed by ${given.signer}` : "";
  const said = `${picked === undefined ? "approved" : `"${picked}" was picked`} by ${bylineOf(given)}${signed}`;
  const { recorded } = showing;
  if (typeof recorded === "string")
    return { picked, outcome: pending(`${said}, but the pipeline has not written that down: ${recorded}`) };
  const other = recorded?.find(({ value }) => String(value) !== picked);
  const fault = other && {
    ...faultAt(other, `is "${excerpt(String(other.value))}", but ${said}`),
    hint: "Go on with the option that was picked.",
  };
  return { picked, outcome: fault ? failed([fault]) : passed(said) };
}

function byStatement({ item, basis, files }: Assessed, { statements }: Gate): Outcome {
  const stated = statements.findLast((it) => it.basis === basis);
  if (!stated) {
    const earlier = statements.findLast((it) => it.item === item.id);
    const lapse = earlier ? `; the last one does not count, as ${whatChanged(earlier.files, files)}` : "";
    return pending(`it awaits the pipeline's statement${lapse}`);
  }
  const said = `by ${byline(stated.by, stated.at)}${stated.note ? `: "${excerpt(stated.note, 400)}"` : ""}`;
  return stated.holds
    ? passed(`stated, not proved, ${said}`)
    : failed([
        { message: `It was stated not to hold, ${said}.`, hint: "Do that step again as the checklist asks." },
      ]);
}

/** Equal for the same judges with the same votes. `undefined` when none is named. */
export function panelKey({ command: { bench, options } }: Gate): string | undefined {
  const judges = bench.judges.map(({ judge }) => [judge.spec, judge.endpoint]);
  return judges.length > 0 ? sha256OfValue([judges, bench.votes, options.text !== false]) : undefined;
}

/** What of the config a judgement rests on: the judges and votes, unless a flag or the environment chose them. */
export function judgingConfig(
  { command: { settings, options } }: Gate,
  { isAll = false } = {},
): Record<string, string> {
  const { judge, votes } = settings.config;
  return {
    ...((isAll || (options.judge === undefined && !process.env.SECONDLOOK_JUDGE)) && {
      judge: sha256OfValue([judge]),
    }),
    ...((isAll || options.votes === undefined) && { votes: sha256OfValue([votes]) }),
  };
}

/** A defect stands for as long as the bytes do, whoever is asked next. Only a person overrules it. */
function byJudgement(assessed: Assessed, gate: Gate): Partial<Assessed> {
  const { basis, item, files } = assessed;
  const onRecord = gate.judgements.filter((it) => it.basis === basis);
  const defect = onRecord.find(({ status }) => status === "failed");
  const given = standingAnswer(gate.decisions, basis);
  const isUnseen =
    given?.answer.answer === "yes" && !isPlayedThrough(given.record.decision, videosIn(assessed));
  if (given && !isUnseen) {
    const said = `${defect ? "a judge's finding was overruled" : "settled"} by ${bylineOf(given)}`;
    return { settledBy: "person", outcome: given.answer.answer === "yes" ? passed(said) : refusal(given) };
  }
  const panel = panelKey(gate);
  const configured = judgingConfig(gate, { isAll: true });
  const isCurrent = ({ config }: Judgement) =>
    Object.entries(config).every(([key, sha256]) => configured[key] === sha256);
  const standing =
    defect ?? onRecord.findLast((it) => isCurrent(it) && (panel === undefined || it.panel === panel));
  if (standing) return { settledBy: "judged", outcome: standing };
  if (isUnseen) return { outcome: pending("it awaits a judge, or a person who plays it through") };
  const earlier = gate.judgements.findLast(
    (it) => it.item === item.id && (it.basis !== basis || !isCurrent(it)),
  );
  const lapse =
    lapseOf(assessed, gate) ||
    (earlier ? `; the last judgement does not count, as ${whatChanged(earlier.files, files)}` : "");
  return { outcome: pending(`it awaits a judge or a person${lapse}`) };
}

export function settle(assessed: Assessed, gate: Gate): Assessed {
  const { clause, isReady } = assessed;
  if (!isReady || clause.kind === "measured") return assessed;
  if (clause.kind === "attested") return { ...assessed, outcome: byStatement(assessed, gate) };
  return {
    ...assessed,
    ...(clause.kind === "person" ? byPerson(assessed, clause.rule, gate) : byJudgement(assessed, gate)),
  };
}
