import type { Box } from "../../../core/finding.js";
import { INK, loadSharp, svgOf, svgText } from "../../../media/illustrate/draw.js";
import type { Size } from "../../../media/picture/frame-tap.js";
import { unionOf } from "../../../media/text/boxes.js";
import { cellsOf, type Small } from "../planes.js";

export const BLOCKS = { grid: 16, floor: 12, shareOfStrongest: 0.3 };
const GRID = { columns: 3, cellPx: 400, gapPx: 6, quality: 85 };
const FRAME_QUALITY = 90;
const LINE_PX = 3;

export interface Marked {
  picture: Uint8Array;
  chip: string;
  box: Box | undefined;
}

/** Around the blocks that changed most between two pictures, in pixels of `size`. */
export function changeBoxOf(before: Small, after: Small, size: Size): Box | undefined {
  const { grid } = BLOCKS;
  const distances = before.rgb.map((level, at) => Math.abs(level - (after.rgb[at] ?? 0)));
  const cells = cellsOf({ ...before, rgb: distances }, grid);
  const means = Array.from({ length: grid * grid }, (_, at) =>
    Math.max(...cells.subarray(3 * at, 3 * at + 3)),
  );
  const least = Math.max(BLOCKS.floor, BLOCKS.shareOfStrongest * Math.max(...means));
  const [width, height] = [size.width / grid, size.height / grid];
  const blocks = means.flatMap((mean, at) =>
    mean >= least ? { x: (at % grid) * width, y: Math.floor(at / grid) * height, width, height } : [],
  );
  return blocks.length > 0 ? unionOf(blocks) : undefined;
}

const fontPxFor = ({ width }: Size) => Math.round(Math.max(15, width / 55));
/** The label has a band of its own above the picture. On the picture it would hide a logo, or a spinner. */
const bandPxFor = (cell: Size) => Math.round(1.6 * fontPxFor(cell));

/** Small layers, which draw several times faster than one of the picture's size. `corner` is the band's. */
function layersOf({ chip, box }: Marked, from: Size, to: Size, corner = { left: 0, top: 0 }) {
  const [fontPx, bandPx] = [fontPxFor(to), bandPxFor(to)];
  const label = `<rect width="100%" height="100%" fill="${INK.ground}"/>${svgText(chip, fontPx / 2, 1.15 * fontPx, `font-size="${fontPx}"`)}`;
  const sides = (box ? sidesOf(box, to.width / from.width, to) : []).map(({ x, y, width, height }) => ({
    input: { create: { width, height, channels: 3 as const, background: INK.mark } },
    left: corner.left + x,
    top: corner.top + bandPx + y,
  }));
  return [...sides, { input: svgOf({ width: to.width, height: bandPx }, label), ...corner }];
}

function sidesOf(box: Box, scale: number, frame: Size): Box[] {
  const [x, y] = [Math.floor(box.x * scale), Math.floor(box.y * scale)];
  const [width, height] = [
    Math.min(frame.width - x, Math.floor(box.width * scale)),
    Math.min(frame.height - y, Math.floor(box.height * scale)),
  ];
  if (Math.min(width, height) < LINE_PX) return [];
  return [
    ...[y, y + height - LINE_PX].map((top) => ({ x, y: top, width, height: LINE_PX })),
    ...[x, x + width - LINE_PX].map((left) => ({ x: left, y, width: LINE_PX, height })),
  ];
}

/** A frame at full size, with its label and change box burned in. */
export async function drawMarked(marked: Marked, size: Size): Promise<Buffer> {
  const sharp = await loadSharp();
  return sharp(marked.picture)
    .resize({ ...size, fit: "fill" })
    .extend({ top: bandPxFor(size) })
    .composite(layersOf(marked, size, size))
    .jpeg({ quality: FRAME_QUALITY, optimiseCoding: false })
    .toBuffer();
}

export async function drawGrid(cells: readonly Marked[], size: Size): Promise<Buffer> {
  const sharp = await loadSharp();
  const { cellPx, gapPx } = GRID;
  const cell = { width: cellPx, height: Math.round((cellPx * size.height) / size.width) };
  const columns = Math.min(GRID.columns, cells.length);
  const rowPx = bandPxFor(cell) + cell.height + gapPx;
  const layers = cells.map(async (marked, at) => {
    const corner = {
      left: (at % columns) * (cell.width + gapPx),
      top: Math.floor(at / columns) * rowPx,
    };
    const input = await sharp(marked.picture)
      .resize({ ...cell, fit: "fill" })
      .toColourspace("srgb")
      .raw()
      .toBuffer();
    return [
      { input, raw: { ...cell, channels: 3 as const }, left: corner.left, top: corner.top + bandPxFor(cell) },
      ...layersOf(marked, size, cell, corner),
    ];
  });
  const [width, height] = [
    columns * (cell.width + gapPx) - gapPx,
    Math.ceil(cells.length / columns) * rowPx - gapPx,
  ];
  return sharp({ create: { width, height, channels: 3, background: INK.rule } })
    .composite((await Promise.all(layers)).flat())
    .jpeg({ quality: GRID.quality })
    .toBuffer();
}
