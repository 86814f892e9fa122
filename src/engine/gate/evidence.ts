import type { Reference } from "../../core/gate/reference.js";
import { referenceText } from "../../core/gate/reference.js";
import type { Fault } from "../../core/gate/statement.js";
import type { Review } from "../../core/review.js";
import type { Shelf } from "./shelf.js";

export interface WorkFile {
  /** Absolute. */
  path: string;
  /** From the run folder, with forward slashes. */
  name: string;
  sha256: string;
  sizeBytes: number;
}

export interface Value {
  value: unknown;
  /** Its file and place, for a sentence: `script.json beats[2]`. */
  label: string;
  /** Absent for a value that the checklist itself states. */
  file?: WorkFile;
  line?: number;
  /** The values at a JSONPath from this one. */
  select(query: string): Value[];
}

export interface ReviewRequest {
  only?: readonly string[];
  platform?: string;
  captions?: string;
  expectText?: readonly string[];
}

/** A clause's way to the work. Whatever it reads here, its result rests on. */
export interface Reader {
  readonly shelf: Shelf;
  /** At least one, or it throws. */
  values(reference: Reference): Promise<Value[]>;
  /** The files that are named, or whose paths the selected values hold. At least one, or it throws. */
  files(reference: Reference): Promise<WorkFile[]>;
  /** Like `files`, but tells what is missing instead of throwing. */
  listing(reference: Reference): Promise<{ files: WorkFile[]; missing: Fault[] }>;
  /** Of files where the reference has no JSONPath, else of values. `empty` is a counted file with no bytes. */
  count(
    reference: Reference,
  ): Promise<{ count: number; empty?: WorkFile } & Pick<Value, "file" | "line" | "label">>;
  /** Throws unless a data, caption or text file can be read. */
  parse(file: WorkFile): Promise<void>;
  /** A reader for which `@` is this value. */
  at(element: Value): Reader;
  review(file: WorkFile, request: ReviewRequest): Promise<Pick<Review, "findings" | "checks">>;
}

/** The evidence is not there yet, so the clause is pending. */
export class Unready extends Error {}

/** The evidence is there and is broken, which fails a measured clause. */
export class Broken extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** The file is whole, and has nothing at the path. */
export class Unselected extends Broken {}

export function faultAt({ file, line, label }: Pick<Value, "file" | "line" | "label">, what: string): Fault {
  return { message: `${label} ${what}.`, file: file?.name, line };
}

export function faultIn({ name }: WorkFile, what: string, place: Partial<Fault> = {}): Fault {
  return { message: `${name} ${what}.`, file: name, ...place };
}

/** The readers for a clause: one for each element of `each`, or the one that was given. */
export async function casesOf(
  each: Reference | undefined,
  read: Reader,
): Promise<{ label?: string; read: Reader }[]> {
  if (each === undefined) return [{ read }];
  return (await read.values(each)).map((element) => ({ label: element.label, read: read.at(element) }));
}

export async function oneFile(reference: Reference, read: Reader): Promise<WorkFile> {
  const [file, ...others] = await read.files(reference);
  if (file && others.length === 0) return file;
  throw new Unready(`${referenceText(reference)} names ${others.length + 1} files where one is needed`);
}

/** All the text in a value, however deep. `withNumbers` counts numbers in records as text too. */
export function textsIn(value: unknown, withNumbers = false): string[] {
  if (typeof value === "string") return [value];
  if (typeof value === "number") return [String(value)];
  if (typeof value !== "object" || value === null) return [];
  const parts = Object.values(value).filter((part) => withNumbers || typeof part !== "number");
  return parts.flatMap((part) => textsIn(part, withNumbers));
}

/** A value as a person or a judge reads it: a record has a line for each field. */
export function proseOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map(proseOf).join(" | ");
  return Object.entries(value)
    .map(([key, part]) => `${key}: ${proseOf(part).replaceAll("\n", "; ")}`)
    .join("\n");
}
