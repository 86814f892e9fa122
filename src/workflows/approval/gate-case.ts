import { bylineOf, standingAnswer } from "../../core/approval/decision.js";
import {
  type Asked,
  distinctFiles,
  type Option,
  type Passage,
  type Question,
} from "../../core/approval/docket.js";
import type { Judged } from "../../core/gate/checklist.js";
import { listOf } from "../../core/gate/reference.js";
import { plural } from "../../core/wording.js";
import { proseOf, type Value } from "../../engine/gate/evidence.js";
import { filesIn, type Trial } from "../../engine/gate/judged/trial.js";
import { type Assessed, videosIn } from "../gate/assess.js";
import { type Checked, checkGate, examineGate, withGate } from "../gate/check.js";
import { ledgerOf, signOffBasis } from "../gate/gate.js";
import type { CheckGateOptions } from "../gate/options.js";
import type { Showing } from "../gate/person.js";
import { hashesOf } from "../gate/reader.js";
import type { Case } from "./case.js";
import { standingOfReview } from "./restate.js";

const TITLE_FIELDS = ["headline", "title", "name", "label"];

function passagesOf(texts: readonly (Pick<Value, "file"> & { text: string })[], prefix = ""): Passage[] {
  return [...new Set(texts.map(({ file }) => file))].map((file) => ({
    title: prefix + (file?.name ?? "The checklist"),
    paragraphs: texts.filter((it) => it.file === file).map(({ text }) => text),
    file,
  }));
}

function passagesShown({ passages }: Showing): Passage[] {
  return passages.flatMap((values) =>
    passagesOf(values.map(({ file, value }) => ({ file, text: proseOf(value) }))).map((it) => ({
      ...it,
      isToRead: true,
    })),
  );
}

function passagesTried({ texts, source, label }: Trial): Passage[] {
  const own = passagesOf(texts).map((it) => ({ ...it, title: label ?? it.title }));
  return [...own, ...passagesOf(source, "Source: ")];
}

function optionOf({ key, value: { value }, images }: NonNullable<Showing["options"]>[number]): Option {
  const fields = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const [titleField, title = key] =
    TITLE_FIELDS.flatMap((name) => fields.filter(([field]) => field === name))[0] ?? [];
  const rest = fields.filter(([name, part]) => name !== titleField && part !== key);
  return { key, title: proseOf(title), fields: rest.map(([name, part]) => [name, proseOf(part)]), images };
}

/** What a judge would have done, for the person who does it instead. */
function howToTell({ test, ask, passIf = "yes", swap, drop }: Judged): string[] {
  if (ask) return [`It is met if the answer to this is ${passIf}: ${ask}`];
  if (test === "shuffle")
    return [`With ${swap?.join(" and ") ?? "the middle two"} swapped, it must be worse.`];
  if (test === "removal")
    return [
      `Without ${drop ? `part ${listOf(drop).join(" or ")}` : "any one middle part"}, it must be worse.`,
    ];
  return test === "claims" ? ["The source must bear out every claim."] : [];
}

function questionOf(assessed: Assessed, { gate, clauses }: Checked): Question {
  const { item, clause, basis, files, showing, matter, outcome, settledBy } = assessed;
  const ownAsk = clause.kind === "person" ? clause.rule.ask : undefined;
  const given = standingAnswer(gate.decisions, basis);
  const wasJudged = settledBy === "judged" || (matter && !given && !outcome.detail.startsWith("it awaits"));
  const stated = clauses.filter(
    (it) => it.item === item && it.clause.kind === "attested" && it.outcome.status === "passed",
  );
  const trials = matter?.trials ?? [];
  const how = matter ? howToTell(matter.rule) : [];
  const picked = showing?.options?.flatMap(({ value }) => value.file ?? []) ?? [];
  return {
    id: item.id,
    prompt: ownAsk ?? (item.rejects ? `Must not be so: ${item.text}` : item.text),
    ...{ basis, files },
    context: [
      ...(ownAsk ? [item.text] : []),
      ...how,
      ...stated.map(({ outcome }) => `The pipeline: ${outcome.detail}`),
      ...(wasJudged ? [outcome.detail] : []),
    ],
    labels: ownAsk ? ["Yes", "No"] : ["Met", "Not met"],
    passages: [
      ...(showing ? passagesShown(showing) : trials.flatMap(passagesTried)),
      ...distinctFiles(picked).map((file) => ({ title: file.name, paragraphs: [], file })),
    ],
    media: showing ? [...showing.watch, ...showing.media] : trials.flatMap(filesIn),
    options: showing?.options?.map(optionOf),
    earlier: given && { answer: given.answer.answer, picked: given.answer.picked, by: bylineOf(given) },
  };
}

const isSignOff = ({ clause }: Assessed) => clause.kind === "person" && clause.rule.signOff === true;

