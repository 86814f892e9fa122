// Each candidate goes through a review's own measured checks, with no judge seated.
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { SecondlookError } from "../../core/errors.js";
import type { Exhibit } from "../../engine/compare/exhibit.js";
import { halfOf } from "../../engine/compare/exhibit.js";
import type { Seat } from "../../engine/judging/panel.js";
import { withMedia } from "../../media/open-media.js";
import { posterOf } from "../../media/picture/poster.js";
import { ART_CAVEAT, MOST_CHARS_JUDGED, viewingOfCopy } from "../../subjects/copy/exhibit.js";
import { frameOf, viewingOf } from "../../subjects/image/exhibit.js";
import { exhibitVideo } from "../../subjects/video/exhibit.js";
import type { Item } from "../batch/items.js";
import { examineText } from "../copy/examine-text.js";
import { boundToBytes } from "../review/bound-to-bytes.js";
import { type Command, changedSince } from "../review/command.js";
import type { Examined } from "../review/conclude.js";
import { examineTarget } from "../review/examine-target.js";
import { targetOf } from "../review/ralphy.js";
import { scan } from "../stills/company.js";
import { examineItem } from "../stills/examine-item.js";
import type { StillItem } from "../stills/still-item.js";

export interface Measured extends Pick<Examined, "sha256" | "examination" | "inputs" | "terms"> {
  /** What the report shows of it: a JPEG, or its words. */
  preview?: Uint8Array;
  text?: string;
  exhibit(seat: Seat): Promise<Exhibit>;
}

async function measureText(command: Command, path: string): Promise<Measured> {
  const examined = await examineText(command, path);
  const { copy, art } = examined.examination;
  if (art) {
    const viewing = `The work is a picture made of text characters, as a terminal shows it. ${ART_CAVEAT}`;
    return {
      ...examined,
      preview: art.picture.bytes,
      exhibit: async () => ({ media: [art.picture], viewing }),
    };
  }
  const text = copy.source.trim();
  if (text.length > MOST_CHARS_JUDGED)
    throw new SecondlookError(
      "too-large",
      `${path} has more than the ${MOST_CHARS_JUDGED} characters that a judge takes.`,
      "Compare it in parts.",
    );
  return { ...examined, text, exhibit: async () => ({ media: [], text, viewing: viewingOfCopy(copy) }) };
}

async function measureStill(command: Command, item: StillItem): Promise<Measured> {
  const still = await scan(item.file, command);
  const examined = await examineItem(command, item, { still, peers: [] });
  const exhibit = async () => ({
    media: [await frameOf(await still.pixels(), 1)],
    viewing: viewingOf(still),
  });
  return { ...examined, preview: still.preview ?? undefined, exhibit };
}

async function measureVideo(command: Command, path: string, tempDir: string): Promise<Measured> {
  const { settings, options } = command;
  const target = await targetOf(path, settings.cwd, options);
  const examined = await examineTarget(command, target);
  const { facts, gathered } = examined.examination;
  const { picture, shots } = gathered;
  const { job } = examined.terms;
  const opened = <T>(sizeBytes: number, use: Parameters<typeof withMedia<T>>[3]) =>
    withMedia({ path: target.video, sizeBytes }, settings.inputLimits, job.signal, use);

  const exhibit = async ({ session, mode }: Seat): Promise<Exhibit> => {
    const videoDir = mode === "keyframe" ? null : await mkdtemp(join(tempDir, "seat-"));
    const [shown, sha256] = await boundToBytes(target.video, job.signal, (sizeBytes) =>
      opened(sizeBytes, async (file) => {
        if (!("media" in file) || !file.media.video || !picture || !shots)
          throw new Error(`the picture of ${path} was not decoded; leave out --only and --skip`);
        const media = { ...file.media, video: file.media.video };
        const durationSec = facts.durationSec ?? picture.timing.endSec;
        const context = { media, durationSec, picture, shots, sound: gathered.sound, referenceUrls: [] };
        return exhibitVideo(context, halfOf(session.judge), videoDir, job);
      }),
    );
    if (sha256 !== examined.sha256) throw changedSince(path);
    return shown;
  };
  // A third of the way in, a video is past its opening fade.
  const atSec = picture?.timeSec[Math.floor(picture.timeSec.length / 3)] ?? 0;
  const preview = await opened(facts.sizeBytes, (file) => posterOf(file, atSec, job.signal)).catch(
    () => undefined,
  );
  return { ...examined, preview, exhibit };
}

/** `tempDir` holds the judges' copies of a video. Text in a picture is always read, since it can sway a judge. */
export function measure({ path, still, isText }: Item, given: Command, tempDir: string): Promise<Measured> {
  const { bench, options } = given;
  const command = {
    ...given,
    bench: { ...bench, judges: [] },
    options: { ...options, text: options.text ?? true },
  };
  if (still) return measureStill(command, still);
  return isText ? measureText(command, path) : measureVideo(command, path, tempDir);
}
