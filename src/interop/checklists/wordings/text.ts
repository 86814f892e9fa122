import type { Measure } from "../../../core/gate/measures.js";
import {
  choiceOf,
  elementsOf,
  type Layout,
  listNamed,
  scriptList,
  scriptOf,
  singular,
  textsOf,
  wholeScriptOf,
} from "../layout.js";
import { boundsIn } from "../quantity.js";
import { type Context, counted, type Groups, type Wording } from "./wording.js";

const ORDINALS: Readonly<Record<string, number>> = {
  first: 0,
  opening: 0,
  second: 1,
  third: 2,
  fourth: 3,
  last: -1,
  final: -1,
  closing: -1,
};

/** The words that a sentence is about, and whether a limit is on all of them together. */
function wordsOf(context: Context): { of: string | string[]; total?: true } | undefined {
  const { plain, layout, use } = context;
  const [numbered, noun = "", place = "", ordinal = "", after = ""] =
    new RegExp(`^(?:the )?(?:(\\w+) (\\d+)\\b(?= [a-z])|(${Object.keys(ORDINALS).join("|")}) (\\w+))`).exec(
      plain,
    ) ?? [];
  const series =
    numbered &&
    (listNamed(layout, noun || after) ?? (/^lines?$/.test(noun || after) ? scriptList(layout) : undefined));
  const index = String(place ? Number(place) - 1 : ORDINALS[ordinal]);
  const one = series
    ? textsOf(series, index)
    : numbered && (noun || after) === "line" && layout.text
      ? `${layout.text}#$[${index}]`
      : undefined;
  if (one) {
    use(numbered);
    return { of: one };
  }
  const [, per] = /\b(?:words?|characters?) (?:per|in each|in any|an?) (\w+)/.exec(plain) ?? [];
  const [, subject = ""] = /^(?:(?:the|each|every|all|an?|any|no) )*(\w+)/.exec(plain) ?? [];
  const name = per ?? subject;
  const isEach = per !== undefined || /\b(each|every)\b|^(an?|any|no) /.test(plain);
  if (/^(caption|subtitle|cue)s?$/.test(name) && layout.medium === "video") {
    use(name, per && "per");
    return { of: layout.captions, ...(/\b(total|in all|together)\b/.test(plain) && { total: true }) };
  }
  if (name === "line" && layout.text && isEach) {
    use(name);
    return { of: `${layout.text}#$[*]` };
  }
  if (name === "post" && layout.post) {
    use(name);
    return { of: layout.post, total: true };
  }
  const list = listNamed(layout, name);
  const field = layout.fields.get(singular(name));
  const of = list ? textsOf(list) : field;
  if (of) use(name, per && "per");
  if (of) return { of, ...(list && !isEach && { total: true }) };
  const isWhole =
    !per &&
    /^(\d+|script|report|copy|text|narration|voiceover|post|it|word|total|at|exactly|between|under|more|fewer|less|longer|max|maximum|starts|begins|ends|opens)$/.test(
      name,
    );
  return isWhole && !/\b(each|every)\b/.test(plain) ? { of: wholeScriptOf(layout), total: true } : undefined;
}

