// Which frames a judge and a person get to see. Even sampling would miss a flash of one frame.
import { groupNeighbours, lastOf } from "../../../media/series.js";
import { type CurvePoint, type Spread, spreadOf } from "./curve.js";

export const REASONS = ["before", "baseline", "peak", "onset", "settle", "after"] as const;
export type Reason = (typeof REASONS)[number];
export const FRAME_COUNTS = { least: 5, most: 9, mostIfFlat: 7, grid: 6 };
/** Bits above the median that make a lesser peak worth a look. */
export const LEAST_BUMP = 3;

export interface Choice {
  index: number;
  reason: Reason;
  /** 0 is the most telling. */
  rank: number;
}

export interface Spike {
  start: CurvePoint;
  peak: CurvePoint;
  end: CurvePoint;
}

export interface Selection {
  /** In the order of time, the frame before the trigger first. */
  choices: Choice[];
  /** The strongest first. */
  spikes: Spike[];
  spreads: Record<"diff" | "mse", Spread>;
}

/**
 * `flagged` are frames that a measurement points to. They count as spikes, however little the hash saw.
 * `loaderIndex` is a frame with a loader, which the curve does not show, as loaders are masked.
 */
export function selectFrames(
  curve: readonly CurvePoint[],
  flagged: readonly number[],
  loaderIndex?: number,
): Selection {
  const spreads = { diff: spreadOf(curve, "diff"), mse: spreadOf(curve, "mse") };
  const strength = (it: CurvePoint) =>
    Math.max(it.diff / spreads.diff.threshold, it.mse / spreads.mse.threshold) +
    (flagged.includes(it.index) ? 100 : 0);
  const byStrength = (a: CurvePoint, b: CurvePoint) => strength(b) - strength(a);
  const beside = (point: CurvePoint, by: number) => curve[curve.indexOf(point) + by];
  const hits = curve.filter((it) => strength(it) > 1);
  const spikes = groupNeighbours(hits, (a, b) => beside(a, 1) === b && b.index - a.index <= 2)
    .map((run) => ({ start: run[0], peak: run.toSorted(byStrength)[0] ?? run[0], end: lastOf(run) }))
    .sort((a, b) => byStrength(a.peak, b.peak));

  const choices = new Map<number, Choice>([[0, { index: 0, reason: "before", rank: 0 }]]);
  const most = spikes.length > 0 ? FRAME_COUNTS.most : FRAME_COUNTS.mostIfFlat;
  const choose = (point: CurvePoint | undefined, reason: Reason) => {
    if (point && !choices.has(point.index) && choices.size < most)
      choices.set(point.index, { index: point.index, reason, rank: choices.size });
  };
  const [strongest] = spikes;
  choose(strongest?.peak, "peak");
  choose(curve.at(-1), "after");
  choose(
    curve.find(({ index }) => index === loaderIndex),
    "onset",
  );
  for (const { peak } of spikes) choose(peak, "peak");
  for (const spike of spikes) {
    choose(beside(spike.start, -1), "before");
    choose(beside(spike.end, 1), "after");
    if (spike === strongest) choose(spike.start, "onset");
    if (spike === strongest) choose(spike.end, "settle");
  }
  for (const share of [0, 0.5, 0.25, 0.75]) {
    if (share === 0 || choices.size < FRAME_COUNTS.least + Number(!strongest))
      choose(curve[Math.floor(share * curve.length)], "baseline");
  }
  const isBump = (it: CurvePoint) =>
    it.diff >= spreads.diff.median + LEAST_BUMP &&
    [-1, 1].every((by) => it.diff >= (beside(it, by)?.diff ?? 0));
  for (const bump of curve.filter(isBump).sort(byStrength)) choose(bump, "peak");
  return { choices: [...choices.values()].sort((a, b) => a.index - b.index), spikes, spreads };
}
