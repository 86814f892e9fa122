import type { Span } from "../../../core/finding.js";
import { listOf } from "../../../core/gate/reference.js";
import { plural, round, seconds } from "../../../core/wording.js";
import { findHolds } from "../../../media/picture/holds.js";
import { spanOf } from "../../../media/picture/picture-scan.js";
import { type Run, runsOf } from "../../../media/series.js";
import type { SoundScan } from "../../../media/sound/sound-scan.js";
import { isBlack } from "../../../subjects/video/checks/picture/black.js";
import { Broken, faultIn, oneFile, type WorkFile } from "../evidence.js";
import {
  boundsText,
  eachAmount,
  eachFile,
  isWithin,
  joined,
  type Measurement,
  type Measurers,
} from "./kit.js";

/** An encoder's padding makes a file this much longer than its timeline. */
const PADDING_SEC = 0.05;
/** Timestamps are rounded. 29.97 is still not 30. */
const FPS_SLACK = 0.01;
const SILENT_UNDER_DB = -50;
const FLOOR_DB = -120;

function noLongerThan(file: WorkFile, spans: readonly Span[], maxSec: number, what: string): Measurement {
  const lengthOf = ({ startSec, endSec }: Span) => round(endSec - startSec, 3);
  const longestSec = spans.reduce((longest, span) => Math.max(longest, lengthOf(span)), 0);
  const faults = spans
    .filter((span) => lengthOf(span) > maxSec)
    .map((span) =>
      faultIn(file, `is ${what} for ${seconds(lengthOf(span))}; the limit is ${maxSec} s`, span),
    );
  return { seen: `${what} for ${seconds(longestSec)} at most`, faults };
}

/** A run from end to end is no edge: it is all that there is. */
function withoutEdges<T extends Run>(runs: T[], length: number, isWanted: boolean | undefined): T[] {
  return isWanted ? runs.filter(({ start, end }) => (start === 0) === (end === length)) : runs;
}

function meanDb({ meanSquare, levelStepSec }: SoundScan, { startSec, endSec }: Span): number {
  const steps = meanSquare.subarray(Math.round(startSec / levelStepSec), Math.round(endSec / levelStepSec));
  return Math.max(FLOOR_DB, 10 * Math.log10(steps.reduce((sum, it) => sum + it, 0) / steps.length));
}

/** To a tenth, as meters give it. */
function measurable(file: WorkFile, level: number | null): number {
  if (level === null) throw new Broken(faultIn(file, "has no sound that can be measured"));
  return round(level, 1);
}

export const MEDIA_MEASURES: Measurers<
  | "duration"
  | "fps"
  | "frames"
  | "streams"
  | "codec"
  | "silence"
  | "level"
  | "loudness"
  | "true-peak"
  | "black"
  | "freeze"
  | "final-hold"
