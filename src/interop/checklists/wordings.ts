// The common wordings that code can measure. Each is matched against a sentence in its plain form.
import type { Measure } from "../../core/gate/measures.js";
import {
  assetsOf,
  choiceOf,
  elementsOf,
  isNamed,
  type Layout,
  type List,
  listNamed,
  scriptList,
  scriptOf,
  singular,
  step,
  textsOf,
} from "./layout.js";
import { AFTER_UNIT, boundsIn, QUANTITY } from "./quantity.js";

export interface Context {
  /** As written. */
  text: string;
  plain: string;
  rejects: boolean;
  layout: Layout;
  /** Marks words of the sentence as understood. */
  use(...words: (string | undefined)[]): void;
}

type Groups = Partial<Record<string, string>>;

export interface Wording {
  pattern: RegExp;
  bind(groups: Groups, context: Context): Measure | Measure[] | undefined | false;
  /** It finds its own subject. Other wordings hold only where the sentence is about the work as a whole. */
  isAnywhere?: boolean;
  /** It knows what to make of a sentence that describes the failure. */
  inverts?: boolean;
}

const counted = (unit: string) => new RegExp(`${QUANTITY}(?:${unit})\\b${AFTER_UNIT}`);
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
const FORMATS = "jpe?g|png|webp|gif|avif|mp4|webm|mov|wav|mp3";
const SIZES: Readonly<Record<string, number>> = {
  bytes: 1,
  kb: 1e3,
  mb: 1e6,
  gb: 1e9,
  kib: 2 ** 10,
  mib: 2 ** 20,
  gib: 2 ** 30,
};
const TOLERANCE =
  "(?:,? \\(?(?:within|±|\\+/-|plus or minus) ?(?<within>\\d+(?:\\.\\d+)?)(?<percent> ?%)?(?: ?(?:seconds?|secs?|s)\\b)?\\)?)?";

/** The file that a sentence about size or format is about. */
export function outputOf({ plain, layout, use }: Context): string | string[] {
  const [input] = /\b(?:source |original )?input\b|\bsource (?:image|photo)\b/.exec(plain) ?? [];
  use(input);
  if (input) return layout.input ?? "input.*";
  const isImage =
    layout.medium !== "video" ||
    (/\b(images?|pngs?|jpe?gs?|stills?)\b/.test(plain) && !/\b(video|mp4)\b/.test(plain));
  return isImage ? layout.images : layout.video;
}

/** The list that "each" or "every" runs over, such as the concepts of "each concept". */
export function ownerOf({ plain, layout, use }: Context): List | undefined {
  const [, one, other] = /^(?:each|every|all(?: \d+)?(?: the)?|a|any|no) (\w+)(?: (\w+))?/.exec(plain) ?? [];
  const found = [other, one].flatMap((noun) => {
    const list = noun && listNamed(layout, noun);
    return list ? { list, noun } : [];
  })[0];
  use(found?.noun);
  return found?.list;
}

/** The words that a sentence is about, and whether a limit is on all of them together. */
function wordsOf(context: Context): { of: string; total?: true } | undefined {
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
  return isWhole && !/\b(each|every)\b/.test(plain) ? { of: scriptOf(layout), total: true } : undefined;
}

function countOf(groups: Groups, context: Context): Measure | Measure[] | undefined {
  const { layout, rejects, plain } = context;
  const { noun = "" } = groups;
  const bounds = boundsIn(groups, { isWhole: true, rejects });
  if (!bounds) return undefined;
  if (/^(each|every) /.test(plain)) {
    const owner = ownerOf(context);
    const inner = owner?.lists.find((name) => isNamed(name, noun));
    return owner && inner
      ? { check: "count", each: elementsOf(owner), of: `@${step(inner)}[*]`, ...bounds }
      : undefined;
  }
  if (/^(image|output|png|jpe?g|picture|file)s?$/.test(noun) && layout.medium === "image") {
    const formats = /^(png|jpe?g)/.exec(noun)?.slice(1);
    // Several counts in one sentence are of several kinds of picture.
    if ((plain.match(/\b\d+ [a-z-]+ (?:png|jpe?g|image)s\b/g) ?? []).length > 1) return undefined;
    return [
      { check: "count", of: layout.images, ...bounds },
      ...(formats ? [{ check: "type", of: layout.images, oneOf: formats } as const] : []),
    ];
  }
  const list = listNamed(layout, noun);
  return list && { check: "count", of: elementsOf(list), ...bounds };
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
  const of = words.total ? words.of.replace("[*]", isStart ? "[0]" : "[-1]") : words.of;
  return { check: isStart ? "starts-with" : "ends-with", of, text };
}

