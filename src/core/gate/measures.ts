// What a checklist can have measured. `engine/gate/measures/` has one function for each.
import * as z from "zod";

import { fieldSchema, keyed, oneOrMore, referenceSchema, scalarSchema, suggest } from "./reference.js";

const amount = z.number().nonnegative();
const whole = z.number().int().nonnegative();
const words = z.string().trim().min(1);

const bounds = {
  min: z.number().optional(),
  max: z.number().optional(),
  exactly: z.number().optional(),
  within: amount.optional().describe("How far past a bound still counts."),
};
export type Bounds = Partial<Record<keyof typeof bounds, number>>;
const BOUNDS = ["min", "max", "exactly"];

const total = z.boolean().optional().describe("Of all the values together. Default: of each.");
const matchCase = z.boolean().optional();

/** A check with none of its `limits` could not fail. */
function measure<Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  summary: string,
  shape: Shape,
  limits: readonly string[] = [],
) {
  const common = { check: z.literal(name), of: referenceSchema, each: referenceSchema.optional() };
  return keyed({ ...common, ...shape })
    .superRefine((value, context) => {
      const rule = value as Record<string, unknown> & Bounds;
      const isUnset = (key: string) => rule[key] === undefined || (rule[key] === false && key !== "value");
      if (limits.length > 0 && limits.every(isUnset))
        context.addIssue({ code: "custom", message: `needs one of ${limits.join(", ")}` });
      if ((rule.min ?? Number.NEGATIVE_INFINITY) > (rule.max ?? Number.POSITIVE_INFINITY))
        context.addIssue({ code: "custom", message: "is above max", path: ["min"] });
    })
    .describe(summary);
}

const sides = {
  width: whole.optional(),
  height: whole.optional(),
  minWidth: whole.optional(),
  minHeight: whole.optional(),
  maxWidth: whole.optional(),
  maxHeight: whole.optional(),
};

const ratio = z.union([
  z.number().positive(),
  z.string().regex(/^\s*\d+(\.\d+)?\s*[:x/]\s*\d+(\.\d+)?\s*$/, "must be a ratio such as 9:16"),
]);

const FILE = [
  measure("exists", "The files are there, and not empty.", {}),
  measure("decodes", "Each picture, video, sound, caption or data file can be read to its end.", {}),
  measure("type", "Each file's content is of one of these formats, such as png or mp4.", {
    oneOf: oneOrMore(words),
  }),
  measure("count", "How many files or values there are.", bounds, BOUNDS),
  measure("bytes", "Each file's size.", bounds, BOUNDS),
  measure("unique", "No two files have the same bytes.", {}),
  measure("hash-recorded", "Each file's SHA-256 is written in a record.", { in: referenceSchema }),
  measure("size", "Each picture's size in pixels, as displayed.", sides, Object.keys(sides)),
  measure(
    "aspect",
    "Width over height: a ratio, that of another picture or of a ratio in a data file, or which side is longer.",
    {
      ratio: ratio.optional(),
      sameAs: referenceSchema.optional(),
      within: bounds.within,
      shape: z.enum(["portrait", "landscape"]).optional(),
    },
    ["ratio", "sameAs", "shape"],
  ),
] as const;

