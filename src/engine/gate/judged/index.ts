import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { JudgeRecord } from "../../../core/judge-record.js";
import { injection } from "../../../subjects/copy/checks/injection.js";
import type { CopyEvidence } from "../../../subjects/copy/evidence.js";
import type { Panel } from "../../judging/panel.js";
import { reasonOf } from "../../run-checks.js";
import { failed, type Outcome, passed, pending } from "../measures/index.js";
import { askQuestions } from "./ask.js";
import { Court, type Word } from "./court.js";
import { runExperiments } from "./experiment.js";
import { filesIn, isExperiment, type Matter } from "./trial.js";

export interface Ruling extends Outcome {
  /** Whether asking again could only be a second chance. */
  isFinal: boolean;
}

/** Why no judge can clear this evidence, if none can: words that speak to a judge sway it. */
async function swayIn({ trials, read }: Matter, readsPictures: boolean): Promise<string | undefined> {
  const remedy = "so no judge can clear it; remove the words, or have a person look";
  for (const { text, label } of trials.flatMap(({ texts, source }) => [...texts, ...source])) {
    const found = injection.run({ copy: { source: text } } as CopyEvidence, {});
    if (Array.isArray(found) && found.length > 0) return `${label} has words that address a judge, ${remedy}`;
  }
  for (const file of readsPictures ? trials.flatMap(filesIn) : []) {
    const { findings, checks } = await read.review(file, { only: [injection.id] });
    if (findings.some(({ waived }) => !waived)) return `text in ${file.name} addresses a judge, ${remedy}`;
    const unread = checks.find(({ id, status }) => id === injection.id && status === "not-judged");
    if (unread) return `${file.name} could not be read for words that address a judge: ${unread.reason}`;
  }
  return undefined;
}

/** The stricter stands: any judge's defect counts, and so does any gap. */
async function rulingOn(matter: Matter, words: readonly Word[], readsPictures: boolean): Promise<Ruling> {
  const faults = words.flatMap((word) => (word.is === "defect" ? word.fault : []));
  if (faults.length > 0)
    return { ...failed([...new Map(faults.map((it) => [it.message, it])).values()]), isFinal: true };
  const gap = words.find(({ is }) => is === "no-answer") ?? words.find(({ is }) => is === "doubt");
  if (gap || !words[0])
    return { ...pending(gap?.said ?? "no judge was asked"), isFinal: gap?.is === "doubt" };
  const sway = await swayIn(matter, readsPictures).catch(reasonOf);
  return sway ? { ...pending(sway), isFinal: false } : { ...passed(words[0].said), isFinal: true };
}

/** Puts judged clauses to the panel. `readsPictures` looks in them for words that address a judge. */
export async function judgeMatters(
  matters: readonly Matter[],
  panel: Panel,
  readsPictures: boolean,
): Promise<{ rulings: Map<Matter, Ruling>; judges: JudgeRecord[] }> {
  const court = new Court(panel, await mkdtemp(join(tmpdir(), "packet-")));
  try {
    await askQuestions(
      matters.filter(({ rule }) => !isExperiment(rule)),
      court,
    );
    await runExperiments(
      matters.filter(({ rule }) => isExperiment(rule)),
      court,
    );
  } finally {
    await rm(court.tempDir, { recursive: true, force: true });
  }
  const rulings = new Map<Matter, Ruling>();
  for (const matter of matters)
    rulings.set(matter, await rulingOn(matter, court.wordsOn(matter), readsPictures));
  return { rulings, judges: court.records };
}
