import type { MeasureOf } from "../../../core/gate/measures.js";
import { listOf, type Reference, referenceText } from "../../../core/gate/reference.js";
import { excerpt, plural } from "../../../core/wording.js";
import { countWords } from "../../../media/captions/words.js";
import { graphemesOf } from "../../../media/copy/count.js";
import { hasSpaceless } from "../../../media/speech/spaceless.js";
import { type Passage, passageOf } from "../../../media/speech/wording/tokens.js";
import { MARKS } from "../../../subjects/copy/bans.js";
import { folded, patternOf } from "../../../subjects/copy/phrases.js";
import { Broken, faultAt, type Reader, textsIn, type Value } from "../evidence.js";
import { boundsText, isWithin, type Measurement, type Measurers } from "./kit.js";

type Text = Value & { text: string };
type PhraseRule = MeasureOf<"starts-with" | "ends-with" | "contains">;

const WEB_ADDRESS =
  /\b(?:https?:\/\/|www\.)\S+|\b[a-z\d-]+(?:\.[a-z\d-]+)*\.(?:com|org|net|io|ai|co|app|dev|gov|edu|ly|gg|tv|shop|store|xyz|info|biz|(?=[a-z]{2,6}\/\w)[a-z]+)\b(?:\/\S*)?/gi;
const SHOWN_WORDS = 6;

const plain = (text: string) => folded(text).replace(/\s+/g, " ").trim();
const quoted = (text: string) => `"${excerpt(text, 80)}"`;

async function textsOf(reference: Reference, read: Reader): Promise<Text[]> {
  return (await read.values(reference)).map((it) => {
    const parts = textsIn(it.value);
    if (parts.length === 0) throw new Broken(faultAt(it, "holds no text"));
    // A copy would look up every value's line, which only a fault needs.
    return Object.assign(it, { text: parts.join(" ") });
  });
}

/** Several texts as one, placed at the first. */
async function wholeOf(reference: Reference, read: Reader): Promise<Text> {
  const texts = await textsOf(reference, read);
  const first = texts[0] as Text;
  const label = texts.length > 1 ? referenceText(reference) : first.label;
  return { ...first, label, text: texts.map(({ text }) => text).join(" ") };
}

/** An empty phrase would be found anywhere. */
async function phrasesOf(
  written: string | string[] | undefined,
  from: Reference | undefined,
  read: Reader,
): Promise<string[]> {
  const found = from ? await textsOf(from, read) : [];
  const empty = found.find(({ text }) => plain(text) === "");
  if (empty) throw new Broken(faultAt(empty, "is empty"));
  return [...listOf(written), ...found.map(({ text }) => text)];
}

function matchesOf(phrase: string, text: string, matchCase?: boolean): RegExpExecArray[] {
  const pattern = patternOf(phrase);
  return [...text.matchAll(matchCase ? new RegExp(pattern.source, "gv") : pattern)];
}

function counting(noun: string, countOf: (text: string) => number) {
  return async (rule: MeasureOf<"words" | "characters">, read: Reader): Promise<Measurement> => {
    const texts = rule.total ? [await wholeOf(rule.of, read)] : await textsOf(rule.of, read);
    const counted = texts.map((it) => Object.assign(it, { count: countOf(it.text) }));
    const faults = counted
      .filter(({ count }) => !isWithin(count, rule))
      .map((it) =>
        faultAt(
          it,
          `has ${plural(it.count, noun)}${rule.total ? "" : ` (${quoted(it.text)})`}; it must have ${boundsText(rule)}`,
        ),
      );
    const counts = counted.map(({ count }) => count).sort((a, b) => a - b);
    const [least, most = 0] = [counts[0], counts.at(-1)];
    return { seen: `${least === most ? "" : `${least} to `}${plural(most, noun)}`, faults };
  };
}

/** Quotation marks and other punctuation beyond the phrase are let through. */
function atEdge(edge: "starts" | "ends") {
  return async (rule: PhraseRule, read: Reader): Promise<Measurement> => {
    const phrases = await phrasesOf(rule.text, rule.from, read);
    const isAtEdge = (text: string, phrase: string) =>
      matchesOf(phrase, text, rule.matchCase).some(({ 0: match, index }) => {
        const beyond = edge === "starts" ? text.slice(0, index) : text.slice(index + match.length);
        return !/[\p{L}\p{N}]/u.test(beyond);
      });
    const wanted = phrases.map(quoted).join(" or ");
    const faults = (await textsOf(rule.of, read))
      .filter(({ text }) => !phrases.some((phrase) => isAtEdge(plain(text), phrase)))
      .map((it) => {
        const words = plain(it.text).split(" ");
        const seen = edge === "starts" ? words.slice(0, SHOWN_WORDS) : words.slice(-SHOWN_WORDS);
        return faultAt(it, `${edge} with ${quoted(seen.join(" "))}, not with ${wanted}`);
      });
    return { seen: `${edge} with ${wanted}`, faults };
  };
}

/** Where a script has no spaces, a caption may break anywhere, so it is compared letter by letter. */
function unitsOf(text: string, isLoose: boolean | undefined, byLetter: boolean): string[] {
  const bare = isLoose
    ? plain(text)
        .toLowerCase()
        .replace(/\p{Pd}/gu, " ")
        .replace(/(?<!\d)\p{P}|\p{P}(?!\d)/gu, "")
    : plain(text);
  return (byLetter ? [...bare] : bare.split(" ")).filter((unit) => unit.trim());
}

