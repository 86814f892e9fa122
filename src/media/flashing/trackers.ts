import type { Transitions } from "./transitions.js";

/** Follows each pixel from frame to frame and adds its transitions. */
export type Tracker = (rgb: Uint8Array, transitions: Transitions) => void;

/** WCAG counts a change only if the darker state is below this relative luminance. */
const DARKER_BELOW = 0.8;
/** In HDR, brighter changes count from a Michelson contrast of 1/17, which is this ratio. */
const HDR_RATIO = 18 / 16;

/** General flashes: a change of `step` in relative luminance between a peak and the next valley. */
export function luminanceTracker(pixels: number, light: Float32Array, step: number, isHdr: boolean): Tracker {
  const [red, green, blue] = [0.2126, 0.7152, 0.0722].map((weight) => light.map((it) => it * weight)) as [
    Float32Array,
    Float32Array,
    Float32Array,
  ];
  // Since the last transition: a rise is measured from the valley and a fall from the peak.
  const valley = new Float32Array(pixels).fill(Number.POSITIVE_INFINITY);
  const peak = new Float32Array(pixels).fill(Number.NEGATIVE_INFINITY);
  const counts = (darker: number, lighter: number) =>
    darker < DARKER_BELOW || (isHdr && lighter >= darker * HDR_RATIO);
  let before: Uint8Array | undefined;

  return (rgb, transitions) => {
    // A repeated frame moves no peak or valley, and graphics repeat most of theirs.
    if (before && Buffer.compare(before, rgb) === 0) return;
    before ??= new Uint8Array(rgb.length);
    before.set(rgb);
    const { direction } = transitions;
    for (let pixel = 0, byte = 0; pixel < pixels; pixel++, byte += 3) {
      const luminance = red[rgb[byte]!]! + green[rgb[byte + 1]!]! + blue[rgb[byte + 2]!]!;
      const low = valley[pixel]!;
      const high = peak[pixel]!;
      if (luminance < low) valley[pixel] = luminance;
      if (luminance > high) peak[pixel] = luminance;
      const heading = direction[pixel]!;
      if (heading <= 0 && luminance - low >= step && counts(low, luminance)) {
        transitions.add(pixel, 1);
        peak[pixel] = luminance;
      } else if (heading >= 0 && high - luminance >= step && counts(luminance, high)) {
        transitions.add(pixel, -1);
        valley[pixel] = luminance;
      }
    }
  };
}

/** Below this much red light, a pixel's hue is compression noise. */
const LEAST_RED_LIGHT = 0.03;
const LEAST_LIGHT = 0.01;
/** D65 white in CIE 1976 UCS. Black has no chromaticity, and is taken as neutral. */
const [WHITE_U, WHITE_V] = [0.1978, 0.4683];

function chromaDistance(light: Float32Array, colorA: number, colorB: number): number {
  let u = 0;
  let v = 0;
  for (let sign = -1; sign <= 1; sign += 2) {
    const color = sign < 0 ? colorA : colorB;
    const r = light[color >> 16]!;
    const g = light[(color >> 8) & 255]!;
    const b = light[color & 255]!;
    const x = 0.4124 * r + 0.3576 * g + 0.1805 * b;
    const y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    const sum = x + 15 * y + 3 * (0.0193 * r + 0.1192 * g + 0.9505 * b);
    const isBlack = r + g + b < LEAST_LIGHT;
    u += sign * (isBlack ? WHITE_U : (4 * x) / sum);
    v += sign * (isBlack ? WHITE_V : (9 * y) / sum);
  }
  return Math.sqrt(u * u + v * v);
}

/** Red flashes: to or from a state whose light is at least `redShare` red, over `distance` in CIE 1976 UCS. */
export function redTracker(pixels: number, light: Float32Array, redShare: number, distance: number): Tracker {
  const NONE = -1;
  /** The reddest colour of the latest red state, and the colour farthest from it since. */
  const redColor = new Int32Array(pixels).fill(NONE);
  const otherColor = new Int32Array(pixels).fill(NONE);
  const lastColor = new Int32Array(pixels).fill(NONE);
  const redPerOther = redShare / (1 - redShare);

  return (rgb, transitions) => {
    const { direction } = transitions;
    for (let pixel = 0, byte = 0; pixel < pixels; pixel++, byte += 3) {
      const r = rgb[byte]!;
      const g = rgb[byte + 1]!;
      const b = rgb[byte + 2]!;
      const color = (r << 16) | (g << 8) | b;
      const isRed = light[r]! >= redPerOther * (light[g]! + light[b]!) && light[r]! >= LEAST_RED_LIGHT;
      const red = redColor[pixel]!;
      if (red === NONE && !isRed) {
        otherColor[pixel] = color;
        continue;
      }
      // Red that is long gone can join no count, and forgetting it keeps the usual case quick.
      if (!isRed && direction[pixel] === -1 && transitions.isQuiet(pixel)) {
        redColor[pixel] = NONE;
        otherColor[pixel] = color;
        continue;
      }
      if (color === lastColor[pixel]) continue;
      lastColor[pixel] = color;

      const other = otherColor[pixel]!;
      if (direction[pixel] === -1 || red === NONE) {
        if (isRed && other !== NONE && chromaDistance(light, other, color) > distance) {
          transitions.add(pixel, 1);
          redColor[pixel] = color;
        } else if (red === NONE) {
          redColor[pixel] = color;
        } else if (!isRed && chromaDistance(light, red, color) > chromaDistance(light, red, other)) {
          otherColor[pixel] = color;
        }
      } else if (chromaDistance(light, red, color) > distance) {
        transitions.add(pixel, -1);
        otherColor[pixel] = color;
      } else if (isRed && chromaDistance(light, 0, color) > chromaDistance(light, 0, red)) {
        redColor[pixel] = color;
      }
    }
  };
}
