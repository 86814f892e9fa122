// Turns what the page sends into answers. The page checks nothing that is not checked again here.
import * as z from "zod";
import { excerpt } from "../wording.js";
import type { Answer, Playback } from "./decision.js";
import type { Asked, Docket, Question, Work } from "./docket.js";

export const formSchema = z.object({
  outcome: z.enum(["approved", "rejected"]),
  name: z.string().trim().max(200),
  note: z.string().trim().max(10_000),
  /** By field name: `yes`, `no`, or an option's index. */
  answers: z.record(z.string(), z.string()),
  /** By the file's SHA-256. */
  playback: z.record(z.string(), z.object({ playedSec: z.number().nonnegative(), wasMuted: z.boolean() })),
});
export type Form = z.infer<typeof formSchema>;

/** A question's field; without one, the field for a whole work among several. */
export function fieldName(work: number, question?: number): string {
  return question === undefined ? `work-${work}` : `work-${work}-question-${question}`;
}

function askedOf({ id, prompt, brief, files, basis, unmet }: Asked): Asked {
  return { id, prompt, ...(brief && { brief }), files, basis, ...(unmet?.length && { unmet }) };
}

function answerTo(question: Question, given: string | undefined): Answer | undefined {
  const options = question.options?.map(({ key }) => key);
  const base = { kind: options ? "pick" : "question", ...askedOf(question), options } as const;
  if (given === "no") return { ...base, answer: "no" };
  if (!options) return given === "yes" ? { ...base, answer: "yes" } : undefined;
  const picked = /^\d+$/.test(given ?? "") ? options[Number(given)] : undefined;
  return picked === undefined ? undefined : { ...base, answer: "yes", picked };
}

export interface Refusal {
  problem: string;
  /** The field to go to. */
  field?: string;
}

function objectionTo(
  work: Work,
  at: number,
  answers: readonly (Answer | undefined)[],
  playback: readonly Playback[],
): Refusal | undefined {
  const open = answers.findIndex((it) => it?.answer !== "yes");
  if (open >= 0) {
    const prompt = `"${excerpt(work.questions[open]?.prompt ?? "", 90)}"`;
    const problem = answers[open]
      ? `Your answer to ${prompt} is against the work. Change it, or reject.`
      : `Answer ${prompt} first.`;
    return { problem, field: fieldName(at, open) };
  }
  const unplayed = work.mustPlay.find(
    ({ sha256 }) => !playback.some((it) => it.sha256 === sha256 && it.playedThrough),
  );
  return unplayed && { problem: `Play ${unplayed.name} from start to end first.` };
}

/** Rejecting several works rejects those that are marked, or else all that are not approved. */
export function answersOf(docket: Docket, form: Form, playback: readonly Playback[]): Answer[] | Refusal {
  const { works } = docket;
  const isApproval = form.outcome === "approved";
  if (!form.name) return { problem: "Give your name.", field: "name" };
  if (!form.note && (!isApproval || docket.needsNote))
    return {
      problem: isApproval
        ? "This checklist asks for a note on what you saw."
        : "Say in the note what must change.",
      field: "note",
    };

  const marks = works.map((_, at) => (works.length > 1 ? form.answers[fieldName(at)] : undefined));
  if (isApproval && marks.includes("no"))
    return {
      problem: "One of the works is marked as rejected. Change that, or reject.",
      field: fieldName(marks.indexOf("no")),
    };
  if (!isApproval && marks.every((mark) => mark === "yes"))
    return { problem: "Every work is marked as approved.", field: fieldName(0) };

  const all: Answer[] = [];
  for (const [at, work] of works.entries()) {
    const answers = work.questions.map((question, index) =>
      answerTo(question, form.answers[fieldName(at, index)]),
    );
    const isApproved = isApproval || marks[at] === "yes";
    const objection = isApproved ? objectionTo(work, at, answers, playback) : undefined;
    if (objection) return objection;
    const isRejected =
      marks[at] === "no" || !marks.includes("no") || answers.some((it) => it?.answer === "no");
    // An earlier stage's sign-off stands: the rejection is of the whole.
    const signOffs = isApproved ? work.signOffs : isRejected ? work.signOffs.slice(-1) : [];
    all.push(
      ...answers.filter((it) => it !== undefined),
      ...signOffs.map(
        (it): Answer => ({ kind: "sign-off", ...askedOf(it), answer: isApproved ? "yes" : "no" }),
      ),
    );
  }
  return all;
}
