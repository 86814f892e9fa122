import { focusTargetOf } from "../../../core/motion/scene.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

const MOVE_IT =
  'Move focus to the new content, such as its heading with tabindex="-1", or back to the control that opened it.';

export const focus = defineMotionCheck({
  id: "motion.focus",
  summary: "Keyboard focus is lost to the page's body.",
  needs: ["capture", "scene", "intent"],
  limits: {},
  run({ capture, scene: { trigger, rubric }, intent }) {
    if (intent.leavesFocusAlone)
      return { notApplicable: `the rubric's focusIntent is ${rubric?.focusIntent}` };
    const { frames } = capture;
    const [first, last] = [frames[0]?.sample, frames.at(-1)?.sample];
    if (!first || !last) return { notJudged: "the capture has no frames" };
    const { focus: now, heldFocus: held } = last;
    const from = frames.findLastIndex(({ sample }) => sample.focus?.id !== now?.id) + 1 || 1;
    const place = placed(capture, { from, to: from, box: (now ?? held)?.box });

    const target = focusTargetOf(rubric);
    if (target && !now?.matchesIntent) {
      const message = `Focus ends on ${now?.name ?? "the body"}; the rubric's focusIntent is ${target}.`;
      return [
        {
          severity: "major",
          ...place,
          message,
          fix: inSource(`Call focus() on ${target} once it is shown.`),
        },
      ];
    }
    if (last.documentId !== first.documentId)
      return { notApplicable: "a new page was loaded, which starts without focus" };
    // Tab past the last control leaves the page, and a link to a part of the page makes Tab go on from there.
    const isHandedOn =
      (trigger.kind === "key" && /Tab$/.test(trigger.key)) || (last.url !== first.url && last.hasTarget);
    if (!now && held && !isHandedOn) {
      const message = `At +${msAt(capture, from)} ms, focus is lost: it was on ${held.name}, and ends on the body.`;
      return [
        {
          severity: "major",
          ...place,
          message,
          fix: inSource(`${MOVE_IT} If none is meant to be kept, set focusIntent: none.`),
        },
      ];
    }
    const wasVisible = frames.some(({ sample }) => sample.focus?.id === now?.id && sample.focus?.isVisible);
    if (!now || now.isVisible || !wasVisible || last.scroll.yPx !== first.scroll.yPx) return [];
    const end = frames.length - 1;
    const message = `Focus stays on ${now.name}, which can no longer be seen.`;
    return [
      { severity: "minor", ...placed(capture, { from: end, to: end }), message, fix: inSource(MOVE_IT) },
    ];
  },
});
