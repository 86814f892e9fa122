import { resolve } from "node:path";
import { SecondlookError } from "../core/errors.js";
import { isBatch, verifyBatch } from "../records/batch-folder.js";
import { isComparison, verifyComparison } from "../records/comparison-folder.js";
import { DEFAULT_OUT, findRun, isCalibration } from "../records/run-folder.js";
import { verifyRun } from "../records/verify-run.js";
import { allowedSignersOf } from "./approval/signers.js";
import { resolveSettings, type SettingsOptions } from "./config/settings.js";
import { isLoop } from "./loop/folder.js";
import { findLoop } from "./loop/locate.js";
import type { StoryboardVerifyOptions } from "./verify/options.js";
import type { Verification } from "./verify/result.js";

export type RunOptions = Pick<SettingsOptions, "cwd" | "config" | "out"> & { signal?: AbortSignal };
export type VerifyOptions = RunOptions &
  StoryboardVerifyOptions & {
    /** An OpenSSH file of allowed signers. With one, the work needs a current approval that one of them signed. */
    allowedSigners?: string;
  };

/** The absolute folder of a run or a loop, given its path or name; with neither, the latest. */
export async function locateRun(run: string | undefined, options: RunOptions = {}): Promise<string> {
  const cwd = resolve(options.cwd ?? ".");
  // A path needs no config, and a config that has broken since must not keep a run from opening.
  const byPath = run === undefined ? undefined : await findRun(run, cwd, cwd).catch(() => undefined);
  const found = byPath ?? (run === undefined ? undefined : await findLoop(run, options));
  return found ?? findRun(run, resolve(cwd, (await resolveSettings(options)).out), cwd);
}

/** A gate that was asked for must not be passed over in silence. */
function refuseCritiqueFlags(path: string, what: string, options: VerifyOptions): void {
  if (!options.requireAccept && options.minConfidence === undefined) return;
  throw new SecondlookError(
    "usage",
    `--require-accept and --min-confidence apply to critiques, and ${path} is ${what}.`,
    "Name the storyboard's folder or a critique file.",
  );
}

function refuseSigners(path: string, { allowedSigners }: VerifyOptions): void {
  if (allowedSigners === undefined) return;
  const message = `--allowed-signers applies to what a person approves, and ${path} is not that.`;
  throw new SecondlookError("usage", message, "Name a manifest, a review's run, a batch or a loop.");
}

/** Whether the records of a run, a gate's manifest, a storyboard or a critique are intact and still describe the files. */
export async function verify(path: string, options: VerifyOptions = {}): Promise<Verification> {
  const cwd = resolve(options.cwd ?? ".");
  const { manifestAt, targetAt } = await import("./verify/target.js");
  const manifest = await manifestAt(resolve(cwd, path));
  if (manifest) {
    refuseCritiqueFlags(path, "a gate's manifest", options);
    const { verifyManifest } = await import("./verify/manifest.js");
    return verifyManifest(manifest, allowedSignersOf(options), options.signal);
  }
  const target = await targetAt(resolve(cwd, path));
  if (target) {
    refuseSigners(path, options);
    const { verifyStoryboard } = await import("./verify/storyboard.js");
    return verifyStoryboard(target, options, async (root) => [
      resolve(cwd, (await resolveSettings(options)).out),
      resolve(root, DEFAULT_OUT),
    ]);
  }
  const runDir = await locateRun(path, options).catch((error: unknown) => {
    if (!(error instanceof SecondlookError) || error.code !== "not-found") throw error;
    const hint = `${error.hint} A storyboard's folder or a critique file will also do, or a gate's manifest.`;
    throw new SecondlookError(error.code, error.message, hint);
  });
  refuseCritiqueFlags(path, "a run", options);
  if (isCalibration(runDir))
    throw new SecondlookError(
      "usage",
      `${path} is a calibration, which passes no work.`,
      "Name a review's run.",
    );
  if (isComparison(runDir)) {
    refuseSigners(path, options);
    return verifyComparison(runDir, options.signal);
  }
  const verified = (await isLoop(runDir))
    ? await (await import("./loop/status.js")).verifyLoop(runDir, options)
    : await (isBatch(runDir) ? verifyBatch : verifyRun)(runDir, options.signal);
  return (await import("./verify/decisions.js")).withApprovals(verified, options);
}
