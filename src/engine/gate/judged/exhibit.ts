// A trial's evidence as a judge gets it. Nothing in it tells a file's name.
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { PacketImage } from "../../../judges/packet.js";
import { stillToJpeg } from "../../../media/illustrate/draw.js";
import { detectShots } from "../../../media/picture/shots.js";
import { stillsAt } from "../../../media/picture/stills.js";
import { atFullSize, atWidth } from "../../../subjects/shared/pictures.js";
import { exhibitVideo } from "../../../subjects/video/exhibit.js";
import { keyFrameTimes } from "../../../subjects/video/key-frames.js";
import type { Round, Shown } from "../../judging/hearing.js";
import type { Seat } from "../../judging/panel.js";
import { Unready, type WorkFile } from "../evidence.js";
import type { Shelf } from "../shelf.js";
import { joinedText, type Trial } from "./trial.js";

/** A common phone's width in CSS pixels, which is about what the eye resolves at arm's length. */
export const PHONE_WIDTH_PX = 360;
const MOST_PHONE_FRAMES = 20;

export interface Exhibited {
  /** The work alone, for the blind read. */
  blind: Shown;
  /** The work with what it is held against. */
  briefed: Omit<Round, "posed">;
  leftOut?: string;
}

function packed(bytes: Uint8Array, stem: string, index: number): PacketImage {
  return {
    type: "image",
    name: `${stem}-${String(index + 1).padStart(2, "0")}.jpg`,
    mediaType: "image/jpeg",
    bytes,
  };
}

export async function picturesOf(
  files: readonly WorkFile[],
  shelf: Shelf,
  { stem = "frame", isOnPhone = false } = {},
): Promise<PacketImage[]> {
  const pictures: PacketImage[] = [];
  for (const [index, file] of files.entries()) {
    const bytes = await shelf.once(file, `jpeg ${isOnPhone}`, async () => {
      const still = await shelf.still(file);
      return isOnPhone
        ? atWidth(still.view, Math.min(PHONE_WIDTH_PX, still.widthPx))
        : atFullSize(await still.pixels());
    });
    pictures.push({ ...packed(bytes, stem, index), ...(stem === "frame" && { frame: index + 1 }) });
  }
  return pictures;
}

async function videoOf(
  file: WorkFile,
  isOnPhone: boolean,
  seat: Seat,
  room: number,
  shelf: Shelf,
  tempDir: string,
) {
  const picture = await shelf.picture(file);
  const shots = detectShots(picture);
  const durationSec = await shelf.durationSec(file);
  return shelf.openVideo(file, async (media) => {
    if (!isOnPhone) {
      const videoDir = seat.mode === "keyframe" ? null : await mkdtemp(join(tempDir, "seat-"));
      const judge = { ...seat.session.judge, maxImages: room + 1 };
      return exhibitVideo(
        { media, durationSec, picture, shots, referenceUrls: [] },
        judge,
        videoDir,
        shelf.job,
      );
    }
    const most = Math.max(2, Math.min(MOST_PHONE_FRAMES, room));
    const { timesSec, shotsLeftOut } = keyFrameTimes(picture, shots, most, most);
    const height = 2 * Math.round((PHONE_WIDTH_PX * media.video.heightPx) / media.video.widthPx / 2);
    const stills = await stillsAt({ ...media, signal: shelf.job.signal }, timesSec, {
      width: PHONE_WIDTH_PX,
      height,
    });
    if (stills.length < timesSec.length) throw new Unready(`frames of ${file.name} could not be taken`);
    const frames = stills.map(async (still, at) => ({
      ...packed(await stillToJpeg(still, 90), "frame", at),
      ...{ frame: at + 1, atSec: still.atSec },
    }));
    return {
      media: await Promise.all(frames),
      viewing: `The work is a video of ${durationSec.toFixed(1)} s. You have frames from it, in order.`,
      leftOut: shotsLeftOut > 0 ? "some shots had no frame in the packet" : undefined,
    };
  });
}

/** One picture is kept free for the canary. */
export function assertRoom(pictures: number, { session: { judge } }: Seat): void {
  if (pictures < judge.maxImages) return;
  throw new Unready(
    `${judge.spec} takes ${judge.maxImages - 1} pictures, and this needs ${pictures}; ask of fewer at a time with each`,
  );
}

export async function exhibit(
  trial: Trial,
  isOnPhone: boolean,
  seat: Seat,
  shelf: Shelf,
  tempDir: string,
): Promise<Exhibited> {
  const text = joinedText(trial.texts);
  const source = trial.source.length > 0 ? [{ title: "source", text: joinedText(trial.source) }] : [];
  const stillCount = trial.images.length + trial.references.length;
  assertRoom(stillCount + Number(Boolean(trial.video)), seat);
  const room = seat.session.judge.maxImages - 1 - stillCount;
  const video = trial.video && (await videoOf(trial.video, isOnPhone, seat, room, shelf, tempDir));
  const stills = await picturesOf(trial.images, shelf, { stem: video ? "picture" : "frame", isOnPhone });
  const references = await picturesOf(trial.references, shelf, { stem: "reference" });
  const media = [...(video?.media ?? []), ...stills];

  const viewing = [
    video?.viewing,
    stills.length > 0 &&
      (video
        ? 'The files named "picture" go with it.'
        : `The work is ${stills.length > 1 ? `${stills.length} still pictures, in order` : "frame 1, a still picture"}.`),
    isOnPhone &&
      "You have it at the size at which a phone shows it. Go by what you can make out at this size.",
    media.length === 0 && 'The work is a piece of writing, quoted below as "copy".',
  ].filter(Boolean);
  const blind: Shown = { media, viewing: viewing.join(" "), isStill: media.length > 0 && !video };
  if (media.length === 0) blind.texts = [{ title: "copy", text }];

  const against = [
    media.length > 0 && text !== "" && 'The "text" goes with the work.',
    source.length > 0 && 'The "source" is what the work was made from, and is no part of it.',
    references.length > 0 &&
      'The files named "reference" are what the work was made from or should match, and are no part of it.',
  ].filter(Boolean);
  const briefed = {
    ...blind,
    media: [...media, ...references],
    viewing: [...viewing, ...against].join(" "),
    material: [...(media.length > 0 && text ? [{ title: "text", text }] : []), ...source],
  };
  return { blind, briefed, leftOut: video?.leftOut };
}
