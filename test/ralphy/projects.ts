import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Eval } from "../../src/interop/ralphy/schema.js";
import { AAC, H264, lavfi, music, sharedOutput } from "../support/media.js";
import { scratchDir, writeFile } from "../support/scratch.js";

export const CURRENT = ".ralphy/workspaces/default/projects";
export const LEGACY = "workspace/projects";

/** A small portrait video at -16 LUFS that keeps ralphy's limits, but for its resolution. */
export function render({
  seconds = 4,
  picture = "testsrc2=s=144x256:r=30",
  sound = "volume=1dB" as string | false,
  soundSec = 0,
  args = [] as string[],
} = {}) {
  const audio = sound === false ? [] : [...music(soundSec || seconds), "-af", sound, ...AAC];
  const all = ["-t", `${seconds}`, ...lavfi(picture), ...audio, ...H264, "-movflags", "+faststart", ...args];
  return readFileSync(sharedOutput("final.mp4", ...all));
}

/** Word-level captions that fill `seconds`. */
export function words(count: number, seconds = 4) {
  const stepMs = Math.floor((seconds * 1000) / count);
  return Array.from({ length: count }, (_, at) => ({
    text: ["tide", "pools", "hide", "crabs"][at % 4],
    startMs: at * stepMs,
    endMs: (at + 1) * stepMs,
  }));
}

/** A project with a render and `files`, whose values are written as JSON unless they are text or bytes. */
export function project(
  files: Record<string, unknown> = {},
  { cwd = scratchDir(), home = CURRENT, id = "tide-001" } = {},
) {
  const dir = join(cwd, home, id);
  for (const [name, value] of Object.entries({ "render/final.mp4": render(), ...files })) {
    const isRaw = typeof value === "string" || value instanceof Uint8Array;
    if (value !== undefined) writeFile(dir, name, isRaw ? value : JSON.stringify(value, null, 2));
  }
  return { cwd, dir, video: join(dir, "render/final.mp4") };
}

export function evalIn(dir: string): Eval {
  return JSON.parse(readFileSync(join(dir, "eval.json"), "utf8"));
}

export function severitiesIn(dir: string, category: string) {
  return evalIn(dir)
    .findings.filter((it) => it.category === category)
    .map((it) => it.severity);
}
