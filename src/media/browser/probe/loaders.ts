import type { Box } from "../../../core/finding.js";
import type { Loader } from "../../../core/motion/capture.js";
import { areaOf, unionOf } from "../../text/boxes.js";
import { isVisible, type Look, type Looks } from "./looks.js";
import { partOf } from "./parts.js";

const LOADER_NAME = /(^|[^a-z])(spinner|skeleton|loader|preloader|throbber|shimmer)([^a-z]|$)/;
/** These also name states and ornaments, so they count only on something that is animated without end. */
const BUSY_NAME = /(^|[^a-z])(spin|loading|busy)([^a-z]|$)/;
const PULSE_NAME = /(^|[^a-z])pulse([^a-z]|$)/;
/** A pulsing block is a skeleton. A pulsing dot is a badge. */
const LEAST_SKELETON_PX2 = 2000;
const LOADING_WORDS = /^loading\W{0,3}$/i;
/** A loader says little. A page with such a class name is a theme or a state. */
const MOST_CHARS = 40;

function isEndless(element: Element): boolean {
  return element
    .getAnimations({ subtree: true })
    .some(({ effect }) => effect?.getComputedTiming().endTime === Number.POSITIVE_INFINITY);
}

function looksLikeLoader({ element, text, rect }: Look): boolean {
  if (element instanceof HTMLProgressElement) return !element.hasAttribute("value");
  if (element.getAttribute("role") === "progressbar") return !element.hasAttribute("aria-valuenow");
  if (LOADING_WORDS.test(text)) return true;
  const names = ["id", "class", "data-testid"]
    .map((name) => element.getAttribute(name) ?? "")
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase();
  const mayBeBusy =
    BUSY_NAME.test(names) ||
    element.ariaBusy === "true" ||
    (PULSE_NAME.test(names) && areaOf(rect) >= LEAST_SKELETON_PX2 && !element.textContent?.trim());
  if (!LOADER_NAME.test(names) && !(mayBeBusy && isEndless(element))) return false;
  const isControl = element.matches("a, button, input, select, textarea");
  return !isControl && (element.textContent ?? "").trim().length <= MOST_CHARS;
}

/** The loaders in view, each with its element and everything inside that. */
export function loadersIn(
  looks: Looks,
  selectors: readonly string[],
): { loaders: Loader[]; members: Set<Element> } {
  const owners = new Map<Element, { look: Look; selector: string | null; boxes: Box[] }>();
  for (const look of looks.values()) {
    const outer = look.parent && owners.get(look.parent.element);
    const selector = selectors.find((it) => look.element.matches(it)) ?? null;
    const isOwn = outer ? selector !== null && outer.selector === null : selector || looksLikeLoader(look);
    // The flow's own selector says where the loader is, even inside a wrapper that is named like one.
    if (isOwn && outer) Object.assign(outer, { look, selector, boxes: [] });
    const owner = outer ?? (isOwn ? { look, selector, boxes: [] } : undefined);
    if (!owner) continue;
    owners.set(look.element, owner);
    if (isVisible(look)) owner.boxes.push(look.seen);
  }
  const loaders = [...new Set(owners.values())]
    .filter(({ boxes }) => boxes.length > 0)
    .map(({ look, selector, boxes }) => ({ ...partOf(look.element, unionOf(boxes)), selector }));
  return { loaders, members: new Set(owners.keys()) };
}
