// Arithmetic on small pictures. Boxes are in their own whole pixels.
import type { Box } from "../../core/finding.js";

export interface Small {
  width: number;
  height: number;
  rgb: Uint8Array;
}

export interface Plane {
  width: number;
  height: number;
  levels: Uint8Array;
}

/** JPEG leaves this much grain on a flat colour. */
const GRAIN_LEVELS = 2;

/** In the channel that differs most, so that a change of hue counts. */
function distance(a: Uint8Array, atA: number, b: Uint8Array, atB: number): number {
  return Math.max(
    Math.abs(a[atA]! - b[atB]!),
    Math.abs(a[atA + 1]! - b[atB + 1]!),
    Math.abs(a[atA + 2]! - b[atB + 2]!),
  );
}

export function differenceOf({ width, height, rgb }: Small, other: Small): Plane {
  const levels = new Uint8Array(width * height);
  for (let at = 0; at < levels.length; at++) levels[at] = distance(rgb, 3 * at, other.rgb, 3 * at);
  return { width, height, levels };
}

export function detailOf({ width, height, rgb }: Small): Plane {
  const levels = new Uint8Array(width * height);
  for (let y = 1; y < height; y++) {
    for (let at = y * width + 1; at < (y + 1) * width; at++) {
      const edge = Math.max(
        distance(rgb, 3 * at, rgb, 3 * (at - 1)),
        distance(rgb, 3 * at, rgb, 3 * (at - width)),
      );
      levels[at] = Math.max(0, edge - GRAIN_LEVELS);
    }
  }
  return { width, height, levels };
}

export function sumIn({ width, levels }: Plane, box: Box): number {
  let sum = 0;
  for (let y = box.y; y < box.y + box.height; y++)
    for (let at = y * width + box.x, end = at + box.width; at < end; at++) sum += levels[at]!;
  return sum;
}

export function fill({ width, levels }: Plane, box: Box, level: number): void {
  if (box.width <= 0) return;
  for (let y = box.y; y < box.y + box.height; y++)
    levels.fill(level, y * width + box.x, y * width + box.x + box.width);
}

/** The span that holds all but a hundredth at each end, so that a stray mark does not stretch it. */
function spanOf(counts: Uint32Array, total: number): [start: number, length: number] {
  const stray = Math.floor(total / 100);
  let [start, end] = [0, counts.length - 1];
  for (let passed = counts[start]!; passed <= stray; passed += counts[start]!) start++;
  for (let passed = counts[end]!; passed <= stray; passed += counts[end]!) end--;
  return [start, end - start + 1];
}

export function boxOfMarks(
  { width, height }: Plane,
  within: Box,
  isMarked: (at: number) => boolean,
): Box | undefined {
  const [columns, rows] = [new Uint32Array(width), new Uint32Array(height)];
  let total = 0;
  for (let y = within.y; y < within.y + within.height; y++) {
    for (let x = within.x; x < within.x + within.width; x++) {
      if (!isMarked(y * width + x)) continue;
      columns[x]!++;
      rows[y]!++;
      total++;
    }
  }
  if (total === 0) return undefined;
  const [[x, across], [y, down]] = [spanOf(columns, total), spanOf(rows, total)];
  return { x, y, width: across, height: down };
}

/** The mean colour of each cell of a square grid, channel by channel. */
export function cellsOf({ width, height, rgb }: Small, side: number): Float32Array {
  const [sums, counts] = [new Float32Array(3 * side * side), new Float32Array(side * side)];
  const [across, down] = [Math.max(width, side), Math.max(height, side)];
  for (let y = 0; y < down; y++) {
    const [cellRow, row] = [Math.floor((y * side) / down) * side, Math.floor((y * height) / down) * width];
    for (let x = 0; x < across; x++) {
      const [cell, at] = [
        cellRow + Math.floor((x * side) / across),
        3 * (row + Math.floor((x * width) / across)),
      ];
      for (let channel = 0; channel < 3; channel++) sums[3 * cell + channel]! += rgb[at + channel]!;
      counts[cell]!++;
    }
  }
  return sums.map((sum, at) => sum / counts[Math.floor(at / 3)]!);
}
