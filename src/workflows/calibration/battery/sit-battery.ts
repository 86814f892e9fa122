// The full count of every class, for one judge.
import { totalSpending } from "../../../core/calibration/authority.js";
import { type KnownClass, kindOf, tests } from "../../../core/calibration/classes.js";
import type { Mistake } from "../../../core/calibration/result.js";
import { type ClassResult, classResultOf, isRight, tallyText } from "../../../core/calibration/score.js";
import { SecondlookError } from "../../../core/errors.js";
import type { Judge } from "../../../judges/judge.js";
import { chooseBrowser } from "../../../media/browser/studio.js";
import { modeFor } from "../../review/mode.js";
import { type Examined, saidBy } from "../examine-case.js";
import { imagesIn, type Papers } from "../papers.js";
import { entryName, keepEntry } from "../store.js";
import { pictureOf } from "./render.js";
import { type SatCase, type SatClass, type Sitting, sitClass } from "./sit-class.js";

const MISTAKES_FOR_EACH_CLASS = 3;
const CALLS = { defect: "a defect", clean: "clean", unsettled: "undecided" };

/** Why this judge is not set this class here, if it is not. */
export function exemptionOf(known: KnownClass, { takes }: Judge): string | undefined {
  const kind = kindOf(known);
  if (takes.probabilities && kind === "video")
    return "it sees a video as single frames, so the classes for stills stand for it";
  if (takes.probabilities && (known.isGeneral || kind === "motion"))
    return "a small model is not set this class";
  try {
    if (kind === "motion") chooseBrowser(undefined);
    return undefined;
  } catch (error) {
    if (error instanceof SecondlookError) return "there is no Chromium to film it in";
    throw error;
  }
}

async function mistakeOf(
  known: KnownClass,
  { name, brief, work, heard, mark }: SatCase,
  papers: Papers,
): Promise<Mistake> {
  const shown = imagesIn(heard.session.shown);
  const images =
    shown.length === 0 && work.kind === "video" ? await Promise.all(work.shots.map(pictureOf)) : shown;
  return {
    title: name,
    expected: mark?.hasDefect ? CALLS.defect : CALLS.clean,
    got: CALLS[mark?.call ?? "unsettled"],
    prompt: brief ?? "",
    said: saidBy(heard, (answer) => tests(known, answer)),
    ...(work.kind === "copy" && { text: work.text }),
    pictures: await papers.keepPictures(images),
  };
}

function verdictOn(
  classes: readonly ClassResult[],
  failure: SatClass["failure"],
  { tool }: Judge,
): { qualified: boolean; reason: string } {
  const no = (reason: string) => ({ qualified: false, reason });
  const [failed, passed] = [
    classes.filter(({ status }) => status === "failed"),
    classes.filter(({ status }) => status === "passed"),
  ];
  if (failure?.kind === "awaited") return no("Its packets wait for agents.");
  if (failure)
    return no(`Its calibration did not finish: ${failure.message.replace(/\.$/, "")}. ${failure.hint}`);
  if (failed.length > 2) return no(`It failed ${failed.length} of ${failed.length + passed.length} classes.`);
  if (failed.length > 0) return no(`It failed ${failed.map(tallyText).join(" and ")}.`);
  if (passed.length === 0) return no("None of these classes could be put to it.");
  const count = `It passed ${passed.length === 1 ? "the 1 class" : `all ${passed.length} classes`} that it sat`;
  return tool === "handoff"
    ? no(`${count}, but a hand-off never qualifies.`)
    : { qualified: true, reason: `${count}.` };
}

/** Each class that is finished goes on record at once, so a run that is stopped has not paid for nothing. */
export async function sitBattery(
  classes: readonly KnownClass[],
  sitting: Sitting,
  papers: Papers,
  warnings: string[],
): Promise<Examined> {
  const { judge } = sitting.seated;
  const seesVideo = modeFor(judge, sitting.mode, true) !== "keyframe";
  const [results, sat, mistakes] = [[] as ClassResult[], [] as SatClass[], [] as Mistake[]];
  for (const known of classes) {
    // A judge that cannot see may still read.
    const stops = (kind: string) => kind !== "awaited" && (kind !== "cannot-see" || kindOf(known) !== "copy");
    const stop = sat.find(({ failure }) => failure && stops(failure.kind))?.failure;
    const skipped = exemptionOf(known, judge) ?? stop?.message;
    if (skipped) {
      results.push(classResultOf(known.id, [], skipped));
      continue;
    }
    let wrong = 0;
    const onCase = async (done: SatCase) => {
      papers.keepPackets(done.heard);
      if (done.mark && !isRight(done.mark) && wrong++ < MISTAKES_FOR_EACH_CLASS)
        mistakes.push(await mistakeOf(known, done, papers));
    };
    const done = await sitClass(known, { ...sitting, onCase });
    sat.push(done);
    results.push(done.result);
    if (judge.tool !== "handoff") await keepEntry(judge, entryName(known.id, seesVideo), done);
  }
  const drawn = sat.filter(({ isInOwnWork }) => !isInOwnWork).map(({ result }) => result.id);
  if (sitting.own && drawn.length > 0)
    warnings.push(
      `None of your work could carry these defects, so they had the built-in cases: ${drawn.join(", ")}.`,
    );
  const failures = sat.flatMap(({ failure }) => failure ?? []);
  return {
    ...verdictOn(results, failures.find(({ kind }) => kind === "awaited") ?? failures[0] ?? null, judge),
    ...{ classes: results, agreement: null, rows: [], errors: [] },
    mistakes: mistakes.sort((a, b) => a.title.localeCompare(b.title)),
    model: sat.flatMap(({ models }) => models)[0] ?? null,
    spending: totalSpending(sat.map(({ spending }) => spending)),
  };
}
