// The calibrations on record, in the user's cache: one for each browser, machine and set of judges.
import { readFile, rm } from "node:fs/promises";
import { cpus } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import type { BrowserInfo } from "../../../core/motion/capture.js";
import { motionCalibrationSchema } from "../../../core/motion/record.js";
import { machineOf } from "../../../interop/judge-motion/meta.js";
import { cacheDir } from "../../../models/cache-dir.js";
import { replaceFile, toJson } from "../../../records/atomic.js";
import { sha256OfValue } from "../../../records/hash.js";
import { VERSION } from "../../../records/version.js";
import type { Bench } from "../../review/bench.js";

/** A hosted model can change behind its name. */
const MOST_AGE_DAYS = 30;

const storedSchema = motionCalibrationSchema.extend({ report: z.string() });
export type StoredCalibration = z.infer<typeof storedSchema>;

function calibrationFolder(): string {
  return join(cacheDir(), "calibration", "motion");
}

export function calibrationKey(
  { executable, version, method }: BrowserInfo,
  { judges }: Pick<Bench, "judges">,
): string {
  const seats = judges.map(({ judge: { spec, model, endpoint } }) => ({ spec, model, endpoint }));
  return sha256OfValue({
    executable,
    version,
    method,
    seats,
    ours: VERSION,
    machine: machineOf(),
    cpu: cpus()[0]?.model,
  }).slice(0, 32);
}

const pathOf = (key: string) => join(calibrationFolder(), `${key}.json`);

export async function storedCalibration(key: string): Promise<StoredCalibration | undefined> {
  const stored = await readFile(pathOf(key), "utf8")
    .then((text) => storedSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  return Date.now() - Date.parse(stored?.at ?? "") < MOST_AGE_DAYS * 86_400_000 ? stored : undefined;
}

/** With none, what is on record is withdrawn. A cache that cannot be written costs only another calibration. */
export async function storeCalibration(
  key: string,
  calibration: StoredCalibration | undefined,
): Promise<void> {
  await (calibration
    ? replaceFile(pathOf(key), toJson(calibration))
    : rm(pathOf(key), { force: true })
  ).catch(() => undefined);
}
