import { Absent, type Gatherers } from "../../core/check.js";
import { FRAME_MS } from "../../core/motion/capture.js";
import type { Scene } from "../../core/motion/scene.js";
import type { Facts } from "../../core/review.js";
import type { Film } from "../../media/browser/film.js";
import type { MotionEvidence, Take } from "./evidence.js";
import { Footage } from "./footage.js";
import { motionIntentOf } from "./intent.js";
import { seenIn } from "./seen/index.js";

/** With more of the screen masked, finding nothing says nothing. */
const MOST_MASKED_SHARE = 0.4;

export async function takeOf(film: Film, scene: Scene): Promise<Take> {
  const footage = await Footage.of(film);
  return { capture: film.capture, footage, seen: seenIn(footage, scene) };
}

export function gatherMotion(scene: Scene, take: Take, reduced: Take | undefined): MotionSource {
  const { maskedShare } = take.footage;
  const doubt = `${Math.round(maskedShare * 100)}% of the screen never holds still, and is not watched. Name what moves in ignore`;
  return {
    evidence: {
      scene: async () => scene,
      intent: async () => motionIntentOf(scene.rubric),
      capture: async () => take.capture,
      take: async () => take,
      reduced: async () => reduced ?? new Absent("it is audited only with --reduced-motion"),
    },
    doubtAbout: async (keys) =>
      maskedShare > MOST_MASKED_SHARE && keys.includes("take") ? doubt : undefined,
  };
}

interface MotionSource {
  evidence: Gatherers<MotionEvidence>;
  doubtAbout(keys: readonly (keyof MotionEvidence)[]): Promise<string | undefined>;
}

export function factsOfTake({ capture, seen }: Take, { pictures }: Film): Facts {
  return {
    ...{ widthPx: capture.viewport.width, heightPx: capture.viewport.height },
    durationSec: seen.span ? seen.span.durationMs / 1000 : 0,
    ...{
      fps: 1000 / FRAME_MS,
      frames: capture.frames.length,
      variableFrameRate: capture.browser.method === "screencast",
    },
    ...{
      hdr: null,
      container: null,
      videoCodec: null,
      audioCodec: null,
      hasAudio: false,
      audioChannels: null,
    },
    ...{
      integratedLufs: null,
      truePeakDb: null,
      loudnessRangeLu: null,
      captionCues: null,
      cutsSec: [],
      transitions: [],
    },
    sizeBytes: [...pictures.values()].reduce((sum, { length }) => sum + length, 0),
  };
}
