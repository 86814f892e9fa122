import { lumaAt } from "../image/raster.js";
import type { Still } from "./stills.js";

/** Windows of 8 by 8, four pixels apart, as ffmpeg's ssim filter has them. */
const WINDOW_PX = 8;
const STEP_PX = 4;
/** The stabilising constants of Wang et al., 2004. */
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;

type Plane = (rgb: Uint8Array, at: number) => number;

/** Brightness counts four times as much as each colour difference, as in a 4:2:0 frame. */
const PLANES: readonly [Plane, number][] = [
  [lumaAt, 4 / 6],
  [(rgb, at) => 128 + 0.564 * (rgb[at + 2]! - lumaAt(rgb, at)), 1 / 6],
  [(rgb, at) => 128 + 0.713 * (rgb[at]! - lumaAt(rgb, at)), 1 / 6],
];

function planeSsim(one: Still, other: Still, plane: Plane): number {
  const { width, height } = one;
  const levelsOf = ({ rgb }: Still) =>
    Float32Array.from({ length: width * height }, (_, at) => plane(rgb, 3 * at));
  const [first, second] = [levelsOf(one), levelsOf(other)];
  const count = WINDOW_PX ** 2;
  let [total, windows] = [0, 0];
  for (let top = 0; top + WINDOW_PX <= height; top += STEP_PX) {
    for (let left = 0; left + WINDOW_PX <= width; left += STEP_PX, windows++) {
      let [sumA, sumB, squares, products] = [0, 0, 0, 0];
      for (let point = 0; point < count; point++) {
        const at = (top + Math.floor(point / WINDOW_PX)) * width + left + (point % WINDOW_PX);
        const a = first[at]!;
        const b = second[at]!;
        sumA += a;
        sumB += b;
        squares += a * a + b * b;
        products += a * b;
      }
      const [meanA, meanB] = [sumA / count, sumB / count];
      const means = meanA ** 2 + meanB ** 2;
      const covariance = products / count - meanA * meanB;
      total +=
        ((2 * meanA * meanB + C1) * (2 * covariance + C2)) / ((means + C1) * (squares / count - means + C2));
    }
  }
  return total / windows;
}

/** The structural similarity of two frames of one size: 1 where they are the same. */
export function ssimOf(one: Still, other: Still): number {
  return PLANES.reduce((sum, [plane, weight]) => sum + weight * planeSsim(one, other, plane), 0);
}
