import { fileURLToPath } from "node:url";
import type { Flow, TransitionSpec } from "../../../core/motion/flow.js";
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

export const FIXTURE_FOLDER = fileURLToPath(new URL("dist/assets/", PACKAGE_ROOT));

/** `query` picks the page's defects and looks. See fixture.html. */
export function fixtureTransition(name: string, query: string): TransitionSpec {
  return {
    name,
    url: `motion-fixture.html?${query}`,
    trigger: { click: "#open" },
    loading: "#spinner",
    rubric: {
      expectedDurationMs: [250, 400],
      easing: "One even cross-fade from the list to the detail view. Nothing moves.",
      loadingStateIntent: "No spinner, as nothing is loaded.",
    },
  };
}

/** With `isGarbage`, the janky page is served as the smooth one, and the calibration must fail. */
export function fixtureFlow(isGarbage: boolean): Flow {
  const planted = { [SMOOTH]: isGarbage ? PLANTED[JANKY] : [], ...PLANTED };
  return {
    flow: "calibration",
    serve: FIXTURE_FOLDER,
    transitions: Object.entries(planted).map(([name, defects = []]) =>
      fixtureTransition(name, `defects=${defects.join()}`),
    ),
  };
}
