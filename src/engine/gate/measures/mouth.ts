import type { Box, Span } from "../../../core/finding.js";
import { plural, round, seconds } from "../../../core/wording.js";
import { regionMotion } from "../../../media/picture/region-motion.js";
import { groupNeighbours, lastOf } from "../../../media/series.js";
import { activityOf, isSteady } from "../../../media/speech/activity.js";
import { readVoice } from "../../../media/speech/read-voice.js";
import { Broken, faultIn, oneFile, type Reader, Unready, type WorkFile } from "../evidence.js";
import { eachFile, type Measurers } from "./kit.js";

/** A mouth opens before its sound and closes after it, and a phrase's quiet ends go undetected. */
const SLACK_SEC = 0.25;
/** Of the region's points. Compression moves none of them far enough to count. */
const MOVED_SHARE = 0.02;
/** With this much of the whole frame changed too, it is a cut, and not the mouth. */
const CUT_SHARE = 0.4;
/** No one says this much with a still mouth. */
const LONG_PHRASE_SEC = 1;

function inPixels(region: Box, { widthPx, heightPx }: { widthPx: number; heightPx: number }): Box {
  const [across, down] = Object.values(region).every((it) => it <= 1) ? [widthPx, heightPx] : [1, 1];
  const { x, y, width, height } = region;
  const box = {
    x: round(x * across),
    y: round(y * down),
    width: round(width * across),
    height: round(height * down),
  };
  if (box.x + box.width <= widthPx + 1 && box.y + box.height <= heightPx + 1) return box;
  throw new Unready(`the mouth's region lies outside the picture, which is ${widthPx}x${heightPx}`);
}

async function speechIn(file: WorkFile, { shelf }: Reader): Promise<Span[]> {
  const { levels } = await shelf.open(file, ({ path, audio }) => {
    if (!audio) throw new Broken(faultIn(file, "has no sound"));
    return readVoice(path, audio, { withSamples: false, maxSec: shelf.limits.maxDurationSec }, shelf.job);
  });
  const speech = isSteady(levels) ? [] : activityOf(levels);
  if (speech.length > 0) return speech;
  throw new Unready(
    `no speech was detected in ${file.name}; if music covers it, name the voice's own file as voice`,
  );
}

export const MOUTH_MEASURES: Measurers<"mouth"> = {
  mouth: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const { shelf } = read;
      const { region, slackSec = SLACK_SEC } = rule;
      if (!region) throw new Unready("the mouth's place is not known; give region: { x, y, width, height }");
      const box = inPixels(region, await shelf.size(file));
      const speech = await speechIn(rule.voice ? await oneFile(rule.voice, read) : file, read);
      const motion = await shelf.openVideo(file, (media) => regionMotion(media, box, shelf.job.signal));
      if (!motion) throw new Broken(faultIn(file, "is damaged: its picture does not decode to the end"));
      const movesSec = motion
        .filter(({ regionShare, frameShare }) => regionShare >= MOVED_SHARE && frameShare < CUT_SHARE)
        .map(({ atSec }) => atSec);
      const isIn = (sec: number, { startSec, endSec }: Span) =>
        sec >= startSec - slackSec && sec <= endSec + slackSec;

      const silentSec = movesSec.filter((sec) => !speech.some((phrase) => isIn(sec, phrase)));
      const faults = groupNeighbours(silentSec, (earlier, later) => later - earlier < 2 * SLACK_SEC).map(
        (group) => {
          const what = `shows the mouth moving more than ${seconds(slackSec)} from any speech`;
          return faultIn(file, what, { startSec: group[0], endSec: lastOf(group), box });
        },
      );
      // A region that misses the mouth would otherwise pass.
      const long = speech.filter(({ startSec, endSec }) => endSec - startSec >= LONG_PHRASE_SEC);
      const mouthed = speech.filter((phrase) => movesSec.some((sec) => isIn(sec, phrase)));
      if (mouthed.length * 2 < Math.max(1, long.length)) {
        const hint = "Check that region is where the mouth is, and that the mouth is animated.";
        faults.push(
          faultIn(
            file,
            `shows the mouth moving in only ${mouthed.length} of ${plural(speech.length, "phrase")}`,
            { box, hint },
          ),
        );
      }
      return {
        seen: `moves in ${mouthed.length} of ${plural(speech.length, "phrase")}, and in no pause`,
        faults,
      };
    }),
};
