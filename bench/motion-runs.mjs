// Motion's speed, and whether it gives the same answer every time, on an idle machine and on a busy one.
import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { motion } from "../dist/index.js";
import { DEFECTS, LIBRARIES, libraryCase, plantedCase } from "../test/motion/site/cases.mjs";
import { startSite } from "../test/motion/site/server.mjs";
import { median, report, WORK } from "./measure.mjs";

const REPEATS = 20;
const out = join(WORK, "motion-runs");

const majorsOf = (review) => [
  ...new Set(review.findings.filter((it) => it.severity === "major").map((it) => it.check)),
];
const repeated = (spec, count) =>
  Array.from({ length: count }, (_, at) => ({ ...spec, name: `${spec.name}-${at}` }));

/** Gives what `read` makes of the batch, whose files are then removed. */
async function run(transitions, read, options = {}) {
  const site = await startSite();
  try {
    const batch = await motion(
      { baseUrl: site.url, transitions },
      { config: {}, judge: "none", out, calibrate: false, ...options },
    );
    for (const { path, message } of batch.errors) console.log(`     ${path}: ${message}`);
    return read(batch);
  } finally {
    site.close();
    rmSync(out, { recursive: true, force: true });
  }
}

/** From the start of one transition to the start of the next: a new profile, the load, the capture, the checks and the files. */
export async function speed() {
  const startsMs = [];
  const onProgress = ({ stage }) => stage === "Capturing" && startsMs.push(performance.now());
  await run(repeated(plantedCase(), 12), () => undefined, { onProgress });
  const secs = startsMs.slice(1).map((ms, at) => (ms - startsMs[at]) / 1000);
  report(
    "a 300 ms transition at 1280x720, s",
    median(secs),
    3,
    `the slowest of ${secs.length} took ${Math.max(...secs).toFixed(2)} s`,
  );
}

export async function repeats(isBusy) {
  const hogs = Array.from({ length: isBusy ? availableParallelism() : 0 }, () =>
    spawn(process.execPath, ["-e", "for (;;);"], { stdio: "ignore" }),
  );
  try {
    for (const defect of [undefined, ...DEFECTS]) {
      await run(repeated(plantedCase(defect), REPEATS), ({ reviews }) => {
        const right = reviews.filter((it) =>
          defect ? majorsOf(it).join() === `motion.${defect}` : it.verdict === "pass",
        );
        const films = new Set(
          reviews.map(({ dir }) =>
            JSON.stringify(JSON.parse(readFileSync(join(dir, "capture.json"), "utf8")).pictures),
          ),
        );
        const detail = `${right.length} of ${REPEATS} right; ${films.size === 1 ? "the same frames in all" : `${films.size} sets of frames`}`;
        report(
          `wrong runs, ${isBusy ? "busy" : "idle"}, ${defect ?? "clean twin"}`,
          REPEATS - right.length,
          0,
          detail,
        );
      });
    }
  } finally {
    for (const hog of hogs) hog.kill();
  }
}

export async function libraries() {
  for (const [name, { knownMs, cannot = [] }] of Object.entries(LIBRARIES)) {
    const defects = DEFECTS.filter((it) => !cannot.includes(it));
    await run(
      [undefined, ...defects].map((it) => libraryCase(name, it)),
      ({ reviews }) => {
        const reviewOf = (defect) =>
          reviews.find(({ subject }) => subject.name === libraryCase(name, defect).name);
        const missed = defects.filter(
          (it) => !reviewOf(it) || !majorsOf(reviewOf(it)).includes(`motion.${it}`),
        );
        const { verdict, motion: seen, findings } = reviewOf();
        report(
          `${name}, ms off`,
          Math.abs(seen.durationMs - knownMs),
          32,
          `${seen.durationMs} against ${knownMs}`,
        );
        report(
          `${name}, wrong`,
          missed.length + Number(verdict !== "pass"),
          0,
          `clean: ${verdict} with ${findings.length} findings; found ${defects.length - missed.length} of ${defects.length} ${missed.join(" ")}`,
        );
      },
    );
  }
}

export async function benchMotion() {
  await speed();
  await repeats(false);
  await repeats(true);
}
