// Closed questions: one blind read for each set of evidence, then every question about it.
import type { WeighedAnswer } from "../../../core/judge-record.js";
import { allEnded } from "../../../core/promises.js";
import { excerpt } from "../../../core/wording.js";
import type { YesNoQuestion } from "../../../judges/judged-check.js";
import { sha256OfValue } from "../../../records/hash.js";
import { inability, readAllBlind } from "../../judging/panel.js";
import { lineOfQuotation } from "../../judging/quotation.js";
import { reasonOf } from "../../run-checks.js";
import { type Court, type Sitting, silenceOf, type Word } from "./court.js";
import { exhibit } from "./exhibit.js";
import { FIRST_LOOK, questionOf, RETELLING } from "./questions.js";
import { filesIn, type Matter, type Trial } from "./trial.js";

interface Asking {
  matter: Matter;
  trial: Trial;
  question: YesNoQuestion;
}

/** Equal for askings whose judge is shown the same. */
function evidenceKey({ matter: { rule }, trial }: Asking): string {
  const view = rule.test === "phone-size" || rule.test === "cold-viewer" ? rule.test : "";
  const words = [trial.texts, trial.source].map((texts) => texts.map(({ text }) => text));
  return sha256OfValue([view, words, filesIn(trial).map(({ sha256 }) => sha256), trial.references.length]);
}

function wordOf({ trial }: Asking, answer: WeighedAnswer, spec: string): Word {
  const { outcome, observation, cited, missing, citedSec, fix, why } = answer;
  const said = `${spec}: ${excerpt(observation, 400)}`;
  if (outcome === "clear") return { is: "clear", said };
  if (outcome !== "defect")
    return {
      is: outcome === "dropped" ? "no-answer" : "doubt",
      said: `${spec} did not settle it, as ${why} ("${excerpt(observation, 200)}")`,
    };
  const passage = cited ? trial.texts.find(({ text }) => lineOfQuotation(cited, text)) : trial.texts[0];
  const picture = trial.video ?? trial.images[0];
  const linesIn = (cited && passage && lineOfQuotation(cited, passage.text)) || 1;
  const place = picture
    ? {
        file: trial.video || trial.images.length === 1 ? picture.name : undefined,
        startSec: citedSec[0],
        endSec: citedSec.at(-1),
      }
    : {
        file: passage?.file?.name,
        line: passage?.line && passage.line + (passage.label === passage.file?.name ? linesIn - 1 : 0),
      };
  const where = cited
    ? ` It quotes "${excerpt(cited, 160)}".`
    : missing
      ? ` It lacks ${excerpt(missing, 160)}.`
      : "";
  const frames =
    trial.video || trial.images.length < 2
      ? ""
      : ` The frames are ${trial.images.map(({ name }, at) => `${at + 1}: ${name}`).join(", ")}.`;
  const message = `${trial.label ? `${trial.label}: ` : ""}Seen by ${said}${where}${frames}`;
  return {
    is: "defect",
    said,
    fault: { message, ...place, judge: spec, hint: excerpt(fix, 400) || undefined },
  };
}

/** What one judge makes of the askings that share their evidence. */
interface Group extends Sitting {
  askings: Asking[];
  shown: Awaited<ReturnType<typeof exhibit>>;
  isCold: boolean;
}

function retellingOf({ hearing }: Group): { title: string; text: string } {
  const lines = RETELLING.map(({ id }) => `${id.replaceAll("_", " ")}: ${hearing.blindReply?.[id] ?? "…"}`);
  return { title: "cold viewer", text: lines.join("\n") };
}

export async function askQuestions(matters: readonly Matter[], court: Court): Promise<void> {
  const alike = new Map<string, Asking[]>();
  for (const matter of matters) {
    for (const [index, trial] of matter.trials.entries()) {
      const asking = { matter, trial, question: questionOf(matter, index) };
      alike.set(evidenceKey(asking), [...(alike.get(evidenceKey(asking)) ?? []), asking]);
    }
  }

  const groups: Group[] = [];
  for (const seat of court.panel.seats) {
    for (const all of alike.values()) {
      const askings = all.filter(({ matter, question }) => {
        const why = inability(seat, question);
        if (why) court.note(matter, { is: "no-answer", said: why });
        return !why;
      });
      if (!askings[0]) continue;
      const {
        trial,
        matter: { rule, read },
      } = askings[0];
      try {
        const shown = await exhibit(trial, rule.test === "phone-size", seat, read.shelf, court.tempDir);
        groups.push({ ...(await court.sit(seat)), askings, shown, isCold: rule.test === "cold-viewer" });
      } catch (error) {
        for (const { matter } of askings) court.note(matter, { is: "no-answer", said: reasonOf(error) });
      }
    }
  }

  await readAllBlind(groups, ({ hearing, shown, isCold }) =>
    hearing.readBlind(shown.blind, isCold ? [...FIRST_LOOK, ...RETELLING] : FIRST_LOOK),
  );
  const answering = groups.map(async (group) => {
    const { hearing, shown, askings, seat } = group;
    const read = group.isCold ? retellingOf(group) : hearing.readAsMaterial;
    const posed = askings.map(({ matter, question }) => ({ check: matter.item.id, question }));
    await hearing.answer({ ...shown.briefed, material: [read, ...shown.briefed.material], posed });
    for (const asking of askings) {
      const answer = hearing.answers.find(({ id }) => id === asking.question.id);
      const word = answer ? wordOf(asking, answer, seat.session.judge.spec) : silenceOf(group);
      const isPartial = word.is === "clear" && shown.leftOut;
      court.note(
        asking.matter,
        isPartial ? { is: "no-answer", said: `${shown.leftOut}; use a judge that takes video` } : word,
      );
    }
  });
  await allEnded(answering);
}
