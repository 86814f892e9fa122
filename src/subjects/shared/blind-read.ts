import { excerpt } from "../../core/wording.js";
import type { JudgedCheck, YesNoQuestion } from "../../judges/judged-check.js";
import type { OpenQuestion } from "../../judges/packet.js";
import type { Intent } from "./intent.js";

export const NO_BRIEF = { notApplicable: "no brief was given; give one with --brief" };

export function blindQuestions(aboutAction: string): OpenQuestion[] {
  return [
    {
      kind: "open",
      id: "subject",
      text: "What is the main subject, as a stranger would name it?",
      plain: "What is the main subject of this picture? Answer in a few words.",
    },
    {
      kind: "open",
      id: "action",
      text: aboutAction,
      plain: "What is happening in this picture? Answer in one short sentence.",
    },
    {
      kind: "open",
      id: "mood",
      text: "What is the mood?",
      plain: "What is the mood of this picture? Answer in one word.",
    },
  ];
}

/** `subject` is the first words for it in the material called `title`. */
export function sameSubject(subject: string, title = "brief"): YesNoQuestion {
  const caption = excerpt(subject, 400);
  return {
    kind: "closed",
    id: "same_subject",
    text: `The "blind read" is what someone saw in this work before they were told anything. Is the main subject that they saw the one that the "${title}" asks for? Other words, or less detail, for the same thing count as YES. Another kind of thing is NO, even if you can find the ${title}'s subject in the work now that you know it. If the ${title} names no subject, answer YES.`,
    plain: `Does this picture match the prompt? "${caption}"`,
    caption,
    yesIf: "any",
    defectIf: "NO",
    severity: "blocking",
    defect: "Seen without the brief, the work reads as another subject.",
    fix: {
      type: "prompt-level",
      hint: "Make the brief's subject the largest, clearest thing in the picture, or check that this is the right file.",
    },
  };
}

export const blindReadCheck: JudgedCheck<Intent> = {
  id: "brief.blind-read",
  summary: "A judge that was told nothing sees another subject than the brief's.",
  limits: {},
  ask: ({ brief }) => (brief ? [sameSubject(brief.sections[0]?.items[0] ?? brief.text)] : NO_BRIEF),
};
