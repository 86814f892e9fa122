// The object of numbers that some of Wiggly's files have under "automatic".
import type { Measure } from "../../core/gate/measures.js";
import type { Layout } from "./layout.js";
import type { Entry } from "./source.js";

type Values = Readonly<Record<string, unknown>>;
type Rule = (value: unknown, all: Values, layout: Layout) => Omit<Measure, "of"> | undefined | false;

const isNumber = (value: unknown): value is number => typeof value === "number";

function boundsOf(value: unknown): { exactly?: number; min?: number; max?: number } | undefined {
  if (isNumber(value)) return { exactly: value };
  const { min, max } = (typeof value === "object" && value ? value : {}) as Values;
  return isNumber(min) || isNumber(max)
    ? { ...(isNumber(min) && { min }), ...(isNumber(max) && { max }) }
    : undefined;
}

const bounded =
  (check: Measure["check"]): Rule =>
  (value) =>
    boundsOf(value) && { check, ...boundsOf(value) };
const number =
  (check: Measure["check"], key: string, more = {}): Rule =>
  (value) =>
    isNumber(value) && { check, [key]: value, ...more };
const named =
  (key: string): Rule =>
  (value) =>
    typeof value === "string" && { check: "codec", [key]: value };
const windows =
  (limitKey: string, bound: string): Rule =>
  (value, all) =>
    Array.isArray(value) &&
    isNumber(all[limitKey]) && { check: "level", windows: value, [bound]: all[limitKey] };

const RULES: Readonly<Record<string, Rule>> = {
  width: number("size", "width"),
  height: number("size", "height"),
  fps: bounded("fps"),
  frameCount: bounded("frames"),
  durationSeconds: (value, { durationToleranceSeconds: within }) =>
    boundsOf(value) && { check: "duration", ...boundsOf(value), ...(isNumber(within) && { within }) },
  durationToleranceSeconds: (within, _all, { voice }) =>
    voice !== undefined && isNumber(within) && { check: "duration", ...{ sameAs: voice, within } },
  audioStreams: number("streams", "audio"),
  videoStreams: number("streams", "video"),
  audioRequired: (value) => value === true && { check: "level", ...{ min: -70 } },
  videoCodec: named("video"),
  audioCodec: named("audio"),
  maxSilenceGapSeconds: number("silence", "maxSec"),
  maxInteriorSilenceSeconds: number("silence", "maxSec", { interior: true }),
  finalHoldSeconds: bounded("final-hold"),
  blackSegmentSeconds: number("black", "maxSec"),
  maxFreezeSeconds: number("freeze", "maxSec"),
  maximumFreezeSeconds: number("freeze", "maxSec"),
  minimumLoopSeamSsim: number("loop", "minSsim"),
  minimumMeanVolumeDb: number("level", "min"),
  minimumActiveAudioMeanDb: number("level", "min"),
  beepWindows: windows("minimumActiveAudioMeanDb", "min"),
  silentWindows: windows("maximumSilentWindowMeanDb", "max"),
};

const UNKNOWN = {
  attested: true,
  guess: "No measure is known for this limit, so it rests on the pipeline's word. Bind it, or take it out.",
} as const;

/** These only qualify another key, and are told in its item. */
const QUALIFIERS: Readonly<Record<string, string>> = {
  durationToleranceSeconds: "durationSeconds",
  minimumActiveAudioMeanDb: "beepWindows",
  maximumSilentWindowMeanDb: "silentWindows",
};

/** An item for each limit. One that is not known stays as an item, so it cannot be overlooked. */
export function limitEntries(written: Values, layout: Layout): Entry[] {
  const asNumber = (_key: string, it: unknown) =>
    typeof it === "string" && /^-?\d+(\.\d+)?$/.test(it.trim()) ? Number(it) : it;
  const values: Values = JSON.parse(JSON.stringify(written), asNumber);
  const said = (key: string) =>
    `${key}: ${typeof values[key] === "string" ? values[key] : JSON.stringify(values[key])}`;
  const isQualifier = (key: string) => (QUALIFIERS[key] ?? "") in values;
  return Object.keys(values)
    .filter((key) => !isQualifier(key))
    .map((key): Entry => {
      const text = [key, ...Object.keys(values).filter((it) => QUALIFIERS[it] === key)].map(said).join(", ");
      if (/attempts$/i.test(key)) return { text, binding: { attested: true } };
      const rule = Object.hasOwn(RULES, key) && RULES[key]?.(values[key], values, layout);
      if (!rule) return { text, binding: UNKNOWN };
      const of = rule.check === "size" && layout.medium === "image" ? layout.images : layout.video;
      const { check, ...rest } = rule;
      return { text, binding: { measured: { check, of, ...rest } as Measure } };
    });
}
