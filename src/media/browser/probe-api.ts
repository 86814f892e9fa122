// What the recorder and the script inside the page agree on.
import type { Box } from "../../core/finding.js";
import type { Sample } from "../../core/motion/capture.js";

export const PROBE_NAME = "__secondlook";
/** Marks the probe's own work in a trace, and which frame it ends. */
export const STAMP_PREFIX = "secondlook:";

export interface ProbeOptions {
  loading: readonly string[];
  ignore: readonly string[];
  focusTarget: string | null;
}

/** Told without touching style or layout, which would change what the page does. */
export interface Stirring {
  /** The document or its focus has changed, or a script has waited on the clock. */
  hasMutated: boolean;
  wantsFrame: boolean;
}

export interface Aim {
  x: number;
  y: number;
  /** The name of what lies over it. */
  coveredBy: string | null;
  isDisabled: boolean;
}

export interface Probe {
  stirring(stamp: number): Stirring;
  /** `rescan: false` repeats what was last seen of the elements. */
  sample(request: { stamp: number; rescan: boolean }): Sample;
  isLoaded(): boolean;
  /** Stops the videos and endless animations that cover this share of the screen, but for loaders. */
  calm(leastShare: number): void;
  /** Begins the record. With `isRestless`, what has been moving by script is set aside. Gives the canvases in view. */
  arm(isRestless: boolean): Box[];
  /** Brings an element into view, and finds where a pointer can reach it. */
  aimAt(element: unknown): Aim;
  /** Each tells whether it could. */
  focus(element: unknown): boolean;
  submit(element: unknown): boolean;
  textOf(selector: string): string | null;
  advanceAnimations(ms: number): void;
  /** Resolves once the browser has drawn by its own clock. */
  painted(): Promise<void>;
  visibleText(): string;
  hasPasswordField(): boolean;
  /** The first of the selectors that is not CSS. */
  badSelector(): string | undefined;
  hasAskedForReducedMotion(): boolean;
}