function banOf({ list = "" }: Groups, context: Context): Measure | undefined {
  const phrases = [...context.text.matchAll(/["“]([^"”]+)["”]/g)].map((it) => it[1] ?? "");
  const marks = { urls: /url|link/.test(list), emoji: /emoji/.test(list), hashtags: /hashtag/.test(list) };
  const words = /^(no|never|do not|don't) /.test(context.plain)
    ? { of: scriptOf(context.layout) }
    : wordsOf(context);
  const set = Object.fromEntries(Object.entries(marks).filter(([, isSet]) => isSet));
  return words && { check: "banned", of: words.of, ...set, ...(phrases.length > 0 && { phrases }) };
}

const BANNABLE = `(?:urls?|links?|emojis?|hashtags?|(?:the (?:words?|phrases?) )?["“][^"”]+["”])`;

export const WORDINGS: readonly Wording[] = [
  {
    pattern: /\b(?<edge>begins?|starts?|opens?|ends?|closes?) with .+$/,
    bind: edgeOf,
  },
  {
    pattern: new RegExp(
      `\\b(?:no|never (?:uses?|says?|contains?)|(?:do|does|must) not (?:use|say|contain)) (?<list>${BANNABLE}(?:(?:,? (?:or|and|nor)|,) (?:no )?${BANNABLE})*)`,
    ),
    bind: banOf,
  },
  {
    pattern:
      /\bcaptions?:? (?:\w+ )?(?:reproduces?|match(?:es)?|equals?|(?:is|are) identical to) (?:the|its) (?:\w+ )?(?:\w+ )?(?:script|beat)\b(?: exactly| word for word| verbatim)?/,
    bind: (_groups, { layout }) => ({ check: "same-text", of: layout.captions, as: scriptOf(layout) }),
  },
  {
    pattern:
      /\b(?:keeps?|has|have|carries|carry|cites?|includes?) (?:its|their|an?|the) (?:own |exact |valid )?(?:source |page )?(?:url|link)s?\b/,
    bind(_groups, context) {
      const owner = ownerOf(context);
      const field =
        owner?.fields.find((it) => /(url|link)$/i.test(it)) ??
        (owner?.fields.length ? "sourceUrl" : undefined);
      context.use("factual");
      return owner && field !== undefined && { check: "url", of: elementsOf(owner) + step(field) };
    },
  },
  {
    pattern: /\bmaps? all (?<count>\d+) \w+ to (?:valid|existing|known) (?:\w+ )?(?<noun>\w+)/,
    bind({ count, noun = "" }, context) {
      const [owner, targets] = [ownerOf(context), listNamed(context.layout, noun)];
      const ids = owner?.lists.find((name) => isNamed(name, noun));
      if (!owner || !targets || !ids) return undefined;
      const own = { each: elementsOf(owner), of: `@${step(ids)}[*]` };
      return [
        { check: "count", ...own, exactly: Number(count) },
        { check: "resolves", ...own, in: `${elementsOf(targets)}.id` },
      ];
    },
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
    pattern: /\bat (?:a )?volume (?:of )?(?<level>\d+(?:\.\d+)?)/,
    isAnywhere: true,
    bind({ level }, { layout }) {
      const of = layout.fields.get("volume");
      return of !== undefined && { check: "equals", of, value: Number(level) };
    },
  },
  {
    pattern:
      /\b(?:mouths?|lips) (?:only )?(?:changes?|moves?|opens?|animates?) (?:only )?(?:during|with|while there is) (?:detected )?speech/,
    bind: (_groups, { layout: { video, voice } }) => ({ check: "mouth", of: video, ...(voice && { voice }) }),
  },
  {
    pattern:
      /\b(?:near|nearly|almost)[- ](?:identical|duplicate) (?:images|pictures|visuals)\b(?=.*\brejected\b)|\bno (?:near[- ])?duplicate (?:images|pictures|visuals)\b/,
    isAnywhere: true,
    bind(_groups, { layout }) {
      const found = layout.medium === "image" ? undefined : assetsOf(layout);
      return { check: "varied", of: found ? elementsOf(found.assets) + step(found.field) : layout.images };
    },
  },
  {
    pattern: /\b(?:sha-?256|hash|checksum)(?: \w+)? (?:is|are) (?:recorded|stored|saved)/,
    bind: (_groups, context) => ({ check: "hash-recorded", of: outputOf(context), in: "*.json" }),
  },
  {
    pattern:
      /(?:\b(?<least>at least|(?:a )?minimum(?: of)?|no smaller than)|\b(?<most>at most|(?:a )?maximum(?: of)?|no larger than|up to))?:? ?(?<![\d.])(?<width>\d{2,5}) ?(?:px )?(?:x|by) ?(?<height>\d{2,5})(?: ?(?:px|pixels))?\b(?<open> or (?:larger|more|higher))?/,
    bind({ least, most, open, ...groups }, context) {
      const [of, width, height] = [outputOf(context), Number(groups.width), Number(groups.height)];
      const sides =
        least || open
          ? { minWidth: width, minHeight: height }
          : most
            ? { maxWidth: width, maxHeight: height }
            : { width, height };
      // A video's size is read from its header, which a damaged file has too.
      return [
        { check: "size", of, ...sides },
        ...(of === context.layout.video ? [{ check: "decodes", of } as const] : []),
      ];
    },
  },
  {
    pattern: new RegExp(
      `\\baspect ratio match(?:es)? the (?:(?<route>(?:selected|chosen) (?:model )?route)|(?:source |input )+(?:image|photo)?)${TOLERANCE}`,
    ),
    bind({ route, within, percent }, { layout }) {
      const routes = layout.routeAspect ?? "runtime.json#$.modelRoutes[*].aspectRatio";
      const sameAs = route ? routes : (layout.input ?? "input.*");
      return (
        !percent && { check: "aspect", of: layout.images, sameAs, ...(within && { within: Number(within) }) }
      );
    },
  },
  {
    pattern: new RegExp(
      `(?<![\\d:])(?<across>[1-9]\\d?(?:\\.\\d+)?):(?<down>[1-9]\\d?)(?![\\d:])${TOLERANCE}(?: so (?:that )?[\\w ]+)?`,
    ),
    bind({ across, down, within, percent }, context) {
      const room = Number(within) * (percent ? Number(across) / Number(down) / 100 : 1);
      const isRatio =
        !/\b(long|duration|length|lasts|runs|minutes?)\b/.test(context.plain) || Number(down) <= 21;
      return (
        isRatio && {
          check: "aspect",
          of: outputOf(context),
          ratio: `${across}:${down}`,
          ...(within && { within: Number(room.toFixed(4)) }),
        }
      );
    },
  },
  {
    pattern: counted(`(?<unit>${Object.keys(SIZES).join("|")})`),
    inverts: true,
    bind(groups, context) {
      const bounds = boundsIn(groups, {
        isWhole: true,
        rejects: context.rejects,
        scale: SIZES[groups.unit ?? ""],
      });
      return bounds && { check: "bytes", of: outputOf(context), ...bounds };
    },
  },
  {
    pattern: new RegExp(`${counted("fps|frames (?:per|a) second").source}${TOLERANCE}`),
    bind(groups, { layout }) {
      const bounds = boundsIn(groups, {});
      return (
        bounds &&
        !groups.percent && {
          check: "fps",
          of: layout.video,
          ...bounds,
          ...(groups.within && { within: Number(groups.within) }),
        }
      );
    },
  },
  {
    pattern:
      /\bno (?<what>silence|silent gap|dead air|black(?: frames?| segments?)?|freeze|frozen frames?)s?(?: (?:lasts )?(?:(?:longer|more) than|over) (?<sec>\d+(?:\.\d+)?) ?(?:seconds?|secs?|s)\b)?/,
    bind({ what = "", sec }, { layout: { video: of } }) {
      if (what.startsWith("black")) return { check: "black", of, maxSec: Number(sec ?? 0) };
      return (
        sec !== undefined && { check: what.startsWith("f") ? "freeze" : "silence", of, maxSec: Number(sec) }
      );
    },
  },
  {
    pattern: new RegExp(`${counted("(?<unit>seconds?|secs?|s|minutes?|mins?)").source}${TOLERANCE}`),
    inverts: true,
    bind(groups, { layout, rejects, plain }) {
      const bounds = boundsIn(groups, { rejects, scale: groups.unit?.startsWith("m") ? 60 : 1 });
      // "The final 2 seconds" are a place in the video.
      if (!bounds || groups.percent || new RegExp(`\\b(final|at|in) ${groups.from}`).test(plain))
        return undefined;
      const of = /^(the )?audio\b/.test(plain) ? (layout.voice ?? layout.video) : layout.video;
      return { check: "duration", of, ...bounds, ...(groups.within && { within: Number(groups.within) }) };
    },
  },
  {
    pattern:
      /(?<!(?:least|most|than|to) )\b(?<count>\d+|no) (?<type>video|audio)(?: (?:stream|track)s?\b|(?= and \d+ (?:video|audio) (?:stream|track)))/,
    bind: ({ count, type = "" }, { layout }) => ({
      check: "streams",
      of: layout.video,
      [type]: Number(count) || 0,
    }),
  },
  {
    pattern: /\b(?:(?<video>h\.?26[45]|hevc|vp9|av1|prores)|(?<audio>aac|opus))\b(?! or)(?<!or \S+)/,
    bind: ({ video, audio }, { layout }) => ({
      check: "codec",
      of: layout.video,
      ...(video ? { video: video.replace(".", "") } : { audio }),
    }),
  },
  {
    pattern: counted("(?<unit>words?|characters?|chars?)"),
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
    pattern: counted("frames"),
    bind(groups, { layout }) {
      const bounds = boundsIn(groups, { isWhole: true });
      return bounds && layout.medium === "video" && { check: "frames", of: layout.video, ...bounds };
    },
  },
  {
    pattern: new RegExp(
      `\\b(?<formats>(?:${FORMATS})(?:(?:,? or|,) (?:${FORMATS}))+|(?<=(?:is|are|as)(?: an?)? )(?:${FORMATS}))s?\\b`,
    ),
    bind: ({ formats = "" }, context) => ({
      check: "type",
      of: outputOf(context),
      oneOf: formats.split(/,? or |, /),
    }),
  },
  {
    pattern: /\bdecod(?:es|able|e)\b(?: without errors?)?/,
    bind: (_groups, context) => ({ check: "decodes", of: outputOf(context) }),
  },
  {
    pattern: /\b(?:is|are) (?:all )?unique\b|\b(?:unique|distinct) (?:file |sha-?256 )?hash(?:es)?\b/,
    bind: (_groups, context) =>
      context.layout.medium === "image" && { check: "unique", of: outputOf(context) },
  },
  {
    pattern: /\b(?:is|are) (?:fully |strictly |true )?(?:monochrome|black[- ]and[- ]white|gr[ae]yscale)\b/,
    bind: (_groups, context) => ({ check: "monochrome", of: outputOf(context) }),
  },
  {
    pattern: /\bspeakers (?:strictly )?alternate\b/,
    bind(_groups, { layout }) {
      const lines = layout.lists.find(({ fields }) => fields.includes("speaker"));
      return lines && { check: "alternates", of: `${elementsOf(lines)}.speaker` };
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
  // A count comes last, as any noun can follow a number. Up to two words may stand before the noun.
  ...[0, 1, 2].map(
    (adjectives): Wording => ({
      pattern: new RegExp(
        `${QUANTITY}(?<left>(?:§ |(?!and |or |per |of )[a-z-]+ ){${adjectives}}(?:§ )*)(?<noun>[a-z]+)\\b${AFTER_UNIT}`,
      ),
      inverts: true,
      bind: countOf,
    }),
  ),
];
