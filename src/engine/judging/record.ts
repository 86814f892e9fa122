import { barOn, isMeasured, qualificationOf } from "../../core/calibration/authority.js";
import type { JudgeRecord, WeighedAnswer } from "../../core/judge-record.js";
import { familyOf } from "../../judges/family.js";
import { redact } from "../../judges/secrets.js";
import type { Hearing } from "./hearing.js";
import type { Seat } from "./panel.js";

function whyUncalibrated({ session, earnAuthority }: Seat): string {
  if (session.isHandoff) return "A hand-off never qualifies.";
  return earnAuthority ? "It judged nothing." : "It was not calibrated for this run.";
}

function calibrationOf(seat: Seat, answers: readonly WeighedAnswer[]): JudgeRecord["calibration"] {
  const { authority, session } = seat;
  const unmeasured = [
    ...new Set(
      answers.filter((it) => !isMeasured(authority, it) && !barOn(authority, it)).map(({ check }) => check),
    ),
  ];
  if (!authority) return { qualified: false, reason: whyUncalibrated(seat), unmeasured };
  const { calls, costUsd } = authority.spending;
  return {
    ...qualificationOf(authority, session.model, session.accepted),
    classes: authority.classes,
    unmeasured,
    calls,
    costUsd,
  };
}

function withBar(answer: WeighedAnswer, { authority }: Seat): WeighedAnswer {
  const bar = barOn(authority, answer);
  return bar ? { ...answer, why: `not counted, as it failed calibration on ${bar.id}` } : answer;
}

/** What goes on record of one judge. Without a hearing, it was named and never asked. */
export function recordOf(seat: Seat, producer: string | null, hearing?: Hearing): JudgeRecord {
  const { session, mode } = seat;
  const { judge, spending, isHandoff } = session;
  const family = (session.model ? familyOf(session.model) : null) ?? familyOf(judge.spec);
  const producerFamily = producer ? familyOf(producer) : null;
  const failure = hearing?.failure;
  return {
    spec: judge.spec,
    tool: judge.tool,
    model: session.model,
    family,
    sameFamilyAsProducer: family && producerFamily ? family === producerFamily : null,
    independence: isHandoff ? "caller's word" : "enforced",
    mode,
    canary: hearing?.canary ?? "not-asked",
    calibration: calibrationOf(seat, hearing?.answers ?? []),
    calls: spending.calls,
    cachedCalls: spending.cachedCalls,
    tokens: { input: spending.inputTokens, output: spending.outputTokens },
    costUsd: spending.costUsd,
    blindRead: hearing?.blindRead ?? null,
    answers: hearing?.answers.map((answer) => withBar(answer, seat)) ?? [],
    failure: failure ? { kind: failure.kind, message: redact(failure.message), hint: failure.hint } : null,
  };
}
