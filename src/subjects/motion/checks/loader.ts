import type { FindingDraft } from "../../../core/check.js";
import { FRAME_MS } from "../../../core/motion/capture.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

/** A loader that we told only by its name fails for a blink that nobody could want. */
const UNNAMED_BLINK_MS = 200;

export const loader = defineMotionCheck({
  id: "motion.loader",
  summary: "A spinner or skeleton comes too soon, blinks, never leaves, or goes against the rubric.",
  needs: ["take", "scene", "intent"],
  limits: { minDelayMs: 300, minDisplayMs: 500 },
  run({ take: { capture, seen }, scene, intent }, { minDelayMs, minDisplayMs }) {
    if (scene.loading.length + seen.loaders.length === 0)
      return { notApplicable: "no loader is named, and none was seen" };
    return seen.loaders.flatMap((cycle): FindingDraft[] => {
      const { name, showAtMs, hideAtMs, selector } = cycle;
      const found = (message: string, hint: string, isSure = true): FindingDraft[] => [
        {
          severity: isSure ? "major" : "minor",
          ...placed(capture, cycle),
          message: `The loader ${name} ${message}.`,
          fix: inSource(hint),
        },
      ];
      if (hideAtMs === null) {
        const open = capture.requests.find(({ endMs }) => endMs === null);
        const why = open ? `; ${open.url} has not answered` : "";
        return found(
          `never leaves: it is still there after ${msAt(capture, cycle.to)} ms${why}`,
          "Hide it on every path, errors included. If the wait is meant to be longer, raise budgetMs.",
        );
      }
      if (showAtMs === null) return [];
      const shownMs = hideAtMs - showAtMs;
      const shows = `shows at +${showAtMs} ms for ${shownMs} ms`;
      if (intent.forbidsLoaders)
        return found(`${shows}, and the rubric allows none`, "Remove it, or change loadingStateIntent.");

      // Times are known to the frame, and a loader that fades is seen a frame late.
      const isEarly = showAtMs < minDelayMs - FRAME_MS && !intent.allowsLoaderAtOnce;
      const isBrief = shownMs < minDisplayMs - 2 * FRAME_MS;
      const faults = [isEarly && `wait ${minDelayMs} ms`, isBrief && `stay ${minDisplayMs} ms`].filter(
        Boolean,
      );
      if (faults.length === 0) return [];
      const hint = `Show it only once the wait passes ${minDelayMs} ms, and then keep it for ${minDisplayMs} ms.`;
      return found(
        `${shows}; it should ${faults.join(" and ")} at least`,
        hint,
        selector !== null || shownMs < UNNAMED_BLINK_MS,
      );
    });
  },
});
