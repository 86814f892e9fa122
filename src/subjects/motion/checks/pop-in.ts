import { type FindingDraft, severityAt } from "../../../core/check.js";
import { FRAME_MS } from "../../../core/motion/capture.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

const DIRECT_MS = 2 * FRAME_MS;
const FULL_OPACITY = 0.9;
/** Shares of the whole change. A label that swaps as the motion starts is less; the content itself is more. */
const DIRECT_SHARE = { minor: 0.2, major: 0.5 };

export const popIn = defineMotionCheck({
  id: "motion.pop-in",
  summary: "Content appears from one frame to the next, where the rubric has it enter gradually.",
  needs: ["take", "intent"],
  limits: { minorShare: 0.002, majorShare: 0.005 },
  run({ take: { capture, footage, seen }, intent }, { minorShare, majorShare }) {
    return seen.pops.flatMap((pop): FindingDraft[] => {
      const atMs = msAt(capture, pop.from);
      const isDirect = atMs <= DIRECT_MS;
      if (!intent.eases && (isDirect || pop.from <= (seen.span?.to ?? 0))) return [];
      if (isDirect && pop.shareOfChange < DIRECT_SHARE.minor) return [];
      // Swapping a loader for its content without a fade is common, and seldom noticed.
      const endsWait = seen.loaders.some(({ to }) => Math.abs(to + 1 - pop.from) <= 2);
      const canBeMajor =
        intent.eases &&
        !endsWait &&
        pop.opacity >= FULL_OPACITY &&
        (!isDirect || pop.shareOfChange >= DIRECT_SHARE.major);
      const share = footage.shareOf(pop.box);
      const severity = severityAt(share, { minor: minorShare, major: canBeMajor ? majorShare : null });
      if (!severity) return [];
      const message = `At +${atMs} ms, ${pop.name} appears within one frame at ${Math.round(pop.opacity * 100)}% opacity, over ${Math.ceil(share * 100)}% of the screen.`;
      const hint =
        "Fade it in, or have it ready before the transition starts: preload a picture, or give it a placeholder.";
      return [{ severity, ...placed(capture, pop), message, fix: inSource(hint) }];
    });
  },
});
