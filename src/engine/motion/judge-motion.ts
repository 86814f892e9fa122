import type { JudgeRecord } from "../../core/judge-record.js";
import { isAskedFor, type Policy, skipReason, waiverFor } from "../../core/policy.js";
import { allEnded } from "../../core/promises.js";
import { excerpt } from "../../core/wording.js";
import type { JudgedQuestion } from "../../judges/judged-check.js";
import { materialOf, shownOf } from "../../subjects/motion/exhibit.js";
import type { Filmstrip } from "../../subjects/motion/filmstrip/index.js";
import {
  MOTION_JUDGED_CHECKS,
  type MotionContext,
  type MotionJudgedCheck,
  ORDER_CHECK,
} from "../../subjects/motion/questions.js";
import type { Posed } from "../judging/hearing.js";
import { type Cite, judgedRun } from "../judging/outcomes.js";
import { askedIn, heardOf, openHearing, type Panel } from "../judging/panel.js";
import { recordOf } from "../judging/record.js";
import { type CheckRun, notJudged, notRun } from "../run-checks.js";

/** In calibration a judge is asked whatever was measured, and is not told of it. */
export type Trial = "ordered" | "singles" | "shuffled";

interface Case extends MotionContext {
  filmstrip: Filmstrip;
  measured: readonly CheckRun[];
  panel: Panel;
  policy: Policy;
  trial?: Trial;
}

const NO_JUDGE =
  "the verdict rests on the measured checks alone; name a judge with --judge (handoff, google, …)";
const NO_CALL =
  "no judge call is spent on a transition that fails a measured check; mend it, or add --judge-anyway";

function hasHardFailure({ measured, scene, policy }: Case): boolean {
  return measured.some(({ result, drafts }) =>
    drafts.some((it) => /major|blocking/.test(it.severity) && !waiverFor(result.id, it, scene.name, policy)),
  );
}

function prepare(check: MotionJudgedCheck, work: Case): JudgedQuestion[] | CheckRun {
  const { panel, policy, trial } = work;
  const { id } = check;
  const skipped = skipReason(id, policy);
  if (skipped) return notRun(id, "skipped", skipped, policy);
  const asking = check.ask(work);
  if ("notApplicable" in asking) return notRun(id, "not-applicable", asking.notApplicable, policy);
  if (panel.seats.length === 0) return notJudged(id, NO_JUDGE, isAskedFor(id, policy));
  return !panel.judgeAnyway && !trial && hasHardFailure(work) ? notJudged(id, NO_CALL, false) : asking;
}

const cite: Cite = ({ citedSec, fix }, fault) => ({
  where: `at ${citedSec.map((sec) => `+${Math.round(sec * 1000)} ms`).join(", ")} `,
  startSec: citedSec[0],
  endSec: citedSec.at(-1),
  show: {
    kind: "frames",
    frames: citedSec.slice(0, 3).map((atSec) => ({ atSec, label: `+${Math.round(atSec * 1000)} ms` })),
  },
  fix: { type: fault.fix.type, hint: excerpt(fix, 400) || fault.fix.hint },
});

/** One briefed call for each judge. A transition has no subject to misread, so there is no blind one. */
export async function judgeMotion(work: Case): Promise<{ runs: CheckRun[]; records: JudgeRecord[] }> {
  const { scene, take, filmstrip, measured, panel, policy, trial } = work;
  const checks = [...MOTION_JUDGED_CHECKS, ...(trial ? [ORDER_CHECK] : [])];
  const prepared = checks.map((check) => ({ id: check.id, plan: prepare(check, work) }));
  const posed = prepared.flatMap(({ id, plan }): Posed[] =>
    Array.isArray(plan) ? plan.map((question) => ({ check: id, question })) : [],
  );
  const material = materialOf(scene, take, trial ? [] : measured.map(({ result }) => result));
  const sittings = await allEnded(
    panel.seats.map(async (seat) => {
      if (posed.length === 0) return { seat, hearing: undefined };
      const hearing = await openHearing(panel, seat, { kind: "motion", asked: askedIn(posed) });
      // A hand-off's canary travels in the same packet.
      const shown = shownOf(
        filmstrip,
        seat.session.judge.maxImages - 1,
        trial === "ordered" ? undefined : trial,
      );
      await hearing.answerOnce({ ...shown, material, posed });
      return { seat, hearing };
    }),
  );
  const heard = sittings.flatMap(({ seat, hearing }) => (hearing ? heardOf(seat, hearing) : []));
  return {
    runs: prepared.map(({ id, plan }) =>
      Array.isArray(plan) ? judgedRun(id, plan, heard, policy, cite) : plan,
    ),
    records: sittings.map(({ seat, hearing }) => recordOf(seat, panel.producer, hearing)),
  };
}
