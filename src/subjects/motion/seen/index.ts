import type { Scene } from "../../../core/motion/scene.js";
import { areaOf, sharedShare } from "../../../media/text/boxes.js";
import type { Footage } from "../footage.js";
import { type Flash, flashesIn } from "./flashes.js";
import { type FontSwap, fontSwapsIn } from "./font-swaps.js";
import { highlightsIn } from "./highlights.js";
import { type Jump, jumpsIn, SHIFT_SCORE_LIMIT } from "./jumps.js";
import { type LoaderCycle, loaderCyclesOf } from "./loader-cycles.js";
import { type Lurch, lurchesIn } from "./lurches.js";
import { type Pop, popsIn } from "./pops.js";
import { covers, type Sighting } from "./sighting.js";
import { type MotionSpan, spanOf } from "./span.js";
import { type Staircase, staircasesIn } from "./staircases.js";

/** What happened on the screen. Each event is put down to one cause, so that one defect makes one finding. */
export interface Seen {
  loaders: LoaderCycle[];
  flashes: Flash[];
  staircases: Staircase[];
  lurches: Lurch[];
  jumps: Jump[];
  fontSwaps: FontSwap[];
  pops: Pop[];
  span: MotionSpan | undefined;
}

/** The frames in which the page is scrolled in one go. */
function scrollJumpsIn(footage: Footage): Sighting[] {
  const { frames, whole } = footage;
  const hasScrolled = (index: number) =>
    index > 0 &&
    index < frames.length &&
    frames[index]?.sample.scroll.yPx !== frames[index - 1]?.sample.scroll.yPx;
  return frames.flatMap(({ sample }, index) =>
    hasScrolled(index) && !hasScrolled(index - 1) && !hasScrolled(index + 1)
      ? { from: index, to: index, box: whole, name: sample.scroll.name }
      : [],
  );
}

export function seenIn(footage: Footage, scene: Scene): Seen {
  const loaders = loaderCyclesOf(footage.frames, scene.loading);
  const flashes = flashesIn(footage, loaders);
  // The frame that ends a flash is part of it.
  const flashing = flashes.map((it) => ({ ...it, to: it.to + 1 }));
  const staircases = staircasesIn(footage);
  const steps = staircases.flatMap(({ indexes }) => indexes);
  const fontSwaps = fontSwapsIn(footage);
  const scrollJumps = scrollJumpsIn(footage);
  const highlights = highlightsIn(footage);
  const jumps = jumpsIn(footage);
  const felt = jumps.filter(({ value }) => value > SHIFT_SCORE_LIMIT);
  const lurches = lurchesIn(footage).filter(
    ({ from }) => !covers([...flashing, ...staircases, ...felt, ...scrollJumps], from),
  );
  const pops = popsIn(footage).filter((pop) => {
    const isAlike = ({ box }: Sighting) =>
      sharedShare(box, pop.box) > 0.5 && areaOf(box) > areaOf(pop.box) / 4;
    const others = [...flashing.filter(({ kind }) => kind !== "gap"), ...fontSwaps, ...staircases].filter(
      isAlike,
    );
    // What a shift bhighlights in the frame of the input is weighed apart from the shift.
    return !covers([...others, ...scrollJumps, ...highlights, ...(pop.from > 2 ? felt : [])], pop.from);
  });
  const mishaps = [...flashing, ...felt, ...fontSwaps, ...pops, ...scrollJumps, ...highlights].filter(
    ({ from }) => !steps.includes(from),
  );
  return {
    loaders,
    flashes,
    staircases,
    lurches,
    jumps,
    fontSwaps,
    pops,
    span: spanOf(footage, { loaders, steps, mishaps }),
  };
}
