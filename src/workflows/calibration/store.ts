// The calibrations on record, in the user's cache: a file for each judge and class.
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { type ClassResult, classResultSchema } from "../../core/calibration/score.js";
import { PACKAGE_ROOT } from "../../core/package-root.js";
import { once } from "../../core/promises.js";
import type { Judge } from "../../judges/judge.js";
import { cacheDir } from "../../models/cache-dir.js";
import { replaceFile, toJson } from "../../records/atomic.js";
import { sha256OfValue } from "../../records/hash.js";

/** A hosted model can change behind its name. */
const MOST_AGE_DAYS = 30;

const entrySchema = z.object({
  schema: z.literal("secondlook/authority@1"),
  judge: z.string(),
  at: z.string(),
  promptsSha256: z.string(),
  models: z.array(z.string()),
  result: classResultSchema,
});
export type Entry = Pick<z.infer<typeof entrySchema>, "models" | "result" | "at">;

/** The build hashes every source file that words a question or plants a defect. */
export const promptsSha256 = once(() =>
  readFile(new URL("dist/assets/prompts.sha256", PACKAGE_ROOT), "utf8"),
);

export function isFresh(at: string | undefined): boolean {
  return Math.abs(Date.now() - Date.parse(at ?? "")) < MOST_AGE_DAYS * 86_400_000;
}

export function calibrationFolder(...parts: string[]): string {
  return join(cacheDir(), "calibration", ...parts);
}

function folderOf({ spec, model, endpoint }: Judge): string {
  return calibrationFolder("judges", sha256OfValue({ spec, model, endpoint }).slice(0, 32));
}

/** Seeing frames shows nothing of how a judge sees video, so each has its own entry. */
export function entryName(classId: string, seesVideo: boolean): string {
  return `${classId}${classId.startsWith("video.") && !seesVideo ? ".frames" : ""}.json`;
}

/** By name. What is too old, is of other prompts or cannot be read counts as absent. */
export async function entriesOf(judge: Judge): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for (const name of await readdir(folderOf(judge)).catch(() => [])) {
    const entry = await readFile(join(folderOf(judge), name), "utf8")
      .then((text) => entrySchema.parse(JSON.parse(text)))
      .catch(() => undefined);
    if (entry && isFresh(entry.at) && entry.promptsSha256 === (await promptsSha256()))
      entries.set(name, entry);
  }
  return entries;
}

/** A cache that cannot be written costs only another calibration. */
export async function keepEntry(
  judge: Judge,
  name: string,
  { models, result }: { models: string[]; result: ClassResult },
): Promise<void> {
  if (result.status === "not-run") return;
  const entry: z.infer<typeof entrySchema> = {
    ...{ schema: "secondlook/authority@1", judge: judge.spec, at: new Date().toISOString() },
    ...{ promptsSha256: await promptsSha256(), models, result },
  };
  await replaceFile(join(folderOf(judge), name), toJson(entry)).catch(() => undefined);
}

export async function forgetJudge(judge: Judge): Promise<void> {
  await rm(folderOf(judge), { recursive: true, force: true }).catch(() => undefined);
}
