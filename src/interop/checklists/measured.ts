// Binds what of a sentence code can measure, and says whether anything of it is left over.
import type { Measure } from "../../core/gate/measures.js";
import { assetsOf, elementsOf, type Layout, step } from "./layout.js";
import { withPlainSubject } from "./subject.js";
import { DATA_WORDINGS } from "./wordings/data.js";
import { MEDIA_WORDINGS } from "./wordings/media.js";
import { SOUND_WORDINGS } from "./wordings/sound.js";
import { TEXT_WORDINGS } from "./wordings/text.js";
import type { Context, Wording } from "./wordings/wording.js";

/** Text comes first, as a quoted phrase can hold any other wording. */
const WORDINGS = [...TEXT_WORDINGS, ...SOUND_WORDINGS, ...MEDIA_WORDINGS, ...DATA_WORDINGS];

/** Stands where a wording has been understood. */
const MARK = "§";
/** Words that add nothing to a measure of the work. Any other word is part of the rule. */
const FILLER = new Set(
  `a an the is are be must should shall has have contain contains and with as it its each every all exactly only in total long at of there
  final finished output outputs export exported render rendered file files video image images png pngs mp4 report script copy text
  duration length runtime lasts runs size resolution dimensions aspect ratio frame rate format codec audio pixels px
  exist exists appear appears anywhere use uses define defines word count container`.split(/\s+/),
);
/** After a measure, these tie it to something other than the whole work. */
const NARROWS = new RegExp(
  `${MARK} (?:long )?(?:of|per|before|after|between|apart|from|into|for|on|during|when|while|wide|tall|in(?! (?:total|length|all|order|size)))\\b`,
);
/** Elsewhere these words only name the work. Here they ask for something more. */
const ALSO_HAS =
  /\b(?:with|has|have|contains?|uses?) (?:an? |the )?(audio|text|script|copy|images?|video)\b(?! §)/;
const CONDITION =
  /\b(unless|except|if|either|otherwise|preferably|ideally|about|around|roughly|approximately)\b/;

export interface Measured {
  measures: Measure[];
  /** The words that no measure covers. */
  rest: string[];
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}§]+/gu) ?? [];
}

/** Local pictures must be there, whatever else is asked of them. */
function withAssets(measures: Measure[], { plain, layout }: Context): Measure[] {
  const found = assetsOf(layout);
  const isCounted =
    found && measures.some(({ check, of }) => check === "count" && of === elementsOf(found.assets));
  return isCounted && /\blocal\b/.test(plain)
    ? [...measures, { check: "decodes", of: elementsOf(found.assets) + step(found.field) }]
    : measures;
}

function merged(measures: readonly Measure[]): Measure[] {
  const streams = measures.filter(({ check }) => check === "streams");
  const all = measures.flatMap((it): Measure[] =>
    it.check !== "streams" ? [it] : it === streams[0] ? [Object.assign({}, ...streams)] : [],
  );
  return [...new Map(all.map((it) => [JSON.stringify(it), it])).values()];
}

/** A wrong measure is worse than none, so any sign that the sentence means something else leaves it unmeasured. */
export function measuredIn(text: string, rejects: boolean, given: Layout): Measured {
  const { plain, layout } = withPlainSubject(text, given);
  let left = plain;
  const used: string[] = [];
  const context: Context = {
    text,
    plain: left,
    rejects,
    layout,
    use: (...words) => used.push(...words.flatMap((it) => wordsIn(it ?? ""))),
  };
  const found: { wording: Wording; measures: Measure[] }[] = [];
  // "No caption has more than six words" describes the failure too.
  const isDenial =
    /^no (?!more |fewer |less |longer |shorter )\w+ (?:has|is|contains|exceeds|runs|lasts|may|should)\b/.test(
      left,
    );
  if (isDenial) {
    context.rejects = !rejects;
    left = left.slice("no ".length);
  }
  for (const wording of WORDINGS.filter(({ inverts }) => inverts || !context.rejects)) {
    left = left
      .replace(new RegExp(wording.pattern, "g"), (match, ...more) => {
        const groups = typeof more.at(-1) === "object" ? more.at(-1) : {};
        const bound = wording.bind(groups, context);
        if (!bound) return match;
        found.push({ wording, measures: [bound].flat() });
        return ` ${MARK} ${groups.left ?? ""}`;
      })
      .replace(/ +/g, " ");
  }

  const isOpen = (word: string) => word !== MARK && !FILLER.has(word) && !used.includes(word);
  const words = wordsIn(left);
  const hasOtherSubject = words.slice(0, words.lastIndexOf(MARK)).some(isOpen);
  const isDoubtful =
    hasOtherSubject ||
    (/\bimages?\b/.test(left) && /\bvideo\b/.test(left)) ||
    NARROWS.test(left) ||
    CONDITION.test(left) ||
    new RegExp(`${MARK} ?,? or\\b`).test(left);
  const rest = [...words.filter(isOpen), ...(ALSO_HAS.exec(left)?.slice(1) ?? [])];
  // In "a 3 second hold", the amount belongs to the noun after it.
  const isAttribute = [...left.matchAll(/§ (\p{L}+)/gu)].some(
    ([, word = ""]) => isOpen(word) && !/^(so|but|to|because)$/.test(word),
  );
  const isSure = ({ check }: Measure) =>
    !isAttribute || !["duration", "words", "characters", "frames"].includes(check);
  // Of a failure with several conditions, one alone is no failure.
  const isPartOfFailure = context.rejects && (rest.length > 0 || found.length > 1);
  const kept = found.filter(
    ({ wording, measures }) =>
      wording.isAnywhere || (!isDoubtful && !isPartOfFailure && measures.every(isSure)),
  );
  const measures = merged(
    withAssets(
      kept.flatMap((it) => it.measures),
      context,
    ),
  );
  return { measures, rest: kept.length === found.length ? rest : wordsIn(context.plain) };
}
