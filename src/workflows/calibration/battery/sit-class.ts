// Putting one class's cases to a judge.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { type CalibrationSpending, totalSpending } from "../../../core/calibration/authority.js";
import { type KnownClass, kindOf, tests } from "../../../core/calibration/classes.js";
import {
  type ClassResult,
  classResultOf,
  isLost,
  isPerfectlyQuick,
  type Marked,
  PAIRS,
} from "../../../core/calibration/score.js";
import { severityRank } from "../../../core/finding.js";
import type { JudgeRecord } from "../../../core/judge-record.js";
import type { Progress } from "../../../core/progress.js";
import { allEnded } from "../../../core/promises.js";
import { Dice } from "../../../core/random.js";
import { Sight } from "../../../judges/sight.js";
import {
  type Examiner,
  examineCase,
  type Heard,
  isWrongReply,
  judgedSettings,
  type Piece,
} from "../examine-case.js";
import type { Films } from "./films.js";
import { twinsOf } from "./index.js";
import { type OwnPiece, type OwnWork, swappedSubjects } from "./own-work.js";
import type { Work } from "./planted.js";
import { writeStill, writeWork } from "./render.js";

export interface Sitting extends Examiner {
  seed: number;
  /** `quick` stops as soon as the result is plain. `sample` is one case, for an estimate. */
  form: "full" | "quick" | "sample";
  films: Films;
  own?: OwnWork;
  onProgress?: (progress: Progress) => void;
  onCase?: (sat: SatCase) => Promise<void>;
}

export interface SatCase {
  /** Such as `still.count-03-defect`. No judge is told it. */
  name: string;
  classId: string;
  brief: string | undefined;
  work: Work;
  heard: Heard;
  mark: Marked | undefined;
}

export interface SatClass {
  result: ClassResult;
  models: string[];
  spending: CalibrationSpending;
  /** What kept the judge from answering at all. */
  failure: JudgeRecord["failure"];
  isInOwnWork: boolean;
}

function callOf(known: KnownClass, heard: Heard): Marked["call"] | undefined {
  const { judge, findings } = heard;
  if (judge?.failure) return isWrongReply(heard) ? "unsettled" : undefined;
  const answers = judge?.answers.filter((it) => tests(known, it)) ?? [];
  if (answers.length === 0) return undefined;
  const least = severityRank(known.isMinor ? "minor" : "major");
  if (
    findings.some(
      ({ check, question = "", severity }) =>
        tests(known, { check, id: question }) && severityRank(severity) >= least,
    )
  )
    return "defect";
  return answers.every(({ outcome }) => ["clear", "absent", "defect"].includes(outcome))
    ? "clean"
    : "unsettled";
}

async function pieceOf(
  work: Work,
  dir: string,
  own: OwnPiece | undefined,
  { films, signal }: Sitting,
): Promise<Piece> {
  if (work.kind === "motion") return { ...(await films.of(work.query)), trial: work.order };
  const earlier = work.kind === "still" && work.earlier;
  return {
    path: await writeWork(work, dir, own, signal),
    earlierPath: earlier ? await writeStill(earlier, join(dir, "earlier.jpg"), own) : undefined,
  };
}

function casesOf({ id }: KnownClass, index: number, { seed, own }: Sitting) {
  const pieces = own?.[kindOf({ id })] ?? [];
  const swapped = id.endsWith(".subject")
    ? swappedSubjects(pieces, new Dice(`${seed} own ${index}`))
    : undefined;
  const { brief, fitsOwnWork, ...works } = swapped ?? twinsOf(id, index, seed);
  const under = fitsOwnWork ? pieces[index % pieces.length] : undefined;
  return (["defect", "twin"] as const).map((side) => ({
    name: `${id}-${String(index + 1).padStart(2, "0")}-${side}`,
    work: works[side],
    hasDefect: side === "defect",
    isOwn: Boolean(swapped ?? under),
    ...{ brief, under },
  }));
}

export async function sitClass(known: KnownClass, sitting: Sitting): Promise<SatClass> {
  const { form, seated, onProgress, onCase } = sitting;
  // The order question is asked beside any other.
  const settings = await judgedSettings([known.id === "motion.order" ? "vision" : known.check]);
  const [marks, models, spent] = [[] as Marked[], new Set<string>(), [] as CalibrationSpending[]];
  let failure: SatClass["failure"] = null;
  let stoppedBy: string | undefined;
  let isStopped = false;

  const sit = async ({ name, work, hasDefect, brief, under }: ReturnType<typeof casesOf>[number]) => {
    if (isStopped || (form === "quick" && isLost(marks))) return;
    onProgress?.({ path: name, stage: "Calibrating", fraction: marks.length / (2 * PAIRS.full) });
    const dir = await mkdtemp(join(tmpdir(), "secondlook-case-"));
    try {
      const heard = await examineCase(sitting, settings, await pieceOf(work, dir, under, sitting), brief);
      const call = callOf(known, heard);
      spent.push(heard.spending);
      if (call && heard.judge?.model) models.add(heard.judge.model);
      if (call) marks.push({ hasDefect, call });
      else {
        failure ??= heard.judge?.failure ?? null;
        stoppedBy ??=
          failure?.message ?? heard.checks.find(({ id }) => id === known.check)?.reason ?? "it was not asked";
        // A hand-off gets all its packets at once.
        isStopped ||= !heard.session.isHandoff;
      }
      await onCase?.({ name, classId: known.id, brief, work, heard, mark: call && { hasDefect, call } });
    } catch (error) {
      isStopped = true;
      throw error;
    } finally {
      await rm(dir, { recursive: true, force: true });
    }
  };

  const cases = Array.from({ length: PAIRS.full }, (_, index) => casesOf(known, index, sitting)).flat();
  const limit = pLimit(seated.limit.concurrency);
  const sitAll = (some: typeof cases) => allEnded(some.map((it) => limit(sit, it)));
  await sitAll(cases.slice(0, form === "sample" ? 1 : 2 * PAIRS.quick));
  if (form === "full" || (form === "quick" && !isPerfectlyQuick(marks)))
    await sitAll(cases.slice(2 * PAIRS.quick));
  return {
    result: classResultOf(known.id, marks, stoppedBy),
    models: [...models],
    spending: totalSpending(spent),
    failure,
    isInOwnWork: cases.some(({ isOwn }) => isOwn),
  };
}

/** What so many pairs would take, by a dry run of one case. */
export async function estimateClass(
  known: KnownClass,
  sitting: Sitting,
  pairs: number,
): Promise<CalibrationSpending> {
  const sight = new Sight();
  await sight.prove(async () => true);
  const seated = { ...sitting.seated, sight };
  const { spending } = await sitClass(known, {
    ...sitting,
    seated,
    form: "sample",
    dryRun: true,
    onCase: undefined,
  });
  return totalSpending(Array.from({ length: 2 * pairs }, () => spending));
}
