// Whether a picture shows what some words say. A small model's yes depends on the words as much as on the picture,
// so two signs are each held against what a blank picture gets. docs/local-models.md has the figures.
import { isAnswered, isSurelyYes, type Reading } from "./answers.js";
import type { Dictation } from "./vision-model.js";

/** What the model made of the words beside one picture. */
export interface Signs extends Reading {
  /** Of the words as its own description of the picture: the mean over their tokens. */
  logProbability: number;
}

/** The lead over a blank picture at which a picture fails, and that at which it passes. */
export interface Leads {
  failing: number;
  passing: number;
}

export const DESCRIBE = "Describe this picture briefly.";
/** Each token costs a pass for each picture. */
export const MAX_CAPTION_TOKENS = 32;

// The weight and the leads were chosen on the tuning half of bench/prompt-match.mjs.
const CAPTION_WEIGHT = 2;
const MEASURED_LEADS = new Map<string, Leads>([
  ["smolvlm-500m", { failing: 0.5, passing: 3 }],
  ["smolvlm-256m", { failing: 1, passing: 5 }],
]);
/** For any other model: no quicker to fail or to pass than either of those. */
const CAUTIOUS_LEADS: Leads = { failing: 0.5, passing: 5 };
/** An answer counts from four to one. */
const SETTLING_LOG_ODDS = Math.log(4);
/** A NO of low confidence, which goes to a person. */
const DOUBTFUL_NO = 0.25;
const LEAST_SHARE = 1e-9;

export function leadsFor(model: string): Leads {
  return MEASURED_LEADS.get(model) ?? CAUTIOUS_LEADS;
}

/** The words as the rest of a sentence. */
export function dictationOf(caption: string): Dictation {
  const words = caption
    .trim()
    .replace(/(?<=[^.!])[.!]+$/, "")
    .replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());
  return { opening: "A picture of", words, maxTokens: MAX_CAPTION_TOKENS };
}

function supportOf({ yes, no, logProbability }: Signs): number {
  return Math.log(Math.max(LEAST_SHARE, yes) / Math.max(LEAST_SHARE, no)) + CAPTION_WEIGHT * logProbability;
}

export function fitOf(seen: Signs, blank: Signs, { failing, passing }: Leads): Reading {
  if (!isAnswered(seen)) return seen;
  const lead = supportOf(seen) - supportOf(blank);
  const logOdds = SETTLING_LOG_ODDS * ((2 * (lead - failing)) / (passing - failing) - 1);
  // Words such as "a grey wall" fit a blank picture too, so a picture that the model affirms is never failed.
  const yes = Math.max(1 / (1 + Math.exp(-logOdds)), isSurelyYes(seen) ? DOUBTFUL_NO : 0);
  return { frame: seen.frame, yes, no: 1 - yes };
}
