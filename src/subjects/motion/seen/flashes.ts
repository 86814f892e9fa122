// Three ways to see a flash. A fade through a blank, and a cut to one that then fades in, are none.
import type { Box } from "../../../core/finding.js";
import type { Change } from "../../../core/motion/capture.js";
import { areaOf, sharedShare } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import type { LoaderCycle } from "./loader-cycles.js";
import { culpritOf, nameAt, type Sighting } from "./sighting.js";

export interface Flash extends Sighting {
  /** `gap`: a blank that is cut to and held, but left gradually. */
  kind: "blank" | "stray" | "gap";
  /** Whether the element named is one that is laid over the page. */
  isCover: boolean;
}

/** A change this many times its neighbour's is a cut, not a step of a fade. */
const CUT = 2.5;
/** A blank keeps this share of the edges at most: borders stay. */
const BLANK_DETAIL = 0.3;
/** What vanishes must be this much of what is usually there, or it was the end of a fade. */
const LEAST_PRESENCE = 0.12;
/** About a tenth of a second. What stays longer was meant to be seen. */
const MOST_STRAY_FRAMES = 7;
/** A dark page that turns white, or the reverse, is a flash for up to a second. */
const GLARE = { leastChange: 0.3, mostFrames: 62 };
const LEAST_GAP_FRAMES = 12;
const LEAST_BLINK_OPACITY = 0.25;
/** In levels of 255, over the box: a pale wash is no flash. */
const LEAST_STRAY_LEVELS = 6;

/** Of the screen. Any fade leaves specks that vanish at once. */
const LEAST_SHARE = 0.005;

type Unnamed = Omit<Flash, "name" | "isCover">;

function blankFrom(footage: Footage, from: number): Unnamed | undefined {
  const box = footage.vanishedBox(from);
  if (!box) return undefined;
  const lastIndex = footage.frames.length - 1;
  const detail = (index: number) => footage.detailIn(index, box);
  const drop = detail(from - 1) - detail(from);
  const isCutTo =
    detail(from) <= BLANK_DETAIL * detail(from - 1) &&
    drop >= CUT * Math.abs(detail(from - 2) - detail(from - 1)) &&
    drop >= CUT * (footage.detailIn(from - 2) - footage.detailIn(from - 1)) &&
    drop >= LEAST_PRESENCE * Math.max(detail(0), detail(lastIndex)) &&
    // What only moved away is still somewhere on the screen.
    footage.detailIn(from - 1) - footage.detailIn(from) >= drop / 2;
  if (!isCutTo) return undefined;

  const enough = LEAST_PRESENCE * Math.max(drop, detail(lastIndex));
  let back = from + 1;
  while (back <= lastIndex && detail(back) - detail(from) < enough) back++;
  if (back > lastIndex) return undefined;
  const rise = detail(back) - detail(back - 1);
  const isCutFrom = rise >= 0.7 * enough && rise >= CUT * Math.abs(detail(back + 1) - detail(back));
  const isScrolledAway =
    footage.frames[from]?.sample.scroll.yPx !== footage.frames[from - 1]?.sample.scroll.yPx;
  const isHeld =
    back - from >= LEAST_GAP_FRAMES && footage.changeBetween(from, from + LEAST_GAP_FRAMES - 1, box) === 0;
  if (!isCutFrom && (!isHeld || isScrolledAway)) return undefined;
  return { kind: isCutFrom ? "blank" : "gap", from, to: back - 1, box };
}

/** Something fast that crosses a place is there for a few frames too, but it moves in every one. */
function isPassedThrough(footage: Footage, from: number, back: number, box: Box): boolean {
  const [first, ...rest] = footage.frames
    .slice(from, back + 1)
    .map(({ sample }) => sample.changes.filter(({ movedPx }) => movedPx >= 1));
  const fills = (it: Change) => sharedShare(it.box, box) > 0.5 && areaOf(it.box) > areaOf(box) / 2;
  return (
    rest.length >= 2 &&
    Boolean(first?.some((it) => fills(it) && rest.every((moves) => moves.some(({ id }) => id === it.id))))
  );
}

