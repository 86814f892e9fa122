// What a calibration leaves in its folder besides the result: pictures of mistakes, and a hand-off's packets.
import type { Mistake } from "../../core/calibration/result.js";
import type { Packet } from "../../judges/packet.js";
import { loadSharp } from "../../media/illustrate/draw.js";
import type { FileContent } from "../../records/atomic.js";
import { sha256Of } from "../../records/hash.js";
import type { Heard } from "./examine-case.js";

const MOST_PICTURES = 4;
const SIDE_PX = 720;

export function imagesIn(media: Packet["media"]): Uint8Array[] {
  return media.flatMap((it) => (it.type === "image" ? it.bytes : []));
}

export class Papers {
  /** By their paths in the run folder. */
  readonly pictures = new Map<string, Uint8Array>();
  readonly packets = new Map<string, FileContent>();
  readonly awaited = new Set<string>();

  keepPackets({ session }: Heard): void {
    for (const folder of session.awaited) {
      this.awaited.add(folder);
      for (const [path, content] of session.files)
        if (path.startsWith(`${folder}/`)) this.packets.set(path, content);
    }
  }

  /** Of many pictures, a few from first to last. */
  async keepPictures(images: readonly Uint8Array[]): Promise<Mistake["pictures"]> {
    const count = Math.min(images.length, MOST_PICTURES);
    const sharp = await loadSharp();
    return Promise.all(
      Array.from({ length: count }, async (_, at) => {
        const image = images[Math.round((at * (images.length - 1)) / Math.max(1, count - 1))];
        const small = await sharp(image)
          .resize(SIDE_PX, SIDE_PX, { fit: "inside", withoutEnlargement: true })
          .jpeg({ quality: 72 })
          .toBuffer();
        const path = `pictures/${sha256Of(small).slice(0, 16)}.jpg`;
        this.pictures.set(path, small);
        return path;
      }),
    );
  }
}
