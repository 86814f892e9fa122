import type { Shift } from "../../../core/motion/capture.js";
import { isInside, isVisible, type Look, type Looks } from "./looks.js";
import { boxOf, partOf } from "./parts.js";

interface LayoutShift extends PerformanceEntry {
  value: number;
  hadRecentInput: boolean;
  sources: { node: Node | null; previousRect: DOMRectReadOnly; currentRect: DOMRectReadOnly }[];
}

const seen: PerformanceEntry[] = [];
const observer = new PerformanceObserver((list) => seen.push(...list.getEntries()));
observer.observe({ type: "layout-shift", buffered: true });

/** The rectangles are cut to the window, so an edge that lies on its border says nothing. */
function distancePx(from: DOMRectReadOnly, to: DOMRectReadOnly): number {
  if (from.width === 0) return Math.min(to.width, to.height);
  if (to.width === 0) return Math.min(from.width, from.height);
  const along = (start: number, end: number) => Math.abs(start === 0 ? end : start);
  return Math.max(
    along(to.left - from.left, to.left <= 0 ? to.right - from.right : 0),
    along(to.top - from.top, to.top <= 0 ? to.bottom - from.bottom : 0),
  );
}

function isPainted({ element, text }: Look): boolean {
  if (text || element.matches("img, svg, canvas, video, iframe, input, textarea, select, button, hr"))
    return true;
  const { backgroundColor, backgroundImage, borderStyle, boxShadow } = getComputedStyle(element);
  return (
    !/^rgba\(.*, 0\)$/.test(backgroundColor) ||
    [backgroundImage, borderStyle, boxShadow].some((it) => it !== "none")
  );
}

/** The browser's layout shifts since the last call. */
export function takeShifts(
  trigger: Element | undefined,
  isAside: (element: Element) => boolean,
  before: Looks,
  after: Looks,
): Shift[] {
  const isSeenToMove = (element: Element) =>
    [...after.values()].some((look) => {
      const was = before.get(look.element);
      const hasStayed = was && was.opacity > 0 && look.opacity > 0 && (isVisible(look) || isVisible(was));
      return hasStayed && isInside(look, (it) => it === element) && isPainted(look);
    });
  const entries = [...seen.splice(0), ...observer.takeRecords()] as LayoutShift[];
  return entries.flatMap(({ value, hadRecentInput, sources }) => {
    const moved = sources.map(({ node, previousRect, currentRect }) => ({
      element: (node instanceof Element ? node : node?.parentElement) ?? document.documentElement,
      box: boxOf(currentRect.width > 0 ? currentRect : previousRect),
      byPx: Math.round(distancePx(previousRect, currentRect)),
    }));
    if (moved.length > 0 && moved.every(({ element }) => isAside(element))) return [];
    const named = moved
      .filter(({ element }) => isSeenToMove(element))
      .map(({ element, box, byPx }) => ({
        ...partOf(element, box),
        byPx,
        holdsTrigger: trigger !== undefined && element.contains(trigger),
      }));
    return { value, hadRecentInput, sources: named };
  });
}
