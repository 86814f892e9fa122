// What the browser draws to show focus and the pointer. It is no content, and no part of the motion.
import { padded, sharedShare, unionOf } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import { nameAt, type Sighting } from "./sighting.js";

/** An outline with its offset, and the blur of a JPEG. */
const RING_PX = 20;
const MOST_CONTROL_SHARE = 0.02;

/** The frames in which focus moves, and nothing changes but the look of what had it and what has it. */
function focusRingsIn(footage: Footage): Sighting[] {
  const { frames, whole } = footage;
  return frames.flatMap(({ sample: { focus, changes } }, index) => {
    const before = frames[index - 1]?.sample.focus;
    const box = footage.changedBox(index);
    if (!box || changes.length > 0 || focus?.id === before?.id) return [];
    const reach = unionOf(
      [before, focus].flatMap((it) => (it ? padded(it.box, RING_PX, RING_PX, whole) : [])),
    );
    const isWithin = sharedShare(box, reach) > 0.9 && footage.shareOf(box) <= footage.shareOf(reach);
    return isWithin ? { from: index, to: index, box, name: (focus ?? before)?.name ?? "the page" } : [];
  });
}

/** Nothing is hovered during a view transition, so the control under the pointer lights up again just after it. */
function hoverReturnsIn(footage: Footage): Sighting[] {
  const { frames } = footage;
  return frames.flatMap((frame, index) => {
    const { isInViewTransition, changes } = frame.sample;
    const wasIn = [1, 2, 3].some((ago) => frames[index - ago]?.sample.isInViewTransition);
    if (!wasIn || isInViewTransition || changes.length > 0) return [];
    const box = footage.changedBox(index);
    return box && footage.shareOf(box) <= MOST_CONTROL_SHARE
      ? { from: index, to: index, box, name: nameAt(frame, box) }
      : [];
  });
}

export function highlightsIn(footage: Footage): Sighting[] {
  return [...focusRingsIn(footage), ...hoverReturnsIn(footage)];
}
