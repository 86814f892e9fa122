import type { Box } from "../../../core/finding.js";
import type { Change } from "../../../core/motion/capture.js";
import { groupNeighbours, lastOf, median } from "../../../media/series.js";
import { sharedShare, unionOf } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import { nameAt, type Sighting } from "./sighting.js";

/** Motion that comes in jumps with standstills between them. */
export interface Staircase extends Sighting {
  what: "position" | "opacity" | "picture";
  indexes: number[];
  everyMs: number;
}

interface Tread {
  index: number;
  box: Box;
  name: string;
  isJump: boolean;
}

const LEAST_JUMPS = 3;
/** Changes further apart are events of their own, not one motion. */
const MOST_GAP_MS = 320;
/** Smaller steps are the pixel grid, or the tail of an easing. */
const LEAST_STEP = { px: 4, opacity: 0.06 };
/** Of the screen. A ticking counter is smaller. */
const LEAST_PICTURE_SHARE = 0.01;

/** On a canvas, what moves or grows changes the part beside the last. */
function isSamePlace(a: Tread, b: Tread): boolean {
  return sharedShare(a.box, b.box) > 0.5 || (a.name === b.name && /^canvas\b/.test(a.name));
}

function staircasesOf(footage: Footage, what: Staircase["what"], treads: readonly Tread[]): Staircase[] {
  const atMs = ({ index }: Tread) => footage.frames[index]?.atMs ?? 0;
  const isNext = (a: Tread, b: Tread) =>
    a.isJump &&
    b.isJump &&
    b.index - a.index > 1 &&
    atMs(b) - atMs(a) <= MOST_GAP_MS &&
    (what !== "picture" || isSamePlace(a, b));
  return groupNeighbours(treads, isNext).flatMap((jumps) => {
    // The element's numbers may jump while nothing on the screen does.
    const shown = jumps.filter(({ index, box }) => footage.isAbrupt(index, box, 1.4));
    if (jumps.length < LEAST_JUMPS || shown.length < Math.max(2, jumps.length / 2)) return [];
    const [first] = jumps;
    return {
      ...{ what, from: first.index, to: lastOf(jumps).index, name: first.name },
      box: unionOf(jumps.map(({ box }) => box)),
      indexes: jumps.map(({ index }) => index),
      everyMs: median(jumps.slice(1).map((it, at) => atMs(it) - atMs(jumps[at] ?? it))),
    };
  });
}

function byElement(
  footage: Footage,
  what: Staircase["what"],
  sizeOf: (change: Change) => number,
): Staircase[] {
  const tracks = new Map<string, Tread[]>();
  for (const [index, { sample }] of footage.frames.entries()) {
    for (const change of sample.changes.filter((it) => sizeOf(it) > 0)) {
      const key = `${sample.documentId}/${change.id}`;
      const track = tracks.get(key) ?? [];
      track.push({ index, box: change.box, name: change.name, isJump: sizeOf(change) >= 1 });
      tracks.set(key, track);
    }
  }
  return [...tracks.values()].flatMap((treads) => staircasesOf(footage, what, treads));
}

/** For what has no element of its own, such as a drawing on a canvas or a colour. */
function byPicture(footage: Footage): Staircase[] {
  const treads = footage.frames.flatMap((frame, index): Tread[] => {
    const box = footage.changedBox(index);
    if (!box) return [];
    const isJump =
      footage.shareOf(box) >= LEAST_PICTURE_SHARE &&
      frame.sample.changes.length === 0 &&
      footage.isAbrupt(index, box, 2.5);
    return [{ index, box, isJump, name: nameAt(frame, box) }];
  });
  return staircasesOf(footage, "picture", treads);
}

/** One for each stretch of time: the elements of one motion step together. */
export function staircasesIn(footage: Footage): Staircase[] {
  const all = [
    ...byElement(footage, "position", ({ movedPx }) => movedPx / LEAST_STEP.px),
    ...byElement(footage, "opacity", ({ opacityStep }) => Math.abs(opacityStep) / LEAST_STEP.opacity),
    ...byPicture(footage),
  ];
  return all.filter(
    (it, at) => !all.slice(0, at).some((other) => it.indexes.every((index) => other.indexes.includes(index))),
  );
}
