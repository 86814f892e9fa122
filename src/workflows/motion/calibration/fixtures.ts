import { fileURLToPath } from "node:url";
import type { Flow } from "../../../core/motion/flow.js";
import { PACKAGE_ROOT } from "../../../core/package-root.js";

export const SMOOTH = "smooth-swap";
export const JANKY = "janky-swap";
export const LATE = "janky-late";
/** The janky capture again, with its frames shown out of order. */
export const SHUFFLED = "janky-shuffled";
export const CALIBRATION_CALLS = 3;

/** Each is the name of the check that must find it. */
export const PLANTED: Readonly<Record<string, readonly string[]>> = {
  [JANKY]: ["flash", "loader", "stepped", "duration", "layout-shift", "focus"],
  [LATE]: ["long-task", "pop-in", "font-swap", "scroll"],
};

/** With `isGarbage`, the janky page is served as the smooth one, and the calibration must fail. */
export function fixtureFlow(isGarbage: boolean): Flow {
  const transitionOf = (name: string, defects: readonly string[] = []) => ({
    name,
    url: `motion-fixture.html?defects=${defects.join()}`,
    trigger: { click: "#open" },
    loading: "#spinner",
    rubric: {
      expectedDurationMs: [250, 400] as [number, number],
      easing: "One even cross-fade from the list to the detail view. Nothing moves.",
      loadingStateIntent: "No spinner, as nothing is loaded.",
    },
  });
  return {
    flow: "calibration",
    serve: fileURLToPath(new URL("dist/assets/", PACKAGE_ROOT)),
    transitions: [
      transitionOf(SMOOTH, isGarbage ? PLANTED[JANKY] : []),
      ...Object.entries(PLANTED).map(([name, defects]) => transitionOf(name, defects)),
    ],
  };
}
