import type { FindingDraft } from "../../../core/check.js";
import type { Severity } from "../../../core/finding.js";
import { FRAME_MS } from "../../../core/motion/capture.js";
import { round } from "../../../core/wording.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";
import { type Jump, SHIFT_SCORE_LIMIT } from "../seen/jumps.js";

/** Browsers leave shifts out of CLS for this long after input. We count them, unless the rubric intends them. */
const INPUT_WINDOW_MS = 500;
const DIRECT_MS = 2 * FRAME_MS;

export const layoutShift = defineMotionCheck({
  id: "motion.layout-shift",
  summary: "Content jumps to another place, and the rubric did not intend it.",
  needs: ["take", "intent"],
  limits: { maxScore: SHIFT_SCORE_LIMIT },
  run({ take: { capture, seen }, intent }, { maxScore }) {
    const weightOf = ({ from, movesSubject, isPushed }: Jump): Severity | undefined => {
      const atMs = msAt(capture, from);
      if (seen.staircases.some(({ what, indexes }) => what === "position" && indexes.includes(from)))
        return undefined;
      if (intent.allowsShifts && atMs <= INPUT_WINDOW_MS) return undefined;
      if (atMs > DIRECT_MS) return "major";
      // New content of another size must move what follows it. In the frame of the input, users expect that.
      if (intent.mayBeInstant) return undefined;
      return movesSubject || isPushed ? "major" : "minor";
    };
    const counted = seen.jumps.flatMap((jump) => {
      const severity = weightOf(jump);
      return severity ? { jump, severity } : [];
    });
    const score = counted.reduce((sum, { jump }) => sum + jump.value, 0);
    if (score <= maxScore) return [];
    return counted.map(({ jump, severity }): FindingDraft => {
      const atMs = msAt(capture, jump.from);
      const cause = jump.cause && jump.cause !== jump.name ? `, as ${jump.cause} comes or goes` : "";
      const orIntend =
        atMs <= INPUT_WINDOW_MS ? " If the jump is meant, set layoutIntent: shifts in the rubric." : "";
      return {
        severity,
        ...placed(capture, jump),
        message: `At +${atMs} ms, ${jump.name} jumps by ${jump.byPx} px${cause}. The transition's shift score is ${round(score, 5)}; the limit is ${maxScore}.`,
        fix: inSource(
          `Reserve the space beforehand, lay the new element over the page, or animate the change.${orIntend}`,
        ),
      };
    });
  },
});
