import type { Sample } from "../../../core/motion/capture.js";
import { areaOf } from "../../text/boxes.js";
import { isVisible, type Looks } from "./looks.js";
import { partOf } from "./parts.js";

/** Text that has barely begun to fade in has not been read in its first face. */
const LEAST_READ_OPACITY = 0.3;

const plain = (family: string) => family.replace(/["']/g, "").trim().toLowerCase();
const ended = new WeakSet<FontFace>();

/** The families of the faces that have arrived, or failed, since the last call. */
export function newlyEndedFamilies(): Set<string> {
  const families = new Set<string>();
  document.fonts.forEach((face) => {
    if (ended.has(face) || (face.status !== "loaded" && face.status !== "error")) return;
    ended.add(face);
    // An optional face is never swapped in.
    if (face.display !== "optional") families.add(plain(face.family));
  });
  return families;
}

/** The largest text that was on the screen, and is now set in another face. */
export function fontSwapsBetween(
  before: Looks,
  after: Looks,
  arrived: ReadonlySet<string>,
): Sample["fontSwaps"] {
  const swaps = [...after.values()].flatMap((look) => {
    const was = before.get(look.element);
    if (!look.text || !isVisible(look) || !isVisible(was)) return [];
    if (was.text !== look.text || was.opacity < LEAST_READ_OPACITY) return [];
    const families = look.fontFamily.split(",").map(plain);
    const family = was.fontFamily === look.fontFamily ? families.find((it) => arrived.has(it)) : families[0];
    return family ? { ...partOf(look.element, look.seen), family } : [];
  });
  return swaps.sort((a, b) => areaOf(b.box) - areaOf(a.box)).slice(0, 8);
}
