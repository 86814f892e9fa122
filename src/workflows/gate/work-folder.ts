import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { SecondlookError } from "../../core/errors.js";
import { Broken, faultIn, type WorkFile } from "../../engine/gate/evidence.js";
import type { Shelf } from "../../engine/gate/shelf.js";
import type { Document } from "../../interop/shotkit/document.js";
import { parseCaptions } from "../../media/captions/parse.js";
import { readFailure, readTextFile } from "../../media/text-file.js";
import { sha256OfFile } from "../../records/hash.js";
import { parseDocument } from "./document.js";
import { findFiles, isInside, nameFrom } from "./find-files.js";

export const CAPTION_NAME = /\.(srt|vtt|ass|ssa)$/i;
const MAX_DATA_BYTES = 20e6;

function changed(path: string): SecondlookError {
  return new SecondlookError(
    "input-changed",
    `${path} changed while it was being checked.`,
    "Wait until it is fully written, then run the command again.",
  );
}

async function stampOf(path: string): Promise<{ sizeBytes: number; stamp: string }> {
  const { ino, size, mtimeMs, ctimeMs } = await stat(path);
  return { sizeBytes: size, stamp: `${ino}:${size}:${mtimeMs}:${ctimeMs}` };
}

function captionsIn(file: WorkFile, text: string): Document {
  const { cues, problems } = parseCaptions(text);
  const lost = problems.find(({ kind }) => kind === "unreadable");
  if (lost)
    throw new Broken(
      faultIn(file, `cannot be read as captions: ${lost.message.replace(/\.$/, "")}`, {
        line: lost.line,
        hint: lost.hint,
      }),
    );
  const value = cues.map((cue) => ({ text: cue.text, startSec: cue.startSec, endSec: cue.endSec }));
  return { path: file.path, value, lineOf: ([at]) => cues[Number(at)]?.line ?? 1 };
}

/** The files of one run, each hashed and parsed once. */
export class WorkFolder {
  /** What each name in the checklist matched. */
  readonly patterns = new Map<string, string[]>();
  private readonly files = new Map<string, Promise<WorkFile & { stamp: string }>>();

  constructor(
    readonly dir: string,
    private readonly assets: readonly string[],
    readonly shelf: Shelf,
  ) {}

  fileAt(path: string): Promise<WorkFile> {
    const hash = async () => ({
      ...(await stampOf(path)),
      ...{ path, name: nameFrom(this.dir, path), sha256: await sha256OfFile(path, this.shelf.job.signal) },
    });
    const file =
      this.files.get(path) ?? hash().catch((error) => Promise.reject(readFailure(error, path, "file")));
    this.files.set(path, file);
    return file;
  }

  /** A name that the checklist itself gives, which may lie anywhere. */
  async named(pattern: string): Promise<WorkFile[]> {
    const files: WorkFile[] = [];
    for (const path of await findFiles(this.dir, pattern)) files.push(await this.fileAt(path));
    this.patterns.set(
      pattern,
      files.map(({ name }) => name),
    );
    return files;
  }

  /** A path that the work gives. What is found is shown and sent to judges, so it must lie with the work. */
  async mentioned(path: string): Promise<WorkFile | undefined> {
    const roots = [this.dir, ...this.assets.map((folder) => resolve(this.dir, folder.replaceAll("\\", "/")))];
    const realRoots = await Promise.all(roots.map((root) => realpath(root).catch(() => root)));
    // On the web, a path that starts with a slash starts at the site's folder.
    const tries = roots.flatMap((root) =>
      [path, path.replace(/^[\\/]+/, "")].map((name) => [root, name] as const),
    );
    for (const [root, name] of tries) {
      for (const found of await findFiles(root, name, { isLiteral: true })) {
        const real = await realpath(found);
        if (realRoots.some((it) => isInside(it, real))) return this.fileAt(found);
      }
    }
    return undefined;
  }

  /** JSON and YAML as they are, captions as a list of cues, and any other text as one string. */
  document(file: WorkFile): Promise<Document> {
    return this.shelf.once(file, "document", async () => {
      const { text, sha256 } = await readTextFile(file.path, "data file", MAX_DATA_BYTES);
      if (sha256 !== file.sha256) throw changed(file.path);
      if (text.includes("\0")) throw new Broken(faultIn(file, "is not text"));
      if (text.trim() === "") throw new Broken(faultIn(file, "is empty"));
      if (CAPTION_NAME.test(file.name)) return captionsIn(file, text);
      if (!/\.(jsonc?|ya?ml)$/i.test(file.name))
        return { path: file.path, value: text.trimEnd(), lineOf: () => 1 };
      try {
        return parseDocument(file.name, text);
      } catch (error) {
        if (!(error instanceof SecondlookError)) throw error;
        const line = Number(/, line (\d+):/.exec(error.message)?.[1] ?? 1);
        throw new Broken({ message: error.message, file: file.name, line, hint: error.hint });
      }
    });
  }

  /** A result is about the bytes that were hashed, so none of them may have changed since. */
  async assertUnchanged(): Promise<void> {
    for (const [path, hashing] of this.files) {
      const before = await hashing.catch(() => undefined);
      const now = await stampOf(path).catch(() => undefined);
      if (before && before.stamp !== now?.stamp) throw changed(path);
    }
  }
}
