// What a judge is shown of a transition.

import { describeStep } from "../../core/motion/flow.js";
import type { Scene } from "../../core/motion/scene.js";
import type { CheckResult } from "../../core/review.js";
import type { Packet, PacketImage } from "../../judges/packet.js";
import type { Take } from "./evidence.js";
import type { Filmstrip, Slide } from "./filmstrip/index.js";

const MOST_TRIPLETS = 3;

const VIEWING = `The pictures are frames of one transition in a user interface. Each has a label in a dark band above it: its frame number after "#", and the milliseconds since the trigger. The labels and any red boxes, which mark where pixels changed, were added for you and are no part of the page. The frames were chosen from many, so most lie far apart in time, and much may rightly differ between them. Only the frames of a triplet, labelled T1, T2 and so on, follow each other directly, 16 ms apart.

Judge against the rubric, which says what the transition is meant to do, and never against your own taste. Any measurements that you are given were made by a program. If what you see goes against one, neither defer to it nor overrule it: answer UNCERTAIN and say what conflicts.`;

function imageOf({ number, elapsedMs, bytes }: Slide, name: string): PacketImage {
  return {
    type: "image",
    name: `${name}.jpg`,
    mediaType: "image/jpeg",
    bytes,
    frame: number,
    atSec: elapsedMs / 1000,
  };
}

/** Last, first, last but one, second, and so on. */
export function shuffled<T>(items: readonly T[]): T[] {
  return items.flatMap((_, at) => items.at(at % 2 === 0 ? -1 - at / 2 : (at - 1) / 2) ?? []);
}

/** The grid for the whole, triplets for the sharpest changes, and the first and last frames at full size. */
export function shownOf(
  { grid, triplets, selected }: Filmstrip,
  mostImages: number,
  oneByOne?: "singles" | "shuffled",
): Pick<Packet, "media" | "viewing"> {
  if (oneByOne) {
    const slides = selected.slice(0, mostImages);
    const media = (oneByOne === "shuffled" ? shuffled(slides) : slides).map((slide, at) =>
      imageOf(slide, `picture-${"abcdefghi"[at]}`),
    );
    return { media, viewing: VIEWING };
  }
  const sheetOf = grid.cells.map(({ number, elapsedMs }) => ({ frame: number, atSec: elapsedMs / 1000 }));
  const ends = [...new Set([selected[0], selected.at(-1)])].flatMap((slide) => slide ?? []);
  const room = Math.min(MOST_TRIPLETS, Math.floor((mostImages - 1 - ends.length) / 3));
  const media: PacketImage[] = [
    { type: "image", name: "grid.jpg", mediaType: "image/jpeg", bytes: grid.bytes, sheetOf },
    ...triplets
      .slice(0, Math.max(0, room))
      .flatMap(({ slides }, at) =>
        slides.map((slide, place) => imageOf(slide, `triplet-${at + 1}-${place + 1}`)),
      ),
    ...ends.map((slide, at) => imageOf(slide, at === 0 ? "first" : "last")),
  ];
  return { media, viewing: VIEWING };
}

/** The rubric, and the readings to reconcile with. Nothing here varies between two runs of one transition. */
export function materialOf(
  scene: Scene,
  { seen }: Take,
  measured: readonly CheckResult[],
): Packet["material"] {
  const rubric = Object.entries(scene.rubric ?? {}).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  const readings = [
    `duration: ${seen.span?.durationMs ?? 0} ms`,
    ...seen.loaders.map(
      ({ showAtMs, hideAtMs }) =>
        `a loader is in view from +${showAtMs ?? 0} ms to ${hideAtMs === null ? "the end" : `+${hideAtMs} ms`}`,
    ),
    ...measured.flatMap(({ id, status }) =>
      /^(passed|failed)$/.test(status) && id !== "motion.long-task" ? `${id}: ${status}` : [],
    ),
  ];
  return [
    { title: "rubric", text: [`trigger: ${describeStep(scene.trigger)}`, ...rubric].join("\n") },
    ...(measured.length > 0 ? [{ title: "measurements", text: readings.join("\n") }] : []),
  ];
}
