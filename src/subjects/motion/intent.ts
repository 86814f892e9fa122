// What a rubric's words allow. A permission needs a sentence without any negation: in doubt, nothing is allowed.
import type { MotionRubric } from "../../core/motion/flow.js";

export type ScrollIntent = "preserve" | "top" | "restore" | "moves" | "any";

export interface MotionIntent {
  /** Whether content is meant to enter gradually. */
  eases: boolean;
  mayBeInstant: boolean;
  allowsSteps: boolean;
  allowsShifts: boolean;
  forbidsLoaders: boolean;
  allowsLoaderAtOnce: boolean;
  leavesFocusAlone: boolean;
  scroll: ScrollIntent | undefined;
}

const NEGATION =
  /\b(no|not|never|without|none|nothing|neither|nor|avoid\w*|defects?|bugs?|wrong|instead of|rather than)\b|n't\b|-free\b/i;
const EASING_WORDS =
  /\b(eas(e|ed|es|ing)|(cross-?)?fad(e|ed|es|ing)|slid(e|es|ing)|animat\w+|transition\w*|spring\w*|grows?|scales?|cubic|linear|smooth\w*|glid\w+|zoom\w*|expand\w*|dissolv\w+)\b/i;
const CONDITION =
  /\b(if|unless|only|except|provided|allowed|tolerated|until|before|within|under|less than|shorter than)\b|must\s+respect/i;
const NO_LOADER =
  /^\W*(none|no|never|n\/a)\W*$|\bnone\s+expected\b|\b(never|not)\s+(be\s+)?(show|appear|display)|\b(no|without)\s+(\w+\s+){0,3}?(spinner|skeleton|load(ing|er)|indicator)s?\b|(spinner|skeleton|load(ing|er)|indicator)-free\b/i;
/** Two frames and a little: a change that is over by then is seen as instant. */
const INSTANT_MS = 50;
const LEAST_EASED_MS = 100;

const SCROLL_WORDS: readonly [ScrollIntent, RegExp][] = [
  ["any", /\b(any|anywhere|free|unmanaged|ignored?)\b/i],
  ["restore", /\brestor/i],
  ["preserve", /\b(preserv\w+|keeps?|kept|stays?|retain\w*|unchanged|same|none|no|not|never)\b/i],
  ["top", /\b(top|resets?)\b/i],
  ["moves", /\b(moves?|scrolls?|changes?|anchor|target|jumps?|into view)\b/i],
];

function allows(text: string | undefined, words: RegExp): boolean {
  return (text ?? "")
    .split(/[.;\n](?!\d)/)
    .some((sentence) => words.test(sentence) && !NEGATION.test(sentence));
}

function saysEasing(text: string): boolean {
  return text.split(/[.;,\n]/).some((clause) => {
    const at = clause.search(EASING_WORDS);
    return at >= 0 && !NEGATION.test(clause.slice(0, at));
  });
}

/** `undefined` for words that name none of them. */
export function scrollIntentOf(text: string): ScrollIntent | undefined {
  return SCROLL_WORDS.find(([, words]) => words.test(text))?.[0];
}

export function motionIntentOf(rubric: MotionRubric | null): MotionIntent {
  const {
    easing,
    loadingStateIntent: loading = "",
    focusIntent = "",
    scrollIntent,
    layoutIntent,
  } = rubric ?? {};
  const leastMs = rubric?.expectedDurationMs?.[0];
  const eases = easing ? saysEasing(easing) : (leastMs ?? 0) >= LEAST_EASED_MS;
  const shiftWords = /\b(shifts?|jumps?|push(es|ed|ing)?|reflows?|makes? room)\b/i;
  return {
    eases,
    mayBeInstant: leastMs === undefined ? !eases : leastMs <= INSTANT_MS,
    allowsSteps: allows(
      easing,
      /\b(steps?|stepped|stepwise|typewriter|sprite|frame.by.frame|stop.motion)\b/i,
    ),
    allowsShifts: allows(layoutIntent, /\b(any|moves?)\b/i) || allows(layoutIntent ?? easing, shiftWords),
    forbidsLoaders: NO_LOADER.test(loading) && !CONDITION.test(loading),
    allowsLoaderAtOnce: allows(loading, /\b(immediate(ly)?|instantly|at once|right away|straight away)\b/i),
    leavesFocusAlone: /^(unmanaged|none|none-expected)$/i.test(focusIntent.trim()),
    scroll: scrollIntent
      ? scrollIntentOf(scrollIntent)
      : allows(easing, /\bscroll(s|ed|ing)?\b/i)
        ? "any"
        : undefined,
  };
}
