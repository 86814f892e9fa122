import type { Check, FindingDraft, Limits } from "../../core/check.js";
import type { Capture } from "../../core/motion/capture.js";
import type { Scene } from "../../core/motion/scene.js";
import type { Footage } from "./footage.js";
import type { MotionIntent } from "./intent.js";
import type { Seen } from "./seen/index.js";
import type { Sighting } from "./seen/sighting.js";

/** One capture, and what was made out in it. */
export interface Take {
  capture: Capture;
  footage: Footage;
  seen: Seen;
}

export interface MotionEvidence {
  scene: Scene;
  intent: MotionIntent;
  /** The page's own account: focus, scroll, tasks. */
  capture: Capture;
  /** For checks that go by the pixels too. */
  take: Take;
  /** The transition as it plays for a user who asks for less motion. */
  reduced: Take;
}

export type MotionCheck = Check<MotionEvidence>;

export function defineMotionCheck<Needs extends keyof MotionEvidence, L extends Limits>(
  check: Check<MotionEvidence, Needs, never, L>,
): MotionCheck {
  return check as unknown as MotionCheck;
}

export function msAt({ frames }: Capture, index: number): number {
  return frames[Math.max(0, Math.min(index, frames.length - 1))]?.atMs ?? 0;
}

/** A finding's place, and the frames that show it: the one before, its first, and the one after its last. */
export function placed(
  capture: Capture,
  { from, to, box }: Pick<Sighting, "from" | "to"> & Partial<Sighting>,
): Pick<FindingDraft, "startSec" | "endSec" | "box" | "show"> {
  const shown = [...new Set([from - 1, from, to + 1].map((index) => msAt(capture, index)))];
  return {
    startSec: msAt(capture, from) / 1000,
    endSec: msAt(capture, to) / 1000,
    box,
    show: {
      kind: "frames",
      frames: shown.map((ms) => ({ atSec: ms / 1000, label: ms === 0 ? "before" : `+${ms} ms` })),
    },
  };
}

/** Every defect of motion is mended in the page's source. */
export function inSource(hint: string): FindingDraft["fix"] {
  return { type: "prompt-level", hint };
}
