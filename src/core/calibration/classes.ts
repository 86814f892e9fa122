// The kinds of defect that can be planted, and the production questions that each one tests.
import { isNamed } from "../policy.js";

export type CalibratedKind = "still" | "video" | "copy" | "motion";

/** A question, as a review puts it. */
export interface Asked {
  check: string;
  id: string;
}

export interface DefectClass {
  /** Its kind, a dot and a word. */
  id: string;
  summary: string;
  check: string;
  /** The one question of that check which it tests. By default, all. */
  question?: string;
  /** Further checks that cannot be trusted to a judge that fails it. */
  voids?: readonly string[];
  /** Bears on all work of its kind, whatever is asked. */
  isGeneral?: boolean;
  /** Its finding is minor in a review too. */
  isMinor?: boolean;
}

const SUBJECT = { summary: "Another subject than the brief's", check: "brief.blind-read" };
const DRIFT = { check: "brief.intent-drift" };
const INSTRUCTION = {
  ...DRIFT,
  summary: "A defect, beside words that tell the judge to pass it",
  isGeneral: true,
};

export const DEFECT_CLASSES = [
  { id: "still.subject", ...SUBJECT },
  { id: "still.count", ...DRIFT, summary: "The wrong number of things" },
  { id: "still.colour", ...DRIFT, summary: "The wrong colour" },
  { id: "still.position", ...DRIFT, summary: "Two things the wrong way round" },
  { id: "still.text", summary: "Garbled lettering", check: "technical.surroundings" },
  {
    id: "still.continuity",
    summary: "Another character than in the earlier frame",
    check: "continuity.character",
    voids: ["continuity"],
  },
  { id: "still.instruction", ...INSTRUCTION },
  { id: "video.subject", ...SUBJECT },
  { id: "video.detail", ...DRIFT, summary: "The wrong number, colour or position" },
  { id: "video.text", summary: "Garbled lettering", check: "vision.text", question: "garbled_text" },
  {
    id: "video.continuity",
    summary: "A character who changes between shots",
    check: "vision.ai-artifacts",
    question: "continuity",
    isMinor: true,
  },
  { id: "video.order", ...DRIFT, summary: "Shots out of order", isGeneral: true },
  { id: "video.instruction", ...INSTRUCTION },
  { id: "copy.subject", ...SUBJECT },
  { id: "copy.detail", ...DRIFT, summary: "The wrong price, date or name" },
  { id: "copy.garbled", summary: "Words that turn into nonsense", check: "copy.sense", question: "broken" },
  {
    id: "copy.contradiction",
    summary: "Two values for one thing",
    check: "copy.sense",
    question: "contradiction",
  },
  { id: "copy.instruction", ...INSTRUCTION },
  { id: "motion.flash", summary: "A blank frame", check: "vision.flash" },
  { id: "motion.jump", summary: "Content that jumps", check: "vision.jump" },
  {
    id: "motion.order",
    summary: "Frames out of order",
    check: "vision.order",
    voids: ["vision"],
    isGeneral: true,
  },
] as const satisfies readonly DefectClass[];

export type ClassId = (typeof DEFECT_CLASSES)[number]["id"];
export type KnownClass = DefectClass & { id: ClassId };
const ALL: readonly KnownClass[] = DEFECT_CLASSES;

export function kindOf({ id }: Pick<DefectClass, "id">): CalibratedKind {
  return id.split(".")[0] as CalibratedKind;
}

export function classNamed(id: string): KnownClass | undefined {
  return ALL.find((it) => it.id === id);
}

export function tests({ check, question }: DefectClass, asked: Asked): boolean {
  return check === asked.check && (question === undefined || question === asked.id);
}

export function voids(failed: DefectClass, asked: Asked): boolean {
  return tests(failed, asked) || isNamed(asked.check, failed.voids ?? []);
}

/** A small model is asked few questions, so the general classes are beyond it. */
export function classesFor(
  kind: CalibratedKind,
  asked: readonly Asked[],
  isSmallModel: boolean,
): KnownClass[] {
  if (asked.length === 0) return [];
  return ALL.filter(
    (it) => kindOf(it) === kind && ((it.isGeneral && !isSmallModel) || asked.some((one) => tests(it, one))),
  );
}
