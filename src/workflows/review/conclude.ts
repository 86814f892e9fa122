import { basename, join } from "node:path";
import type { Input, Next, Review } from "../../core/review.js";
import { obstaclesToShipping } from "../../core/ship-ready.js";
import { decide } from "../../core/verdict.js";
import type { Panel } from "../../engine/judging/panel.js";
import type { FileContent } from "../../records/atomic.js";
import { sha256Of, sha256OfValue } from "../../records/hash.js";
import { addStep, createRun } from "../../records/run-folder.js";
import { VERSION } from "../../records/version.js";
import { withStandingDecision } from "../approval/standing.js";
import { noteJudgments, withEarlierFailures } from "../calibration/track-record.js";
import type { Command, Terms } from "./command.js";
import { bestMode } from "./mode.js";
import type { ResumeState } from "./run-state.js";
import { handoffNext, resumeCommand, withEarlierSpending } from "./seating.js";
import { hold, isBlindAwaited, storeCommand } from "./stored-command.js";
import { reasonWithGaps, uncheckedOf, unmeasuredOf } from "./unchecked.js";

/** A file of any kind, measured and judged. */
export interface Examined {
  /** As given. */
  path: string;
  sha256: string;
  examination: Pick<Review, "facts" | "findings" | "checks" | "judges"> & { kind: Review["subject"]["kind"] };
  inputs: Input[];
  unchecked: string[];
  terms: Terms;
  panel: Panel;
  /** Other files of its batch that must be settled before it can be. */
  waitsFor?: readonly string[];
}

function nextOf(
  { panel, terms: { place }, waitsFor = [] }: Examined,
  judges: Review["judges"],
  batchDir?: string,
): Next | null {
  const packets = panel.seats.flatMap(({ session }) => session.awaited.map((path) => join(place.dir, path)));
  const run = batchDir ?? place.dir;
  const waiting = {
    action: `Its continuity is judged once ${waitsFor.join(", ")} ${waitsFor.length === 1 ? "is" : "are"} settled.`,
    paths: [],
    command: resumeCommand(run),
  };
  return handoffNext(packets.sort(), judges, run) ?? (waitsFor.length > 0 ? waiting : null);
}

export function reviewOf({ batchDir, settings }: Command, examined: Examined): Review {
  const { examination, panel, path, sha256 } = examined;
  const { place, summary, rules } = examined.terms;
  const { kind, facts, findings, checks } = examination;
  const judges = withEarlierFailures(
    withEarlierSpending(examination.judges, place.earlier?.review.judges),
    sha256,
    findings,
  );
  const next = nextOf(examined, judges, batchDir);
  const decision = decide(
    findings,
    checks,
    next ? (next.paths.length > 0 ? "a hand-off" : "earlier frames") : undefined,
  );
  const notShipReady = obstaclesToShipping({
    ...decision,
    isStill: kind !== "video" && kind !== "audio",
    findings,
    checks,
    judges,
  });
  const asked = judges.filter(({ calls, cachedCalls, failure }) => calls + cachedCalls > 0 || failure);
  const batch = batchDir ? basename(batchDir) : place.earlier?.review.batch;
  const brief = panel.intent.brief?.text ?? null;
  const isHeld = brief !== null && isBlindAwaited({ next, judges });
  const review: Review = {
    schema: "secondlook/review@1",
    dir: place.dir,
    createdAt: new Date().toISOString(),
    version: VERSION,
    subject: { kind, name: basename(path), path, sha256 },
    ...decision,
    reason: reasonWithGaps(decision.reason, checks),
    shipReady: notShipReady.length === 0,
    notShipReady,
    unchecked: [...examined.unchecked, ...uncheckedOf(checks, summary, kind), ...unmeasuredOf(judges)],
    policySha256: sha256OfValue(rules),
    policy: summary,
    next,
    facts,
    findings,
    checks,
    mode: bestMode(asked.map(({ mode }) => mode)),
    brief: isHeld ? null : brief,
    ...(isHeld && { heldBriefSha256: sha256Of(brief) }),
    producer: panel.producer,
    judges,
    inputs: examined.inputs,
    exports: [],
    ...(batch && { batch }),
  };
  return withStandingDecision(review, place.runDir, settings);
}

/** Writes a new run, or the next step of one, with every judge's requests and replies. */
export async function recordRun(
  command: Command,
  { panel, terms }: Pick<Examined, "panel" | "terms">,
  run: {
    review: Review;
    files: Iterable<readonly [string, FileContent]>;
    alone?: ResumeState["alone"];
  },
): Promise<void> {
  const { review, alone } = run;
  const { runDir, folder, earlier, canarySeed } = terms.place;
  const sessions = panel.seats.map(({ session }) => session);
  const accepted = [...(earlier?.state.accepted ?? []), ...sessions.flatMap((session) => session.accepted)];
  if (review.heldBriefSha256 && panel.intent.brief) await hold(panel.intent.brief.text);
  const state: ResumeState = {
    ...(await storeCommand(command, isBlindAwaited(review))),
    path: review.subject.path,
    endpoints: command.bench.judges.map(({ judge }) => judge.endpoint),
    canarySeed,
    accepted: [...new Map(accepted.map((reply) => [reply.key, reply])).values()],
    alone,
  };
  const files = new Map([...run.files, ...sessions.flatMap((session) => [...session.files])]);
  const step = { review, policy: terms.rules, files, state };
  const { signal } = terms.job;
  await noteJudgments(review, panel.seats);
  await (earlier ? addStep(runDir, earlier.steps, folder, step, signal) : createRun(runDir, step, signal));
}
