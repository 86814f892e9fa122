import { padded, sharedShare, unionOf } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import type { Sighting } from "./sighting.js";

/** An outline with its offset, and the blur of a JPEG. */
const RING_PX = 20;

/** The frames in which focus moves, and nothing changes but the look of what had it and what has it. */
export function focusRingsIn(footage: Footage): Sighting[] {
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
