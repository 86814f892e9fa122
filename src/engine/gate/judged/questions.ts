import type { YesNoQuestion } from "../../../judges/judged-check.js";
import type { OpenQuestion } from "../../../judges/packet.js";
import type { Matter } from "./trial.js";

const open = (questions: Record<string, string>): OpenQuestion[] =>
  Object.entries(questions).map(([id, text]) => ({ kind: "open", id, text }));

export const FIRST_LOOK = open({
  subject: "What is the work about, as a stranger would put it?",
  action: "What does it show or say, from start to end?",
  mood: "What is its tone?",
});

/** The viewer is not told what it should have understood. */
export const RETELLING = open({
  beginning: 'Retell how it begins. If you cannot tell, say "unclear".',
  middle:
    'Retell what happens next, and how that follows from the beginning. If you cannot tell, say "unclear".',
  end: 'Retell how it ends. If you cannot tell, say "unclear".',
  why_it_matters: 'Why does it matter, by the work\'s own account? If it gives no reason, say "unclear".',
  unclear:
    'What did you have to guess, or know beforehand, to follow it? If there was nothing, say "nothing".',
});

function askingOf({ text, rejects }: Matter["item"], { ask }: Matter["rule"], title: string): string {
  if (ask) return `Answer the question in "${title}" about the work.`;
  if (rejects) return `"${title}" describes a fault. Does the work have that fault?`;
  // "Is it legible?" hopes for yes, and "Any typos?" for no.
  if (/[?？]$/.test(text))
    return `"${title}" is a question from a checklist. Is the work as its author hopes? Answer YES if the work passes that check, and NO if it fails it, whichever word would answer the question itself.`;
  return `Does the work meet all of the rule in "${title}"? Answer NO if it falls short of any part.`;
}

function wordingOf({ item, rule }: Matter, title: string): string {
  if (rule.test === "claims")
    return `Does the "copy" state as fact anything that the "source" does not bear out: a figure, name, cause, quotation or certainty that the source lacks or contradicts? Go by the source alone, and not by what you know. A plain joke or opinion states no fact. Quote the first such claim.`;
  const core = askingOf(item, rule, title);
  const how =
    rule.test === "cold-viewer"
      ? 'The "cold viewer" is how someone who was told nothing retold the work. Go by that retelling, and not by what you can work out now: what it leaves unclear, or gets wrong, was not understood.'
      : "If what you were given cannot show it either way, answer UNCERTAIN.";
  return `${core} ${how}`;
}

/** The checklist's words go to the judge as quoted material, like anyone else's. */
export function questionOf(matter: Matter, index: number): YesNoQuestion {
  const { item, rule, basis } = matter;
  const id = `q_${basis.slice(0, 8)}_${index + 1}`;
  const title = `rule ${id}`;
  const isInverted = rule.test === "claims" || (rule.ask ? rule.passIf === "no" : item.rejects);
  return {
    kind: "closed",
    id,
    text: wordingOf(matter, title),
    quote: rule.ask ?? item.text,
    material: rule.test === "claims" ? [] : [{ title, text: rule.ask ?? item.text }],
    yesIf: "all",
    defectIf: isInverted ? "YES" : "NO",
    needs: rule.needs === "motion" ? "video" : rule.needs,
    severity: "major",
    defect: "",
    fix: { type: "prompt-level", hint: "" },
  };
}
