import type { FindingDraft } from "../../../core/check.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

export const stepped = defineMotionCheck({
  id: "motion.stepped",
  summary: "Motion comes in jumps, or a smooth one leaps or is cut off.",
  needs: ["take", "intent"],
  // Every second frame is 30 a second, which still reads as motion.
  limits: { maxGapMs: 40 },
  run({ take: { capture, seen }, intent }, { maxGapMs }) {
    if (intent.allowsSteps) return { notApplicable: "the rubric's easing asks for steps" };
    const lurches = seen.lurches.map(
      (it): FindingDraft => ({
        severity: "major",
        ...placed(capture, it),
        message: `At +${msAt(capture, it.from)} ms, ${it.name} ${it.byPx === null ? "vanishes while it is still moving" : `leaps ${it.byPx} px in one frame, out of a smooth motion`}.`,
        fix: inSource(
          "Let the animation run once, to its end, and keep its last state (fill: forwards). Remove the element only then.",
        ),
      }),
    );
    const staircases = seen.staircases
      .filter(({ everyMs }) => everyMs > maxGapMs)
      .map(
        (it): FindingDraft => ({
          severity: "major",
          ...placed(capture, it),
          message: `From +${msAt(capture, it.from)} ms, the ${it.what} of ${it.name} changes in ${it.indexes.length} jumps, one every ${it.everyMs} ms. The limit is ${maxGapMs} ms.`,
          fix: inSource(
            "Drive it with a CSS transition or requestAnimationFrame, not with timers or steps(). If steps are meant, say so in the rubric's easing.",
          ),
        }),
      );
    return [...staircases, ...lurches];
  },
});
