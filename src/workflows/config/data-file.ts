import { messageOf, SecondlookError } from "../../core/errors.js";
import { readTextFile } from "../../media/text-file.js";

export type KeyPath = readonly PropertyKey[];
/** An error that names the file and line of a key. */
export type ErrorAt = (keys: KeyPath, problem: string, hint: string) => SecondlookError;

export interface DataFile {
  value: unknown;
  sha256: string;
  /** The file, and the line of a key or else of the nearest one above it. */
  placeOf(keys: KeyPath): string;
}

const MAX_BYTES = 1e6;
/** Editors allow these in JSON. No JSON string spans lines, so none can hold one. */
const COMMENT_LINE = /(?<=^|[\r\n])[ \t]*\/\/[^\r\n]*/g;

/** `whole` names the top of the file, for a fault that has no key. */
export function errorsIn(placeOf: DataFile["placeOf"], whole: string): ErrorAt {
  return (keys, problem, hint) =>
    new SecondlookError(
      "bad-config",
      `${placeOf(keys)}: ${keys.map(String).join(" > ") || whole}: ${problem}.`,
      hint,
    );
}

/** Reads YAML or JSON. JSON is YAML too, and that parser knows the line of each key. */
export async function readDataFile(path: string, what: string, maxBytes = MAX_BYTES): Promise<DataFile> {
  const { text, sha256 } = await readTextFile(path, what, maxBytes);
  const { parseDocument, LineCounter, isNode } = await import("yaml");
  const lineCounter = new LineCounter();
  const document = parseDocument(/\.jsonc?$/i.test(path) ? text.replace(COMMENT_LINE, "") : text, {
    lineCounter,
    prettyErrors: false,
  });
  const placeAt = (offset: number) => `${path}, line ${lineCounter.linePos(offset).line}`;
  const unreadable = (place: string, problem: string) =>
    new SecondlookError("bad-config", `${place}: ${problem}.`, "Mend the YAML or JSON there.");
  const [broken] = document.errors;
  if (broken) throw unreadable(placeAt(broken.pos[0]), broken.message);

  const placeOf = (keys: KeyPath): string => {
    const node = document.getIn(keys, true);
    if (isNode(node) && node.range) return placeAt(node.range[0]);
    return keys.length > 0 ? placeOf(keys.slice(0, -1)) : path;
  };
  try {
    return { value: document.toJS(), sha256, placeOf };
  } catch (error) {
    // An alias that names no anchor, as an unquoted * makes.
    throw unreadable(path, messageOf(error));
  }
}
