// The batch of a flow: our result and contact sheet, and judge-motion's files in its own layout.
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { FlowRecord, MotionCalibration } from "../../core/motion/record.js";
import type { Batch, Review, Verdict } from "../../core/review.js";
import { batchVerdict } from "../../core/verdict.js";
import { auditFiles } from "../../interop/judge-motion/audit-files.js";
import { CALIBRATION_REPORT, calibrationReportOf } from "../../interop/judge-motion/calibration-report.js";
import type { FlowRow, FlowRun } from "../../interop/judge-motion/flow-run.js";
import { judgeNotesOf } from "../../interop/judge-motion/judge-notes.js";
import { TRANSITION_FILE } from "../../interop/judge-motion/transition-files.js";
import { VERDICT_WORDS, verdictDocOf } from "../../interop/judge-motion/verdict-doc.js";
import { type FileContent, toJson } from "../../records/atomic.js";
import { type BatchStep, recordBatch } from "../../records/batch-folder.js";
import { readSteps, type StoredStep } from "../../records/step.js";
import { sheetFiles } from "../batch/sheet.js";
import type { Command } from "../review/command.js";
import { handoffNext } from "../review/seating.js";
import { type StoredCommand, storeCommand } from "../review/stored-command.js";
import { calibrationFrom } from "./calibration/assertions.js";
import type { Shot } from "./shoot.js";

export interface FlowTerms extends Pick<FlowRecord, "flow" | "adapter" | "purpose"> {
  warnings: string[];
  /** The one that these verdicts rest on, with its report. A calibration itself has none. */
  calibration?: MotionCalibration & { report?: string };
}

/** What a flow's batch keeps for `resume`. */
export interface StoredFlow extends StoredCommand {
  motion: FlowTerms & { names: string[] };
}

export interface FlowPlace {
  dir: string;
  runDir: string;
  steps: readonly StoredStep<BatchStep>[];
}

const DOCUMENTS = {
  review: "verdict.md",
  "reduced-motion": "reduced-motion-audit.md",
  calibration: CALIBRATION_REPORT,
};

async function rowOf(shot: Shot<Review>, outDir: string, files: Map<string, FileContent>): Promise<FlowRow> {
  const { name } = shot;
  if ("error" in shot) {
    const { code, message, hint } = shot.error;
    files.set(
      `${name}/error.json`,
      toJson({ transition: name, error: message, code, hint, stack: null, atUtc: new Date().toISOString() }),
    );
    return shot;
  }
  const runDir = join(outDir, basename(shot.result.dir));
  const [{ step }] = await readSteps(runDir);
  for (const path of Object.keys(step.files).filter((it) => TRANSITION_FILE.test(it)))
    files.set(`${name}/${path}`, await readFile(join(runDir, path)));
  const json = (path: string) => JSON.parse(String(files.get(`${name}/${path}`)));
  return { name, review: shot.result, gates: json("gates.json"), filmstrip: json("filmstrip.json") };
}

function resultOf(
  { purpose }: FlowTerms,
  verdict: Verdict,
  { status }: MotionCalibration,
): FlowRecord["result"] {
  if (purpose === "calibration")
    return status === "passed" ? "PASS" : status === "awaited" ? "ESCALATE" : "FAIL";
  return purpose === "reduced-motion" && verdict === "escalate" ? "FINDINGS" : VERDICT_WORDS[verdict];
}

function documentsOf(
  run: FlowRun,
  reviews: readonly Review[],
  report: string | undefined,
): [string, string][] {
  const restsOn: [string, string][] = report ? [[CALIBRATION_REPORT, report]] : [];
  if (run.purpose === "reduced-motion") return [...auditFiles(run), ...restsOn];
  const notes = reviews.map((review): [string, string] => [
    `judge-${review.subject.name}.md`,
    judgeNotesOf(review),
  ]);
  return [
    ...notes,
    ...restsOn,
    [DOCUMENTS[run.purpose], (run.purpose === "review" ? verdictDocOf : calibrationReportOf)(run)],
  ];
}

export async function recordFlow(
  command: Command,
  place: FlowPlace,
  terms: FlowTerms,
  shots: readonly Shot<Review>[],
): Promise<Batch> {
  const { dir, runDir, steps } = place;
  const files = new Map<string, FileContent>();
  const rows: FlowRow[] = [];
  for (const shot of shots) rows.push(await rowOf(shot, dirname(runDir), files));
  const reviews = shots.flatMap((it) => ("result" in it ? it.result : []));
  const errors = shots.flatMap((it) => ("error" in it ? { path: it.name, ...it.error } : []));
  const verdict = batchVerdict({ reviews, errors });

  const { flow, adapter, purpose, warnings } = terms;
  const { report, ...calibration } = terms.calibration ?? {
    ...calibrationFrom(rows, dir),
    report: undefined,
  };
  const record = { flow, adapter, purpose, result: resultOf(terms, verdict, calibration), calibration };
  const packets = reviews.flatMap(({ next }) => next?.paths ?? []);
  const batch: Batch = {
    schema: "secondlook/batch@1",
    ...{ verdict, dir, title: flow },
    next: handoffNext(
      packets,
      reviews.flatMap(({ judges }) => judges),
      dir,
    ),
    ...{ warnings, reviews, errors },
    sheet: rows.map((row) => ({
      label: row.name,
      ...("error" in row
        ? { review: null, error: errors.findIndex(({ path }) => path === row.name) }
        : { review: reviews.indexOf(row.review), poster: row.filmstrip.selected.at(-1)?.sourceFrame }),
      earlierRounds: [],
    })),
    motion: { ...record, document: DOCUMENTS[purpose] },
  };
  const documents = documentsOf({ ...record, runId: basename(runDir), rows }, reviews, report);
  const state: StoredFlow = {
    ...(await storeCommand(command, false)),
    motion: { ...terms, names: shots.map(({ name }) => name) },
  };
  await recordBatch(runDir, steps, {
    batch,
    state,
    files: new Map([...files, ...documents, ...(await sheetFiles(batch, new Map(), runDir))]),
  });
  return batch;
}
