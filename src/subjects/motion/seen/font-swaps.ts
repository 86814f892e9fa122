import { FRAME_MS } from "../../../core/motion/capture.js";
import { unionOf } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import type { Sighting } from "./sighting.js";

export interface FontSwap extends Sighting {
  family: string;
}

/** A change of face in direct answer to the trigger is the transition itself. */
const DIRECT_MS = 2 * FRAME_MS;

export function fontSwapsIn(footage: Footage): FontSwap[] {
  return footage.frames.flatMap(({ atMs, sample }, index): FontSwap[] => {
    // The text is drawn anew in this frame or the next.
    const shown = sample.fontSwaps.filter(
      ({ box }) => footage.changedBox(index, box) ?? footage.changedBox(index + 1, box),
    );
    const [largest] = shown;
    if (!largest || atMs <= DIRECT_MS) return [];
    const to = footage.changeAt(index) > 0 ? index : index + 1;
    return [
      {
        from: index,
        to,
        name: largest.name,
        family: largest.family,
        box: unionOf(shown.map(({ box }) => box)),
      },
    ];
  });
}
