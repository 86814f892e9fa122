import type { Loop, LoopItem } from "../../core/loop/result.js";
import { isPrintable, WITHHELD_COMMAND } from "../plain-text.js";
import { columnsOf, paint, plainText, type TerminalStyle, wrap } from "../terminal-text.js";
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
  scoreText,
  tableOf,
  uncheckedIn,
} from "./words.js";

const INKS = { pass: "green", revise: "yellow", escalate: "magenta" } as const;

function aligned(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(plainText));
  const widthAt = (column: number) => Math.max(...cells.map((row) => columnsOf(row[column] ?? "")));
  return cells.map((row) =>
    `  ${row.map((cell, at) => cell + " ".repeat(widthAt(at) - columnsOf(cell))).join("  ")}`.trimEnd(),
  );
}

function roundRows({ rounds, best }: LoopItem): string[][] {
  return rounds.map((round) => [
    `Round ${round.number}`,
    scoreText(round.score),
    rulingText(round),
    round.number === best?.round ? "best" : "",
  ]);
}

/** Of the last round while there is more to do, and of the best once the loop has stopped. */
function gapLines({ rubric }: Loop, item: LoopItem, style: TerminalStyle): string[] {
  const hasStopped = item.state === "stalled" || item.state === "round-limit";
  const round = hasStopped ? bestRound(item) : item.rounds.at(-1);
  if (!round || item.awaits === "critic") return [];
  const scores =
    round.score === null ? [] : categoryScores(rubric, round).map(({ name, text }) => `${name} ${text}`);
  const gaps = round.gaps.flatMap((gap) => [
    `  ${paint(plainText(gapLabel(rubric, gap)), style, "bold", ...(gap.severity === "minor" ? [] : ["red" as const]))}`,
    ...wrap(gapText(gap), style, { indent: 4 }),
    ...wrap(gap.disposition ? dispositionText(gap) : `Fix: ${gap.fix}`, style, { indent: 4, inks: ["dim"] }),
  ]);
  return [
    "",
    ...wrap(scores.join(" · "), style, {
      label: `${item.id ? `${item.id}, round` : "Round"} ${round.number}  `,
      labelInks: ["bold"],
    }),
    ...round.opinions.flatMap(({ blindRead }) =>
      wrap(blindRead.subject, style, { indent: 2, label: "Blind read: " }),
    ),
    ...round.opinions.flatMap(({ caps }) => caps).flatMap((cap) => wrap(cap, style, { indent: 2 })),
    ...gaps,
    ...uncheckedIn(round).flatMap((note) => wrap(note, style, { indent: 2, inks: ["dim"] })),
  ];
}

export function renderLoop(loop: Loop, style: TerminalStyle): string {
  const { items, next, verdict } = loop;
  const isBatch = loop.rubric.items.length > 0;
  const { header, rows } = tableOf(loop);
  const table = aligned(isBatch ? [header, ...rows] : items.flatMap(roundRows));
  const label = (text: string) => ({ label: text.padEnd(8), labelInks: ["bold" as const] });
  const indented = (text: string) => " ".repeat(8) + plainText(text);
  const failed = isBatch ? items.filter(({ failures }) => failures.length > 0) : [];
  return [
    `${paint(` ${loopStateText(loop)} `, style, "inverse", "bold", INKS[verdict])} ${paint(plainText(loop.id), style, "bold")}`,
    ...wrap(loop.reason, style, { indent: 2 }),
    ...wrap(loopFacts(loop).join(" · "), style, { indent: 2, inks: ["dim"] }),
    ...(table.length > 0 ? ["", ...table] : []),
    ...failed.flatMap(({ id, reason }) => wrap(`${id}: ${reason}`, style, { indent: 2 })),
    ...items
      .filter(({ state }) => !isBatch || state !== "pass")
      .flatMap((item) => gapLines(loop, item, style)),
    "",
    ...(loop.passedOver ?? []).flatMap((note) => wrap(note, style, label("Note"))),
    ...(isBatch ? [] : (items[0]?.best?.paths ?? []).flatMap((path) => wrap(path, style, label("Best")))),
    ...wrap(`${loop.dir}/report.html`, style, label("Report")),
    ...wrap(next?.action ?? `Nothing is left to do. ${approvalNote(loop)}`, style, label("Next")),
    ...(next
      ? [...next.paths, isPrintable(next.command) ? next.command : WITHHELD_COMMAND].map(indented)
      : []),
  ].join("\n");
}
