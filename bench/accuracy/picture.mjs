// Faults of a moving picture, each in every clip. Clips are scaled to 480 px, so that the whole takes minutes.
import { basename } from "node:path";
import { labelsOf, made } from "./files.mjs";
import { FOOTAGE, inFootage, QUICK_H264, realClips } from "./footage.mjs";
import { casesOf } from "./score.mjs";

const FIT = "scale=iw*sar:ih,scale=480:-2,setsar=1,format=yuv420p";
export const H264 = "-an -t 6 -c:v libx264 -preset veryfast -crf 23 -threads 1";
const SLACK_FRAMES = 2.01;

function sources() {
  const labels = labelsOf("footage");
  return FOOTAGE.map((file, index) => {
    const [frames, sec] = labels.find((it) => it.file === file).measured_here.avg_frame_rate.split("/");
    const fps = Math.round(frames / sec);
    const path = made("mp4", ["-i", inFootage(file)], `-an -t 6 -vf ${FIT} ${QUICK_H264} -qp 0`);
    // The first clip has a cut just after 1 s.
    return { name: basename(file), path, fps, at: Math.round(fps * (index === 0 ? 1.6 : 1)) };
  });
}

const filtered = (filter) => (source) => ({
  path: made("mp4", ["-i", source.path], `-vf ${filter} ${H264}`),
});

/** `plant` gets a frame in mid-clip and the rate, and gives a filter and the frame after the defect. */
const placed = (plant) => (source) => {
  const { at, fps } = source;
  const [filter, end] = plant(at, fps);
  return { ...filtered(filter)(source), spanSec: [at / fps, end / fps], slackSec: SLACK_FRAMES / fps };
};
const covered = (color, sec) =>
  placed((at, fps) => {
    const end = at + Math.floor(fps * sec);
    return [`drawbox=t=fill:c=${color}:enable='between(n,${at},${end - 1})'`, end];
  });

const cases = [
  ...casesOf("picture.black", { "0.5 s": covered("black", 0.5) }),
  ...casesOf("picture.freeze", {
    "1 s": placed((at, fps) => [
      `split[a][b];[a][b]freezeframes=first=${at}:last=${at + fps - 1}:replace=${at}`,
      at + fps,
    ]),
  }),
  ...casesOf("picture.flash-frame", {
    "one frame": placed((at) => [`vflip=enable='eq(n,${at})',negate=enable='eq(n,${at})'`, at + 1]),
  }),
  ...casesOf("picture.stutter", {
    "1 s at a third of the rate": placed((at, fps) => {
      const end = at + 3 * Math.floor(fps / 3);
      return [`select='not(between(n,${at},${end - 1})*mod(n-${at},3))',fps=${fps}`, end];
    }),
  }),
  ...casesOf("picture.bars", { "60 px above and below": filtered("pad=iw:ih+120:0:60") }),
  ...casesOf("picture.blank", {
    "a flat colour": (source, turn) =>
      covered(["white", "gray", "green", "0x2040c0"][turn % 4], [0.5, 1, 1.5][turn % 3])(source),
  }),
  ...casesOf("picture.photosensitivity", {
    "1.4 s of white flashes": placed((at, fps) => {
      const half = Math.max(1, Math.floor(fps / 10));
      const end = at + half * (2 * Math.ceil((0.7 * fps) / half) - 1);
      const when = `between(n,${at},${end - 1})*lt(mod(n-${at},${2 * half}),${half})`;
      return [`drawbox=t=fill:c=white:enable='${when}'`, end];
    }),
  }),
  ...casesOf(
    null,
    {},
    {
      clean: filtered("null"),
      fades: filtered("fade=in:d=0.6,reverse,fade=in:d=0.6,reverse"),
      // Slower footage at a higher rate really does stutter.
      "rate doubled": (source) => source.fps >= 20 && filtered("fps=source_fps*2")(source),
      upright: filtered("scale=-2:640,crop=360:640"),
    },
  ),
];

export const picture = { cases, sources, real: realClips };
