import { expect } from "vitest";
import type { Config, Review, ReviewOptions } from "../../src/index.js";
import { AAC, H264, lavfi, makeOnce, music } from "../support/media.js";
import { applyFix, findingsOf, majorsOf, reviewed } from "../support/product.js";

export const AWKWARD_NAME = `l'été "final" $1 100%`;

export function withLimits(limits: Config["limits"]): ReviewOptions {
  return { config: { limits } };
}

export function severitiesOf(result: Review, check: string) {
  return findingsOf(result, check).map((finding) => finding.severity);
}

/** A moving test pattern of any size, with music. Later arguments override the encoders. */
export function pattern(
  size: string,
  { name = "pattern.mp4", seconds = 1, rate = "25", args = [] as string[] } = {},
) {
  const sources = [...lavfi(`testsrc=s=${size}:r=${rate}:d=${seconds}`), ...music(seconds)];
  return makeOnce(name, ...sources, ...H264, "-preset", "ultrafast", ...AAC, ...args);
}

/** Runs the check's command, and expects that it clears the finding and brings no new major. */
export async function mended(path: string, check: string, options: ReviewOptions = {}) {
  const before = await reviewed(path, options);
  const [finding] = findingsOf(before, check);
  const output = applyFix(finding);
  const after = await reviewed(output, options);
  expect(findingsOf(after, check)).toEqual([]);
  expect(majorsOf(after).filter((id) => !majorsOf(before).includes(id))).toEqual([]);
  return { before, finding, after, output };
}

/** Within two frames at 25 fps. */
export function near(sec: number) {
  return expect.toSatisfy((seen: number) => Math.abs(seen - sec) <= 0.08, `within two frames of ${sec}`);
}
