import { seconds } from "../../../../core/wording.js";
import { FLAT_CONTRAST } from "../../../../media/picture/gradual.js";
import { lengthSecOf, spanOf } from "../../../../media/picture/picture-scan.js";
import { runsOf } from "../../../../media/series.js";
import { defineCheck } from "../../evidence.js";
import { isBlack } from "./black.js";

/** An encoder's traces of the shot before measured up to 0.11. Grey print on a 10,000th of white gives 1.3. */
const TRACE_CONTRAST = 0.25;

export const blank = defineCheck({
  id: "picture.blank",
  summary: "One flat colour, other than black, with nothing on it.",
  needs: ["picture", "shots"],
  limits: { minSec: 1 },
  run({ picture, shots }, { minSec }) {
    // Small print on a plain ground barely raises the contrast, but it does leave texture.
    const isBlank = (frame: number) =>
      (picture.contrast[frame] ?? 0) < FLAT_CONTRAST &&
      ((picture.flatShare[frame] ?? 0) > 0.998 || (picture.contrast[frame] ?? 0) < TRACE_CONTRAST) &&
      !isBlack(picture, frame);
    return runsOf(picture.timing.frames, isBlank)
      .filter((run) => {
        const isCutInto = shots.cutFrames.includes(run.start) && shots.cutFrames.includes(run.end);
        return isCutInto || lengthSecOf(picture, run) >= minSec;
      })
      .map((run) => ({
        severity: "minor",
        message: `The picture is one flat colour for ${seconds(lengthSecOf(picture, run))}, with nothing on it.`,
        ...spanOf(picture, run),
        fix: {
          type: "re-roll",
          hint: "If something should show here, check that its source loaded and render again.",
        },
      }));
  },
});