const MEDIA = [
  measure(
    "duration",
    "Length in seconds, or that of another file plus some.",
    { ...bounds, sameAs: referenceSchema.optional(), plus: z.number().optional() },
    [...BOUNDS, "sameAs"],
  ),
  measure("fps", "Frames a second, by their timestamps.", bounds, BOUNDS),
  measure("frames", "How many frames decode.", bounds, BOUNDS),
  measure(
    "streams",
    "How many video and audio streams there are.",
    {
      video: whole.optional(),
      audio: whole.optional(),
      minVideo: whole.optional(),
      minAudio: whole.optional(),
    },
    ["video", "audio", "minVideo", "minAudio"],
  ),
  measure(
    "codec",
    "The codecs, by ffprobe's names.",
    { video: oneOrMore(words).optional(), audio: oneOrMore(words).optional() },
    ["video", "audio"],
  ),
  measure("silence", "No silence is longer than maxSec.", {
    maxSec: amount,
    underDb: z.number().max(0).optional(),
    interior: z.boolean().optional().describe("Leave out silence at the start and the end."),
  }),
  measure(
    "level",
    "The mean level in dBFS, of the whole or of each [start, end] window in seconds.",
    { ...bounds, windows: z.array(z.array(amount).length(2)).min(1).optional() },
    BOUNDS,
  ),
  measure("loudness", "Integrated loudness in LUFS.", bounds, BOUNDS),
  measure("true-peak", "The highest true peak in dBTP.", { max: z.number() }),
  measure("black", "No black stretch is longer than maxSec.", { maxSec: amount }),
  measure("freeze", "No picture is held for longer than maxSec.", {
    maxSec: amount,
    interior: z.boolean().optional().describe("Leave out a hold at the start and the end."),
  }),
  measure("final-hold", "For how many seconds the last picture is held.", bounds, BOUNDS),
  measure("loop", "The last frame is like the first.", { minSsim: z.number().positive().max(1) }),
  measure("varied", "No picture repeats another, even resized or saved anew.", {}),
  measure("monochrome", "Each picture is black and white.", { maxChroma: amount.optional() }),
  measure("mouth", "A region moves during speech, and only then.", {
    region: keyed({ x: amount, y: amount, width: z.number().positive(), height: z.number().positive() })
      .optional()
      .describe("In pixels, or in shares of the frame if none is above 1."),
    voice: referenceSchema
      .optional()
      .describe("The voice alone, from time zero. Default: the video's sound."),
    slackSec: amount.optional(),
  }),
  measure("review", "secondlook's own measured checks, under the config's limits.", {
    only: oneOrMore(words).optional(),
    platform: words.optional(),
    captions: referenceSchema.optional(),
    expectText: referenceSchema.optional(),
  }),
] as const;

const DATA = [
  measure("number", "Each value is a number within bounds.", bounds, BOUNDS),
  measure("sum", "What the numbers add up to.", bounds, BOUNDS),
  measure("required", "Each value, or each of its fields, is there and not empty.", {
    fields: oneOrMore(fieldSchema).optional(),
  }),
  measure("url", "Each value is an http or https address. It is never fetched.", {}),
  measure("distinct", "No value comes twice.", {}),
  measure("resolves", "Each value is one of those in another list.", { in: referenceSchema }),
  measure("order", "The values are exactly those of a list, in its order; without one, they ascend.", {
    as: referenceSchema.optional(),
  }),
  measure("alternates", "No value is the same as the one before.", {}),
  measure(
    "equals",
    "Each value is a constant, or another file's value.",
    { value: scalarSchema.optional(), sameAs: referenceSchema.optional() },
    ["sameAs", "value"],
  ),
] as const;

const phrase = { text: oneOrMore(words).optional(), from: referenceSchema.optional(), matchCase };

const TEXT = [
  measure("words", "How many words there are.", { ...bounds, total }, BOUNDS),
  measure("characters", "How many characters there are.", { ...bounds, total }, BOUNDS),
  measure("starts-with", "Each text opens with one of these.", phrase, ["text", "from"]),
  measure("ends-with", "Each text closes with one of these.", phrase, ["text", "from"]),
  measure("contains", "The text has all of these, in this order.", phrase, ["text", "from"]),
  measure("same-text", "Joined up, the texts are the same, but for spacing.", {
    as: referenceSchema,
    loose: z.boolean().optional().describe("Ignore case and punctuation too."),
  }),
  measure("verbatim", "Each text stands word for word in the source.", { in: referenceSchema }),
  measure("numbers-in", "Each number in the text is also in the source.", { in: referenceSchema }),
  measure("occurrences", "How often a phrase comes in all.", { text: words, matchCase, ...bounds }, BOUNDS),
  measure(
    "banned",
    "None of these appears.",
    {
      phrases: oneOrMore(words).optional(),
      from: referenceSchema.optional().describe("Further phrases, such as a brand's name in a data file."),
      urls: z.boolean().optional(),
      emoji: z.boolean().optional(),
      hashtags: z.boolean().optional(),
    },
    ["phrases", "from", "urls", "emoji", "hashtags"],
  ),
] as const;

export const MEASURES = [...FILE, ...MEDIA, ...DATA, ...TEXT] as const;
const NAMES: string[] = MEASURES.map(({ shape }) => shape.check.value);

export const measureSchema = z.discriminatedUnion("check", MEASURES, {
  error: ({ code, input }) => {
    if (code !== "invalid_union") return undefined;
    const given = input as Record<string, unknown>;
    const key = Object.keys(given).find((it) => it !== "check" && suggest(it, ["check"]));
    if (key) return `"${key}" is no key. Did you mean "check"?`;
    return `${suggest(String(given.check), NAMES)}The checks are ${NAMES.join(", ")}.`;
  },
});
export type Measure = z.infer<typeof measureSchema>;
export type MeasureOf<Name extends Measure["check"]> = Extract<Measure, { check: Name }>;
