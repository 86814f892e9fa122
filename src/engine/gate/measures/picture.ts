import { plural, round } from "../../../core/wording.js";
import { labOf, rgbAt } from "../../../media/image/colour.js";
import { findCopy } from "../../../media/image/likeness.js";
import { ssimOf } from "../../../media/picture/ssim.js";
import { stillsAt } from "../../../media/picture/stills.js";
import { duplicate } from "../../../subjects/image/checks/duplicate.js";
import { faultIn, Unready } from "../evidence.js";
import { eachFile, type Measurers } from "./kit.js";

/** In CIELAB. JPEG noise on grey stays under this, and a sepia tone does not. */
const GREY_CHROMA = 6;
/** Fringes and noise may be coloured, but no object is this small. */
const MOST_COLOURED_SHARE = 0.002;
const SAMPLE_EVERY = 7;
const SSIM_PIXELS = 1024 * 576;

function colouredShare(rgb: Uint8Array, maxChroma: number): number {
  let [coloured, all] = [0, 0];
  for (let at = 0; at < rgb.length; at += 3 * SAMPLE_EVERY, all++) {
    const { a, b } = labOf(rgbAt(rgb, at));
    if (Math.hypot(a, b) > maxChroma) coloured++;
  }
  return coloured / all;
}

export const PICTURE_MEASURES: Measurers<"loop" | "varied" | "monochrome"> = {
  loop: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const { shelf } = read;
      const { timeSec } = await shelf.picture(file);
      const [startSec = 0, endSec = 0] = [timeSec[0], timeSec.at(-1)];
      const [first, last] = await shelf.openVideo(file, ({ video, ...media }) => {
        const pixels = Math.min(SSIM_PIXELS, video.widthPx * video.heightPx);
        return stillsAt({ ...media, video, signal: shelf.job.signal }, [startSec, endSec], pixels);
      });
      if (!first || !last) throw new Unready(`the first and last frames of ${file.name} could not be taken`);
      const ssim = ssimOf(first, last);
      const what = `ends on a frame whose SSIM with the first is ${round(ssim, 4)}; it must be at least ${rule.minSsim}`;
      return {
        seen: `SSIM ${round(ssim, 4)}`,
        faults: ssim >= rule.minSsim ? [] : [faultIn(file, what, { startSec: endSec })],
      };
    }),

  async varied({ of }, read) {
    const stills = [];
    for (const file of await read.files(of))
      stills.push({ file, signature: (await read.shelf.still(file)).signature });
    const faults = stills.flatMap(({ file, signature }, at, all) => {
      const match = findCopy(signature, all.slice(0, at), Number(duplicate.limits.maxDifference));
      return match ? faultIn(file, `is the same picture as ${match.other.file.name}, or nearly`) : [];
    });
    return { seen: plural(stills.length, "different picture"), faults };
  },

  monochrome: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const { shelf } = read;
      const frames = (await shelf.isStill(file))
        ? [{ rgb: (await shelf.still(file)).view.data, atSec: undefined }]
        : await shelf.filmstrip(file);
      const worst = frames
        .map(({ rgb, atSec }) => ({ share: colouredShare(rgb, rule.maxChroma ?? GREY_CHROMA), atSec }))
        .reduce((a, b) => (b.share > a.share ? b : a));
      const seen = `${round(worst.share * 100, 1)}% in colour`;
      const fault = faultIn(file, `is ${seen}; the limit is ${MOST_COLOURED_SHARE * 100}%`, {
        startSec: worst.atSec,
      });
      return { seen, faults: worst.share > MOST_COLOURED_SHARE ? [fault] : [] };
    }),
};
