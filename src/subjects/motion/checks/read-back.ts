import { isDeepStrictEqual } from "node:util";
import { excerpt } from "../../../core/wording.js";
import { defineMotionCheck, inSource, placed } from "../evidence.js";

const SCORE_SLACK = 0.001;

const folded = (text: string) => text.normalize("NFKC").replace(/\s+/g, " ").toLowerCase();

/** As a word of its own: 4 is not shown by 14. */
function isShownIn(text: string, value: unknown): boolean {
  if (typeof value === "object" && value !== null)
    return Object.values(value).every((it) => isShownIn(text, it));
  if (typeof value === "number")
    return (text.replace(/(?<=\d)[,\s](?=\d{3}\b)/g, "").match(/-?\d+(\.\d+)?/g) ?? []).some(
      (it) => Number(it) === value,
    );
  const wanted = folded(String(value))
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return wanted
    ? new RegExp(`(?<![\\p{L}\\p{N}])${wanted}(?![\\p{L}\\p{N}])`, "u").test(folded(text))
    : !text.trim();
}

export const readBack = defineMotionCheck({
  id: "motion.read-back",
  summary: "The read-back handle disagrees with what it should be, or with the screen.",
  needs: ["capture", "scene"],
  limits: {},
  run({ capture, scene: { readback: asked } }) {
    if (!asked || !capture.readback) return { notApplicable: "the transition has no readback" };
    const { handle, value, error, shown } = capture.readback;
    const about = `read-back ${excerpt(handle, 80)}`;
    if (error) return { notJudged: `the ${about} failed: ${error}. Correct the handle` };
    const gives = `${about} gives ${excerpt(JSON.stringify(value) ?? "undefined", 120)}`;
    const end = capture.frames.length - 1;
    const mismatch = (but: string) => [
      {
        severity: "major" as const,
        ...placed(capture, { from: end, to: end }),
        message: `The ${gives}, but ${but}.`,
        fix: inSource("The transition did not bring the state that it should. Mend that, or the readback."),
      },
    ];
    if ("expect" in asked && !isDeepStrictEqual(value, asked.expect))
      return mismatch(`${excerpt(JSON.stringify(asked.expect), 120)} is expected`);
    if (shown === null) return mismatch(`there is no ${asked.shownIn} to show it`);
    if (shown !== undefined && !isShownIn(shown, value))
      return mismatch(`${asked.shownIn} shows "${excerpt(shown, 120)}"`);
    if ("expect" in asked || shown !== undefined) return [];

    if (value === false)
      return { notJudged: `the ${gives}. Have a person look, or say with expect what it should be` };
    // judge-motion's flows read the page's own layout shift score back.
    if (typeof value === "number" && /(?<![a-z])cls(?![a-z])/i.test(handle)) {
      const measured = capture.frames
        .flatMap(({ sample }) => sample.shifts)
        .reduce((sum, it) => sum + it.value, 0);
      return value <= measured + SCORE_SLACK
        ? []
        : { notJudged: `the ${gives}, more than the layout shift that was measured. Have a person look` };
    }
    if (value === true || (typeof value === "string" && value.trim() && isShownIn(capture.text, value)))
      return [];
    return {
      notApplicable: `the ${gives}, which is on record; give it expect or shownIn to have it compared`,
    };
  },
});