/** A judged clause that a judge has cleared is not asked again. */
function isToAsk(it: Assessed): boolean {
  if (!it.isReady || isSignOff(it)) return false;
  return (
    it.clause.kind === "person" ||
    (it.clause.kind === "judged" && (it.settledBy !== "judged" || it.outcome.status !== "passed"))
  );
}

/** What was played through at an earlier stage need not be played again. */
function isBehind(it: Assessed, through: number): boolean {
  const toPlay = it.showing?.watch ?? videosIn(it);
  return it.item.due < through && it.outcome.status === "passed" && toPlay.length > 0;
}

function signOffsOf({ gate, clauses, filesThrough, review }: Checked, open: readonly Assessed[]): Asked[] {
  const stages = [...new Set([...open.filter(isSignOff).map(({ item }) => item.due), gate.through])].sort(
    (a, b) => a - b,
  );
  return stages.map((stage) => {
    const name = gate.checklist.stages[stage] ?? "";
    const files = hashesOf(filesThrough(stage));
    const isBeyondPerson = ({ clause, isReady, outcome }: Assessed) =>
      !isReady && clause.kind !== "attested" && outcome.status !== "passed";
    const unmet = clauses
      .filter((it) => it.item.due <= stage && isBeyondPerson(it))
      .map(({ item }) => item.id);
    const prompt = `Is the work for "${review.gate.title}" fit to go on, up to the stage ${name}?`;
    return { id: name, prompt, files, basis: signOffBasis(gate, stage, files), unmet: [...new Set(unmet)] };
  });
}

function caseOf(checked: Checked, options: CheckGateOptions): Case {
  const { gate, review, signOff, files } = checked;
  // Sign-offs of one stage share their answer, so they are asked again together or not at all.
  const isDue = (it: Assessed) => !isBehind(it, gate.through);
  const clauses = checked.clauses.filter(
    (it) =>
      isDue(it) ||
      (isSignOff(it) &&
        checked.clauses.some((other) => isSignOff(other) && other.item.due === it.item.due && isDue(other))),
  );
  const showings = clauses.flatMap(({ showing }) => showing ?? []);
  const signing = clauses.filter(isSignOff).flatMap(({ showing }) => showing ?? []);
  const mustPlay = distinctFiles([
    ...showings.flatMap(({ watch }) => watch),
    ...clauses.filter(isToAsk).flatMap(videosIn),
  ]);
  const signOffs = signOffsOf(checked, clauses);
  const unmet = signOffs.at(-1)?.unmet ?? [];
  const media = distinctFiles([...signOff.toPlay, ...mustPlay, ...signing.flatMap((it) => it.media)]);
  const stills = files.filter(({ name }) => /\.(png|jpe?g|webp|avif|heic|tiff?)$/i.test(name));
  const rejection = signOff.rejection?.by;
  const unstated = clauses.filter((it) => it.clause.kind === "attested" && it.outcome.status !== "passed");
  const work = {
    ...{ title: review.gate.title, verdict: review.verdict, reason: review.reason, signOffs, mustPlay },
    media: media.length > 0 ? media : stills,
    passages: signing.flatMap(passagesShown),
    findings: review.findings.map((finding) => ({ ...finding, pictures: [] })),
    questions: clauses.filter(isToAsk).map((it) => questionOf(it, checked)),
    shouldPlay: signOff.toPlay,
    cautions: [
      unmet.length > 0 &&
        `An approval does not settle ${plural(unmet.length, "item")} that failed or could not be measured: ${unmet.join(", ")}.`,
      ...unstated.map(
        ({ item }) => `The pipeline has not stated this, and an approval does not: ${item.text}`,
      ),
      rejection !== undefined &&
        `It was rejected before (${bylineOf(rejection)}): "${rejection.record.decision.note}"`,
      ...clauses.filter(isSignOff).map(({ item }) => `By approving, you settle: ${item.text}`),
    ].filter((it) => it !== false),
  };
  const { dir } = gate.folder;
  return {
    docket: {
      about: { kind: "gate", name: review.gate.title, dir, stage: review.gate.through },
      works: [work],
      needsNote: clauses.some(({ clause }) => clause.kind === "person" && clause.rule.needsNote),
      gate: review,
    },
    standing: standingOfReview(review, dir, options),
    inputs: review.inputs,
    allowedSigners: gate.allowedSigners,
    lastAt: gate.decisions.at(-1)?.record.decision.at,
    ledgersFor: () => [ledgerOf(dir, "decisions")],
    async restate() {
      const now = await checkGate(gate.named, options);
      return { ...standingOfReview(now, dir, options), dir: now.dir };
    },
  };
}

/** A gate as it stands now. No judge is asked: what judges said before is on record. */
export function gateCase(checklist: string, given: CheckGateOptions): Promise<Case> {
  const options = { ...given, judge: "none" };
  return withGate(checklist, options, async (gate) => caseOf(await examineGate(gate), options));
}
