import type { BrowserContext } from "playwright-core";
import type { Tab } from "../tab.js";

export const JPEG_QUALITY = 90;

export interface Exposure {
  /** A JPEG, if one was taken. Without one, the screen is as it was. */
  picture?: Buffer;
  /** Whether the browser drew anything, where it tells. */
  hasDamage?: boolean;
}

/** `always`: a change is expected. `if-damaged`: none is. `never`: nobody is looking yet. */
export type Shutter = "always" | "if-damaged" | "never";

/** A way to move a page's time on, and to see what it then shows. */
export interface Camera {
  /** The page's time, in milliseconds since it was opened. */
  readonly nowMs: number;
  /** Before the page exists. */
  prepare(context: BrowserContext): Promise<void>;
  /** Before it navigates. */
  attach(tab: Tab): Promise<void>;
  /** Just before the trigger. */
  roll(): Promise<void>;
  advance(ms: number): Promise<void>;
  expose(shutter: Shutter): Promise<Exposure>;
  /** After a picture of a page at rest, so that the next frame has damage only if the page changes. */
  rest(): Promise<void>;
  /** Waits for something that needs a frame to be drawn, such as a pointer's move, without moving time on. */
  pumpUntil<T>(work: Promise<T>): Promise<T>;
}

/** The real time, so that cookies and tokens hold, but without the seconds that would differ between two runs. */
export function startOfThisMinuteMs(): number {
  return Math.floor(Date.now() / 60_000) * 60_000;
}
