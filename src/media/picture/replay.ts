import { link, mkdir } from "node:fs/promises";
import { extname, join } from "node:path";
import { ffmpegOutput } from "../ffmpeg/tools.js";

const STEP_MS = 16;
/** The eye needs a moment on the first picture, or it misses a start that comes at once. */
const LEAD_IN_MS = 512;

/** Writes timed pictures of one size and format, in order, as a video that browsers play. `dir` is its to fill. */
export async function writeReplay(
  frames: readonly { path: string; atMs: number }[],
  dir: string,
  signal?: AbortSignal,
): Promise<string> {
  const ending = extname(frames[0]?.path ?? "");
  const steps = Math.ceil(((frames.at(-1)?.atMs ?? 0) + LEAD_IN_MS) / STEP_MS);
  await mkdir(dir, { recursive: true });
  for (let step = 0; step <= steps; step++) {
    const shown = frames.findLast(({ atMs }) => atMs <= step * STEP_MS - LEAD_IN_MS) ?? frames[0];
    if (shown) await link(shown.path, join(dir, `${step}${ending}`));
  }
  const path = join(dir, "replay.mp4");
  const args = [
    ...["-progress", "pipe:1", "-framerate", `1000/${STEP_MS}`],
    ...["-i", `file:${join(dir.replaceAll("%", "%%"), `%d${ending}`)}`],
    ...["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p", "-c:v", "libx264", "-preset", "veryfast"],
    ...["-crf", "18", `file:${path}`],
  ];
  await ffmpegOutput(args, "make a replay", { signal });
  return path;
}
