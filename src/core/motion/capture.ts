// What a browser saw of one transition. It is stored as capture.json, and every check is a function of it.
import type { Box } from "../finding.js";
import type { CaptureMethod } from "./flow.js";

export const FRAME_MS = 16;

/** An element, where it is on the screen, in CSS pixels. */
export interface Part {
  /** The same in every frame of one document. */
  id: number;
  /** Such as `div#panel.card`. */
  name: string;
  box: Box;
}

/** What an element did in one frame, beyond what its parent did. */
export interface Change extends Part {
  /** With its ancestors'. */
  opacity: number;
  opacityStep: number;
  movedPx: number;
  /** `filled`: it stood empty, and got its picture or its text. */
  event?: "shown" | "hidden" | "filled";
}

export interface Shift {
  value: number;
  /** `null` for a shift that the browser did not report. */
  hadRecentInput: boolean | null;
  /** Only those in which something that was on the screen has moved. An empty wrapper is left out. */
  sources: (Part & { byPx: number; holdsTrigger: boolean })[];
}

export interface Loader extends Part {
  /** The flow's selector; `null` for one that was told by its name or role. */
  selector: string | null;
}

export interface ScrollState {
  /** The window, or the panel that scrolls in its place. */
  name: string;
  yPx: number;
  maxYPx: number;
  /** How far a piece of content that was in view at the trigger has moved; `null` once it is gone. */
  contentMovedPx: number | null;
}

/** The page's own account of one frame. */
export interface Sample {
  /** Differs after a page load. */
  documentId: string;
  url: string;
  /** Whether the address points to an element of the page. */
  hasTarget: boolean;
  /** `null` on the body. */
  focus: (Part & { isVisible: boolean; matchesIntent: boolean }) | null;
  /** The last element that held focus since the trigger's input. */
  heldFocus: Part | null;
  scroll: ScrollState;
  loaders: Loader[];
  shifts: Shift[];
  changes: Change[];
  /** CSS and Web Animations that will end. */
  animations: (Part & { remainingMs: number; durationMs: number })[];
  /** What moves without end, whatever the trigger. */
  loops: Part[];
  fontSwaps: (Part & { family: string })[];
  /** Elements by which to name a change that the document does not account for. Only where the picture is new. */
  landmarks?: Part[];
  /** Whether the document has anything to draw yet. */
  hasContent: boolean;
  isInViewTransition: boolean;
  /** A loop that waited on the clock, which stands still while a script runs. */
  busyWait?: { ms: number; script: string };
}

export interface Frame {
  /** Of the page's time since the trigger. The first frame is the one before it, at 0. */
  atMs: number;
  /** Its picture's path. Frames that look the same share one. */
  picture: string;
  sample: Sample;
}

export interface PageTask {
  atMs: number;
  /** Time on the page's main thread, which other processes do not lengthen. */
  cpuMs: number;
  /** The function that took most of it, with its file and line. */
  script: string | null;
}

export interface PageRequest {
  url: string;
  startMs: number;
  /** `null` if the server never answered. */
  endMs: number | null;
}

export interface ReadbackResult {
  kind: "in-page-expression" | "http";
  handle: string;
  value?: unknown;
  error?: string;
  /** The text of the element named by `shownIn`; `null` if there is none. */
  shown?: string | null;
}

export interface BrowserInfo {
  executable: string;
  version: string;
  method: CaptureMethod;
  /** This machine's time for a fixed script, over the reference machine's. */
  slowness: number;
}

export interface Capture {
  schema: "secondlook/capture@1";
  startedAt: string;
  browser: BrowserInfo;
  viewport: { width: number; height: number };
  contextMode: "default" | "reduced-motion";
  frames: Frame[];
  /** From before the trigger, where the page would not hold still. */
  idle: { pictures: string[]; canvases: Box[] };
  /** The SHA-256 of each picture, by its path. */
  pictures: Record<string, string>;
  /** `null` if the browser gave no account of them. */
  tasks: PageTask[] | null;
  requests: PageRequest[];
  /** Where the page had been scrolled to, for each address that set-up left. */
  scrollByUrl: Record<string, number>;
  /** The words on the screen, before and after. */
  text: string;
  /** Where the page asks for `prefers-reduced-motion`. Only an audit looks. */
  reducedMotionSources: { source: string; isReferenced: boolean }[];
  readback: ReadbackResult | null;
  /** Uncaught, after the trigger. `source` is the script, line and column. */
  errors: { atMs: number; name: string; message: string; source: string | null }[];
  warnings: string[];
}
