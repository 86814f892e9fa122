import type { Box } from "../../../core/finding.js";
import type { Change, Frame, Part } from "../../../core/motion/capture.js";
import { areaOf, sharedShare } from "../../../media/text/boxes.js";

/** Something that happened on the screen, from one frame's index up to another's, both included. */
export interface Sighting {
  from: number;
  to: number;
  box: Box;
  /** The element, or words for the place. */
  name: string;
}

export function covers(sightings: readonly Pick<Sighting, "from" | "to">[], index: number): boolean {
  return sightings.some(({ from, to }) => index >= from && index <= to);
}

/** The element that best accounts for a change in `box`: one that appeared or went, else one that moved or faded. */
export function culpritOf(frame: Frame | undefined, box: Box): Change | undefined {
  const fit = (it: Part) =>
    (sharedShare(it.box, box) * Math.min(areaOf(it.box), areaOf(box))) /
    Math.max(areaOf(it.box), areaOf(box));
  const near = frame?.sample.changes.filter((it) => sharedShare(it.box, box) > 0.3) ?? [];
  return near.sort((a, b) => Number(Boolean(b.event)) - Number(Boolean(a.event)) || fit(b) - fit(a))[0];
}

export function nameAt(frame: Frame | undefined, box: Box): string {
  const holders = frame?.sample.landmarks?.filter(
    (it) => areaOf(it.box) >= 0.8 * areaOf(box) && sharedShare(it.box, box) > 0.8,
  );
  return (
    culpritOf(frame, box)?.name ??
    holders?.sort((a, b) => areaOf(a.box) - areaOf(b.box))[0]?.name ??
    "the page"
  );
}