/** A voice skips what is in brackets, but a figure there is still a claim. */
function unbracketed(text: string): Passage {
  return passageOf([{ text: text.replace(/[\p{Ps}\p{Pe}<>]/gu, " ") }], "words");
}

/** "One" is more often a pronoun than a figure. */
function numbersIn(text: string): { key: string; written: string }[] {
  const passage = unbracketed(text);
  return passage.tokens
    .map(({ key, from, to }) => ({ key, written: passage.text.slice(from, to) }))
    .filter(({ key, written }) => /\d/.test(key) && !/^(one|first|second)$/i.test(written));
}

export const TEXT_MEASURES: Measurers<
  | "words"
  | "characters"
  | "starts-with"
  | "ends-with"
  | "contains"
  | "same-text"
  | "verbatim"
  | "numbers-in"
  | "occurrences"
  | "banned"
> = {
  words: counting("word", countWords),
  characters: counting("character", (text) => graphemesOf(text.trim()).length),
  "starts-with": atEdge("starts"),
  "ends-with": atEdge("ends"),

  async contains(rule, read) {
    const whole = await wholeOf(rule.of, read);
    const phrases = await phrasesOf(rule.text, rule.from, read);
    let from = 0;
    for (const [at, phrase] of phrases.entries()) {
      const matches = matchesOf(phrase, plain(whole.text), rule.matchCase);
      const next = matches.find(({ index }) => index >= from);
      const where = matches.length > 0 ? ` after ${quoted(phrases[at - 1] ?? "")}` : "";
      if (!next) return { seen: "", faults: [faultAt(whole, `does not have ${quoted(phrase)}${where}`)] };
      from = next.index + next[0].length;
    }
    return { seen: `has ${phrases.map(quoted).join(", then ")}`, faults: [] };
  },

  async "same-text"(rule, read) {
    const [texts, other] = [await textsOf(rule.of, read), await wholeOf(rule.as, read)];
    const byLetter = hasSpaceless(other.text);
    const own = texts.flatMap((it) => unitsOf(it.text, rule.loose, byLetter).map((unit) => ({ unit, it })));
    const wanted = unitsOf(other.text, rule.loose, byLetter);
    if (wanted.length === 0) throw new Broken(faultAt(other, "is empty"));
    const differs = own.findIndex(({ unit }, at) => unit !== wanted[at]);
    if (differs < 0 && own.length === wanted.length)
      return { seen: `the same as ${other.label}`, faults: [] };
    const at = differs < 0 ? own.length : differs;
    const from = (units: string[]) =>
      at < units.length
        ? quoted(units.slice(at, at + SHOWN_WORDS).join(byLetter ? "" : " "))
        : "nothing more";
    const what = `has ${from(own.map(({ unit }) => unit))} where ${other.label} has ${from(wanted)}`;
    return { seen: "", faults: [faultAt(own[at]?.it ?? (texts.at(-1) as Text), what)] };
  },

  async verbatim(rule, read) {
    const sources = (await read.values(rule.in)).flatMap(({ value }) => textsIn(value)).map(plain);
    const texts = await textsOf(rule.of, read);
    const isInSource = (text: string) => {
      const bare = plain(text).replace(/^"(.*)"$/, "$1");
      return bare !== "" && sources.some((source) => matchesOf(bare, source, true).length > 0);
    };
    const faults = texts
      .filter(({ text }) => !isInSource(text))
      .map((it) => faultAt(it, `says ${quoted(it.text)}, which ${referenceText(rule.in)} does not`));
    return { seen: `${plural(texts.length, "text")} found word for word`, faults };
  },

  async "numbers-in"(rule, read) {
    // The digits of an address are no evidence.
    const sources = (await read.values(rule.in)).flatMap(({ value }) => textsIn(value, true));
    const tokens = sources.flatMap((text) => unbracketed(text.replace(WEB_ADDRESS, "")).tokens);
    const known = new Set(tokens.map(({ key }) => key));
    const numbers = (await textsOf(rule.of, read)).flatMap((it) =>
      numbersIn(it.text).map((number) => ({ it, ...number })),
    );
    const faults = numbers
      .filter(({ key }) => !known.has(key))
      .map(({ it, written }) =>
        faultAt(it, `has the number ${quoted(written)}, which is not in ${referenceText(rule.in)}`),
      );
    return { seen: `${plural(numbers.length, "number")}, all in the source`, faults };
  },

  async occurrences(rule, read) {
    const whole = await wholeOf(rule.of, read);
    const count = matchesOf(rule.text, plain(whole.text), rule.matchCase).length;
    const seen = `${quoted(rule.text)} ${plural(count, "time")}`;
    return {
      seen,
      faults: isWithin(count, rule) ? [] : [faultAt(whole, `has ${seen}; it must be ${boundsText(rule)}`)],
    };
  },

  async banned(rule, read) {
    const patterns = [
      ...(await phrasesOf(rule.phrases, rule.from, read)).map((phrase) =>
        patternOf(phrase, { isLoose: true }),
      ),
      ...(rule.urls ? [WEB_ADDRESS] : []),
      ...(rule.emoji ? [MARKS.emoji.found] : []),
      ...(rule.hashtags ? [MARKS.hashtag.found] : []),
    ];
    const faults = (await textsOf(rule.of, read)).flatMap((it) =>
      patterns
        .flatMap((pattern) => plain(it.text).match(pattern)?.slice(0, 1) ?? [])
        .map((found) => faultAt(it, `has ${quoted(found)}, which is banned`)),
    );
    return { seen: "none appears", faults };
  },
};