function edgeOf({ edge = "" }: Groups, context: Context): Measure | undefined {
  const [, rest = ""] =
    /\b(?:begins?|starts?|opens?|ends?|closes?) with (?:the (?:words?|phrase|line) )?(.+)$/i.exec(
      context.text.trim(),
    ) ?? [];
  const [, inQuotes] = /^["“'‘`](.+?)["”'’`]\.?$/.exec(rest) ?? [];
  // Unquoted, only a capital tells a phrase from a description such as "a question".
  const bare =
    /^(?!(?:A|An|The|CTA)\b)\p{Lu}[^,;"“]*$/u.test(rest) &&
    !/ (or|and) /.test(rest) &&
    context.text !== context.text.toUpperCase();
  const text = inQuotes ?? (bare ? rest.replace(/\.$/, "") : undefined);
  const words = text && !/["”`] or /.test(text) ? wordsOf(context) : undefined;
  if (!words || !text) return undefined;
  const isStart = /^(begin|start|open)/.test(edge);
  const part = [words.of].flat().at(isStart ? 0 : -1) ?? "";
  const of = words.total ? part.replace("[*]", isStart ? "[0]" : "[-1]") : part;
  return { check: isStart ? "starts-with" : "ends-with", of, text };
}

/** A ban that names no text is on all of them. */
function allWordsOf(layout: Layout): string | string[] {
  const all = [
    ...new Set([wholeScriptOf(layout), layout.fields.get("title") ?? [], layout.post ?? []].flat()),
  ];
  return all.length > 1 ? all : scriptOf(layout);
}

function banOf({ list = "" }: Groups, context: Context): Measure | undefined {
  const phrases = [...context.text.matchAll(/["“]([^"”]+)["”]/g)].map((it) => it[1] ?? "");
  const marks = { urls: /url|link/.test(list), emoji: /emoji/.test(list), hashtags: /hashtag/.test(list) };
  const words = /^(no|never|do not|don't) /.test(context.plain)
    ? { of: allWordsOf(context.layout) }
    : wordsOf(context);
  const set = Object.fromEntries(Object.entries(marks).filter(([, isSet]) => isSet));
  return words && { check: "banned", of: words.of, ...set, ...(phrases.length > 0 && { phrases }) };
}

const QUOTED = `(?:the (?:words?|phrase|name) )?["“][^"”]+["”]`;
const TIMES: Readonly<Record<string, number>> = { once: 1, twice: 2 };

/** As it was written, and only where the sentence has no other. */
function phraseIn({ text }: Context): string | undefined {
  const found = [...text.matchAll(/["“]([^"”]+)["”]/g)];
  return found.length === 1 ? found[0]?.[1] : undefined;
}

const BANNABLE = `(?:urls?|links?|emojis?|hashtags?|(?:the (?:words?|phrases?) )?["“][^"”]+["”])`;

export const TEXT_WORDINGS: readonly Wording[] = [
  {
    pattern: /\b(?<edge>begins?|starts?|opens?|ends?|closes?) with .+$/,
    bind: edgeOf,
  },
  {
    pattern: new RegExp(
      `\\b(?:no|never (?:uses?|says?|contains?|mentions?)|(?:do|does|must) not (?:use|say|contain|mention)) (?<list>${BANNABLE}(?:(?:,? (?:or|and|nor)|,) (?:no )?${BANNABLE})*)`,
    ),
    bind: banOf,
  },
  {
    pattern: new RegExp(`\\b(?:mentions?|includes?|contains?|says?) ${QUOTED}`),
    bind(_groups, context) {
      const [text, words] = [phraseIn(context), wordsOf(context)];
      // The check joins its texts, so it cannot hold each to the phrase.
      return text !== undefined && words?.total && { check: "contains", of: words.of, text };
    },
  },
  {
    pattern: new RegExp(
      `^${QUOTED} (?:(?:does not|must not|never) appears?|appears (?<bound>at most|no more than|at least|exactly|only) (?<times>once|twice|\\d+(?= times?))(?: times?)?)`,
    ),
    bind({ bound = "at most", times = "0" }, context) {
      const text = phraseIn(context);
      const key = bound === "at least" ? "min" : bound === "exactly" ? "exactly" : "max";
      const of = wholeScriptOf(context.layout);
      return (
        text !== undefined &&
        context.layout.medium !== "image" && {
          check: "occurrences",
          of,
          text,
          [key]: TIMES[times] ?? Number(times),
        }
      );
    },
  },
  {
    pattern:
      /^(?:every|each|all) (?:numbers?|figures?)(?: in the (?:script|copy|text))? (?:appears? in|comes? from|(?:is|are) in) (?:the )?(?:sources?|research|evidence)\b/,
    bind: (_groups, { layout }) =>
      layout.source !== undefined && { check: "numbers-in", of: wholeScriptOf(layout), in: layout.source },
  },
  {
    pattern:
      /\bcaptions?:? (?:\w+ )?(?:reproduces?|match(?:es)?|equals?|(?:is|are) identical to) (?:the|its) (?:\w+ )?(?:\w+ )?(?:script|beat)\b(?: exactly| word for word| verbatim)?/,
    bind: (_groups, { layout }) => ({ check: "same-text", of: layout.captions, as: wholeScriptOf(layout) }),
  },
  {
    pattern:
      /\bcontains the (?:approved|selected|chosen) (?:\w+ )?(?<one>\w+),? (?:followed by|and then|then) the (?:approved|selected|chosen) (?:\w+ )??(?<other>\w+)(?= exactly|\W*$)/,
    bind({ one = "", other = "" }, context) {
      const [choice, words] = [choiceOf(context.layout), wordsOf(context)];
      if (!choice || !words || ![one, other].every((field) => choice.options.fields.includes(field)))
        return undefined;
      const from = { lookUp: choice.chosen, in: elementsOf(choice.options), take: [one, other] };
      return { check: "contains", of: words.of, from, matchCase: true };
    },
  },
  {
    pattern: counted("(?<unit>words?|characters?|chars?)(?: (?:per|in each|in any) \\w+)?"),
    inverts: true,
    bind(groups, context) {
      const [bounds, words] = [
        boundsIn(groups, { isWhole: true, rejects: context.rejects }),
        wordsOf(context),
      ];
      // A few characters are a cast.
      if (groups.unit?.startsWith("c") && Number(groups.to ?? groups.from) < 10) return undefined;
      return (
        bounds &&
        words && { check: groups.unit?.startsWith("w") ? "words" : "characters", ...words, ...bounds }
      );
    },
  },
  {
    pattern:
      /\b(?:\w+ )?quotes? (?:is|are) (?:taken |copied )?verbatim from (?:the )?(?<source>[\w-]+\.(?:json|md|txt)|source|research)\b/,
    bind({ source = "" }, { layout }) {
      const from = source.includes(".") ? source : layout.source;
      const quotes = layout.lists.find(({ file, fields }) => file !== from && fields.includes("quote"));
      return (
        quotes && from !== undefined && { check: "verbatim", of: `${elementsOf(quotes)}.quote`, in: from }
      );
    },
  },
];
