import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { SecondlookError } from "../../core/errors.js";
import type { Capture } from "../../core/motion/capture.js";
import { describeStep } from "../../core/motion/flow.js";
import type { MotionRecord } from "../../core/motion/record.js";
import type { Scene } from "../../core/motion/scene.js";
import type { Input, Review } from "../../core/review.js";
import { examineMotion, type MotionExamination } from "../../engine/motion/examine-motion.js";
import type { Trial } from "../../engine/motion/judge-motion.js";
import { transitionFiles } from "../../interop/judge-motion/transition-files.js";
import type { Film } from "../../media/browser/film.js";
import { shownUrl } from "../../media/browser/network.js";
import { type FileContent, toJson } from "../../records/atomic.js";
import { sha256Of } from "../../records/hash.js";
import { renderMotionHtml } from "../../reports/html/motion/index.js";
import { renderMarkdown } from "../../reports/markdown.js";
import { picturesOf } from "../../subjects/motion/filmstrip/index.js";
import type { Bench } from "../review/bench.js";
import { assertSameWork, type Command, termsOf } from "../review/command.js";
import { recordRun, reviewOf } from "../review/conclude.js";
import { seatPanel } from "../review/seating.js";

const CAPTURE = "capture.json";
const BRIEFING = "transition.json";

/** All that a review needs besides its capture. It is stored, so that `resume` needs neither the flow nor the app. */
export interface Briefing {
  scene: Scene;
  flow: string;
  /** The flow's and the adapter's files. */
  inputs: Input[];
  trial?: Trial;
  isUnjudged?: boolean;
  /** What a reader should know of the whole run. */
  caveats: string[];
}

export function assertCanJudgeMotion({ judges }: Bench): void {
  const small = judges.find(({ judge }) => judge.takes.probabilities);
  if (!small) return;
  const message = `${small.judge.spec} sees one picture at a time, so it cannot judge motion.`;
  throw new SecondlookError(
    "usage",
    message,
    "Name another judge, such as handoff or google, or --judge none.",
  );
}

function recordOf(
  { scene, flow }: Briefing,
  { take: { capture, seen }, audit }: MotionExamination,
): MotionRecord {
  const { readback, browser, frames } = capture;
  return {
    flow,
    url: scene.url.replace(/(?<=\/\/)[^/@]*@/, ""),
    trigger: describeStep(scene.trigger),
    rubric: scene.rubric,
    durationMs: seen.span?.durationMs ?? null,
    watchedMs: frames.at(-1)?.atMs ?? 0,
    latencyMs: scene.latencyMs,
    method: browser.method,
    browser: browser.version,
    loaders: seen.loaders.map(({ name, showAtMs, hideAtMs }) => ({ name, showAtMs, hideAtMs })),
    readback: readback && { handle: readback.handle, value: readback.value, error: readback.error },
    ...(audit && { audit }),
  };
}

function filmFiles({ capture, pictures }: Film, folder = ""): [string, FileContent][] {
  return [[CAPTURE, JSON.stringify(capture)] as const, ...pictures].map(([path, content]) => [
    folder + path,
    content,
  ]);
}

/** Measures and judges a captured transition, and records it as a run of its own. `usualFilm` makes it an audit. */
export async function reviewTransition(
  given: Command,
  briefing: Briefing,
  film: Film,
  usualFilm?: Film,
): Promise<Review> {
  const { scene, flow, trial, isUnjudged } = briefing;
  const command = isUnjudged || usualFilm ? { ...given, bench: { ...given.bench, judges: [] } } : given;
  const terms = termsOf(command, "motion", scene.name);
  const { policy, place, job } = terms;
  const occasion = {
    intent: { referenceUrls: [] },
    place,
    expectsJudge: false,
    isStill: true,
    dryRun: false,
    job,
  };
  const panel = { ...seatPanel(command.bench, command.options, occasion), votes: 1 };
  job.report?.("Measuring");
  const examination = await examineMotion({
    scene,
    film,
    usualFilm,
    policy,
    panel,
    trial,
    folder: place.folder,
  });

  const sha256 = sha256Of(JSON.stringify(film.capture));
  const inputs = [
    { role: "subject", path: join(place.runDir, CAPTURE), sha256 },
    ...briefing.inputs,
    ...command.settings.files,
  ];
  assertSameWork(place, inputs, examination.findings);
  const open = film.capture.requests.flatMap(({ url, endMs }) =>
    endMs === null
      ? `${shownUrl(url)} had not answered when the capture ended. If it is a long poll, name it in longPolls.`
      : [],
  );
  const unchecked = [
    ...briefing.caveats,
    ...film.capture.warnings,
    ...[...new Set(open)].slice(0, 3),
    usualFilm
      ? "All but reduced motion: run it without --reduced-motion."
      : "Reduced motion: audit it with --reduced-motion.",
  ];
  const examined = { path: scene.name, sha256, examination, inputs, unchecked, terms, panel };
  const review = { ...reviewOf(command, examined), motion: recordOf(briefing, examination) };

  const { filmstrip, evidence } = examination;
  const file = briefing.inputs.find(({ role }) => role === "flow")?.path ?? null;
  const pictures = new Map([...film.pictures, ...picturesOf(filmstrip), ...evidence]);
  const files: [string, FileContent][] = [
    ...filmFiles(film),
    ...(usualFilm ? filmFiles(usualFilm, "default/") : []),
    ...pictures,
    [BRIEFING, toJson(briefing)],
    ...transitionFiles({ scene, flow: { name: flow, file }, examination, policy }),
    ["report.md", renderMarkdown(review)],
    [
      "report.html",
      await renderMotionHtml({ review, capture: film.capture, curve: filmstrip.curve, pictures }),
    ],
  ];
  await recordRun(command, examined, { review, files });
  return review;
}

/** What a run has on record. Its hashes have been checked by then. */
export async function storedTransition(runDir: string): Promise<{ briefing: Briefing; film: Film }> {
  const json = async (name: string) => JSON.parse(await readFile(join(runDir, name), "utf8"));
  const capture: Capture = await json(CAPTURE);
  const pictures = new Map<string, Uint8Array>();
  for (const path of Object.keys(capture.pictures)) pictures.set(path, await readFile(join(runDir, path)));
  return { briefing: await json(BRIEFING), film: { capture, pictures } };
}
