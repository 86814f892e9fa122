// A length far from the plan, and an opening in which nothing moves.
import { dirname } from "node:path";
import { labelsOf, made, written } from "./files.mjs";
import { CLIP_SEC, QUICK_H264, realClips, smallClips } from "./footage.mjs";
import { casesOf } from "./score.mjs";

const DRIFT = "structure.duration-drift";
/** Larger clips would each be decoded a second time, for a length that the container gives. */
const MOST_WIDTH_PX = 720;

const planned = (duration) => ({ project: dirname(written("scenario.json", JSON.stringify({ duration }))) });
const offPlan = (percents) =>
  Object.fromEntries(
    percents.map((percent) => [
      `${percent}% off the plan`,
      ({ path }) => ({ path, options: planned(CLIP_SEC / (1 + percent / 100)) }),
    ]),
  );
const filtered =
  (filter) =>
  ({ path }) => ({ path: made("mp4", ["-i", path], `-t 6 -an -vf ${filter} ${QUICK_H264}`) });
const held = (sec) => `tpad=start_mode=clone:start_duration=${sec}`;

const cases = [
  ...casesOf(DRIFT, offPlan([11, -11, 20, -30, 60, -60]), offPlan([0, 8, -8])),
  ...casesOf(
    "structure.hook-zone-static",
    {
      "held for 2.7 s": filtered(held(2.7)),
      "held for 3.5 s": filtered(held(3.5)),
      "held throughout": filtered(held(6)),
      "black for 3 s": filtered("tpad=start_duration=3"),
      "held for 3 s under light grain": filtered(`${held(3)},noise=alls=4:allf=t`),
      "held for 4 s under heavy grain": filtered(`${held(4)},noise=alls=14:allf=t`),
      "held for 3 s, with a key frame each second": filtered(`${held(3)} -g 25`),
    },
    {
      "held for 2 s": filtered(held(2)),
      "a fade in": filtered("fade=in:d=1"),
      "at quarter speed": filtered("setpts=4*PTS"),
      "a slow pan over a still": filtered(`${held(6)},crop=256:144:8*t:18`),
    },
  ),
];

const real = () => [
  ...realClips(),
  ...labelsOf("footage")
    .filter(({ measured_here }) => measured_here.width <= MOST_WIDTH_PX)
    .map(({ path, measured_here }) => ({ path, checks: [DRIFT], options: planned(measured_here.duration) })),
];

export const structure = { cases, copies: 1, sources: smallClips, real };
