import type { Box } from "../../../core/finding.js";
import type { Frame } from "../../../core/motion/capture.js";
import { padded } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import { nameAt, type Sighting } from "./sighting.js";

/** Content that is there from one frame to the next. */
export interface Pop extends Sighting {
  opacity: number;
  /** Of all that differs between the first frame and the last. */
  shareOfChange: number;
}

const CUT = 2.5;
const LEAST_OPACITY = 0.5;
/** With no element to tell, a place must gain this many times its edges. */
const DETAIL_GAIN = 2;
const LEAST_PANEL_SHARE = 0.03;
const EDGE_PX = 12;

function candidatesIn(
  footage: Footage,
  frame: Frame,
  index: number,
): Omit<Pop, "from" | "to" | "shareOfChange">[] {
  const { changes } = frame.sample;
  const arrivals = changes.filter(
    ({ event, opacity, opacityStep }) =>
      (event === "filled" && opacity >= LEAST_OPACITY) || (event && opacityStep >= LEAST_OPACITY),
  );
  if (changes.length > 0 || index <= 2) return arrivals;
  // A background picture, or a drawing on a canvas. Right after the input it would be a button's pressed look.
  const box = footage.changedBox(index);
  const hasGained = box && footage.detailIn(index, box) >= DETAIL_GAIN * footage.detailIn(index - 1, box);
  return hasGained ? [{ box, name: nameAt(frame, box), opacity: 1 }] : [];
}

/** By levels, a backdrop outweighs its dialog. So what is larger than a label is also weighed by what there is to read. */
function weightOf(footage: Footage, index: number, changed: Box, element: Box): number {
  const lastIndex = footage.frames.length - 1;
  const shareIn = (part: number, all: number) => (part > 0 ? part / Math.max(part, all) : 0);
  const byLevels = shareIn(footage.changeAt(index, changed), footage.changeBetween(0, lastIndex));
  if (footage.shareOf(element) < LEAST_PANEL_SHARE) return byLevels;
  const gain = footage.gainBetween(index - 1, index, changed);
  const outside =
    footage.gainBetween(0, lastIndex) -
    footage.gainBetween(0, lastIndex, padded(element, EDGE_PX, EDGE_PX, footage.whole));
  return Math.max(byLevels, shareIn(gain, gain + outside));
}

/** The largest of each frame. */
export function popsIn(footage: Footage): Pop[] {
  const { frames } = footage;
  return frames.flatMap((frame, index): Pop[] => {
    if (footage.changeAt(index) === 0) return [];
    for (const { box: whole, name, opacity } of candidatesIn(footage, frame, index)) {
      const box = footage.changedBox(index, whole);
      if (!box || !footage.isAbrupt(index, box, CUT)) continue;
      // A scrim that dims the page brings nothing to read.
      if (footage.shareOf(box) > 0.5 && footage.detailIn(index, box) < 0.7 * footage.detailIn(index - 1, box))
        continue;
      return [
        { from: index, to: index, box, name, opacity, shareOfChange: weightOf(footage, index, box, whole) },
      ];
    }
    return [];
  });
}
