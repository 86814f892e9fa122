import { SecondlookError } from "../../core/errors.js";
import type { Job } from "../../core/progress.js";
import type { Raster } from "../../media/image/raster.js";
import { type ScannedStill, scanStill } from "../../media/image/scan-still.js";
import type { Signature } from "../../media/image/signature.js";
import { sniffImage } from "../../media/image/sniff.js";
import type { MediaInfo, VideoStream } from "../../media/media-info.js";
import { type InputLimits, withMedia } from "../../media/open-media.js";
import type { PictureScan } from "../../media/picture/picture-scan.js";
import type { Still } from "../../media/picture/stills.js";
import { type Scan, scanMedia } from "../../media/scan.js";
import type { SoundScan } from "../../media/sound/sound-scan.js";
import { Broken, faultIn, type WorkFile } from "./evidence.js";

export type WholeStill = ScannedStill & {
  widthPx: number;
  heightPx: number;
  view: Raster;
  signature: Signature;
};
export type Video = MediaInfo & { video: VideoStream };

function damaged(file: WorkFile, detail: string, startSec?: number): Broken {
  const hint = "Render or copy the file again.";
  return new Broken(faultIn(file, `is damaged: ${detail.replace(/\.$/, "")}`, { startSec, hint }));
}

/** A file that is no media where media is expected is a fault of the work. */
function asBroken(file: WorkFile, what: string): (error: unknown) => never {
  return (error) => {
    const isWrongFile = error instanceof SecondlookError && /^(unrecognised|empty)-file$/.test(error.code);
    throw isWrongFile ? new Broken(faultIn(file, `is not ${what} that can be read`)) : error;
  };
}

/** Opens and decodes each file once for all the clauses of a checklist. Nothing comes of a damaged one. */
export class Shelf {
  private readonly made = new Map<string, Promise<unknown>>();

  constructor(
    readonly limits: InputLimits,
    readonly job: Job,
  ) {}

  once<T>(file: WorkFile, what: string, make: () => Promise<T>): Promise<T> {
    const key = `${what} ${file.path}`;
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as Promise<T>;
  }

  async isStill(file: WorkFile): Promise<boolean> {
    return (await sniffImage(file.path)) === "still";
  }

  still(file: WorkFile): Promise<WholeStill> {
    return this.once(file, "still", async () => {
      const still = await scanStill(file.path, this.limits, this.job.signal).catch(
        asBroken(file, "a picture"),
      );
      if (still.damage.length > 0 || !still.signature)
        throw damaged(file, still.damage[0]?.detail ?? "it cannot be decoded");
      return still as WholeStill;
    });
  }

  /** Holds the file open for `use`. */
  open<T>(file: WorkFile, use: (media: MediaInfo) => Promise<T>): Promise<T> {
    return withMedia(file, this.limits, this.job.signal, (opened) => {
      if ("broken" in opened) throw damaged(file, opened.broken.complaint);
      if (opened.media.missingBytes > 0)
        throw damaged(file, `${opened.media.missingBytes} bytes are missing`);
      return use(opened.media);
    }).catch(asBroken(file, "video or sound"));
  }

  openVideo<T>(file: WorkFile, use: (video: Video) => Promise<T>): Promise<T> {
    return this.open(file, ({ video, ...media }) => {
      if (!video) throw new Broken(faultIn(file, "has no picture"));
      return use({ ...media, video });
    });
  }

  media(file: WorkFile): Promise<MediaInfo> {
    return this.once(file, "media", () => this.open(file, async (media) => media));
  }

  private scan(file: WorkFile, part: "picture" | "sound"): Promise<Scan> {
    const { maxDurationSec } = this.limits;
    const plan = { picture: part === "picture", sound: part === "sound", flashRules: null, maxDurationSec };
    return this.once(file, part, () =>
      this.open(file, async (media) => {
        if (!(plan.picture ? media.video : media.audio)) throw new Broken(faultIn(file, `has no ${part}`));
        const scan = await scanMedia(media, plan, this.job);
        const [damage] = scan.damage;
        if (damage || !scan[part]) throw damaged(file, damage?.detail ?? "nothing decodes", damage?.startSec);
        return scan;
      }),
    );
  }

  async picture(file: WorkFile): Promise<PictureScan> {
    return (await this.scan(file, "picture")).picture as PictureScan;
  }

  async filmstrip(file: WorkFile): Promise<Still[]> {
    return (await this.scan(file, "picture")).filmstrip;
  }

  async sound(file: WorkFile): Promise<SoundScan> {
    return (await this.scan(file, "sound")).sound as SoundScan;
  }

  /** As displayed, of a still or a video. */
  async size(file: WorkFile): Promise<{ widthPx: number; heightPx: number }> {
    const shown = (await this.isStill(file)) ? await this.still(file) : (await this.media(file)).video;
    if (!shown) throw new Broken(faultIn(file, "has no picture"));
    return { widthPx: shown.widthPx, heightPx: shown.heightPx };
  }

  async durationSec(file: WorkFile): Promise<number> {
    const { durationSec, durationIsGuess, video } = await this.media(file);
    if (durationSec !== null && !durationIsGuess) return durationSec;
    return video ? (await this.picture(file)).timing.endSec : (await this.sound(file)).endSec;
  }
}
