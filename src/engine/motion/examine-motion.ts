import type { Audit } from "../../core/motion/record.js";
import type { Scene } from "../../core/motion/scene.js";
import { type Policy, waiverFor } from "../../core/policy.js";
import type { Review } from "../../core/review.js";
import type { Film } from "../../media/browser/film.js";
import { auditOf } from "../../subjects/motion/audit.js";
import { MOTION_CHECKS } from "../../subjects/motion/checks/index.js";
import { reducedMotion } from "../../subjects/motion/checks/reduced-motion.js";
import type { Take } from "../../subjects/motion/evidence.js";
import { type Filmstrip, filmstripOf } from "../../subjects/motion/filmstrip/index.js";
import { factsOfTake, gatherMotion, takeOf } from "../../subjects/motion/gather.js";
import { illustrate } from "../../subjects/motion/illustrate.js";
import { stateFindings } from "../findings.js";
import { withInjectionDoubt } from "../judging/injection.js";
import type { Panel } from "../judging/panel.js";
import { type CheckRun, runCheck } from "../run-checks.js";
import { judgeMotion, type Trial } from "./judge-motion.js";

export interface MotionRequest {
  scene: Scene;
  film: Film;
  /** For an audit, in which `film` is the one with reduced motion. */
  usualFilm?: Film;
  policy: Policy;
  panel: Panel;
  trial?: Trial;
  /** Put before the paths of the findings' pictures. */
  folder: string;
}

export interface MotionExamination extends Pick<Review, "facts" | "findings" | "checks" | "judges"> {
  kind: "motion";
  take: Take;
  filmstrip: Filmstrip;
  audit?: Audit;
  /** The findings' pictures, by their paths. */
  evidence: Map<string, Uint8Array>;
}

type Outcome = { runs: CheckRun[]; records: Review["judges"]; audit?: Audit };

async function measureAndJudge(request: MotionRequest, take: Take, filmstrip: Filmstrip): Promise<Outcome> {
  const { scene, policy } = request;
  const source = gatherMotion(scene, take, undefined);
  const measured: CheckRun[] = [];
  for (const check of MOTION_CHECKS) measured.push(await runCheck(check, source, policy));
  const { runs, records } = await judgeMotion({ ...request, take, filmstrip, measured });
  return {
    runs: [...measured, ...withInjectionDoubt(runs, measured, scene.name, policy, "the page")],
    records,
  };
}

async function auditAgainst(
  usualFilm: Film,
  { scene, policy }: MotionRequest,
  reduced: Take,
): Promise<Outcome> {
  const { id } = reducedMotion;
  const usual = await takeOf(usualFilm, scene);
  const { result, drafts } = await runCheck(reducedMotion, gatherMotion(scene, usual, reduced), policy);
  const audit = auditOf(usual, reduced, Number(policy.limits[id]?.maxFrameShare));
  // A page that ignores the preference neither passes nor fails: whether its motion matters is a person's call.
  const isGap = audit.verdict === "GAP" && drafts.some((draft) => !waiverFor(id, draft, scene.name, policy));
  const reason = "the page ignores prefers-reduced-motion. Support it, or waive the finding";
  return {
    runs: [{ result: isGap ? { id, status: "not-judged", reason, needed: true } : result, drafts }],
    records: [],
    audit,
  };
}

/** Measures a captured transition and has it judged, or audits it for reduced motion. */
export async function examineMotion(request: MotionRequest): Promise<MotionExamination> {
  const { scene, film, usualFilm, policy, folder } = request;
  const take = await takeOf(film, scene);
  const filmstrip = await filmstripOf(take, film);
  const { runs, records, audit } = await (usualFilm
    ? auditAgainst(usualFilm, request, take)
    : measureAndJudge(request, take, filmstrip));

  const stated = stateFindings(runs, { name: scene.name, durationSec: null }, policy);
  const evidence = new Map<string, Uint8Array>();
  const picturing = stated.map(async ({ finding, draft }) => {
    const [path, picture] = [`${folder}evidence/${finding.id}.jpg`, await illustrate(draft, film)];
    if (!picture) return;
    evidence.set(path, picture);
    finding.evidence.push(path);
  });
  await Promise.all(picturing);
  return {
    ...{ kind: "motion", take, filmstrip, audit, evidence },
    facts: factsOfTake(take, film),
    findings: stated.map(({ finding }) => finding),
    checks: runs.map(({ result }) => result),
    judges: records,
  };
}
