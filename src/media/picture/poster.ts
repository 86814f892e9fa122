import { stillToJpeg } from "../illustrate/draw.js";
import type { OpenedMedia } from "../open-media.js";
import { stillsAt } from "./stills.js";

const POSTER_PIXELS = 960 * 540;

/** One JPEG that stands for a video. By default from a third of the way in, past its opening fade. */
export async function posterOf(
  file: OpenedMedia,
  atSec?: number,
  signal?: AbortSignal,
): Promise<Buffer | undefined> {
  if (!("media" in file) || !file.media.video) return undefined;
  const source = { ...file.media, video: file.media.video, signal };
  const [still] = await stillsAt(source, [atSec ?? (file.media.durationSec ?? 0) / 3], POSTER_PIXELS);
  return still && stillToJpeg(still, 82);
}
