import type { Loop, LoopItem } from "../../core/loop/result.js";
import { bulletList, commandBlock, documentOf, inlineText, section, table } from "../markdown-text.js";
import { roundFileOf } from "./round.js";
import {
  approvalNote,
  bestRound,
  categoryScores,
  dispositionText,
  gapLabel,
  gapText,
  loopFacts,
  loopStateText,
  rulingText,
  scoreName,
  scoreText,
  tableOf,
} from "./words.js";

function about({ id }: LoopItem, text: string): string {
  return id ? `${id}: ${text}` : text;
}

function roundsTable({ rubric }: Loop, { rounds }: LoopItem): string {
  if (rounds.length === 0) return "";
  const rows = rounds.map((round) => [
    round.number,
    ...categoryScores(rubric, round).map(({ text }) => (round.score === null ? "" : text)),
    scoreText(round.score),
    rulingText(round),
  ]);
  return table(["Round", ...rubric.categories.map(({ name }) => name), scoreName(rubric), "Verdict"], rows);
}

/** summary.md: the verdict, then the open gaps, then the paths. */
export function renderSummary(loop: Loop): string {
  const { items, rubric, next } = loop;
  const { header, rows } = tableOf(loop);
  const gapsOf = (some: readonly LoopItem[]) =>
    some.flatMap((item) =>
      (bestRound(item)?.gaps ?? []).map((gap) =>
        about(item, `${gapLabel(rubric, gap)}: ${gapText(gap)} ${dispositionText(gap)}`),
      ),
    );
  const paths = items.flatMap((item) => [
    ...(item.best?.paths.map((path) => about(item, `Best work: ${path}`)) ?? []),
    ...item.rounds.map((round) => roundFileOf(item, round)),
  ]);
  return documentOf([
    `# ${inlineText(loop.id)}: ${loopStateText(loop)}`,
    inlineText(loop.reason),
    bulletList(loopFacts(loop)),
    rubric.items.length > 0 ? table(header, rows) : items.map((item) => roundsTable(loop, item)).join(""),
    loop.state === "pass" ? approvalNote(loop) : "",
    ...(next
      ? section("Next", inlineText(next.action), bulletList(next.paths), commandBlock(next.command))
      : []),
    ...section("Open gaps", bulletList(gapsOf(items.filter(({ state }) => state !== "pass")))),
    ...section(
      "Notes left on what passed",
      bulletList(gapsOf(items.filter(({ state }) => state === "pass"))),
    ),
    ...section(
      "Did not run",
      bulletList(items.flatMap((item) => item.failures.map((why) => about(item, why)))),
    ),
    ...section("Records", bulletList([...paths, "rubric.md", "report.html", "loop.json"])),
  ]);
}
