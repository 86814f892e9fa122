// Prints one half of the rated images as a file of labels: `node bench/rated-half.mjs tuning|test > labels.json`.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Style variants of a prompt share its stem, and so its half and its place in a resample. */
export const stemOf = (prompt) => prompt.split(",")[0].trim().toLowerCase();
export const halfOf = (prompt) =>
  createHash("sha256").update(stemOf(prompt)).digest()[0] % 2 === 0 ? "tuning" : "test";

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = resolve(process.env.SECONDLOOK_CORPUS ?? "", "rated-images");
  const rows = JSON.parse(readFileSync(join(folder, "labels.json"), "utf8"))
    .filter(({ prompt }) => halfOf(prompt) === process.argv[2])
    .map(({ file, prompt, label, human }) => ({
      file: join(folder, file),
      prompt,
      label,
      score: human.mos_align,
    }));
  console.log(JSON.stringify(rows, null, 1));
}
