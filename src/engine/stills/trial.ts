import { type Policy, skipReason } from "../../core/policy.js";
import { allEnded } from "../../core/promises.js";
import type { JudgedQuestion } from "../../judges/judged-check.js";
import type { ScannedStill } from "../../media/image/scan-still.js";
import { frameOf, viewingOf } from "../../subjects/image/exhibit.js";
import type { StillContext } from "../../subjects/image/questions/context.js";
import { CONTINUITY_CHECKS } from "../../subjects/image/questions/continuity.js";
import { firstLookOf, SOFT_FAILS_FOR_SECOND_LOOK } from "../../subjects/image/questions/second-look.js";
import { judgedRun } from "../judging/outcomes.js";
import { askedIn, heardOf, inability, openHearing, type Panel, readAllBlind } from "../judging/panel.js";
import type { CheckRun } from "../run-checks.js";
import { type Comparison, NO_COMPARISON, planComparison, settleComparison } from "./compare.js";
import type { Alone, Series, Standing } from "./series.js";
import { Sitting, type StillPosed } from "./sitting.js";
import { checksAt, citePlaces, withoutRepeats } from "./tally.js";

export interface StillCase {
  still: ScannedStill;
  /** The file's name, which waivers go by. */
  name: string;
  context: StillContext;
  measured: readonly CheckRun[];
  series?: Series;
  panel: Panel;
  policy: Policy;
}

/** The judges' calls about one still, from the blind read to the second look. */
export class Trial {
  comparison: Comparison = NO_COMPARISON;
  alone: Alone = { standing: "unheard", showsFace: true };
  /** Whether every judge has answered for its own rows. Until then nothing further is asked. */
  isHeard = false;

  constructor(
    private readonly work: StillCase,
    private readonly own: readonly StillPosed[],
    readonly sittings: readonly Sitting[],
  ) {}

  runOf(id: string): CheckRun {
    const { still, policy } = this.work;
    const first = [...this.own, ...this.comparison.posed].filter(({ check }) => check === id);
    const isSecondLookAt = (question: JudgedQuestion) =>
      first.some((it) => firstLookOf(question.id) === it.question.id);
    const second = this.sittings
      .flatMap(({ hearing }) => hearing.posed.map(({ question }) => question))
      .filter(isSecondLookAt);
    const questions = [
      ...first.map(({ question }) => question),
      ...new Map(second.map((it) => [it.id, it])).values(),
    ];
    const cite = citePlaces(still.widthPx ?? 0, still.heightPx ?? 0, (questionId) => {
      const asked = firstLookOf(questionId) ?? questionId;
      const reference = this.comparison.posed.find(({ question }) => question.id === asked)?.reference;
      return reference && { kind: "beside", path: reference.path, label: reference.label };
    });
    const heard = this.sittings.map(({ seat, hearing }) => heardOf(seat, hearing));
    return withoutRepeats(judgedRun(id, questions, heard, policy, cite));
  }

  private checksAt(...severities: Parameters<typeof checksAt>[1]): Set<string> {
    const { measured, name, policy } = this.work;
    const ids = new Set([...this.own, ...this.comparison.posed].map(({ check }) => check));
    return checksAt([...measured, ...[...ids].map((id) => this.runOf(id))], severities, name, policy);
  }

  get isRejected(): boolean {
    return !this.work.panel.judgeAnyway && this.checksAt("blocking").size > 0;
  }

  private get softFailsToSpare(): number {
    return SOFT_FAILS_FOR_SECOND_LOOK - this.checksAt("minor").size;
  }

  private get standing(): Standing {
    if (this.checksAt("major", "blocking").size > 0) return "refused";
    const failed = this.sittings.filter(({ hearing }) => hearing.failure);
    if (failed.length === 0) return "accepted";
    return failed.some(({ hearing }) => hearing.session.isHandoff) ? "awaited" : "unheard";
  }

  async hear(): Promise<void> {
    const { series, context, policy } = this.work;
    const comparing = series?.earlier.length
      ? this.sittings.filter(({ seat }) => !seat.session.judge.takes.probabilities)
      : [];
    const asked = this.sittings.filter((it) => it.able(this.own).length > 0 || comparing.includes(it));
    await readAllBlind(asked, (sitting) => sitting.readBlind(this.own));
    await allEnded(asked.map((sitting) => sitting.answerBriefed(this.own)));
    this.alone = { standing: this.standing, showsFace: !asked.every(({ sawNoFace }) => sawNoFace) };
    this.isHeard = asked.every(({ hearing }) => !hearing.failure);
    series?.announce(this.alone);
    if (this.isRejected || !this.isHeard) return;

    if (series) this.comparison = await planComparison(series, context, policy);
    const { posed, images, waitsFor } = this.comparison;
    if (waitsFor.length > 0) return;
    // A hand-off has no round to spare. One short of a second look, it takes that along with continuity.
    const toSpare = this.softFailsToSpare;
    const looksNow = ({ hearing }: Sitting) =>
      toSpare <= (hearing.session.isHandoff && posed.length > 0 ? 1 : 0);
    await allEnded(asked.map((sitting) => sitting.followUp(posed, images, looksNow(sitting))));

    this.comparison = await settleComparison(this.comparison);
    if (this.softFailsToSpare > 0) return;
    const able = asked.filter(({ hearing }) => !hearing.session.isHandoff);
    await allEnded(able.map((sitting) => sitting.followUp([], images, true)));
  }
}

export async function tryCase(work: StillCase, own: readonly StillPosed[]): Promise<Trial> {
  const { still, panel, context, series, policy } = work;
  const pixels = await still.pixels();
  const exhibit = { pixels, frame: await frameOf(pixels, 1), viewing: viewingOf(still), context };
  const sittings = await Promise.all(
    panel.seats.map(async (seat) => {
      const isComparing = series?.earlier.length && !seat.session.judge.takes.probabilities;
      const compared = isComparing ? CONTINUITY_CHECKS.filter(({ id }) => !skipReason(id, policy)) : [];
      const asked = [
        ...askedIn(own.filter(({ question }) => !inability(seat, question))),
        ...compared.map(({ id }) => ({ check: id, id })),
      ];
      return new Sitting(seat, await openHearing(panel, seat, { kind: "still", asked }), exhibit);
    }),
  );
  const trial = new Trial(work, own, sittings);
  await trial.hear();
  return trial;
}
