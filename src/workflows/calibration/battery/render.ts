// Planted work as files, such as a user would review.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inputArgs } from "../../../media/ffmpeg/input.js";
import { ffmpegOutput } from "../../../media/ffmpeg/tools.js";
import { loadSharp, svgOf } from "../../../media/illustrate/draw.js";
import type { OwnPiece } from "./own-work.js";
import type { Drawing, Work } from "./planted.js";
import { STAGE } from "./props.js";

const SHOT_SEC = 1;
const FPS = 6;
/** Over the user's work, the drawing is a card of this share of the frame's sides. */
const CARD_SHARE = 0.55;
const OWN_SIZE = { width: 1024, height: 768 };

async function drawn({ ground, shapes }: Drawing, isCard: boolean) {
  const stage = `<rect width="${STAGE.width}" height="${STAGE.height}" fill="${ground}"/>${shapes}`;
  const sharp = await loadSharp();
  if (!isCard) return sharp(svgOf(STAGE, stage));
  const [width, height] = [OWN_SIZE.width * CARD_SHARE, OWN_SIZE.height * CARD_SHARE];
  const place = `x="${OWN_SIZE.width - width - 24}" y="${OWN_SIZE.height - height - 24}" width="${width}" height="${height}"`;
  return sharp(svgOf(OWN_SIZE, `<svg ${place} viewBox="0 0 ${STAGE.width} ${STAGE.height}">${stage}</svg>`));
}

export async function pictureOf(drawing: Drawing): Promise<Buffer> {
  return (await drawn(drawing, false)).png().toBuffer();
}

export async function writeStill(drawing: Drawing, path: string, own?: OwnPiece): Promise<string> {
  const picture = await drawn(drawing, own !== undefined);
  const whole = own?.picture
    ? (await loadSharp())(own.picture)
        .resize(OWN_SIZE)
        .composite([{ input: await picture.png().toBuffer() }])
    : picture;
  await whole.jpeg({ quality: 92 }).toFile(path);
  return path;
}

async function writeClip(
  shots: readonly Drawing[],
  dir: string,
  own?: OwnPiece,
  signal?: AbortSignal,
): Promise<string> {
  // A pattern would take a % in the folder's name for its own, so each shot is an input.
  const inputs: string[] = [];
  for (const [at, shot] of shots.entries()) {
    const path = join(dir, `shot-${at}.png`);
    await (await drawn(shot, own !== undefined)).png({ compressionLevel: 1 }).toFile(path);
    inputs.push("-f", "png_pipe", "-framerate", `${FPS}`, "-i", `file:${path}`);
  }
  const held = shots.map((_, at) => `[${at}]loop=${FPS * SHOT_SEC - 1}:1[s${at}];`).join("");
  const cards = `${held}${shots.map((_, at) => `[s${at}]`).join("")}concat=n=${shots.length},setpts=N/${FPS}/TB`;
  const size = `${OWN_SIZE.width}:${OWN_SIZE.height}`;
  const under = `[${shots.length}:v]fps=${FPS},scale=${size}:force_original_aspect_ratio=increase,crop=${size},setsar=1`;
  const path = join(dir, "work.mp4");
  await ffmpegOutput(
    [
      ...inputs,
      ...(own ? ["-stream_loop", "-1", ...inputArgs(own.path)] : []),
      ...["-filter_complex", own ? `${cards}[cards];${under}[own];[own][cards]overlay` : cards],
      ...["-t", `${shots.length * SHOT_SEC}`, "-r", `${FPS}`, "-an", "-threads", "1"],
      ...["-c:v", "libx264", "-preset", "ultrafast", "-crf", "18", "-pix_fmt", "yuv420p", `file:${path}`],
    ],
    "make a calibration clip",
    { signal },
  );
  return path;
}

/** Gives the file's path. With `own`, the work is laid over that piece, or takes it for its first paragraph. */
export async function writeWork(
  work: Exclude<Work, { kind: "motion" }>,
  dir: string,
  own?: OwnPiece,
  signal?: AbortSignal,
): Promise<string> {
  if (work.kind === "own") return work.path;
  if (work.kind === "still") return writeStill(work.picture, join(dir, "work.jpg"), own);
  if (work.kind === "video") return writeClip(work.shots, dir, own, signal);
  const path = join(dir, "work.txt");
  await writeFile(path, own?.text ? own.text + work.text.slice(work.text.indexOf("\n\n")) : work.text);
  return path;
}
