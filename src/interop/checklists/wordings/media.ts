import { assetsOf, elementsOf, step } from "../layout.js";
import { boundsIn } from "../quantity.js";
import { type Context, counted, type Wording } from "./wording.js";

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
function outputOf({ plain, layout, use }: Context): string | string[] {
  const [input] = /\b(?:source |original )?input\b|\bsource (?:image|photo)\b/.exec(plain) ?? [];
  use(input);
  if (input) return layout.input ?? "input.*";
  const isImage =
    layout.medium !== "video" ||
    (/\b(images?|pngs?|jpe?gs?|stills?)\b/.test(plain) && !/\b(video|mp4)\b/.test(plain));
  return isImage ? layout.images : layout.video;
}

export const MEDIA_WORDINGS: readonly Wording[] = [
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
    pattern:
      /\b(?:at least|(?:a )?minimum(?: of)?) (?<side>\d{3,4})p\b|\b(?<first>\d{3,4})p or (?:higher|better|more)\b/,
    bind({ side, first }, context) {
      const px = Number(side ?? first);
      return { check: "size", of: outputOf(context), minWidth: px, minHeight: px };
    },
  },
  {
    pattern: counted("(?:pixels|px) (?<way>wide|tall|high)"),
    bind(groups, context) {
      const bounds = boundsIn(groups, { isWhole: true });
      const { min, max, exactly } = bounds ?? {};
      const sides =
        groups.way === "wide"
          ? { minWidth: min, maxWidth: max, width: exactly }
          : { minHeight: min, maxHeight: max, height: exactly };
      return bounds && { check: "size", of: outputOf(context), ...sides };
    },
  },
  {
    // "A portrait" is a picture of someone.
    pattern:
      /(?<!\b(?:a|the) )\b(?<shape>vertical|portrait|horizontal|landscape)\b(?: (?:orientation|format))?(?=\W*$|,| ?[(§]| (?:and|video|mp4)\b)|(?<=\b(?:a|the) )(?<before>vertical|horizontal)(?= (?:video|image|mp4|§))/,
    bind({ shape, before }, context) {
      const isUpright = /^(vertical|portrait)$/.test(shape ?? before ?? "");
      return (
        context.layout.medium !== "text" && {
          check: "aspect",
          of: outputOf(context),
          shape: isUpright ? "portrait" : "landscape",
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
    bind(groups, { layout, rejects, plain, use }) {
      const bounds = boundsIn(groups, { rejects, scale: groups.unit?.startsWith("m") ? 60 : 1 });
      // "The final 2 seconds" are a place in the video.
      if (!bounds || groups.percent || new RegExp(`\\b(final|at|in) ${groups.from}`).test(plain))
        return undefined;
      const [, sound] = /^(?:the )?(audio|narration|voice(?:-?over)?)\b/.exec(plain) ?? [];
      if (layout.voice) use(sound);
      const of = (sound && layout.voice) || layout.video;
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
    pattern:
      /\b(?:has|have|contains?|includes?|with) (?:(?<both>(?:both )?(?:video and audio|audio and video))|(?:an |at least 1 )?audio)(?: (?:stream|track)s?)?(?=\W*$|,| and\b)/,
    bind: ({ both }, { layout }) =>
      layout.medium === "video" && {
        check: "streams",
        of: layout.video,
        minAudio: 1,
        ...(both && { minVideo: 1 }),
      },
  },
  {
    // The limit is on flashing that can harm. Whether any is left is still to be seen.
    pattern: /^(?:there is )?no (?<left>flashing|strobing)\b/,
    isAnywhere: true,
    bind: (_groups, { layout, plain }) =>
      layout.medium === "video" &&
      !/\b(unless|except|if)\b/.test(plain) && {
        check: "review",
        of: layout.video,
        only: "picture.photosensitivity",
      },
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
    pattern: counted("frames"),
    bind(groups, { layout }) {
      const bounds = boundsIn(groups, { isWhole: true });
      return bounds && layout.medium === "video" && { check: "frames", of: layout.video, ...bounds };
    },
  },
  {
    pattern: new RegExp(
      `\\b(?<formats>(?:${FORMATS})(?:(?:,? or|,) (?:${FORMATS}))+|(?<=(?:is|are|as|in)(?: an?)? )(?:${FORMATS}))s?\\b`,
    ),
    bind: ({ formats = "" }, context) => ({
      check: "type",
      of: outputOf(context),
      oneOf: formats.split(/,? or |, /),
    }),
  },
  {
    pattern:
      /^the (?:final |output )?(?<what>file|text|video|mp4|mp3|wav|output) exists(?: and is not empty)?/,
    bind({ what = "" }, context) {
      const { text, video } = context.layout;
      const of = what === "text" ? text : outputOf(context);
      return (
        of !== undefined &&
        (!/\d|wav/.test(what) || video.toLowerCase().endsWith(what)) && { check: "exists", of }
      );
    },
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
];
