// judge-motion's diff curve, so that its numbers mean the same here.
import { median } from "../../../media/series.js";
import type { Footage } from "../footage.js";
import { cellsOf } from "../planes.js";

export interface CurvePoint {
  /** The frame's index in the capture. */
  index: number;
  elapsedMs: number;
  /** Bits of a 64-bit perceptual hash that differ from the picture before. */
  diff: number;
  /** Mean squared error of the worst channel, at 64 by 64. */
  mse: number;
}

export interface Spread {
  median: number;
  scaledMad: number;
  threshold: number;
}

export const HASH_SIDE = 8;
const HASH_INPUT_SIDE = 32;
const MSE_SIDE = 2 * HASH_INPUT_SIDE;
export const SPIKE_K = 4;
export const SPIKE_FLOORS = { diff: 10, mse: 400 };
/** Makes a median deviation comparable with a standard one. */
const MAD_SCALE = 1.4826;

const COSINES = Array.from({ length: HASH_SIDE }, (_, wave) =>
  Array.from({ length: HASH_INPUT_SIDE }, (_, at) =>
    Math.cos((Math.PI * wave * (2 * at + 1)) / (2 * HASH_INPUT_SIDE)),
  ),
);

/** From the cells that the error is measured on, four to one. */
function hashOf(cells: Float32Array): boolean[] {
  const lumaOf = (at: number) =>
    0.299 * (cells[3 * at] ?? 0) + 0.587 * (cells[3 * at + 1] ?? 0) + 0.114 * (cells[3 * at + 2] ?? 0);
  const lumaAt = (x: number, y: number) => {
    const at = 2 * (y * MSE_SIDE + x);
    return (lumaOf(at) + lumaOf(at + 1) + lumaOf(at + MSE_SIDE) + lumaOf(at + MSE_SIDE + 1)) / 4;
  };
  const project = (valueAt: (at: number) => number) => {
    const values = Array.from({ length: HASH_INPUT_SIDE }, (_, at) => valueAt(at));
    return COSINES.map((wave) => wave.reduce((sum, it, at) => sum + it * (values[at] ?? 0), 0));
  };
  const rows = Array.from({ length: HASH_INPUT_SIDE }, (_, y) => project((x) => lumaAt(x, y)));
  // Rounded, as a symmetric page has many terms that are zero but for noise.
  const terms = COSINES.flatMap((_, across) => project((y) => rows[y]?.[across] ?? 0)).map(Math.round);
  const middle = median(terms);
  return terms.map((term) => term > middle);
}

function worstMse(a: Float32Array, b: Float32Array): number {
  const sums = [0, 0, 0];
  for (let at = 0; at < a.length; at++)
    sums[at % 3] = (sums[at % 3] ?? 0) + ((a[at] ?? 0) - (b[at] ?? 0)) ** 2;
  return Math.max(...sums) / (MSE_SIDE * MSE_SIDE);
}

/** A point for each new picture after the trigger. */
export function curveOf(footage: Footage): CurvePoint[] {
  const printOf = (index: number) => {
    const cells = cellsOf(footage.pictureAt(index), MSE_SIDE);
    return { hash: hashOf(cells), cells };
  };
  let before = printOf(0);
  return footage.frames.flatMap(({ atMs, picture }, index): CurvePoint[] => {
    if (index === 0 || picture === footage.frames[index - 1]?.picture) return [];
    const [was, is] = [before, printOf(index)];
    before = is;
    const diff = is.hash.filter((bit, at) => bit !== was.hash[at]).length;
    return [{ index, elapsedMs: atMs, diff, mse: Math.round(worstMse(was.cells, is.cells) * 100) / 100 }];
  });
}

export function spreadOf(curve: readonly CurvePoint[], metric: "diff" | "mse"): Spread {
  const middle = median(curve.map((it) => it[metric]));
  const scaledMad = MAD_SCALE * median(curve.map((it) => Math.abs(it[metric] - middle)));
  return {
    median: middle,
    scaledMad,
    threshold: middle + Math.max(SPIKE_K * scaledMad, SPIKE_FLOORS[metric]),
  };
}
