import type { Frame } from "../../../core/motion/capture.js";
import { areaOf, sharedShare } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import type { Sighting } from "./sighting.js";

/** A layout shift that is no step of an animation. */
export interface Jump extends Sighting {
  /** The browser's layout shift score. */
  value: number;
  byPx: number;
  /** The element that appeared or went in the same frame. */
  cause: string | undefined;
  /** Whether it moved what was pressed, or what is being animated. */
  movesSubject: boolean;
  /** Whether something was added and nothing taken away, as opposed to a swap. */
  isPushed: boolean;
}

/** One transition should score nothing. This is above rounding only. */
export const SHIFT_SCORE_LIMIT = 0.001;
/** A step of an eased motion is at most this many times its neighbour. */
const SMOOTH = 2.5;
/** The browser ignores moves under 3 px, so a slow animation is reported only now and then. */
const CREEP_PX = 5;

function distancePx(frame: Frame | undefined): number {
  return Math.max(
    0,
    ...(frame?.sample.shifts.flatMap(({ sources }) => sources.map(({ byPx }) => byPx)) ?? []),
  );
}

function isAnimated(frames: readonly Frame[], index: number): boolean {
  const [earlier = 0, before = 0, now = 0, after = 0, later = 0] = [-2, -1, 0, 1, 2].map((by) =>
    distancePx(frames[index + by]),
  );
  const isInRun = (before > 0 && (earlier > 0 || after > 0)) || (after > 0 && later > 0);
  if (isInRun) return now <= SMOOTH * Math.max(before, after) + CREEP_PX;
  const creeps = (by: number) =>
    frames[index + by]?.sample.changes.some(({ movedPx }) => movedPx > 0 && movedPx <= 2 * CREEP_PX);
  return now <= CREEP_PX && Boolean(creeps(-1) || creeps(1));
}

export function jumpsIn(footage: Footage): Jump[] {
  const { frames } = footage;
  return frames.flatMap(({ sample }, index): Jump[] => {
    if (sample.shifts.every(({ sources }) => sources.length === 0) || isAnimated(frames, index)) return [];
    // A view transition changes the layout at once, and then animates pictures of it.
    if (sample.isInViewTransition && !footage.isAbrupt(index, footage.whole, SMOOTH)) return [];
    const sources = sample.shifts.flatMap((shift) => shift.sources);
    const [main] = sources.toSorted((a, b) => areaOf(b.box) * b.byPx - areaOf(a.box) * a.byPx);
    const animated = frames.slice(index, index + 3).flatMap((frame) => frame.sample.animations);
    const events = sample.changes.filter(({ event }) => event);
    const byPx = distancePx(frames[index]);
    const [cause] = events.toSorted((a, b) => Math.abs(a.box.height - byPx) - Math.abs(b.box.height - byPx));
    return [
      {
        ...{ from: index, to: index, byPx, cause: cause?.name },
        name: main?.name ?? "the page",
        box: main?.box ?? footage.whole,
        value: sample.shifts.reduce((sum, { value }) => sum + value, 0),
        isPushed: events.length > 0 && events.every(({ opacityStep }) => opacityStep > 0.5),
        movesSubject: sources.some(
          ({ holdsTrigger, box }) =>
            holdsTrigger ||
            animated.some((it) => areaOf(it.box) <= 1.1 * areaOf(box) && sharedShare(it.box, box) > 0.9),
        ),
      },
    ];
  });
}
