import type { Gatherers } from "../../core/check.js";
import { once } from "../../core/promises.js";
import { type Facts, NO_FACTS } from "../../core/review.js";
import { graphemesOf, wordsOf } from "../../media/copy/count.js";
import { readMarkdown, withoutFrontMatter } from "../../media/copy/markdown.js";
import { legibleTextOn, screenOf, textOn, widthOf } from "../../media/copy/screen.js";
import type { TextWork } from "../../media/copy/text-work.js";
import { bansOf } from "./bans.js";
import { type Copy, type CopyEvidence, lineAt, trimmedText } from "./evidence.js";
import type { Voice } from "./questions.js";
import { readabilityOf } from "./readability.js";

const LONGEST_HEADLINE = 80;

/** A short first line is surely a headline where it stands apart from a body and ends in no full stop. */
function headlineOf(text: string): Copy["headlines"] {
  const at = Math.max(0, text.search(/\S/));
  const [first = "", second, ...rest] = text.slice(at).trimEnd().split("\n");
  if (first.length > LONGEST_HEADLINE || /[.,]\s*$/.test(first)) return { lines: new Set(), isSure: true };
  return { lines: new Set([lineAt(text, at)]), isSure: second?.trim() === "" && rest.length > 0 };
}

/** No platform renders Markdown, so for one it counts as it was typed, comments and all. */
export async function copyOf(work: TextWork, isForPlatform: boolean): Promise<Copy> {
  const { kind } = work;
  const markdown = work.isMarkdown ? await readMarkdown(work.text) : undefined;
  const screen = kind === "text-art" ? screenOf(work.text, work.statedColumns) : undefined;
  const rendered = isForPlatform ? undefined : markdown;
  const typed = markdown ? withoutFrontMatter(work.text) : work.text;
  const source = screen ? textOn(screen) : (rendered?.source ?? typed);
  const text = screen ? legibleTextOn(screen) : (rendered?.text ?? source);
  return {
    ...{ kind, source, text, prose: rendered?.prose ?? source },
    shownAs: isForPlatform ? "typed" : markdown ? "markdown" : "unknown",
    headlines: markdown?.headingLines.size
      ? { lines: markdown.headingLines, isSure: true }
      : headlineOf(text),
    // A concealed character still takes its cell.
    lineColumns: (screen ? source : text)
      .trimEnd()
      .split("\n")
      .map((line) => widthOf(line.trimEnd())),
  };
}

export function gatherCopy(
  copy: Copy,
  given: { voice?: Voice; expected: readonly string[]; language?: string },
): Gatherers<CopyEvidence> {
  return {
    copy: async () => copy,
    bans: async () => (given.voice ? bansOf(given.voice) : []),
    expected: async () => given.expected,
    readability: once(() => readabilityOf(copy, given.language)),
  };
}

export function factsOfCopy(work: TextWork, copy: Copy): Facts {
  const text = trimmedText(copy);
  return {
    ...NO_FACTS,
    container: work.isMarkdown ? "markdown" : work.text.includes("\x1b[") ? "ansi" : "text",
    sizeBytes: work.sizeBytes,
    lines: work.kind === "copy" ? text.split("\n").length : copy.lineColumns.length,
    ...(work.kind === "copy"
      ? { characters: graphemesOf(text).length, words: wordsOf(text).length }
      : { columns: work.columns }),
  };
}