/** A picture that is cut to and from, between two that are alike. */
function strayFrom(footage: Footage, from: number): Unnamed | undefined {
  const box = footage.changedBox(from);
  if (!box) return undefined;
  const into = footage.changeAt(from, box);
  if (
    into < (LEAST_STRAY_LEVELS / 255) * footage.shareOf(box) ||
    into < CUT * footage.changeAt(from - 1, box)
  )
    return undefined;
  const mostFrames = into >= GLARE.leastChange ? GLARE.mostFrames : MOST_STRAY_FRAMES;
  for (let back = from + 1; back <= from + mostFrames && back < footage.frames.length; back++) {
    const cut = Math.min(into, footage.changeAt(back, box));
    if (cut < into / 2 || cut < CUT * footage.changeAt(back + 1, box)) continue;
    if (cut >= CUT * footage.changeBetween(from - 1, back, box) && !isPassedThrough(footage, from, back, box))
      return { kind: "stray", from, to: back - 1, box };
  }
  return undefined;
}

/** An element that goes and comes back, or comes and goes. This shows even in the midst of fast motion. */
function blinkFrom(footage: Footage, from: number): Unnamed | undefined {
  const isToggle = ({ event, opacityStep }: { event?: string; opacityStep: number }) =>
    event !== undefined && Math.abs(opacityStep) >= LEAST_BLINK_OPACITY;
  const shows = (index: number, box: Box) =>
    footage.changedBox(index, box) && footage.changeAt(index, box) > 1.3 * footage.changeAt(index - 1, box);
  for (const { id, box, opacityStep } of footage.frames[from]?.sample.changes.filter(isToggle) ?? []) {
    const later = footage.frames.slice(from + 1, from + 1 + MOST_STRAY_FRAMES);
    const frames = later.findIndex(({ sample }) =>
      sample.changes.some((it) => it.id === id && isToggle(it) && it.opacityStep * opacityStep < 0),
    );
    if (frames >= 0 && shows(from, box) && footage.changedBox(from + frames + 1, box))
      return { kind: opacityStep < 0 ? "blank" : "stray", from, to: from + frames, box };
  }
  return undefined;
}

export function flashesIn(footage: Footage, loaders: readonly LoaderCycle[]): Flash[] {
  const flashes: Flash[] = [];
  for (let from = 1; from < footage.frames.length; from++) {
    const isScrolling = [from - 1, from].every(
      (at) => footage.frames[at]?.sample.scroll.yPx !== footage.frames[at - 1]?.sample.scroll.yPx,
    );
    if (footage.changeAt(from) === 0 || (from > 1 && isScrolling)) continue;
    const flash = [blankFrom, blinkFrom, strayFrom]
      .map((find) => find(footage, from))
      .find((it) => footage.shareOf(it?.box) >= LEAST_SHARE);
    if (!flash) continue;
    // A blank that a loader fills is a loading state, which has a check of its own.
    const isLong = flash.to - from >= MOST_STRAY_FRAMES;
    const isLoading = loaders.some(
      (it) => it.from <= flash.to + 1 && (isLong ? it.to >= from - 1 : it.from >= from),
    );
    if (isLoading) continue;
    const frame = footage.frames[from];
    const culprit = culpritOf(frame, flash.box);
    const box =
      culprit?.event === "hidden" && footage.shareOf(culprit.box) > footage.shareOf(flash.box)
        ? culprit.box
        : flash.box;
    // What merely fades under a flash of the whole page is not its cause.
    const isBystander = culprit && !culprit.event && footage.shareOf(culprit.box) < footage.shareOf(box) / 2;
    flashes.push({
      ...flash,
      box,
      isCover: culprit?.event === "shown" && culprit.opacity > 0.5,
      name: isBystander ? "the page" : nameAt(frame, flash.box),
    });
    from = flash.to + 1;
  }
  return flashes;
}
