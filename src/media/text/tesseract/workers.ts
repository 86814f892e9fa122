import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Worker as Thread } from "node:worker_threads";
import type { Worker } from "tesseract.js";

const IDLE_MS = 30_000;
/** With its word lists, Tesseract would mend the very misspellings that we look for. */
const NO_WORD_LISTS = {
  load_system_dawg: "0",
  load_freq_dawg: "0",
  load_punc_dawg: "0",
  load_number_dawg: "0",
};

async function start(): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const data = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng"));
  // Without a handler, a failure is thrown where nothing can catch it, and the start never settles.
  const worker = await new Promise<Worker>((resolve, reject) => {
    const options = { langPath: join(data, "4.0.0_best_int"), cacheMethod: "none", errorHandler: reject };
    createWorker("eng", OEM.LSTM_ONLY, options, NO_WORD_LISTS).then(resolve, reject);
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_LINE,
    tessedit_do_invert: "0",
    user_defined_dpi: "300",
    debug_file: "/dev/null",
  });
  return worker;
}

/** Starting a worker costs more than reading a picture, so a batch's next file takes over the last one's. */
let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;

/** tesseract.js gives its thread, but does not declare it. */
function threadOf(worker: Worker): Thread {
  return (worker as Worker & { worker: Thread }).worker;
}

function takeIdle(): Worker | undefined {
  const taken = idle;
  idle = undefined;
  clearTimeout(taken?.timer);
  return taken?.worker;
}

/** A worker that nobody else is using. */
export async function takeWorker(): Promise<Worker> {
  const worker = takeIdle() ?? (await start());
  threadOf(worker).ref();
  return worker;
}

/** Keeps a worker for a while, without keeping the process alive. */
export async function releaseWorker(worker: Worker): Promise<void> {
  if (idle) return void (await worker.terminate());
  threadOf(worker).unref();
  idle = { worker, timer: setTimeout(() => takeIdle()?.terminate(), IDLE_MS).unref() };
}
