// Folders of small records that are only ever added to. Reading is synchronous, as a review's conclusion is.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { decodeText } from "../core/decode-text.js";
import { messageOf, SecondlookError, systemCodeOf } from "../core/errors.js";
import { createFile, toJson } from "./atomic.js";
import { sha256Of } from "./hash.js";

function badEntry(path: string, cause: string): SecondlookError {
  const hint = "Restore it. To start afresh, remove its whole folder and have the work approved again.";
  return new SecondlookError("bad-record", `${path} is not a readable record (${cause}).`, hint);
}

/** The stored value, not the parsed one, so that a signature still fits it. */
export function readRecord<T>(path: string, schema: z.ZodType<T>): T {
  try {
    const value: unknown = JSON.parse(decodeText(readFileSync(path)));
    const issue = schema.safeParse(value).error?.issues[0];
    if (issue) throw new Error(`${issue.path.join(".")}: ${issue.message}`);
    return value as T;
  } catch (error) {
    throw badEntry(path, messageOf(error));
  }
}

function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir).filter((name) => /^[^.].*\.json$/.test(name));
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ENOTDIR") return [];
    throw badEntry(dir, messageOf(error));
  }
}

/** Oldest first. An entry that cannot be read is an error, since it may be the one that says no. */
export function readLedger<T>(dir: string, schema: z.ZodType<T>, timeOf: (entry: T) => string): T[] {
  const entries = namesIn(dir).map((name) => readRecord(join(dir, name), schema));
  return entries.sort((a, b) => Date.parse(timeOf(a)) - Date.parse(timeOf(b)));
}

/** A time for a new entry that sorts after `last`, even if the clock has been set back. */
export function timeAfter(last: string | undefined): string {
  return new Date(Math.max(Date.now(), (Date.parse(last ?? "") || 0) + 1)).toISOString();
}

/** Gives the entry's path. Its name follows from its content, so writers cannot clash. */
export async function addToLedger(dir: string, entry: unknown, at: string): Promise<string> {
  const text = toJson(entry);
  const path = join(dir, `${at.replace(/[-:.]/g, "")}-${sha256Of(text).slice(0, 12)}.json`);
  await createFile(path, text);
  return path;
}
