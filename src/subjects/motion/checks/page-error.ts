import type { FindingDraft } from "../../../core/check.js";
import { defineMotionCheck, inSource, placed } from "../evidence.js";

/** A cancelled animation or request, or a beacon that cannot be sent, stops no transition. */
const HARMLESS = /^(AbortError|NotAllowedError)\b|Failed to fetch/;

export const pageError = defineMotionCheck({
  id: "motion.page-error",
  summary: "A script throws after the trigger, so what was seen may be only a part of the transition.",
  needs: ["capture"],
  limits: {},
  run({ capture }) {
    const origins = new Set(capture.frames.map(({ sample }) => originOf(sample.url)));
    return capture.errors.map(({ atMs, name, message, source }): FindingDraft => {
      const thrown = [name, message].filter(Boolean).join(": ");
      const isOwn = source !== null && origins.has(originOf(source));
      const index = Math.max(
        1,
        capture.frames.findLastIndex((frame) => frame.atMs <= atMs),
      );
      return {
        severity: isOwn && !HARMLESS.test(thrown) ? "major" : "minor",
        ...placed(capture, { from: index, to: index }),
        message: `At +${atMs} ms, ${source ?? "a script"} throws "${thrown}".`,
        fix: inSource("Mend the script. If the transition is whole all the same, waive this in config."),
      };
    });
  },
});

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : url;
}
