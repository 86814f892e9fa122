import type { Frame } from "../../../core/motion/capture.js";
import { runsOf } from "../../../media/series.js";
import type { Sighting } from "./sighting.js";

export interface LoaderCycle extends Sighting {
  /** `null` for a loader that the flow does not name. */
  selector: string | null;
  /** `null` if it was there before the trigger. */
  showAtMs: number | null;
  /** `null` if it never left. */
  hideAtMs: number | null;
}

/** Each stretch in which a loader was in view. One that nobody named and that was there all along is decoration. */
export function loaderCyclesOf(frames: readonly Frame[], selectors: readonly string[]): LoaderCycle[] {
  const [before] = frames;
  const decoration = new Set(before?.sample.loaders.map(({ name }) => name));
  return [...selectors, null].flatMap((selector) => {
    const shownIn = (index: number) =>
      frames[index]?.sample.loaders.find(
        (it) => it.selector === selector && (selector !== null || !decoration.has(it.name)),
      );
    return runsOf(frames.length, (index) => shownIn(index) !== undefined).flatMap(({ start, end }) => {
      const loader = shownIn(start);
      if (!loader) return [];
      const showAtMs = start === 0 ? null : (frames[start]?.atMs ?? 0);
      const { name, box } = loader;
      return { from: start, to: end - 1, name, box, selector, showAtMs, hideAtMs: frames[end]?.atMs ?? null };
    });
  });
}
