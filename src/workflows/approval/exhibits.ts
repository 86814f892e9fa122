// Private copies of what the page shows, so that the bytes that a person sees are the bytes that were hashed.
import { constants, copyFile, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { distinctFiles, type Served, type ShownFile } from "../../core/approval/docket.js";
import { SecondlookError } from "../../core/errors.js";
import type { Job } from "../../core/progress.js";
import { isFatal } from "../../engine/run-checks.js";
import { inputArgs } from "../../media/ffmpeg/input.js";
import { ffmpegOutput } from "../../media/ffmpeg/tools.js";
import { confirmFlashing } from "../../media/flashing/flashing.js";
import { WCAG_FLASH_RULES } from "../../media/flashing/rules.js";
import { stillToJpeg } from "../../media/illustrate/draw.js";
import { scanStill } from "../../media/image/scan-still.js";
import { sniffImage } from "../../media/image/sniff.js";
import type { MediaInfo } from "../../media/media-info.js";
import { writeNeutralCopy } from "../../media/neutral-copy.js";
import { DEFAULT_INPUT_LIMITS, fileStamp, withMedia } from "../../media/open-media.js";
import { writeReplay } from "../../media/picture/replay.js";
import { scanMedia } from "../../media/scan.js";
import { readFailure } from "../../media/text-file.js";
import { sha256OfFile } from "../../records/hash.js";
import { atFullSize } from "../../subjects/shared/pictures.js";

/** The work has been held to its own limits already, which config may have raised. */
const NO_LIMITS = { ...DEFAULT_INPUT_LIMITS, maxPixels: 2 ** 31, maxDurationSec: 1e6 };
const SHEET_FRAMES = 12;
const MOST_COPY_BYTES = 2e9;
const IMAGE_TYPES: Readonly<Record<string, string>> = {
  png: "image/png",
  jpeg: "image/jpeg",
  webp: "image/webp",
};
/** What every current browser plays, by container: its type, and the codecs in it. */
const PLAYABLE: Readonly<Record<string, [subtype: string, codecs: RegExp]>> = {
  mp4: ["mp4", /^(h264|aac|mp3)$/],
  mov: ["mp4", /^(h264|aac)$/],
  webm: ["webm", /^(vp8|vp9|opus|vorbis)$/],
  mp3: ["mpeg", /^mp3$/],
  wav: ["wav", /^pcm_s16le$/],
};

export class Exhibits {
  /** By SHA-256. A file that cannot be shown has no entry. */
  readonly served = new Map<string, Served & { isCopy: boolean }>();
  /** By URL: all that the server will give out. */
  readonly files = new Map<string, { path: string; mimeType: string }>();
  private readonly tried = new Set<string>();

  constructor(
    private readonly tempDir: string,
    private readonly job: Job,
  ) {}

  private offer(path: string, mimeType: string): string {
    const url = `files/${this.files.size + 1}`;
    this.files.set(url, { path, mimeType });
    return url;
  }

  private async offerJpeg(bytes: Uint8Array): Promise<string> {
    const path = join(this.tempDir, `picture-${this.files.size + 1}`);
    await writeFile(path, bytes);
    return this.offer(path, "image/jpeg");
  }

  private async still(path: string): Promise<Served & { isCopy: boolean }> {
    const { format, pixels } = await scanStill(path, NO_LIMITS, this.job.signal);
    const type = IMAGE_TYPES[format];
    const url = type ? this.offer(path, type) : await this.offerJpeg(await atFullSize(await pixels()));
    return { type: "image", url, frames: [], flashes: false, isCopy: !type };
  }

  private async playable(media: MediaInfo, copy: string): Promise<Served & { isCopy: boolean }> {
    const { video, audio } = media;
    const { signal } = this.job;
    const plan = {
      picture: video !== null,
      sound: video === null,
      flashRules: WCAG_FLASH_RULES,
      maxDurationSec: NO_LIMITS.maxDurationSec,
    };
    const { picture, sound, filmstrip, flashSuspects } = await scanMedia(media, plan, this.job);
    const decodedSec = picture?.timing.endSec ?? sound?.endSec ?? 0;
    const durationSec = media.durationIsGuess ? decodedSec : (media.durationSec ?? decodedSec);
    const inspection = video &&
      picture && { source: { ...media, video, signal }, picture, rules: WCAG_FLASH_RULES, job: this.job };
    const flashes = inspection
      ? (await confirmFlashing(inspection, flashSuspects)).some((it) => it.isOverLimit)
      : false;

    const frames: Served["frames"] = [];
    const every = Math.ceil(filmstrip.length / SHEET_FRAMES);
    for (const still of filmstrip.filter((_, at) => at % every === 0))
      frames.push({ atSec: still.atSec, url: await this.offerJpeg(await stillToJpeg(still)) });

    const type = video ? "video" : "audio";
    const [subtype, codecs] = PLAYABLE[media.container] ?? [];
    const isAsItIs =
      !media.originalPath &&
      [video, audio].every((it) => !it || codecs?.test(it.codec)) &&
      (!video || /^yuvj?420p$/.test(video.pixelFormat));
    if (isAsItIs)
      return {
        type,
        url: this.offer(media.path, `${type}/${subtype}`),
        durationSec,
        frames,
        flashes,
        isCopy: false,
      };
    this.job.report?.("Making a copy that a browser plays");
    if (video)
      await writeNeutralCopy(
        { ...media, video },
        durationSec,
        { path: copy, maxBytes: MOST_COPY_BYTES },
        signal,
      );
    else
      await ffmpegOutput(
        [...inputArgs(media.path), "-map", `0:${audio?.index}`, "-c:a", "aac", "-f", "mp4", `file:${copy}`],
        "copy the sound",
        { signal },
      );
    return { type, url: this.offer(copy, `${type}/mp4`), durationSec, frames, flashes, isCopy: true };
  }

  private async copy({ path, sha256 }: Pick<ShownFile, "path" | "sha256">, own: string): Promise<string> {
    await copyFile(path, own, constants.COPYFILE_FICLONE).catch((error) =>
      Promise.reject(readFailure(error, path, "file")),
    );
    if ((await sha256OfFile(own, this.job.signal)) !== sha256)
      throw new SecondlookError(
        "input-changed",
        `${path} has changed since it was checked.`,
        "Check it again, and then approve it.",
      );
    return own;
  }

  private async replay(frames: NonNullable<ShownFile["replay"]>, stem: string): Promise<string> {
    const copyOf = ({ path, sha256 }: (typeof frames)[number]) =>
      `${stem}-${sha256.replace(/\W/g, "")}${extname(path)}`;
    for (const frame of distinctFiles(frames)) await this.copy(frame, copyOf(frame));
    return writeReplay(
      frames.map((it) => ({ path: copyOf(it), atMs: it.atMs })),
      stem,
      this.job.signal,
    );
  }

  /** A damaged file gets no entry, and the page says that it cannot be shown. */
  async add(file: ShownFile): Promise<void> {
    const { sha256, replay } = file;
    if (this.tried.has(sha256)) return;
    const stem = join(this.tempDir, `file-${this.tried.add(sha256).size}`);
    const own = await (replay ? this.replay(replay, stem) : this.copy(file, stem));
    try {
      const served =
        (await sniffImage(own)) === "still"
          ? await this.still(own)
          : await withMedia(
              { path: own, ...(await fileStamp(own)) },
              NO_LIMITS,
              this.job.signal,
              async (opened) => ("media" in opened ? this.playable(opened.media, `${own}.mp4`) : undefined),
            );
      if (served) this.served.set(sha256, { ...served, isCopy: served.isCopy || Boolean(replay) });
    } catch (error) {
      if (isFatal(error)) throw error;
    }
  }
}
