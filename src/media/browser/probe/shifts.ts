import type { Shift } from "../../../core/motion/capture.js";
import { areaOf, unionOf } from "../../text/boxes.js";
import { isInside, isVisible, type Look, type Looks } from "./looks.js";
import { boxOf, partOf, viewportBox } from "./parts.js";

interface LayoutShift extends PerformanceEntry {
  value: number;
  hadRecentInput: boolean;
  sources: { node: Node | null; previousRect: DOMRectReadOnly; currentRect: DOMRectReadOnly }[];
}

interface Move {
  look: Look;
  was: Look;
  byPx: number;
}

interface Frames {
  before: Looks;
  after: Looks;
  trigger: Element | undefined;
  isAside(element: Element): boolean;
}

/** The browser's own floor. */
const LEAST_SHIFT_PX = 3;

const seen: PerformanceEntry[] = [];
const observer = new PerformanceObserver((list) => seen.push(...list.getEntries()));
observer.observe({ type: "layout-shift", buffered: true });

function isPainted({ element, text }: Look): boolean {
  if (text || element.matches("img, svg, canvas, video, iframe, input, textarea, select, button, hr"))
    return true;
  const { backgroundColor, backgroundImage, borderStyle, boxShadow } = getComputedStyle(element);
  return (
    !/^rgba\(.*, 0\)$/.test(backgroundColor) ||
    [backgroundImage, borderStyle, boxShadow].some((it) => it !== "none")
  );
}

/** What was on the screen and has been laid out elsewhere, the largest first. A move that a transform or a scroll undoes is none. */
function movesBetween({ before, after, isAside }: Frames): Move[] {
  const moves = [...after.values()].flatMap((look): Move[] => {
    const was = before.get(look.element);
    if (!was || was.opacity === 0 || look.opacity === 0 || !(isVisible(was) || isVisible(look))) return [];
    const along = (axis: "x" | "y") => {
      const laidPx = look.laidAt[axis] - was.laidAt[axis];
      return (look.rect[axis] - was.rect[axis]) / laidPx > 0.4 ? Math.abs(laidPx) : 0;
    };
    const byPx = Math.round(Math.max(along("x"), along("y")));
    return byPx >= LEAST_SHIFT_PX && isPainted(look) && !isAside(look.element) ? [{ look, was, byPx }] : [];
  });
  return moves.sort((a, b) => areaOf(b.was.seen) * b.byPx - areaOf(a.was.seen) * a.byPx);
}

function sourceOf({ look, was, byPx }: Move, { trigger }: Frames): Shift["sources"][number] {
  const holdsTrigger = trigger !== undefined && look.element.contains(trigger);
  return { ...partOf(look.element, isVisible(look) ? look.seen : was.seen), byPx, holdsTrigger };
}

function reported(
  { value, hadRecentInput, sources }: LayoutShift,
  moves: readonly Move[],
  frames: Frames,
): Shift {
  const named = sources.flatMap(({ node, previousRect: from, currentRect: to }) => {
    const inside = moves.filter(({ look }) => isInside(look, (it) => it === node));
    const pressed = inside.filter(({ look }) => look.element === frames.trigger);
    if (node instanceof Element && (inside.length > 0 || node instanceof HTMLElement))
      return [...inside.slice(0, 1), ...pressed].map((move) => sourceOf(move, frames));
    // Words that move within their element, or a part of a drawing.
    const holder = node instanceof Element ? node : node?.parentElement;
    if (!holder || frames.isAside(holder)) return [];
    const byPx = Math.round(Math.max(Math.abs(to.left - from.left), Math.abs(to.top - from.top)));
    return { ...partOf(holder, boxOf(to.width > 0 ? to : from)), byPx, holdsTrigger: false };
  });
  return { value, hadRecentInput, sources: named };
}

/** The browser reports no shift inside what a transform is moving, such as a dialog that slides in. It is scored as the browser would. */
function unreported(moves: readonly Move[], frames: Frames): Shift[] {
  const boxes = moves.flatMap(({ look, was }) => [look.seen, was.seen]).filter((box) => areaOf(box) > 0);
  if (boxes.length === 0) return [];
  const screen = viewportBox();
  const distance = Math.max(...moves.map(({ byPx }) => byPx)) / Math.max(screen.width, screen.height);
  const impact =
    Math.min(
      areaOf(unionOf(boxes)),
      boxes.reduce((sum, box) => sum + areaOf(box), 0),
    ) / areaOf(screen);
  return [
    {
      value: impact * distance,
      hadRecentInput: null,
      sources: moves.slice(0, 5).map((move) => sourceOf(move, frames)),
    },
  ];
}

/** The layout shifts since the last call. */
export function takeShifts(frames: Frames): Shift[] {
  const entries = [...seen.splice(0), ...observer.takeRecords()] as LayoutShift[];
  const moves = frames.before === frames.after ? [] : movesBetween(frames);
  const shifts = entries.map((entry) => reported(entry, moves, frames));
  return shifts.some(({ sources }) => sources.length > 0)
    ? shifts
    : [...shifts, ...unreported(moves, frames)];
}
