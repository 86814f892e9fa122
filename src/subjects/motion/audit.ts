// Reduced motion is judged by what the page does. Its style sheets and scripts only tell a gap from a failure.
import type { Audit } from "../../core/motion/record.js";
import { plural } from "../../core/wording.js";
import type { Take } from "./evidence.js";

/** A swap, and the focus ring after it. */
const MOST_STILL_FRAMES = 3;
const LEAST_TRAVEL_PX = 8;
/** The share of its detail under which an end counts as blank. */
const BLANK_END = 0.1;

const framesOf = ({ seen }: Take) => seen.span?.indexes.length ?? 0;

/** How far the element that travels most goes, in frames that follow each other. A jump is no travel. */
function travelPx({ capture: { frames } }: Take): number {
  const travels = new Map<number, number>();
  for (const [index, { sample }] of frames.entries()) {
    for (const { id, movedPx } of sample.changes) {
      const isGoingOn = frames[index - 1]?.sample.changes.some((it) => it.id === id && it.movedPx > 0);
      if (isGoingOn) travels.set(id, (travels.get(id) ?? 0) + movedPx);
    }
  }
  return Math.round(Math.max(0, ...travels.values()));
}

export function auditOf(usual: Take, reduced: Take, maxFrameShare: number): Audit {
  const sources = reduced.capture.reducedMotionSources;
  const isReferenced = sources.some((it) => it.isReferenced);
  const [usualFrames, reducedFrames] = [framesOf(usual), framesOf(reduced)];
  const audit = (verdict: Audit["verdict"], reason: string): Audit => ({
    verdict,
    reason,
    isReferenced,
    sources,
    usualFrames,
    reducedFrames,
  });
  const detailAtEnd = ({ footage }: Take) => footage.detailIn(footage.frames.length - 1);
  const counts = `${plural(reducedFrames, "frame")} with reduced motion, ${usualFrames} without`;

  if (usualFrames === 0)
    return audit("UNSEEN", "the trigger changed nothing on the screen, so there was nothing to audit");
  if (reducedFrames === 0)
    return audit("FAIL", "With reduced motion, the trigger changes nothing on the screen.");
  // Content that waits for an animation's end never comes once the animation is off.
  const isStranded =
    reduced.footage.detailIn(reduced.footage.frames.length - 1, usual.seen.span?.box) <
    BLANK_END * usual.footage.detailIn(usual.footage.frames.length - 1, usual.seen.span?.box);
  if (isStranded || detailAtEnd(reduced) < BLANK_END * detailAtEnd(usual))
    return audit("FAIL", `With reduced motion, ${usual.seen.span?.name} ends blank.`);
  const flash = reduced.seen.flashes.find(
    ({ from, to, kind }) => kind !== "gap" && (to > from || to + 1 !== reduced.seen.span?.to),
  );
  if (flash && isReferenced) return audit("FAIL", `With reduced motion, ${flash.name} flashes.`);

  const isStill =
    reducedFrames <= Math.max(MOST_STILL_FRAMES, maxFrameShare * usualFrames) &&
    reduced.seen.staircases.length === 0;
  if (isStill) return audit("PASS", `It changes in ${counts}.`);
  const fades = reduced.capture.frames.some(({ sample }) =>
    sample.changes.some(({ opacityStep, event }) => opacityStep !== 0 && !event),
  );
  if (fades && travelPx(usual) >= LEAST_TRAVEL_PX && travelPx(reduced) === 0)
    return audit("PASS", `Its ${travelPx(usual)} px of movement give way to a fade: ${counts}.`);
  const moves = `${reduced.seen.span?.name} still changes over ${counts}`;
  return isReferenced
    ? audit("FAIL", `The page asks for prefers-reduced-motion, but ${moves}.`)
    : audit("GAP", `GAP: no style sheet or script asks for prefers-reduced-motion, and ${moves}.`);
}
