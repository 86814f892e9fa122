// A calibration's folder.
import { join } from "node:path";
import * as z from "zod";
import { type Calibration, calibrationSchema } from "../../core/calibration/result.js";
import { type FileContent, replaceFile, toJson } from "../../records/atomic.js";
import { readRecord } from "../../records/ledger.js";
import { CALIBRATION_FILE, createFolder } from "../../records/run-folder.js";
import { renderCalibrationHtml } from "../../reports/html/calibration/index.js";
import type { CalibrateOptions } from "./options.js";
import type { Papers } from "./papers.js";

const STATE_FILE = "state.json";

/** What lets `resume` put the same cases again, and so find a hand-off's replies. */
const stateSchema = z.object({
  canarySeed: z.string(),
  options: z.custom<CalibrateOptions>((it) => typeof it === "object"),
});
export type CalibrationState = z.infer<typeof stateSchema>;

export function readCalibration(runDir: string): Calibration {
  return readRecord(join(runDir, CALIBRATION_FILE), calibrationSchema);
}

export function readState(runDir: string): CalibrationState {
  return readRecord(join(runDir, STATE_FILE), stateSchema);
}

/** Without a `state`, the folder is there from an earlier step. */
export async function recordCalibration(
  runDir: string,
  calibration: Calibration,
  papers: Papers,
  state?: CalibrationState,
): Promise<void> {
  const files = new Map<string, FileContent>([
    ...papers.packets,
    ...papers.pictures,
    ["report.html", await renderCalibrationHtml(calibration, papers.pictures)],
    [CALIBRATION_FILE, toJson(calibration)],
  ]);
  if (state) return createFolder(runDir, calibration.next ? files.set(STATE_FILE, toJson(state)) : files);
  for (const [path, content] of files) await replaceFile(join(runDir, path), content);
}
