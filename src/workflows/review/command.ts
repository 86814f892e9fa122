import { SecondlookError } from "../../core/errors.js";
import { type Box, type Finding, severityRank } from "../../core/finding.js";
import type { Policy } from "../../core/policy.js";
import type { Job } from "../../core/progress.js";
import type { Input, PolicySummary } from "../../core/review.js";
import { sha256OfValue } from "../../records/hash.js";
import { type Kind, type Medium, platformFor } from "../config/platforms.js";
import type { Settings } from "../config/settings.js";
import type { Bench } from "./bench.js";
import type { ReviewOptions } from "./options.js";
import { newPlace, type RunPlace } from "./run-state.js";

/** What the files of one command share. */
export interface Command {
  settings: Settings;
  bench: Bench;
  /** `briefText` is a brief that is never taken for a path. */
  options: ReviewOptions & { briefText?: string };
  /** Given to go on with a run. */
  place?: RunPlace;
  /** The batch's folder, as results show it. */
  batchDir?: string;
  dryRun?: boolean;
}

/** What one file's review goes by. */
export interface Terms {
  policy: Policy;
  summary: PolicySummary;
  /** All that `policySha256` pins. */
  rules: unknown;
  destination: { name: string; covered?: readonly Box[] } | null;
  place: RunPlace;
  job: Job;
}

export function changedSince(what: string): SecondlookError {
  return new SecondlookError(
    "input-changed",
    `${what} changed since this run began.`,
    "Review the file anew.",
  );
}

/** A resumed run must go by the rules and judges that it began with. */
export function termsOf(
  { settings, bench, options, place = newPlace(settings) }: Command,
  medium: Kind,
  path: string,
  project?: Parameters<Settings["policyFor"]>[1],
): Terms {
  const { policy, summary } = settings.policyFor(medium, project);
  const checkModules = settings.files.filter((it) => it.role === "check").map((it) => it.sha256);
  const rules = { ...policy, checkModules };
  const { review, state } = place.earlier ?? {};
  if (review && review.policySha256 !== sha256OfValue(rules))
    throw changedSince("The checks or their limits");
  if (state && bench.judges.some(({ judge }, at) => judge.endpoint !== state.endpoints[at]))
    throw changedSince("A judge's address");

  const name = settings.platform;
  const destination =
    name === null || medium === "motion"
      ? null
      : { name, covered: platformFor(medium, name, settings.platforms).covered };
  const job: Job = {
    signal: options.signal,
    report: (stage, fraction) => options.onProgress?.({ path, stage, fraction }),
  };
  return { policy, summary, rules, destination, place, job };
}

export function assertSameWork(
  { earlier }: RunPlace,
  inputs: readonly Input[],
  findings: readonly Finding[],
): void {
  if (!earlier) return;
  // Which earlier frames a still is compared with is known only in a later step.
  const hashesOf = (list: readonly Input[]) =>
    list.flatMap(({ role, sha256 }) => (role === "reference" ? [] : sha256)).join();
  if (hashesOf(earlier.review.inputs) !== hashesOf(inputs)) throw changedSince("The files under review");
  // New packets, as after an update of ffmpeg, must not be a second chance for a defect that a judge has shown.
  const stands = ({ judge, question, severity }: Finding) =>
    findings.some(
      (it) =>
        it.judge === judge && it.question === question && severityRank(it.severity) >= severityRank(severity),
    );
  if (earlier.review.findings.some((it) => it.source === "judged" && !stands(it)))
    throw changedSince("What the judges are asked");
}

const FOR_STILLS = ["shot", "prompt", "series", "round"] as const;
const FOR_VIDEO = ["captions", "script", "transcript"] as const;
const FOR_TEXT = ["as", "maxChars", "maxWords", "maxColumns"] as const;
const UNUSED_BY = {
  image: { names: [...FOR_VIDEO, ...FOR_TEXT], what: "a still" },
  video: { names: ["brandLock", ...FOR_STILLS, ...FOR_TEXT], what: "not a still or text" },
  copy: { names: [...FOR_STILLS, ...FOR_VIDEO, "aspect"], what: "text" },
} as const;

/** An option for another medium is refused for a lone file. In a batch, which may hold both, it is noted. */
export function unusedOptions({ options, batchDir }: Command, medium: Medium, path: string): string[] {
  const { names, what } = UNUSED_BY[medium];
  const flags = names
    .filter((name) => options[name] !== undefined && options[name] !== false)
    .map((name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`);
  if (flags.length === 0) return [];
  if (batchDir) return [`${flags.join(", ")}: not applied, as this file is ${what}.`];
  throw new SecondlookError(
    "usage",
    `${flags.join(", ")} cannot apply to ${path}, which is ${what}.`,
    "Leave that out.",
  );
}
