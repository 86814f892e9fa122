import type { ScrollState } from "../../../core/motion/capture.js";
import { areaOf } from "../../text/boxes.js";
import { isInside, isVisible, type Looks } from "./looks.js";
import { nameOf, viewportBox } from "./parts.js";

/** A panel of this share of the window can stand in for it, as in an app with a fixed frame. */
const LEAST_PANEL_SHARE = 0.2;

const reachPx = (element: Element) => element.scrollHeight - element.clientHeight;
const isPinned = (element: Element) => /fixed|sticky/.test(getComputedStyle(element).position);

function panelIn(looks: Looks): Element | undefined {
  const panels = [...looks.values()].filter(
    (look) =>
      areaOf(look.seen) >= LEAST_PANEL_SHARE * areaOf(viewportBox()) &&
      look.element !== document.scrollingElement &&
      reachPx(look.element) > 0 &&
      /auto|scroll/.test(getComputedStyle(look.element).overflowY),
  );
  const weight = ({ element, seen }: (typeof panels)[number]) =>
    areaOf(seen) * (element.scrollTop > 0 ? 10 : 1);
  return panels.sort((a, b) => weight(b) - weight(a))[0]?.element;
}

/** Follows whatever scrolls the page, and one piece of the content in it. */
export class ScrollWatch {
  private panel: Element | undefined;
  private landmark: { element: Element; topPx: number } | undefined;

  constructor(looks: Looks) {
    const root = document.scrollingElement;
    const panel = panelIn(looks);
    const isWindow = !panel || (root && (root.scrollTop > 0 || (panel.scrollTop === 0 && reachPx(root) > 0)));
    this.panel = isWindow ? undefined : panel;
    const landmark = [...looks.values()].find(
      (look) =>
        look.text &&
        isVisible(look) &&
        (this.panel?.contains(look.element) ?? true) &&
        !isInside(look, (it) => isPinned(it) && !it.contains(this.panel ?? null)),
    );
    this.landmark = landmark && { element: landmark.element, topPx: landmark.rect.y };
  }

  state(looks: Looks): ScrollState {
    if (this.panel?.isConnected === false) this.panel = panelIn(looks);
    const scroller = this.panel ?? document.scrollingElement;
    const { landmark } = this;
    const rect = landmark?.element.getClientRects().length
      ? landmark.element.getBoundingClientRect()
      : undefined;
    return {
      name: this.panel ? nameOf(this.panel) : "the page",
      yPx: Math.round(scroller?.scrollTop ?? 0),
      maxYPx: scroller ? reachPx(scroller) : 0,
      contentMovedPx: landmark && rect ? Math.round(rect.top - landmark.topPx) : null,
    };
  }
}
