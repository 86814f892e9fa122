import type { JudgedCheck, YesNoQuestion } from "../../judges/judged-check.js";
import type { OpenQuestion } from "../../judges/packet.js";
import type { TextKind } from "../../media/copy/text-work.js";
import { inContext, statementsOf } from "../../media/prose.js";
import { blindQuestions, blindReadCheck, NO_BRIEF, sameSubject } from "../shared/blind-read.js";
import type { Intent } from "../shared/intent.js";
import { styleRulesCheck } from "../shared/style-rules.js";

/** The parts of a brand lock that bear on words. */
export interface Voice {
  never: readonly string[];
  voice: readonly string[];
}

export interface CopyContext extends Intent {
  kind: TextKind;
  voice?: Voice;
}

export type CopyJudgedCheck = JudgedCheck<CopyContext>;

const MOST_CLAUSES = 24;
const MOST_VOICE_RULES = 32;
const FAULT = { kind: "closed", yesIf: "any", defectIf: "YES" } as const;
const PREFERENCE = /^\W*(prefer|try|ideally|usually|where possible)/i;

const rewrite = (hint: string) => ({ type: "prompt-level", hint }) as const;

export const BLIND_QUESTIONS: Readonly<Record<TextKind, readonly OpenQuestion[]>> = {
  "text-art": blindQuestions("What is going on in it? Read out any lettering."),
  copy: [
    { kind: "open", id: "subject", text: "What is it about, as a stranger would put it?" },
    { kind: "open", id: "action", text: "What does it say, and what does it want its reader to do?" },
    { kind: "open", id: "audience", text: "To whom does it speak?" },
    { kind: "open", id: "mood", text: "What is its tone?" },
  ],
};

const blindRead: CopyJudgedCheck = {
  ...blindReadCheck,
  ask({ brief, kind }) {
    if (!brief) return NO_BRIEF;
    const question = sameSubject(brief.sections[0]?.items[0] ?? brief.text);
    if (kind === "text-art")
      return [
        {
          ...question,
          fix: rewrite("Redraw it with a plainer outline, and the features that the subject is known by."),
        },
      ];
    return [
      {
        ...question,
        plain: undefined,
        text: 'The "blind read" is what someone took from this copy before they were told anything. Is the subject that they name the one that the "brief" asks to be written about? Other words, or less detail, for the same thing count as YES. Another product, event or topic is NO. If the brief names no subject, answer YES.',
        defect: "Read without the brief, the copy is about something else.",
        fix: rewrite("Name the subject in the first sentence, or check that this is the right file."),
      },
    ];
  },
};

const intentDrift: CopyJudgedCheck = {
  id: "brief.intent-drift",
  summary: "The text contradicts or leaves out something that the brief asks for.",
  limits: {},
  ask({ brief }) {
    if (!brief) return NO_BRIEF;
    return statementsOf(brief.sections, MOST_CLAUSES).map(({ heading, text }, index) => ({
      ...FAULT,
      id: `brief_${index + 1}`,
      text: `Take "brief, part ${index + 1}", read as it is meant in the whole brief. Does the work contradict it, or leave out something that it asks for? Check every name, number and date. If it names an audience or a tone, give weight to the "blind read". If it asks for nothing that this work could hold, answer NO.`,
      material: [{ title: `brief, part ${index + 1}`, text: inContext({ heading, text }) }],
      quote: text,
      severity: "major",
      defect: "The work departs from the brief.",
      fix: rewrite("Rework it so that it meets this part of the brief."),
    }));
  },
};

const LEAVE_ASIDE = "Leave aside any part of it that is about photographs, layout, sound or motion.";

const brandVoice: CopyJudgedCheck = {
  id: "brand.voice",
  summary: "The copy breaks a voice rule of the brand lock, or its never list.",
  limits: {},
  ask({ voice, kind }) {
    if (kind === "text-art") return { notApplicable: "text art has no voice" };
    if (!voice) return { notApplicable: "no brand lock was given; give one with --brand-lock" };
    const sections = [
      { heading: "Voice rules", items: [...voice.voice] },
      { heading: "Never list", items: [...voice.never] },
    ];
    return statementsOf(sections, MOST_VOICE_RULES).map(({ heading, text }, index) => ({
      ...FAULT,
      id: `voice_${index + 1}`,
      text: `Does the copy break "brand rule ${index + 1}"? An item of a never list is broken by doing it. If the rule governs only something that the copy does not contain, answer NO. ${LEAVE_ASIDE}`,
      material: [{ title: `brand rule ${index + 1}`, text: inContext({ heading, text }) }],
      quote: text,
      severity: text.split("\n").every((rule) => PREFERENCE.test(rule)) ? "minor" : "major",
      defect: "A rule of the brand's voice is broken.",
      fix: rewrite("Reword it to keep the rule."),
    }));
  },
};

type Flaw = Pick<YesNoQuestion, "id" | "text" | "severity" | "defect" | "fix">;

/** What is wrong for any purpose, and so is asked with no brief too. */
function flawsOf(id: string, kind: TextKind, summary: string, flaws: readonly Flaw[]): CopyJudgedCheck {
  const notApplicable = `it applies to ${kind === "copy" ? "copy" : "text art"} only`;
  return {
    ...{ id, summary, limits: {} },
    ask: (context) =>
      context.kind === kind ? flaws.map((flaw) => ({ ...FAULT, ...flaw })) : { notApplicable },
  };
}

const sense = flawsOf(
  "copy.sense",
  "copy",
  "The copy breaks off, contradicts itself or has slips of language.",
  [
    {
      id: "broken",
      text: "Does the copy break off in the middle of a sentence, repeat a passage word for word by accident, or turn into nonsense? A point made again in other words is NO, and so are fragments and repetition that are plainly its style.",
      severity: "major",
      defect: "The copy is broken.",
      fix: rewrite("Finish or remove the broken passage."),
    },
    {
      id: "contradiction",
      text: "Does the copy contradict itself, as by giving two prices, dates or names for one thing?",
      severity: "major",
      defect: "The copy contradicts itself.",
      fix: rewrite("Settle which statement is right, and change the other."),
    },
    {
      id: "slips",
      text: "Does the copy have a mistake of spelling or grammar, in its own language? Names, slang and wordplay are NO.",
      severity: "minor",
      defect: "The copy has a slip of language.",
      fix: rewrite("Correct it."),
    },
  ],
);

const drawing = flawsOf(
  "copy.drawing",
  "text-art",
  "Text art is out of line, or its lettering cannot be read.",
  [
    {
      id: "out_of_line",
      text: "Are rows shifted, wrapped or cut off by accident, so that an outline or a frame which should join does not? The steps and gaps that come of drawing with characters are NO.",
      severity: "major",
      defect: "The drawing is out of line.",
      fix: rewrite("Count the columns of each row, and pad with spaces, not tabs."),
    },
    {
      id: "lettering",
      text: "Does it have large drawn lettering that cannot be read, or that is misspelt? With no such lettering, answer NO.",
      severity: "minor",
      defect: "Its lettering is hard to read.",
      fix: rewrite("Draw the letters larger, or in a plainer face."),
    },
  ],
);

export const COPY_JUDGED_CHECKS: readonly CopyJudgedCheck[] = [
  blindRead,
  intentDrift,
  styleRulesCheck(() => ({ leaveAside: LEAVE_ASIDE })),
  brandVoice,
  sense,
  drawing,
];
