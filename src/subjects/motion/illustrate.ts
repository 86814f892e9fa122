import type { FindingDraft } from "../../core/check.js";
import type { Film } from "../../media/browser/film.js";
import { drawFrames, loadSharp } from "../../media/illustrate/draw.js";

const LONGEST_SIDE_PX = 560;

/** A finding's frames side by side, with its box. `undefined` if it names no moment. */
export async function illustrate(
  { show, box, startSec }: FindingDraft,
  { capture, pictures }: Film,
): Promise<Buffer | undefined> {
  const asked =
    show?.kind === "frames"
      ? show.frames
      : startSec === undefined
        ? []
        : [{ atSec: startSec, label: `+${Math.round(startSec * 1000)} ms` }];
  if (asked.length === 0) return undefined;
  const sharp = await loadSharp();
  const { width, height } = capture.viewport;
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(width, height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const frames = asked.map(async ({ atSec, label }) => {
    const frame = capture.frames.findLast(({ atMs }) => atMs <= Math.round(atSec * 1000));
    const rgb = await sharp(pictures.get(frame?.picture ?? ""))
      .resize({ ...size, fit: "fill" })
      .toColourspace("srgb")
      .raw()
      .toBuffer();
    return { still: { ...size, atSec, rgb }, label };
  });
  const shares = box && {
    x: box.x / width,
    y: box.y / height,
    width: box.width / width,
    height: box.height / height,
  };
  return drawFrames(await Promise.all(frames), { box: shares });
}
