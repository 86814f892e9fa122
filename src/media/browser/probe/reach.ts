// How a step gets at its element.
import type { Aim } from "../probe-api.js";
import { nameOf, viewportBox } from "./parts.js";

/** The middle first, then toward each side, for an element that is partly covered. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
] as const;

function aimFromHere(element: Element): Aim {
  const { width, height } = viewportBox();
  // A link that wraps has a gap in the middle of its box.
  const rect =
    [...element.getClientRects()].find((it) => it.width * it.height > 0) ?? element.getBoundingClientRect();
  const [left, top] = [Math.max(0, rect.left), Math.max(0, rect.top)];
  const [right, bottom] = [Math.min(width, rect.right), Math.min(height, rect.bottom)];
  const root = element.getRootNode() as Document | ShadowRoot;
  const isDisabled = element.matches(":disabled");
  const aims = SPOTS.map(([across, down]): Aim => {
    const [x, y] = [left + (right - left) * across, top + (bottom - top) * down];
    const hit = root.elementFromPoint(x, y);
    const isReached = hit && (element.contains(hit) || hit.closest("label")?.control === element);
    return { x, y, isDisabled, coveredBy: isReached ? null : hit ? nameOf(hit) : "the edge of the window" };
  });
  return aims.find(({ coveredBy }) => coveredBy === null) ?? (aims[0] as Aim);
}

export function aimAt(element: Element): Aim {
  const aim = aimFromHere(element);
  if (aim.coveredBy === null) return aim;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return aimFromHere(element);
}

export function focusOn(element: HTMLElement): boolean {
  let hasTaken = element.matches("body, :focus");
  // The page may pass focus on at once.
  const note = () => (hasTaken = true);
  element.addEventListener("focus", note, true);
  element.focus();
  element.removeEventListener("focus", note, true);
  return hasTaken;
}

export function submitFormOf(element: Element): boolean {
  const form = element.closest("form") ?? (element as HTMLButtonElement).form;
  if (!form) return false;
  const isSubmitter = (element as HTMLButtonElement).type === "submit";
  // A field named requestSubmit would hide the method.
  HTMLFormElement.prototype.requestSubmit.call(form, isSubmitter ? (element as HTMLElement) : undefined);
  return true;
}
