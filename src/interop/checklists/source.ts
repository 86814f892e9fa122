import type { ItemFile } from "../../core/gate/checklist.js";

/** One sentence of someone's checklist, before it is bound. */
export interface Entry {
  text: string;
  id?: string;
  /** It describes a failure. */
  rejects?: boolean;
  /** Its list says that a person does it. */
  isForPerson?: boolean;
  /** Its list says that code does it, so no judge stands in where no measure is found. */
  isForCode?: boolean;
  /** Further words on it that may be easier to bind, such as a threshold. */
  detail?: string;
  /** Set where the source itself says how it is settled. */
  binding?: Omit<ItemFile, "text">;
}

export interface Source {
  title?: string;
  stages: { name: string; note?: string; entries: Entry[] }[];
  /** What became no item, and why. */
  notes: string[];
}

const LISTS_FAILURES =
  /^(?:(?:auto(?:matic)?|instant|hard|common)[ -]?)?(?:reject(?:s|ions?)?|fail(?:s|ures?)?|blockers?|red flags?|deal-? ?breakers?|show-?stoppers?|mistakes|pitfalls|(?:do not|don't|never) (?:ship|publish|approve|post|release)(?= ))(?: (?:if|when|criteria|conditions))?:?$/;
/** Under these, "Long captions" is a failure, and "No long captions" a rule. */
const LISTS_BANS =
  /^(?:(?:things|what) to )?(?:avoid|never|don'?ts?|do not|not allowed|forbidden|banned|prohibited|must (?:not|never)(?: happen)?):?$/;
const IS_A_BAN = /^(?:no|not|never|don't|do not|avoid)\b|\b(?:must|should|may) (?:not|never)\b/;
const MAY_LIST_FAILURES =
  /\b(?:reject\w*|fails?|failures?|avoid|never|don'?ts?|not|mistakes|wrong|forbidden|banned|disqualif\w+)\b/;

const wordsOf = (text: string) =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .replaceAll("’", "'")
    .replace(/^\P{L}+/u, "")
    .toLowerCase();

/** What a stage's name says of a sentence under it. */
export function markedBy(stage: string, sentence = ""): Pick<Entry, "rejects" | "isForPerson"> {
  const words = wordsOf(stage);
  const isBanned = LISTS_BANS.test(words) && sentence !== "" && !IS_A_BAN.test(wordsOf(sentence));
  return {
    rejects: LISTS_FAILURES.test(words) || isBanned || undefined,
    isForPerson: /\b(human|manual|sign[ -]?off|approvals?)\b/.test(words) || undefined,
  };
}

/** Read the wrong way round, a rule would demand its fault. So it gets no clause, and stays open. */
export function doubtedBy(heading: string, sentence: string): Pick<Entry, "binding"> {
  const words = wordsOf(heading);
  const isKnown = LISTS_FAILURES.test(words) || LISTS_BANS.test(words) || IS_A_BAN.test(wordsOf(sentence));
  if (isKnown || !MAY_LIST_FAILURES.test(words) || /\bpass\b/.test(words)) return {};
  const guess = `Under "${heading}" it may be a rule or a failure. Name that heading "Reject if" or "Rules" and import again, or bind it here.`;
  return { binding: { guess } };
}

export function addEntry({ stages }: Source, name: string, entry: Entry): void {
  const key = (text: string) => text.toLowerCase().replace(/[\s_-]+/g, "");
  const stage = stages.find((it) => key(it.name) === key(name));
  if (stage) stage.entries.push(entry);
  else stages.push({ name, entries: [entry] });
}
