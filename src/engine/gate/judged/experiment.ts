// The shuffle and removal tests. The judge gets the work and an altered copy, and is not told which is which.
import { listOf } from "../../../core/gate/reference.js";
import { allEnded } from "../../../core/promises.js";
import { excerpt } from "../../../core/wording.js";
import type { ClosedQuestion, Packet } from "../../../judges/packet.js";
import type { ClosedAnswer } from "../../../judges/reply.js";
import { sha256OfValue } from "../../../records/hash.js";
import { type Exhibit, packetOf } from "../../compare/exhibit.js";
import type { Seat } from "../../judging/panel.js";
import { reasonOf } from "../../run-checks.js";
import { Unready } from "../evidence.js";
import { type Court, silenceOf, type Word } from "./court.js";
import { assertRoom, picturesOf } from "./exhibit.js";
import type { Matter, Trial } from "./trial.js";

type Version = Pick<Trial, "texts" | "images">;

const LETTERS = ["A", "B"] as const;
const LEAST_PARTS = 3;

const BETTER: ClosedQuestion = {
  kind: "closed",
  id: "better",
  yesIf: "any",
  choices: [...LETTERS, "EQUAL"],
  text: 'In which candidate does each step follow from the one before, with nothing out of place and nothing missing that a later step depends on? Being first, longer or more detailed earns nothing. Answer "A" or "B", or "EQUAL" if both hold together as well as each other.',
};

/** With pictures and words, a shuffle moves the pictures only, and a removal takes out both. */
function alterationsOf({ rule }: Matter, { texts, images }: Trial): { what: string; version: Version }[] {
  const count = images.length || texts.length;
  const noun = images.length > 0 ? "picture" : "part";
  const named = rule.test === "shuffle" ? rule.swap : rule.drop === undefined ? undefined : listOf(rule.drop);
  const needed = named ? Math.max(2, ...named) : LEAST_PARTS;
  if (count < needed) throw new Unready(`the test needs ${needed} ${noun}s, and there are ${count}`);
  if (rule.test === "removal") {
    const places = named ?? Array.from({ length: count - 2 }, (_, at) => at + 2);
    const without = <T>(parts: T[], place: number) =>
      parts.filter((_, at) => parts.length !== count || at + 1 !== place);
    return places.map((place) => ({
      what: `without ${noun} ${place}`,
      version: { texts: without(texts, place), images: without(images, place) },
    }));
  }
  const [one = 2, other = Math.max(3, count - 1)] = named ?? [];
  const swapped = <T>(parts: T[]) =>
    parts.with(one - 1, parts[other - 1] as T).with(other - 1, parts[one - 1] as T);
  const version = images.length > 0 ? { texts, images: swapped(images) } : { texts: swapped(texts), images };
  return [{ what: `with ${noun}s ${one} and ${other} swapped`, version }];
}

function contentOf({ texts, images }: Version): string {
  return sha256OfValue([texts.map(({ text }) => text), images.map(({ sha256 }) => sha256)]);
}

async function exhibitOf({ texts, images }: Version, { read }: Matter): Promise<Exhibit> {
  const steps = texts.map(({ text }, at) => `${at + 1}. ${text}`).join("\n");
  return { media: await picturesOf(images, read.shelf), text: steps || undefined, viewing: "" };
}

function choiceOf(pair: readonly [Exhibit, Exhibit]): Packet {
  const hasPictures = pair[0].media.length > 0;
  const viewing = [
    "Two candidates tell one story in numbered steps. Their order and their letters mean nothing.",
    hasPictures && 'The pictures of candidate A have names that begin with "a-", and those of B with "b-".',
    hasPictures && pair[0].text && "Each picture is shown with the words of the same number.",
  ];
  return { ...packetOf(pair, []), viewing: viewing.filter(Boolean).join(" "), questions: [BETTER] };
}

async function compare(
  matter: Matter,
  trial: Trial,
  altered: ReturnType<typeof alterationsOf>[number],
  seat: Seat,
  court: Court,
): Promise<Word> {
  const { spec, takes } = seat.session.judge;
  const passage = trial.texts[0];
  const defect = (said: string, judge?: string): Word => ({
    is: "defect",
    said,
    fault: {
      message: `${trial.label ? `${trial.label}: ` : ""}The story is no worse ${altered.what}. ${said}`,
      ...{ file: (passage?.file ?? trial.images[0])?.name, line: passage?.line, judge },
      hint: "Make each step depend on the one before it, or cut the one that does not.",
    },
  });
  if (contentOf(trial) === contentOf(altered.version)) return defect("The two are the same.");
  if (takes.probabilities) throw new Unready(`${spec} is too small a model for this; name a larger judge`);
  assertRoom(trial.images.length + altered.version.images.length, seat);

  const [original, variant] = [await exhibitOf(trial, matter), await exhibitOf(altered.version, matter)];
  const sitting = await court.sit(seat);
  const { hearing } = sitting;
  const asking = LETTERS.flatMap((letter) =>
    Array.from({ length: court.panel.votes }, async (_, vote) => {
      const packet = choiceOf(letter === "A" ? [original, variant] : [variant, original]);
      const reply = await hearing.askAlone(packet, vote + 1).catch(hearing.fail);
      return reply ? { letter, ...(reply.better as ClosedAnswer) } : null;
    }),
  );
  const replies = await allEnded(asking);
  const answers = replies.filter((it) => it !== null);
  if (answers.length < replies.length) return silenceOf(sitting);

  const isSure = answers.every(
    ({ answer, confidence }) => confidence !== "low" && BETTER.choices?.includes(answer),
  );
  const forOriginal = answers.filter(({ answer, letter }) => answer === letter).length;
  const said = `${spec} preferred the original to the story ${altered.what} in ${forOriginal} of ${answers.length} askings, in both orders: ${excerpt(answers[0]?.observation ?? "", 300)}`;
  if (isSure && forOriginal === answers.length) return { is: "clear", said };
  // A judge that goes by position says nothing of the story, either way.
  if (isSure && forOriginal === 0) return defect(said, spec);
  return {
    is: "doubt",
    said: isSure ? said : `${spec} could not tell the original from the story ${altered.what}`,
  };
}

export async function runExperiments(matters: readonly Matter[], court: Court): Promise<void> {
  const running = matters.flatMap((matter) =>
    matter.trials.flatMap((trial) =>
      court.panel.seats.map(async (seat) => {
        try {
          for (const altered of alterationsOf(matter, trial))
            court.note(matter, await compare(matter, trial, altered, seat, court));
        } catch (error) {
          court.note(matter, { is: "no-answer", said: reasonOf(error) });
        }
      }),
    ),
  );
  await allEnded(running);
}