> = {
  async duration(rule, read) {
    const { shelf } = read;
    const other = rule.sameAs && (await shelf.durationSec(await oneFile(rule.sameAs, read)));
    const relative = typeof other === "number" ? [{ ...rule, exactly: other + (rule.plus ?? 0) }] : [];
    const rules = relative.length > 0 && rule.exactly === undefined ? relative : [rule, ...relative];
    const options = { unit: "s", slack: PADDING_SEC };
    return joined(
      await Promise.all(rules.map((it) => eachAmount(it, read, options, (file) => shelf.durationSec(file)))),
    );
  },

  fps: (rule, read) =>
    eachAmount(
      rule,
      read,
      { unit: "fps", slack: FPS_SLACK },
      async (file) => (await read.shelf.picture(file)).timing.fps ?? 0,
    ),

  frames: (rule, read) =>
    eachAmount(
      rule,
      read,
      { unit: "frames" },
      async (file) => (await read.shelf.picture(file)).timing.frames,
    ),

  streams: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const media = await read.shelf.media(file);
      const counts = { video: media.videoStreamCount, audio: media.audioStreamCount };
      const wanted = {
        video: { exactly: rule.video, min: rule.minVideo },
        audio: { exactly: rule.audio, min: rule.minAudio },
      };
      const faults = (["video", "audio"] as const)
        .filter((type) => !isWithin(counts[type], wanted[type]))
        .map((type) =>
          faultIn(
            file,
            `has ${plural(counts[type], `${type} stream`)}; it must have ${boundsText(wanted[type])}`,
          ),
        );
      return { seen: `${counts.video} video, ${counts.audio} audio`, faults };
    }),

  codec: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const media = await read.shelf.media(file);
      const nameOf = (codec: string) =>
        codec
          .toLowerCase()
          .replace(/^h\.?265$/, "hevc")
          .replace(/^(h\.264|avc)$/, "h264");
      const asked = (["video", "audio"] as const).filter((type) => rule[type] !== undefined);
      const codecOf = (type: "video" | "audio") => media[type]?.codec ?? "no";
      const faults = asked
        .filter((type) => !listOf(rule[type]).map(nameOf).includes(codecOf(type)))
        .map((type) =>
          faultIn(file, `has ${codecOf(type)} ${type}; it must be ${listOf(rule[type]).join(" or ")}`),
        );
      return { seen: asked.map(codecOf).join(" and "), faults };
    }),

  silence: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const { peakDb, levelStepSec } = await read.shelf.sound(file);
      // A track that stops before the picture does is silent from there on.
      const steps = Math.max(
        peakDb.length,
        Math.floor(((await read.shelf.durationSec(file)) - PADDING_SEC) / levelStepSec),
      );
      const gaps = runsOf(steps, (step) => (peakDb[step] ?? FLOOR_DB) < (rule.underDb ?? SILENT_UNDER_DB));
      const spans = withoutEdges(gaps, steps, rule.interior).map(({ start, end }) => ({
        startSec: start * levelStepSec,
        endSec: end * levelStepSec,
      }));
      return noLongerThan(file, spans, rule.maxSec, "silent");
    }),

  level: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const sound = await read.shelf.sound(file);
      const parts = (rule.windows ?? [[0, sound.endSec]]).map(([startSec = 0, endSec = 0]): Measurement => {
        const span = { startSec, endSec };
        const db = endSec > sound.endSec + PADDING_SEC ? Number.NaN : meanDb(sound, span);
        if (Number.isNaN(db))
          return {
            seen: "no sound",
            faults: [faultIn(file, `has no sound to measure from ${startSec} to ${endSec} s`, span)],
          };
        const seen = `${round(db, 1)} dBFS`;
        const fault = faultIn(file, `has a mean level of ${seen}; it must be ${boundsText(rule)}`, span);
        return { seen, faults: isWithin(db, rule) ? [] : [fault] };
      });
      return joined(parts);
    }),

  loudness: (rule, read) =>
    eachAmount(rule, read, { unit: "LUFS" }, async (file) =>
      measurable(file, (await read.shelf.sound(file)).integratedLufs),
    ),

  "true-peak": (rule, read) =>
    eachAmount(rule, read, { unit: "dBTP" }, async (file) =>
      measurable(file, (await read.shelf.sound(file)).truePeakDb),
    ),

  black: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const picture = await read.shelf.picture(file);
      const runs = runsOf(picture.timing.frames, (frame) => isBlack(picture, frame));
      return noLongerThan(
        file,
        runs.map((run) => spanOf(picture, run)),
        rule.maxSec,
        "black",
      );
    }),

  freeze: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const picture = await read.shelf.picture(file);
      const { frames } = picture.timing;
      // With a variable rate, one frame can be a hold all by itself.
      const singles = Array.from({ length: picture.timing.variableRate ? frames : 0 }, (_, start) => ({
        start,
        end: start + 1,
      }));
      const holds = withoutEdges([...findHolds(picture), ...singles], frames, rule.interior);
      return noLongerThan(
        file,
        holds.map((run) => spanOf(picture, run)),
        rule.maxSec,
        "still",
      );
    }),

  "final-hold": (rule, read) =>
    eachAmount(rule, read, { unit: "s of final hold" }, async (file) => {
      const picture = await read.shelf.picture(file);
      const { frames } = picture.timing;
      const hold = findHolds(picture).find(({ end }) => end === frames) ?? { start: frames - 1, end: frames };
      const { startSec, endSec } = spanOf(picture, hold);
      return round(endSec - startSec, 3);
    }),
};
