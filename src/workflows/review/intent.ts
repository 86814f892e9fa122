import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SecondlookError } from "../../core/errors.js";
import type { Input } from "../../core/review.js";
import type { Project } from "../../interop/ralphy/project.js";
import { redact } from "../../judges/secrets.js";
import { sectionsOf } from "../../media/prose.js";
import { readTextFile } from "../../media/text-file.js";
import { plainPrompt } from "../../subjects/image/questions/clauses.js";
import type { Intent } from "../../subjects/shared/intent.js";
import type { Command } from "./command.js";

const MAX_FILE_BYTES = 1e6;
/** Far more than a brief or style sheet needs, and well inside any hosted judge's context. */
const MAX_CHARS = 60_000;
/** No generator reads this far, and a longer one must not stop the review. */
const MOST_PROMPT_CHARS = 20_000;
/** A mistyped path must not be judged as if it were the brief. */
const LOOKS_LIKE_A_PATH = /^([.~]{0,2}\/.*|\S+\.[a-z]{2,8}|\S+\/\S+|(\S+ ){1,3}\S+\.(md|markdown|txt))$/i;

export interface StatedIntent {
  intent: Intent;
  /** Files named by an option. A project's own are listed with the project. */
  inputs: Input[];
}

/** Whether an option that takes text or a file names a file. */
export function namesFile(value: string, cwd: string): boolean {
  return LOOKS_LIKE_A_PATH.test(value) || existsSync(resolve(cwd, value));
}

export async function readPart(role: string, what: string, path: string): Promise<Input & { text: string }> {
  return { role, path, ...(await readTextFile(path, what, MAX_FILE_BYTES)) };
}

export async function proseOf(
  text: string | undefined,
  what: string,
  isNamed: boolean,
): Promise<Intent["brief"]> {
  if (text === undefined || (!isNamed && !text.trim())) return undefined;
  if (!text.trim() || text.includes("\0")) {
    throw new SecondlookError(
      "usage",
      `The ${what} is ${text.trim() ? "not text" : "empty"}.`,
      "Give plain text or Markdown, or leave it out.",
    );
  }
  if (text.length > MAX_CHARS) {
    throw new SecondlookError(
      "too-large",
      `The ${what} has ${text.length} characters; the limit is ${MAX_CHARS}.`,
      "Keep only what can be seen or heard in the work.",
    );
  }
  const sections = await sectionsOf(text);
  // What was named on purpose counts even if it is only a heading or a quotation.
  const whole = isNamed ? [{ heading: "", items: [text.trim()] }] : [];
  if (sections.length === 0 && !isNamed) return undefined;
  return { text: text.trim(), sections: sections.length > 0 ? sections : whole };
}

/** A generator's prompt as a brief. */
export async function briefFromPrompt(prompt: string | null | undefined): Promise<Intent["brief"]> {
  const words = prompt && plainPrompt(prompt.slice(0, MOST_PROMPT_CHARS)).replaceAll("\0", " ").trim();
  return words ? proseOf(words, "prompt", true) : undefined;
}

/** The brief and style sheet: from the options, else from the project. */
export async function intentOf(
  options: Command["options"],
  project: Project | null,
  cwd: string,
  hasJudge: boolean,
): Promise<StatedIntent> {
  const { briefText, styleSheet, referenceUrls = [] } = options;
  const brief = briefText ?? options.brief;
  const isFile = briefText === undefined && brief && namesFile(brief, cwd);
  const briefFile = isFile ? await readPart("brief", "brief", resolve(cwd, brief)) : undefined;
  const sheetFile =
    styleSheet === undefined ? undefined : await readPart("style", "style sheet", resolve(cwd, styleSheet));

  // A judge that never got the project's brief would pass work that goes against it.
  const unread = (brief === undefined && project?.problems.brief) || (!sheetFile && project?.problems.style);
  if (hasJudge && unread)
    throw new SecondlookError("bad-project", unread, "Mend the file, or review with --no-project.");
  return {
    intent: {
      brief: await proseOf(briefFile?.text ?? brief ?? project?.brief?.text, "brief", brief !== undefined),
      styleSheet: await proseOf(
        sheetFile?.text ?? project?.style?.text,
        "style sheet",
        sheetFile !== undefined,
      ),
      referenceUrls: referenceUrls.map((url) => redact(url)),
    },
    inputs: [briefFile, sheetFile].flatMap((file) =>
      file ? { role: file.role, path: file.path, sha256: file.sha256 } : [],
    ),
  };
}
