import type { FindingDraft } from "../../../core/check.js";
import { plural } from "../../../core/wording.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

const WORDS = {
  blank: ["goes blank", "Keep the old content on the screen until the new is ready, or fade between them."],
  stray: [
    "flashes another picture",
    "Set the starting styles before the element is first drawn, and remove what shows for a moment.",
  ],
  gap: ["stays blank, with no loader,", "Keep the old content until the new is ready, or show a loader."],
} as const;

export const flash = defineMotionCheck({
  id: "motion.flash",
  summary: "Part of the screen goes blank, or shows a stray picture, for a moment.",
  needs: ["take"],
  limits: { majorShare: 0.02 },
  run({ take: { capture, footage, seen } }, { majorShare }) {
    return seen.flashes.map((it): FindingDraft => {
      const share = footage.shareOf(it.box);
      const severity = it.kind !== "gap" && share >= majorShare ? "major" : "minor";
      const [does, hint] = WORDS[it.kind];
      const [startMs, endMs] = [msAt(capture, it.from), msAt(capture, it.to + 1)];
      const length = `${plural(it.to - it.from + 1, "frame")} (${endMs - startMs} ms)`;
      const message = `At +${startMs} ms, ${it.name} ${it.isCover ? "covers the content" : does} for ${length}, over ${Math.ceil(share * 100)}% of the screen.`;
      return { severity, ...placed(capture, it), message, fix: inSource(hint) };
    });
  },
});
