import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { hashOf, type Question, type ShownFile, type Work } from "../../core/approval/docket.js";
import { SecondlookError } from "../../core/errors.js";
import type { Capture } from "../../core/motion/capture.js";
import type { CheckResult, Review } from "../../core/review.js";
import { plural } from "../../core/wording.js";
import { proseOf } from "../../engine/gate/evidence.js";
import { isBatch, readBatchSteps } from "../../records/batch-folder.js";
import { readDecisions } from "../../records/decisions.js";
import { sha256OfValue } from "../../records/hash.js";
import { batchOf } from "../../records/run-folder.js";
import { readSteps, type Step } from "../../records/step.js";
import { locate, verifyRun } from "../../records/verify-run.js";
import { isSerious } from "../../reports/summary.js";
import { resolveSettings } from "../config/settings.js";
import { briefOf } from "../review/stored-command.js";
import { type ApproveOptions, type Case, passageOf } from "./case.js";
import { readBatch, restateBatch, restateRun, standingOfBatch, standingOfReview } from "./restate.js";
import { allowedSignersOf } from "./signers.js";
import { decisionsDirOf, isPlayable, judgedSummary, reviewBasis, undecided, workId } from "./standing.js";

function questionOf(review: Review, { id, reason }: CheckResult, subject: ShownFile): Question[] {
  const summary = judgedSummary(review, id);
  if (summary === undefined) return [];
  const doubts = review.judges
    .flatMap(({ answers }) => answers)
    .filter(({ check, outcome }) => check === id && (outcome === "doubt" || outcome === "split"))
    .map(({ quote, question }) => `The judge was asked: ${quote ?? question}`);
  const files = [hashOf(subject)];
  const question = {
    id,
    prompt: `Is it free of this fault? ${summary}`,
    files,
    basis: sha256OfValue([id, subject.sha256]),
  };
  return [
    {
      ...question,
      context: [...doubts, `${id}: ${reason}`],
      labels: ["Free of it", "It has this fault"],
      passages: [],
      media: [],
    },
  ];
}

async function withReplay(capture: ShownFile): Promise<ShownFile> {
  const { frames, pictures }: Capture = JSON.parse(await readFile(capture.path, "utf8"));
  const replay = frames.map(({ atMs, picture }) => ({
    path: join(dirname(capture.path), picture),
    sha256: pictures[picture] ?? "",
    atMs,
  }));
  return { ...capture, replay };
}

async function workOf(runDir: string, step: Step): Promise<Work & { inputs: ShownFile[] }> {
  const review = undecided(step.review);
  const { subject, findings, checks } = review;
  const brief = (await briefOf(review)) ?? undefined;
  const inputs = await Promise.all(
    review.inputs.map(async (input) => {
      const path = await locate(input, step, runDir);
      return { ...input, path, name: path };
    }),
  );
  const own = inputs.find(({ sha256 }) => sha256 === subject.sha256) as ShownFile;
  const kept = (names: readonly string[]) =>
    names.flatMap((name) => {
      const [path, sha256] = [join(runDir, name), step.files[name]];
      return sha256 ? { path, name, sha256 } : [];
    });
  const seen = review.motion ? await withReplay(own) : own;
  const isWords = subject.kind === "copy" || subject.kind === "text-art";
  const script = inputs.find(({ role }) => role === "script");
  const serious = findings.filter((it) => isSerious(it) && !it.waived);
  const waived = findings.filter((it) => it.waived && it.severity === "major");
  const files = [own, ...inputs.filter((it) => it !== own && it.role !== "config")].map(hashOf);
  const rubric = review.motion?.rubric;
  return {
    ...{ title: subject.name, verdict: step.review.verdict, reason: step.review.reason, inputs },
    media: isWords ? kept(["preview.jpg"]) : [seen],
    passages: [
      ...(isWords ? [await passageOf(own, subject.name)] : []),
      ...(brief ? [{ title: "Brief", paragraphs: [brief] }] : []),
      ...(rubric ? [{ title: "Rubric", paragraphs: [proseOf(rubric)] }] : []),
      ...(script ? [await passageOf(script, "Script")] : []),
    ],
    findings: step.review.findings.map((finding) => ({ ...finding, pictures: kept(finding.evidence) })),
    questions: checks
      .filter(({ needed }) => needed)
      .flatMap((check) => questionOf(review, check, own))
      .map((question) => ({ ...question, brief })),
    signOffs: [
      { id: workId(review), prompt: "Is it fit to ship?", brief, files, basis: reviewBasis(review) },
    ],
    mustPlay: [],
    shouldPlay: isPlayable(review) ? [seen] : [],
    cautions: [
      serious.length > 0 &&
        `An approval does not clear its ${plural(serious.length, "serious finding")}. Mend or waive that, and review it again.`,
      waived.length > 0 &&
        `Config waives ${plural(waived.length, "major finding")}. By approving, you answer for that.`,
    ].filter((it) => it !== false),
  };
}

/** A review, or all the reviews of a batch. */
export async function reviewCase(dir: string, options: ApproveOptions): Promise<Case> {
  const batch = isBatch(dir) ? (await readBatchSteps(dir)).step : undefined;
  if (batch && (await readBatch(dir)).motion?.purpose === "calibration")
    throw new SecondlookError(
      "usage",
      `${dir} is a calibration, whose defects are planted.`,
      "Name the run of your own flow.",
    );
  const runDirs = batch ? batch.runs.map(({ name }) => join(dirname(dir), name)) : [dir];
  if (runDirs.length === 0)
    throw new SecondlookError(
      "usage",
      `No file of ${dir} could be reviewed.`,
      "Mend its errors, and review it again.",
    );
  const allowedSigners = allowedSignersOf(options, await resolveSettings(options));
  const runs = [];
  for (const runDir of runDirs) {
    const [problem] = (await verifyRun(runDir, options.signal)).problems;
    if (problem)
      throw new SecondlookError(
        "input-changed",
        problem.message,
        "An approval is about the bytes that were reviewed. Review the file anew.",
      );
    const steps = await readSteps(runDir);
    const { step } = steps.at(-1) ?? steps[0];
    runs.push({
      runDir,
      review: step.review,
      ledger: decisionsDirOf(step.review, runDir),
      work: await workOf(runDir, step),
    });
  }
  const all = runs;
  const times = all.flatMap(({ ledger }) =>
    readDecisions(ledger, undefined).map(({ record }) => record.decision.at),
  );
  const [first] = all as [(typeof all)[number]];
  return {
    docket: {
      about: { kind: batch ? "batch" : "review", name: batch ? basename(dir) : first.work.title, dir },
      works: all.map(({ work: { inputs: _inputs, ...work } }) => work),
      needsNote: false,
    },
    standing: batch ? await standingOfBatch(dir, options) : standingOfReview(first.review, dir, options),
    inputs: all.flatMap(({ work }) => work.inputs),
    allowedSigners,
    lastAt: times.sort().at(-1),
    ledgersFor: ({ decision }) =>
      all
        .filter(({ review }) => decision.answers.some(({ id }) => id === workId(review)))
        .map(({ ledger }) => ledger),
    async restate() {
      const reviews: Review[] = [];
      for (const { runDir, ledger } of all)
        reviews.push(await restateRun(runDir, readDecisions(ledger, allowedSigners)));
      const batchDir = batch ? dir : await batchOf(dir);
      if (batchDir) await restateBatch(batchDir);
      return batch ? standingOfBatch(dir, options) : standingOfReview(reviews[0] as Review, dir, options);
    },
  };
}
