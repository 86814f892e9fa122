import type { Change } from "../../../core/motion/capture.js";
import type { Footage } from "../footage.js";
import type { Sighting } from "./sighting.js";

/** One break in a motion that is otherwise smooth: a snap back, a restart, a leap after a stall, or a cut. */
export interface Lurch extends Sighting {
  /** `null` where the element vanishes in mid-flight. */
  byPx: number | null;
}

const LEAST_SMOOTH_FRAMES = 4;
const LEAST_LEAP_PX = 24;
/** A leap is this many times the steps on either side. */
const LEAP = 3;
const CUT = 2.5;
const LEAST_FLIGHT_PX = 2;
const LEAST_OPACITY = 0.6;
/** Of the screen. A knob or a progress bar that resets is smaller. */
const LEAST_SHARE = 0.02;

function lurchOf(footage: Footage, index: number, change: Change): Lurch | undefined {
  const { id, box, name, movedPx, event, opacityStep } = change;
  const isCut = event === "hidden" && -opacityStep >= LEAST_OPACITY;
  const isLeap = !event && movedPx >= LEAST_LEAP_PX && change.opacity >= LEAST_OPACITY;
  if (!isCut && !isLeap) return undefined;
  const { frames } = footage;
  const stepPx = (at: number) => {
    const sample = frames[at]?.sample;
    if (sample?.documentId !== frames[index]?.sample.documentId) return 0;
    return sample?.changes.find((it) => it.id === id)?.movedPx ?? 0;
  };
  const breaks = isCut
    ? stepPx(index - 1) >= LEAST_FLIGHT_PX
    : movedPx >= LEAP * Math.max(stepPx(index - 1), stepPx(index + 1));
  const wasSmooth = () =>
    frames.slice(0, index).filter((_, at) => stepPx(at) > 0 && stepPx(at - 1) > 0).length >=
    LEAST_SMOOTH_FRAMES - 1;
  // A looping carousel moves its slides at once, and nothing changes on the screen.
  const shows = () =>
    footage.shareOf(footage.changedBox(index, box)) >= LEAST_SHARE && footage.isAbrupt(index, box, CUT);
  if (!breaks || !wasSmooth() || !shows()) return undefined;
  return { from: index, to: index, box, name, byPx: isCut ? null : Math.round(movedPx) };
}

/** The largest of each frame. */
export function lurchesIn(footage: Footage): Lurch[] {
  return footage.frames.flatMap(({ sample }, index) =>
    sample.changes.flatMap((change) => lurchOf(footage, index, change) ?? []).slice(0, 1),
  );
}
