import type { Part, Sample } from "../../../core/motion/capture.js";
import { isVisible, type Looks } from "./looks.js";
import { partOf } from "./parts.js";

let held: Part | null = null;

function focused(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body || element === document.documentElement ? null : element;
}

function note(): void {
  const element = focused();
  if (element) held = partOf(element);
}

export function forgetFocus(): void {
  held = null;
  note();
}

// A click on something that takes no focus clears it. That is the user's doing, and no loss.
addEventListener("mousedown", () => (held = null), true);
for (const type of ["focusin", "mouseup"]) addEventListener(type, note, true);

export function focusIn(looks: Looks, target: string | null): Pick<Sample, "focus" | "heldFocus"> {
  const element = focused();
  const focus = element && {
    ...partOf(element),
    isVisible: isVisible(looks.get(element)),
    matchesIntent: target !== null && element.matches(target),
  };
  return { focus, heldFocus: held };
}
