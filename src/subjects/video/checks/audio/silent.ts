import { round } from "../../../../core/wording.js";
import { SILENT_DB, type SoundScan } from "../../../../media/sound/sound-scan.js";
import { defineCheck } from "../../evidence.js";

const GATE_LUFS = -70;
/** The meter's window is 0.4 s, so a sound of no length reads over the gate for that long, and a step more. */
const CLICK_READS_SEC = 0.55;
/** A shorter file may be a sound effect. */
const SHORTEST_TRACK_SEC = 3;

/** A steady offset counts too: it cannot be heard, but for the click at its start. */
function isClickAlone(sound: SoundScan): boolean {
  if (sound.integratedLufs === null || sound.endSec - sound.startSec < SHORTEST_TRACK_SEC) return false;
  const heardSteps = sound.momentaryLufs.filter((lufs) => lufs > GATE_LUFS).length;
  return heardSteps * sound.loudnessStepSec < CLICK_READS_SEC;
}

function seenIn({ isSilent, truePeakDb }: SoundScan): string {
  if (!isSilent) return `but for one click, it never reaches the limit of ${GATE_LUFS} LUFS`;
  if (truePeakDb === null) return "every sample is zero";
  return truePeakDb < SILENT_DB
    ? `it peaks at ${round(truePeakDb, 1)} dBFS, under the limit of ${SILENT_DB}`
    : `it never reaches the limit of ${GATE_LUFS} LUFS`;
}

export const silent = defineCheck({
  id: "audio.silent",
  summary: "There is a sound track, but nothing on it can be heard.",
  needs: ["sound"],
  limits: { soundRequired: false as boolean },
  run({ sound }, { soundRequired }) {
    if (!sound.isSilent && !isClickAlone(sound)) return [];
    return [
      {
        severity: soundRequired ? "major" : "minor",
        message: `The sound track is silent: ${seenIn(sound)}.${soundRequired ? " Sound is required." : ""}`,
        fix: {
          type: "prompt-level",
          hint: "If it is meant to have sound, look for a muted track or a voice or music file that failed to load, and render again.",
        },
        show: { kind: "chart", series: "level", limit: SILENT_DB },
      },
    ];
  },
});
