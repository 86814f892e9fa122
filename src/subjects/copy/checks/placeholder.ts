import type { FindingDraft } from "../../../core/check.js";
import { excerpt } from "../../../core/wording.js";
import { FIELD, leftoverIn, MARKUP } from "../../shared/text/placeholder.js";
import { type Copy, defineCopyCheck } from "../evidence.js";

type Leftover = { what: string; isPlain: boolean; quote: string };

const CHAT = "a chat model's own words";
/** What only typed text has. */
const TYPED: readonly [what: string, isPlain: boolean, pattern: RegExp][] = [
  [
    FIELD,
    true,
    /\{\{[^{}]{1,80}\}\}|\{%.{1,80}?%\}|\*\|\w+\|\*|<%.{1,80}?%>|\[(link|url|cta|city|company|brand|product|website)( here)?\]/i,
  ],
  // Not after a letter or digit, where it is a percentage or an escape in an address.
  [FIELD, true, /(?<![\w%])%[A-Z][A-Z_]{3,}%/],
  ["a stand-in for a phone number", false, /(?<![\w-])(\(XXX\) ?|XXX[-. ])XXX[-. ]XXXX\b/],
  ["a note to fill something in", true, /\b(TODO|FIXME)\b(?=:|\]|\))|\[TK\]|\bTKTK\b/],
  [
    CHAT,
    true,
    /\bas an AI( language)? model\b|^I('|’)?m sorry, (but )?I (can('|’)?t|cannot) (help|assist|write)/i,
  ],
  [CHAT, false, /^(sure|certainly|of course)[!,.] here(['’]s| is| are)\b.*:$/i],
  [
    CHAT,
    false,
    /^(let me know if you(['’]d| would)? (like|want|need)|would you like) (me to (adjust|revise|rewrite|shorten)|an?(other| \w+er| more \w+| different) (version|draft|tone))\b/i,
  ],
  ["a terminal's colour code", true, /\p{Cc}\[[\d;:]*m/u],
  ["text in the wrong encoding", true, /\uFFFD+|â€[™œ“”˜¦]|(?<=\p{Ll})Ã[©¨¤¶¼±³¡]/u],
];
/** These look like leftovers and are none: a button, a link's text, a legal phrase. */
const INNOCENT = /\[(add to|enter (now|to|here))\b[^\]]*\]|\bnull and void\b/gi;
const LINK_BRACKETS = /\[([^[\]]*)\](?=[([])/g;
const MOST_PER_LINE = 20;

function firstIn(line: string): Leftover | undefined {
  for (const [what, isPlain, pattern] of TYPED) {
    const quote = pattern.exec(line)?.[0];
    if (quote) return { what, isPlain, quote };
  }
  return leftoverIn(line, { isTyped: true });
}

function leftoversIn(line: string): Leftover[] {
  const found: Leftover[] = [];
  let rest = line;
  for (let it = firstIn(rest); it && found.length < MOST_PER_LINE; it = firstIn(rest)) {
    found.push(it);
    // Only its own marks go, since markup may stand around another leftover.
    rest = rest.replace(
      it.quote,
      it.what === MARKUP ? it.quote.replace(/[^\p{L}\p{N}{}[\] ]|\](?=\()/gu, " ") : " ",
    );
  }
  return found;
}

/** Typed text is not misread, so a field is sure even where the same from OCR would not be. */
function severityOf(
  { what, isPlain, quote }: Leftover,
  { kind, shownAs }: Copy,
): "major" | "minor" | undefined {
  if (kind === "text-art") return what !== MARKUP && isPlain && /\p{L}{3}/u.test(quote) ? "major" : undefined;
  if (what !== MARKUP) return isPlain || (what === FIELD && /\p{L}/u.test(quote)) ? "major" : "minor";
  if (shownAs === "markdown") return undefined;
  return isPlain && shownAs === "typed" ? "major" : "minor";
}

export const placeholder = defineCopyCheck({
  id: "copy.placeholder",
  summary: "The text has an unfilled field, filler, raw markup or a chat model's own words.",
  needs: ["copy"],
  limits: {},
  run: ({ copy }) =>
    copy.prose.split("\n").flatMap((written, at) => {
      const line = copy.shownAs === "markdown" ? written.replace(LINK_BRACKETS, " $1 ") : written;
      return leftoversIn(line.replace(INNOCENT, " ").trim()).flatMap((found): FindingDraft[] => {
        const severity = severityOf(found, copy);
        if (!severity) return [];
        const hint =
          found.what === MARKUP
            ? "Strip the markup, unless the text is shown where it is rendered."
            : found.what === CHAT
              ? "Keep only the copy itself."
              : "Put the real words in its place.";
        const message = `It ${severity === "major" ? "has" : "seems to have"} ${found.what}: "${excerpt(found.quote)}".`;
        return [{ severity, line: at + 1, message, fix: { type: "prompt-level", hint } }];
      });
    }),
});
