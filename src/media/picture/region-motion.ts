import type { Box } from "../../core/finding.js";
import { DamageLog } from "../damage.js";
import { decode } from "../ffmpeg/decode.js";
import type { VideoStream } from "../media-info.js";
import { frameTap, toRgbFilter } from "./frame-tap.js";

export interface RegionChange {
  atSec: number;
  /** How much of the region, and of the whole frame, differs clearly from before. */
  regionShare: number;
  frameShare: number;
}

const SIZE = { width: 32, height: 32 };
/** Grain and compression, once averaged down, stay well under this. */
const MOVED_LEVELS = 24;

/** Each point is held against its level when it last moved, so that slow motion adds up. */
function changeMeter(): (rgb: Uint8Array) => number {
  let held: Uint8Array | undefined;
  return (rgb) => {
    held ??= rgb.slice();
    let moved = 0;
    for (let at = 0; at < rgb.length; at += 3) {
      const gaps = [0, 1, 2].map((channel) => Math.abs(rgb[at + channel]! - held![at + channel]!));
      if (Math.max(...gaps) < MOVED_LEVELS) continue;
      held.set(rgb.subarray(at, at + 3), at);
      moved++;
    }
    return moved / (rgb.length / 3);
  };
}

/** How one region changes, frame by frame. `region` is in displayed pixels. `null` if the file is damaged. */
export async function regionMotion(
  { path, video }: { path: string; video: VideoStream },
  region: Box,
  signal?: AbortSignal,
): Promise<RegionChange[] | null> {
  const across = (px: number) => `iw*${Math.min(1, px / video.widthPx).toFixed(6)}`;
  const down = (px: number) => `ih*${Math.min(1, px / video.heightPx).toFixed(6)}`;
  const crop = `crop=${across(region.width)}:${down(region.height)}:${across(region.x)}:${down(region.y)}`;
  const [inRegion, inFrame] = [changeMeter(), changeMeter()];
  const [changes, frameShares]: [Omit<RegionChange, "frameShare">[], number[]] = [[], []];
  const taps = [
    frameTap(video, `${crop},${toRgbFilter(video, SIZE, "area")}`, SIZE, (rgb, atSec) =>
      changes.push({ atSec, regionShare: inRegion(rgb) }),
    ),
    frameTap(video, toRgbFilter(video, SIZE, "neighbor"), SIZE, (rgb) => frameShares.push(inFrame(rgb))),
  ];
  const log = new DamageLog();
  const exitCode = await decode(path, taps, { onLog: (line) => log.read(line, 0), signal });
  if (exitCode !== 0 || log.count > 0) return null;
  return changes.map((change, at) => ({ ...change, frameShare: frameShares[at] ?? 0 }));
}
