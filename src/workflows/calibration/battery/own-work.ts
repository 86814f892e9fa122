// The user's accepted work, in which --from plants the defects.
import { parse, resolve } from "node:path";
import type { CalibratedKind } from "../../../core/calibration/classes.js";
import { messageOf, SecondlookError } from "../../../core/errors.js";
import type { Dice } from "../../../core/random.js";
import { isFatal } from "../../../engine/run-checks.js";
import { scanStill } from "../../../media/image/scan-still.js";
import { fileStamp, withMedia } from "../../../media/open-media.js";
import { readTextFile } from "../../../media/text-file.js";
import { plainPrompt } from "../../../subjects/image/questions/clauses.js";
import { isFolder, planBatch } from "../../batch/items.js";
import type { Settings } from "../../config/settings.js";
import type { Twins } from "./planted.js";

export interface OwnPiece {
  path: string;
  /** A still's upright copy. */
  picture?: Uint8Array;
  text?: string;
  /** From inside the file, or from a .txt of the same name. */
  prompt?: string;
}
export type OwnWork = Partial<Record<CalibratedKind, OwnPiece[]>>;

const MOST_PIECES = 40;
const MOST_TEXT_BYTES = 20_000;

function promptBeside(path: string): Promise<string | undefined> {
  const { dir, name } = parse(path);
  return readTextFile(resolve(dir, `${name}.txt`), "prompt", MOST_TEXT_BYTES).then(
    ({ text }) => text.trim() || undefined,
    () => undefined,
  );
}

async function pieceOf(
  kind: CalibratedKind,
  path: string,
  { inputLimits }: Settings,
  signal?: AbortSignal,
): Promise<OwnPiece> {
  if (kind === "copy") return { path, text: (await readTextFile(path, "copy", MOST_TEXT_BYTES)).text.trim() };
  const prompt = await promptBeside(path);
  if (kind === "video") {
    const { sizeBytes } = await fileStamp(path);
    const hasPicture = await withMedia(
      { path, sizeBytes },
      inputLimits,
      signal,
      async (file) => "media" in file && Boolean(file.media.video),
    );
    if (!hasPicture) throw new Error("it has no picture");
    return { path, prompt };
  }
  const { preview, damage, generation } = await scanStill(path, inputLimits, signal);
  if (!preview || damage.length > 0) throw new Error("it is damaged");
  return { path, picture: preview, prompt: prompt ?? (plainPrompt(generation?.prompt ?? "") || undefined) };
}

/** A file that cannot be used is named in `warnings`, and stops no other. */
export async function readOwnWork(
  folder: string,
  settings: Settings,
  warnings: string[],
  signal?: AbortSignal,
): Promise<OwnWork> {
  if (!(await isFolder(resolve(settings.cwd, folder))))
    throw new SecondlookError(
      "not-found",
      `There is no folder ${folder}.`,
      "Give --from a folder of work that you have accepted.",
    );
  const own: OwnWork = {};
  for (const { path, still, isText, problem } of (await planBatch([folder], settings, { project: false }))
    .items) {
    const kind = still ? "still" : isText ? "copy" : "video";
    if ((own[kind]?.length ?? 0) >= MOST_PIECES) continue;
    try {
      if (problem) throw problem;
      own[kind] = [...(own[kind] ?? []), await pieceOf(kind, resolve(settings.cwd, path), settings, signal)];
    } catch (error) {
      if (isFatal(error)) throw error;
      warnings.push(`${path} was not used: ${messageOf(error)}`);
    }
  }
  if (Object.keys(own).length > 0) return own;
  throw new SecondlookError(
    "unrecognised-file",
    `Nothing in ${folder} can be used. ${warnings[0] ?? ""}`,
    "Name a folder of stills, videos or copy.",
  );
}

/** A piece with its own prompt, and another piece with that same prompt. Needs two whose prompts differ. */
export function swappedSubjects(pieces: readonly OwnPiece[], dice: Dice): Twins | undefined {
  const stemOf = ({ prompt = "" }: OwnPiece) => prompt.split(/[,.]/)[0]?.trim().toLowerCase();
  const [right, ...others] = dice.shuffle(pieces.filter(({ prompt }) => prompt));
  const wrong = right && others.find((it) => stemOf(it) !== stemOf(right));
  return (
    wrong && {
      brief: right.prompt,
      defect: { kind: "own", path: wrong.path },
      twin: { kind: "own", path: right.path },
    }
  );
}
