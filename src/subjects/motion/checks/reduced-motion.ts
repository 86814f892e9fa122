import { auditOf } from "../audit.js";
import { defineMotionCheck, inSource, placed } from "../evidence.js";

export const reducedMotion = defineMotionCheck({
  id: "motion.reduced-motion",
  summary: "The transition still moves for a user who asks for less motion.",
  needs: ["take", "reduced"],
  limits: { maxFrameShare: 0.15 },
  run({ take, reduced }, { maxFrameShare }) {
    const { verdict, reason } = auditOf(take, reduced, maxFrameShare);
    if (verdict === "PASS") return [];
    const { span, flashes } = reduced.seen;
    if (verdict === "UNSEEN") return { notJudged: reason };
    const hint =
      "Under @media (prefers-reduced-motion: reduce), or matchMedia in a script, swap at once, or put a fade in place of movement.";
    const place = placed(reduced.capture, flashes[0] ?? span ?? { from: 1, to: 1 });
    return [
      { severity: verdict === "FAIL" ? "major" : "minor", ...place, message: reason, fix: inSource(hint) },
    ];
  },
});
