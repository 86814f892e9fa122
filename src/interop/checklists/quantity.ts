// Amounts as checklists word them.
import type { Bounds } from "../../core/gate/measures.js";

const UNITS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SPELLED = new RegExp(
  `\\b(?:(${TENS.join("|")})(?:[- ](${UNITS.slice(1, 10).join("|")}))?|(${UNITS.join("|")}))\\b`,
  "g",
);

const AT_LEAST =
  "at least|no (?:fewer|less|shorter|smaller) than|not (?:fewer|less|shorter|smaller) than|(?:a )?min(?:imum)?(?: of)?|>=|≥";
const AT_MOST =
  "at most|(?:no|not|never) (?:more|longer|larger|bigger) than|(?:does|do|must|may) not exceed|never exceeds?|up to|within|(?:a )?max(?:imum)?(?: of)?|<=|≤";
const ABOVE = "(?:more|longer|larger|bigger) than|over|above|exceeds?|>";
const BELOW = "(?:fewer|less|shorter|smaller) than|under|below|<";
const NUMBER = "\\d+(?:\\.\\d+)?";

/** Goes before its unit, and `AFTER_UNIT` after. "The four images" points to them, and sets no number. */
export const QUANTITY = `(?<![\\w.:-]|\\b(?:the|these|those) )(?:(?<least>${AT_LEAST})|(?<most>${AT_MOST})|(?<above>${ABOVE})|(?<below>${BELOW})|(?<between>between)|exactly|only|from)?:? ?(?<from>${NUMBER})(?:(?: ?s)?(?: ?- ?| to |(?<=between \\S+) and )(?<to>${NUMBER}))?(?<open>\\+| or (?:more|fewer|less))?[ -]?`;
export const AFTER_UNIT =
  "(?: (?<after>or (?:more|longer|fewer|less|shorter)|max(?:imum)?|min(?:imum)?|at most|at least)\\b)?";

/** In lower case, with numbers in digits and every dash a hyphen. */
export function plainSentence(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replace(/[‘’]/g, "'")
    .replace(/\*\*|__|<\/?(?:b|i|em|strong)>/g, "")
    .replace(/×/g, "x")
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replace(/\s+/g, " ")
    .replace(/\b(a|one) single\b/g, "one")
    .replace(SPELLED, (_all, tens?: string, unit?: string, small?: string) =>
      String(
        small
          ? UNITS.indexOf(small)
          : 20 + 10 * TENS.indexOf(tens ?? "") + Math.max(0, UNITS.indexOf(unit ?? "")),
      ),
    )
    .replace(
      /\b(\d+) ?min(?:ute)?s? (?:and )?(\d+) ?s(?:ec(?:ond)?s?)?\b/g,
      (_all, min, sec) => `${60 * min + Number(sec)} s`,
    );
}

export interface Reading {
  /** Things that are counted: "under 5" is then "4 at most". */
  isWhole?: boolean;
  /** The sentence describes the failure, so the opposite must hold. */
  rejects?: boolean;
  scale?: number;
}

/** `undefined` where the opposite of the amount is no single range. */
export function boundsIn(
  groups: Partial<Record<string, string>>,
  { isWhole, rejects, scale = 1 }: Reading,
): Bounds | undefined {
  const { least, most, above, below, to, open, after } = groups;
  const from = Number(groups.from) * scale;
  const tail = `${open ?? ""}${after ?? ""}`;
  const isFloor = Boolean(least || above || /\+|more|longer|min|least/.test(tail));
  const isCeiling = Boolean(most || below || /fewer|less|shorter|max|most/.test(tail));
  if (to !== undefined)
    return rejects || isFloor || isCeiling || Number(to) * scale < from
      ? undefined
      : { min: from, max: Number(to) * scale };
  if (isFloor === isCeiling) return rejects || isFloor ? undefined : { exactly: from };
  const isStrict = Boolean(above || below) !== Boolean(rejects);
  const gap = !isStrict ? 0 : isWhole ? 1 : 0.001;
  const exact = isStrict && !isWhole && { within: 0 };
  const rounded = (value: number) => Number(value.toFixed(3));
  return isFloor !== Boolean(rejects)
    ? { min: rounded(from + gap), ...exact }
    : { max: rounded(from - gap), ...exact };
}
