import { excerpt } from "../../../core/wording.js";
import { isAtLeast, type TextPiece } from "../../../media/text/screen-text.js";
import { defineTextCheck, findingFor, type TextFault, unlessUnread } from "./findings.js";

interface Leftover {
  pattern: RegExp;
  what: string;
  /** Nobody writes it on purpose, and no slip of OCR makes it. */
  isPlain: boolean;
  /** It is a leftover only if OCR has misread it. */
  isMisreading?: boolean;
}

export const FIELD = "a template's unfilled field";
const VALUE = "a value that a program failed to give";
const FILLER = "filler text";
export const MARKUP = "markup that was not rendered";

const FIELD_NOUN =
  "name|title|text|headline|caption|logo|date|time|price|link|url|email|address|number|phone|company|business|brand|product|city|location|website|code|image|photo|description|details|message|here";

/** The plainest first. OCR drops spaces, and takes a brace for a bracket. */
const LEFTOVERS: readonly Leftover[] = [
  {
    what: FIELD,
    isPlain: true,
    pattern:
      /(\{ ?[{([]|[([]\{) ?[\w. -]{2,}[})\]]{1,2}|[{([]{1,2} ?[\w. -]{2,}(\} ?[})\]]|[)\]]\})|\$\{[\w.]+\}/,
  },
  {
    what: FIELD,
    isPlain: true,
    // With no space after it, the verb may be the start of a word, as in "[Additional text]".
    pattern: new RegExp(
      `[[<] ?(insert[ _][a-z_ ]{3,}|(insert|your|enter|add)([ _][a-z_ ]{0,40}|your)?(${FIELD_NOUN}){1,3}) ?[\\]>]`,
      "i",
    ),
  },
  {
    what: VALUE,
    isPlain: true,
    pattern: /\[?object ?Object\]?|[$€£] ?(NaN|null|undefined)|NaN ?%|Invalid ?Date/,
  },
  {
    what: VALUE,
    isPlain: true,
    pattern:
      /(?<!\b(?:is|an|of|was|were|been|or|and|vs|left|still|yet|largely|remain(?:s|ed)?) )undefined(?! ?[a-z]{4})/,
  },
  {
    what: FILLER,
    isPlain: true,
    pattern:
      /[l1I]orem ?[il1]psum|dolor ?sit ?amet|(your|insert|add) ?(text|title|headline|caption|logo) ?here|(text|title|headline) ?goes ?here/i,
  },
  {
    what: MARKUP,
    isPlain: true,
    pattern:
      /(?<![\p{L}*])\*\* ?[\p{L}\p{N}][^*]*\*\*(?!\*)|\]\(https?:|<\/(b|i|u|p|em|strong|span|font)>|&(amp|quot|nbsp|#\d+);/iu,
  },
  {
    what: FIELD,
    isPlain: false,
    pattern:
      /\{\{|\}\}|\{ ?\w{3}|\w{3} ?\}|[[<](\w+_\w+|(first|last|product|company|brand)? ?name|title|date|price)[\]>]|%\w+_\w+%/i,
  },
  { what: FIELD, isPlain: false, isMisreading: true, pattern: /\(\(\w{3}|\(\w{3,}\)\)/ },
  {
    what: "a note to fill something in",
    isPlain: false,
    pattern: /[[<] ?(your|enter|add)[ _][a-z_ ]{3,}[\]>]/i,
  },
  { what: VALUE, isPlain: false, pattern: /undef[il]ned|\bnull\b(?! (and|hypothesis|pointer))/i },
  { what: VALUE, isPlain: false, pattern: /\bNaN\b/ },
  {
    what: FILLER,
    isPlain: false,
    pattern: /\b(FIXME|TBD|PLACEHOLDER|[Ll]orem|LOREM)\b|\bTODO:|^\W*([Pp]laceholder|[Ss]ample ?[Tt]ext)\W*$/,
  },
  // Stars inside a word hide a swear word, and one # starts a hashtag or a rank.
  {
    what: MARKUP,
    isPlain: false,
    pattern:
      /(?<![\p{L}*])\*\* ?\p{L}|\p{L}{3}\*\*(?![\p{L}*])|(?<!\S)\*\p{L}[^*]+\*(?!\S)|__\p{L}.*__|^##+ ?\p{L}|```|\p{L}\\n|<br ?\/?>/mu,
  },
];

export function leftoverIn(
  text: string,
  { isTyped = false } = {},
): (Leftover & { quote: string }) | undefined {
  for (const leftover of LEFTOVERS) {
    if (isTyped && leftover.isMisreading) continue;
    const quote = leftover.pattern.exec(text)?.[0];
    if (quote !== undefined) return { ...leftover, quote };
  }
  return undefined;
}

function faultOf(piece: TextPiece): TextFault[] {
  const found = leftoverIn(piece.text.replaceAll("\n", " ")) ?? leftoverIn(piece.text);
  if (!found) return [];
  const holding = piece.lines.filter((line) => leftoverIn(line.text));
  const isSure = (holding.length > 0 ? holding : piece.lines).every((line) =>
    isAtLeast(line.certainty, "read"),
  );
  return [
    {
      piece,
      severity: found.isPlain && isSure && piece.role !== "scene" ? "major" : "minor",
      seen: `${found.isPlain && isSure ? "shows" : "seems to show"} ${found.what}: "${excerpt(found.quote, 40)}"`,
      hint:
        found.what === MARKUP
          ? "Strip the markup from the text before it is drawn."
          : "Put the real words in its place, and check the data that fills the template.",
    },
  ];
}

export const placeholder = defineTextCheck({
  id: "text.placeholder",
  summary: "The picture shows an unfilled field, filler text or raw markup.",
  limits: {},
  run: (text) =>
    unlessUnread(
      text,
      text.pieces.flatMap(faultOf).map((fault) => findingFor(text, fault)),
    ),
});
