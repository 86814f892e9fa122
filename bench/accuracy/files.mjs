// Made files are named after their recipe or content, so a changed plant never meets an old file.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CORPUS, encoded, WORK } from "../measure.mjs";

export const keyOf = (data) => createHash("sha1").update(data).digest("hex").slice(0, 12);

/** `flags` are ffmpeg's, parted by spaces. */
export function made(extension, inputs, flags) {
  const args = [...inputs, ...flags.split(" ")];
  return encoded(`accuracy-${keyOf(JSON.stringify(args))}.${extension}`, args);
}

/** Each file gets a folder of its own, so that no review takes a neighbour for its captions. */
export function written(name, content, folder = keyOf(content)) {
  const path = join(WORK, "written", folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const corpusJson = (...parts) => JSON.parse(readFileSync(join(CORPUS, ...parts), "utf8"));

export const labelsOf = (folder) =>
  corpusJson(folder, "labels.json").map((it) => ({ ...it, path: join(CORPUS, folder, it.file) }));
