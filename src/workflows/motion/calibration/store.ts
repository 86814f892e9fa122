// The calibrations on record, in the user's cache: one for each browser, machine and set of judges.
import { readFile, rm } from "node:fs/promises";
import { cpus } from "node:os";
import * as z from "zod";
import type { BrowserInfo } from "../../../core/motion/capture.js";
import { motionCalibrationSchema } from "../../../core/motion/record.js";
import { machineOf } from "../../../interop/judge-motion/meta.js";
import { replaceFile, toJson } from "../../../records/atomic.js";
import { sha256OfValue } from "../../../records/hash.js";
import { VERSION } from "../../../records/version.js";
import { calibrationFolder, isFresh, promptsSha256 } from "../../calibration/store.js";
import type { Bench } from "../../review/bench.js";

const storedSchema = motionCalibrationSchema.extend({ report: z.string() });
export type StoredCalibration = z.infer<typeof storedSchema>;

export async function calibrationKey(
  { executable, version, method }: BrowserInfo,
  { judges }: Pick<Bench, "judges">,
): Promise<string> {
  const seats = judges.map(({ judge: { spec, model, endpoint } }) => ({ spec, model, endpoint }));
  return sha256OfValue({
    executable,
    version,
    method,
    seats,
    ours: [VERSION, await promptsSha256()],
    machine: machineOf(),
    cpu: cpus()[0]?.model,
  }).slice(0, 32);
}

const pathOf = (key: string) => calibrationFolder("motion", `${key}.json`);

export async function storedCalibration(key: string): Promise<StoredCalibration | undefined> {
  const stored = await readFile(pathOf(key), "utf8")
    .then((text) => storedSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  return isFresh(stored?.at ?? undefined) ? stored : undefined;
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
