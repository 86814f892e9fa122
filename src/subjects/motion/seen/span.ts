// The one duration: from the first frame after the trigger to the last frame of the transition's own motion.
import { FRAME_MS } from "../../../core/motion/capture.js";
import { groupNeighbours, lastOf } from "../../../media/series.js";
import type { Footage } from "../footage.js";
import type { LoaderCycle } from "./loader-cycles.js";
import { covers, nameAt, type Sighting } from "./sighting.js";

export interface MotionSpan extends Sighting {
  durationMs: number;
  /** The frames in which something of the transition changed. */
  indexes: number[];
  isUnfinished: boolean;
}

interface Context {
  loaders: readonly LoaderCycle[];
  /** Stepped motion, whose frames lie apart and are one motion all the same. */
  steps: readonly number[];
  /** Defects with a check of their own. Coming after the motion, they do not make it longer. */
  mishaps: readonly Sighting[];
}

/** An easing's tail changes a level only every few frames. */
const MOST_GAP_FRAMES = 3;
const LEAST_MOTION_FRAMES = 3;
/** Of the screen. A lone, later change that is smaller is a clock or a badge. */
const LEAST_LATE_SHARE = 0.005;
/** Small changes that follow each other closely are one motion, as when a number counts up or words stream in. */
const SERIES = { leastChanges: 3, mostGapFrames: 16 };
/** An easing's end may be too faint to see for this share of its length. */
const UNSEEN_TAIL = 0.35;
const UNFINISHED_MS = 250;

/** Where a running animation says when it ends, that is more exact than the pixels. */
function tailMs(footage: Footage, index: number): number {
  const fading = footage.frames[index]?.sample.animations.filter(
    ({ box, remainingMs, durationMs }) =>
      remainingMs <= UNSEEN_TAIL * durationMs && footage.changeAt(index, box) > 0,
  );
  return Math.max(0, ...(fading ?? []).map(({ remainingMs }) => remainingMs));
}

/** `undefined` if nothing changed on the screen. */
export function spanOf(footage: Footage, { loaders, steps, mishaps }: Context): MotionSpan | undefined {
  const { frames } = footage;
  const loaderFrames = loaders
    .flatMap(({ from, to }) => [from, to + 1])
    .filter((it) => it > 0 && it < frames.length);
  const changed = frames.flatMap((_, index) =>
    footage.changeAt(index) > 0 || loaderFrames.includes(index) ? index : [],
  );
  const isOwn = (index: number) => !covers(mishaps, index);
  const burstsOf = (indexes: number[]) =>
    groupNeighbours(
      indexes,
      (a, b) => b - a <= MOST_GAP_FRAMES || (covers(mishaps, a + 1) && covers(mishaps, b - 1)),
    );
  const isNoticed = (burst: number[]) =>
    burst.some((it) => footage.changedBox(it) || loaderFrames.includes(it)) ||
    burst.length > 2 * LEAST_MOTION_FRAMES;
  const isMotion = (burst: number[]) =>
    burst.length >= LEAST_MOTION_FRAMES ||
    burst.some((it) => steps.includes(it) || loaderFrames.includes(it));
  const isLarge = (burst: number[]) =>
    burst.some((it) => footage.shareOf(footage.changedBox(it)) >= LEAST_LATE_SHARE);

  const own = burstsOf(changed.filter((it) => isOwn(it) || loaderFrames.includes(it))).filter(isNoticed);
  // Where nothing is animated, whatever appears is the transition.
  const bursts = own.some(isMotion) ? own : burstsOf(changed).filter(isNoticed);
  const counts = (burst: number[]) => burst === bursts[0] || isMotion(burst) || isLarge(burst);
  const counted = groupNeighbours(bursts, (a, b) => b[0] - lastOf(a) <= SERIES.mostGapFrames).flatMap(
    (series) => (series.length >= SERIES.leastChanges ? series : series.filter(counts)),
  );
  const [first, final] = [counted[0], counted.at(-1)];
  if (!first || !final) return undefined;

  const to = lastOf(final);
  const lastMs = frames[to]?.atMs ?? 0;
  const named = final.findLast((index) => footage.changedBox(index)) ?? to;
  const box = footage.changedBox(named) ?? footage.whole;
  const loader = loaders.find((it) => it.to + 1 === to);
  return {
    ...{ from: first[0], to, box: loader?.box ?? box, name: loader?.name ?? nameAt(frames[named], box) },
    durationMs: lastMs + tailMs(footage, to) - FRAME_MS,
    indexes: counted.flat(),
    isUnfinished: (frames.at(-1)?.atMs ?? 0) - lastMs < UNFINISHED_MS,
  };
}
