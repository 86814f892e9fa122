// How each element looks in one frame.
import type { Box } from "../../../core/finding.js";
import { areaOf, overlapX, overlapY } from "../../text/boxes.js";
import { boxOf, viewportBox } from "./parts.js";

export interface Look {
  parent: Look | undefined;
  element: Element;
  rect: Box;
  /** Where layout puts it, before any transform or scroll. */
  laidAt: { x: number; y: number };
  /** What of it the window and its ancestors leave in view. */
  seen: Box;
  ownOpacity: number;
  /** With its ancestors'; 0 when hidden. */
  opacity: number;
  /** Its own words, without its children's. */
  text: string;
  hasContent: boolean;
  fontFamily: string;
}
export type Looks = Map<Element, Look>;

/** Keeps a frame of a huge page quick. Content far off the screen is not counted. */
const MOST_ELEMENTS = 6000;
/** Fainter than this, nobody can make a thing out. */
export const LEAST_OPACITY = 0.05;

export function isVisible(look: Look | undefined): look is Look {
  return look !== undefined && look.opacity >= LEAST_OPACITY && areaOf(look.seen) > 1;
}

function within(box: Box, clip: Box): Box {
  const [width, height] = [Math.max(0, overlapX(box, clip)), Math.max(0, overlapY(box, clip))];
  return { x: Math.max(box.x, clip.x), y: Math.max(box.y, clip.y), width, height };
}

function ownTextOf(element: Element): string {
  let text = "";
  for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
  return text.trim();
}

function hasContent(element: Element, text: string): boolean {
  if (element instanceof HTMLImageElement) return element.complete && element.naturalWidth > 0;
  return text !== "" || element.childElementCount > 0;
}

function laidAtOf(element: Element, parent: Look | undefined, looks: Looks): Look["laidAt"] {
  if (!(element instanceof HTMLElement)) return parent?.laidAt ?? { x: 0, y: 0 };
  const { offsetParent, offsetLeft, offsetTop } = element;
  // Offsets from a body that is not positioned are from the page's corner.
  const from = offsetParent && offsetParent !== document.body ? looks.get(offsetParent)?.laidAt : undefined;
  return { x: (from?.x ?? 0) + offsetLeft, y: (from?.y ?? 0) + offsetTop };
}

interface Surroundings {
  parent: Look | undefined;
  opacity: number;
  clip: Box;
  /** An absolute element escapes the ancestors up to its nearest positioned one. */
  absoluteClip: Box;
}

export function scanLooks(): Looks {
  const looks: Looks = new Map();
  const screen = viewportBox();
  const isFarAway = (rect: Box) =>
    areaOf(rect) > 0 && (overlapY(rect, screen) < -screen.height || overlapX(rect, screen) < -screen.width);

  function visit(element: Element, around: Surroundings): void {
    const style = getComputedStyle(element);
    const { display, position } = style;
    if (looks.size >= MOST_ELEMENTS || display === "none") return;
    if (display !== "contents" && element.checkVisibility?.() === false) return;
    const rect = boxOf(element.getBoundingClientRect());
    if (isFarAway(rect) && around.parent) return;

    const ownOpacity = Number(style.opacity);
    const opacity = around.opacity * ownOpacity;
    const clip = position === "fixed" ? screen : position === "absolute" ? around.absoluteClip : around.clip;
    const text = ownTextOf(element);
    const look: Look = {
      ...{ parent: around.parent, element, rect, ownOpacity, text },
      laidAt: laidAtOf(element, around.parent, looks),
      seen: within(rect, clip),
      opacity: style.visibility === "visible" ? opacity : 0,
      hasContent: hasContent(element, text),
      fontFamily: text ? style.fontFamily : "",
    };
    looks.set(element, look);
    if (element instanceof SVGSVGElement && element.querySelectorAll("*").length > 200) return;

    // The overflow of the root and the body belongs to the window.
    const clips = style.overflow !== "visible" && around.parent && element !== document.body;
    const inner = clips ? look.seen : clip;
    const isPositioned = position !== "static" || style.transform !== "none";
    const inside = {
      parent: look,
      opacity,
      clip: inner,
      absoluteClip: isPositioned ? inner : around.absoluteClip,
    };
    for (const child of element.shadowRoot?.children ?? []) visit(child, inside);
    for (const child of element.children) visit(child, inside);
  }

  const root = document.documentElement;
  if (root) visit(root, { parent: undefined, opacity: 1, clip: screen, absoluteClip: screen });
  return looks;
}

/** Whether an element, or any that it lies in, passes the test. */
export function isInside(look: Look | undefined, test: (element: Element) => boolean): boolean {
  return look !== undefined && (test(look.element) || isInside(look.parent, test));
}
