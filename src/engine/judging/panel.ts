import { type Authority, changeOfModel } from "../../core/calibration/authority.js";
import type { Asked, CalibratedKind } from "../../core/calibration/classes.js";
import type { Mode } from "../../core/judge-record.js";
import { allEnded } from "../../core/promises.js";
import { JudgeFailure } from "../../judges/judge.js";
import type { JudgedQuestion } from "../../judges/judged-check.js";
import type { Session } from "../../judges/session.js";
import type { Intent } from "../../subjects/shared/intent.js";
import type { CheckRun } from "../run-checks.js";
import { makeCanary } from "./canary.js";
import { Hearing, type Posed } from "./hearing.js";
import { type Heard, NEEDS_VIDEO } from "./outcomes.js";

/** With a `failure`, the calibration could not be finished, and the judge is asked nothing. */
export interface Earned {
  authority: Authority;
  failure?: JudgeFailure;
}

export interface Seat {
  session: Session;
  mode: Exclude<Mode, "structure">;
  /** Calibrates the judge first, if need be. Absent where it goes uncalibrated. */
  earnAuthority?(kind: CalibratedKind, asked: readonly Asked[]): Promise<Earned>;
  /** Set once its hearing is open. */
  authority?: Authority;
}

/** Who judges a review, and what they are told after their blind read. */
export interface Panel {
  seats: readonly Seat[];
  /** Why there are no seats, and how to fill one. */
  whyEmpty: string;
  /** Set when a better mode was in reach but for the judge, to say so. */
  downgrade?: string;
  intent: Intent;
  votes: number;
  judgeAnyway: boolean;
  canarySeed: string;
  producer: string | null;
}

export const NO_TOKENS =
  "no tokens are spent on work with a blocking finding; mend it, or add --judge-anyway";

export function isBlocked(runs: readonly CheckRun[]): boolean {
  return runs.some(({ drafts }) => drafts.some(({ severity }) => severity === "blocking"));
}

/** Why a seat is not asked a question, if it is not. */
export function inability({ session: { judge }, mode }: Seat, question: JudgedQuestion): string | undefined {
  if (judge.takes.probabilities && !question.plain)
    return `${judge.spec} is too small a model for this; name a larger judge`;
  if (!question.needs || (mode !== "keyframe" && judge.takes[question.needs])) return undefined;
  return NEEDS_VIDEO;
}

export function materialOf({ brief, referenceUrls }: Intent): { title: string; text: string }[] {
  const references = {
    title: "references that the maker names, which you cannot open",
    text: referenceUrls.join("\n"),
  };
  return [
    ...(brief ? [{ title: "brief", text: brief.text }] : []),
    ...(referenceUrls.length > 0 ? [references] : []),
  ];
}

export function askedIn(posed: readonly Posed[]): Asked[] {
  return posed.map(({ check, question }) => ({ check, id: question.id }));
}

/** `agenda` is for questions that calibration can test. Without one, only what is on record is looked up. */
export async function openHearing(
  panel: Panel,
  seat: Seat,
  agenda?: { kind: CalibratedKind; asked: readonly Asked[] },
): Promise<Hearing> {
  const canary = await makeCanary(`${panel.canarySeed}:${panel.seats.indexOf(seat)}`);
  const hearing = new Hearing(seat.session, canary, panel.votes);
  const earned = await seat.earnAuthority?.(agenda?.kind ?? "still", agenda?.asked ?? []);
  seat.authority = earned?.authority;
  seat.session.calibratedAt = earned?.authority.at ?? "";
  if (earned?.failure) hearing.fail(earned.failure);
  return hearing;
}

/** Any briefed call would put the brief into the run folder, where a hand-off's blind agent could find it. */
export async function readAllBlind<Sitting extends { hearing: Hearing }>(
  sittings: readonly Sitting[],
  read: (sitting: Sitting) => Promise<void>,
): Promise<void> {
  await allEnded(sittings.map(read));
  if (!sittings.some(({ hearing }) => hearing.session.isHandoff && hearing.failure)) return;
  for (const { hearing } of sittings)
    hearing.fail(new JudgeFailure("awaited", "a hand-off's blind read comes first", ""));
}

export function heardOf(seat: Seat, { blindRead, answers, failure, posed }: Hearing): Heard {
  return {
    ...{ spec: seat.session.judge.spec, blindRead, answers, failure, posed },
    authority: seat.authority,
    changedModel: seat.authority && changeOfModel(seat.authority, seat.session.model),
    sawFramesOnly: false,
    cannotAnswer: (question) => inability(seat, question) ?? "",
  };
}
