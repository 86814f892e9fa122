import type { Worker } from "tesseract.js";
import { messageOf, SecondlookError, throwIfCancelled } from "../../../core/errors.js";
import type { Reading, TextEngine } from "../engine.js";
import { printed } from "../ink/print.js";
import type { Raster } from "../picture.js";
import { findLines } from "./find-lines.js";
import { releaseWorker, takeWorker } from "./workers.js";

const NOTHING: Reading = { text: "", confidence: 0, weakest: 0 };
/** For each look: the height of a tall letter, and how much it is widened. */
const PRINTS = [
  [32, 1],
  [26, 1.3],
  [40, 0.9],
] as const;

async function recognise(worker: Worker, { data, width, height }: Raster): Promise<Reading> {
  const greymap = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
  const { data: page } = await worker.recognize(greymap, {}, { text: false, blocks: true });
  const words = (page.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines)
    .flatMap((line) => line.words);
  const letters = words.reduce((sum, word) => sum + word.text.length, 0);
  if (letters === 0) return NOTHING;
  return {
    text: words.map((word) => word.text).join(" "),
    confidence: words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / letters / 100,
    weakest: Math.min(...words.map((word) => word.confidence)) / 100,
  };
}

function failed(error: unknown): never {
  const hint = 'Install secondlook again, or run "secondlook models install ocr" to use the other engine.';
  throw new SecondlookError("tool-failed", `Tesseract could not read the text: ${messageOf(error)}.`, hint);
}

/** It starts with the first line to be read, so a picture with nothing like text never loads it. */
export function tesseract(signal?: AbortSignal): TextEngine {
  let worker: Promise<Worker> | undefined;
  let unanswered = 0;
  return {
    name: "tesseract",
    readsInk: true,
    confidence: { text: 0.7, sure: 0.8 },
    find: async (picture, area, isFine) => findLines(picture, area, isFine),
    async read(_picture, _region, ink, look) {
      throwIfCancelled(signal);
      if (!ink) return NOTHING;
      const [tallPx, stretch] = PRINTS[look];
      const print = await printed(ink, tallPx, stretch);
      worker ??= takeWorker();
      unanswered++;
      const reading = await worker.then((it) => recognise(it, print)).catch(failed);
      unanswered--;
      return reading;
    },
    async close() {
      const closing = worker;
      worker = undefined;
      const started = await closing?.catch(() => undefined);
      // One that failed, or is still at work, is not passed on.
      if (started) await (unanswered === 0 ? releaseWorker(started) : started.terminate());
    },
  };
}
