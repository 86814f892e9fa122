import { stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { entryIn, isDirectory, namesIn } from "../../interop/ralphy/folders.js";
import {
  isStoryboard,
  OLD_CRITIQUE_FILE,
  RUN_FILE,
  rootAbove,
  SHOTS_FILE,
} from "../../interop/shotkit/layout.js";
import { MAX_FILE_BYTES } from "../../interop/shotkit/project-folder.js";
import { readTextFile } from "../../media/text-file.js";
import { MANIFEST_NAME } from "../gate/find-files.js";

export type Target =
  /** A storyboard, or a folder that holds `critiques/round-N` for one. */
  { kind: "project"; dir: string } | { kind: "critiques"; dir: string; paths: string[] };

const CRITIQUE_NAME = /^(?!\.)(?!.*\.schema\.).*critique.*\.json$/i;

async function isCritique(path: string): Promise<boolean> {
  if (CRITIQUE_NAME.test(basename(path))) return true;
  if (!/\.json$/i.test(path)) return false;
  if (rootAbove(path, "critiques")) return true;
  const file = await readTextFile(path, "critique", MAX_FILE_BYTES).catch(() => undefined);
  return (
    /"verdict"\s*:\s*"(ACCEPT|REVISE|REJECT)"/.test(file?.text ?? "") &&
    !/"schema"\s*:/.test(file?.text ?? "")
  );
}

async function folderTarget(dir: string): Promise<Target | undefined> {
  if ((await isStoryboard(dir)) || (await entryIn(dir, "critiques"))) return { kind: "project", dir };
  if ((await entryIn(dir, RUN_FILE)) && (await entryIn(dir, "frames"))) return { kind: "project", dir };
  if (basename(dir).toLowerCase() === "critiques" && (await isStoryboard(dirname(dir))))
    return { kind: "project", dir: dirname(dir) };
  const paths = (await namesIn(dir))
    .filter((name) => CRITIQUE_NAME.test(name))
    .map((name) => join(dir, name));
  return paths.length > 0 ? { kind: "critiques", dir, paths } : undefined;
}

/** A gate's manifest, by its path or its run folder. */
export async function manifestAt(named: string): Promise<string | undefined> {
  if (await isDirectory(named)) return entryIn(named, MANIFEST_NAME);
  const file = await readTextFile(named, "manifest", MAX_FILE_BYTES).catch(() => undefined);
  const isManifest =
    basename(named) === MANIFEST_NAME || file?.text.slice(0, 100).includes("secondlook/manifest@");
  return file && isManifest ? named : undefined;
}

/** What of shotkit's a path names, if anything. */
export async function targetAt(named: string): Promise<Target | undefined> {
  if (await isDirectory(named)) return folderTarget(named);
  const path = named.replace(/(critique)\.md$/i, "$1.json");
  if (!(await stat(path).catch(() => undefined))) return undefined;
  const dir = dirname(path);
  if ([SHOTS_FILE, RUN_FILE].includes(basename(path).toLowerCase())) return folderTarget(dir);
  return (await isCritique(path)) ? { kind: "critiques", dir, paths: [path] } : undefined;
}

/** The project in whose own layout a critique lies. */
export async function projectAround(path: string): Promise<string | undefined> {
  const isOld = basename(path).toLowerCase() === OLD_CRITIQUE_FILE;
  const root = isOld ? dirname(path) : rootAbove(path, "critiques")?.root;
  return root && (await isStoryboard(root)) ? root : undefined;
}
