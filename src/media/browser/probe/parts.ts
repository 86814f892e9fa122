import type { Box } from "../../../core/finding.js";
import type { Part } from "../../../core/motion/capture.js";

const ids = new WeakMap<Element, number>();
let lastId = 0;

export function nameOf(element: Element): string {
  // A form's fields shadow its `id` property.
  const id = element.getAttribute("id");
  const testId = element.getAttribute("data-testid");
  const classes = [...element.classList].slice(0, 2).map((name) => `.${name}`);
  const mark = id ? `#${id}` : testId ? `[data-testid="${testId}"]` : classes.join("");
  if (mark) return `${element.localName}${mark}`.slice(0, 80);
  const named = element.closest("[id]")?.getAttribute("id");
  return `${named ? `#${named} ` : ""}${element.localName}`.slice(0, 80);
}

export function viewportBox(): Box {
  const { width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return { x: 0, y: 0, width, height };
}

export function boxOf({ x, y, width, height }: DOMRectReadOnly): Box {
  return { x, y, width, height };
}

export function partOf(element: Element, box: Box = boxOf(element.getBoundingClientRect())): Part {
  if (!ids.has(element)) ids.set(element, ++lastId);
  // A phone shrinks a page that has no viewport tag.
  const scaled = (px: number) => Math.round(px * (visualViewport?.scale ?? 1));
  return {
    id: ids.get(element) ?? 0,
    name: nameOf(element),
    box: { x: scaled(box.x), y: scaled(box.y), width: scaled(box.width), height: scaled(box.height) },
  };
}
