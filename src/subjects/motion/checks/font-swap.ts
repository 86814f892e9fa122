import type { FindingDraft } from "../../../core/check.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

export const fontSwap = defineMotionCheck({
  id: "motion.font-swap",
  summary: "Text that is on the screen changes its font, or waits for it unseen.",
  needs: ["take"],
  limits: {},
  run({ take: { capture, seen } }) {
    return seen.fontSwaps.map(
      (swap): FindingDraft => ({
        severity: "major",
        ...placed(capture, swap),
        message: `At +${msAt(capture, swap.from)} ms, the text of ${swap.name}, already in place, is drawn anew in the font "${swap.family}".`,
        fix: inSource(
          "Preload the font, wait for document.fonts.load() before showing the text, or use font-display: optional.",
        ),
      }),
    );
  },
});
