import type { Capture, Sample } from "../../../core/motion/capture.js";
import type { Trigger } from "../../../core/motion/flow.js";
import { defineMotionCheck, inSource, placed } from "../evidence.js";
import type { ScrollIntent } from "../intent.js";

const SCROLLING_KEY = /(^|\+)(Arrow(Up|Down)|Page(Up|Down)|Home|End|Space| |Tab)$/;

/** `top-or-preserve`: a new route may start at the top, and a tab or filter in the address may stay put. */
type Expectation = ScrollIntent | "top-or-preserve" | "follows";

function expectationOf(trigger: Trigger, first: Sample, last: Sample): Expectation {
  if (trigger.kind === "back") return "restore";
  if (trigger.kind === "scroll") return "follows";
  if (trigger.kind === "key" && SCROLLING_KEY.test(trigger.key)) return "any";
  const [from, to] = [new URL(first.url), new URL(last.url)];
  // A bare "#" is the classic accidental jump to the top.
  if (to.hash && to.hash !== from.hash) return "any";
  const hasLeft =
    from.pathname !== to.pathname || from.search !== to.search || first.documentId !== last.documentId;
  if (hasLeft || trigger.kind === "navigate") return "top-or-preserve";
  // The browser brings what takes focus into view, such as a form's first invalid field.
  const isFieldFocused =
    /^(\S+ )?(input|select|textarea)\b/.test(last.focus?.name ?? "") && last.focus?.id !== first.focus?.id;
  return isFieldFocused && last.focus?.isVisible ? "any" : "preserve";
}

function scrollFaultOf(
  capture: Capture,
  trigger: Trigger,
  stated: ScrollIntent | undefined,
  slackPx: number,
): string | undefined {
  const [first, last] = [capture.frames[0]?.sample, capture.frames.at(-1)?.sample];
  if (!first || !last) return "was not measured";
  const [fromPx, { yPx: toPx, maxYPx, contentMovedPx }] = [first.scroll.yPx, last.scroll];
  const isAt = (wantedPx: number) => Math.abs(toPx - Math.min(wantedPx, maxYPx)) <= slackPx;
  // A scroll lock, or content added above, changes the number and moves nothing.
  const isKept =
    isAt(fromPx) ||
    (first.documentId === last.documentId && Math.abs(contentMovedPx ?? Number.NaN) <= slackPx);
  const went = `goes from ${fromPx} px to ${toPx} px`;
  switch (stated ?? expectationOf(trigger, first, last)) {
    case "preserve":
      return isKept ? undefined : `${went}, though it should stay`;
    case "top":
      return isAt(0) ? undefined : `ends at ${toPx} px, though it should be at the top`;
    case "top-or-preserve":
      return isKept || isAt(0) ? undefined : `${went}, which is neither the top nor where it was`;
    case "moves":
      return Math.abs(toPx - fromPx) > slackPx ? undefined : `stays at ${toPx} px, though it should move`;
    case "restore": {
      const leftAtPx = capture.scrollByUrl[last.url] ?? fromPx;
      return isAt(leftAtPx) ? undefined : `ends at ${toPx} px, though it was left at ${leftAtPx} px`;
    }
    case "follows": {
      const direction = trigger.kind === "scroll" ? Math.sign(trigger.byPx) : 0;
      const reachedPx = Math.max(
        ...capture.frames.map(({ sample }) => (sample.scroll.yPx - fromPx) * direction),
      );
      const isUndone = (toPx - fromPx) * direction < Math.min(reachedPx, maxYPx) / 2 - slackPx;
      return isUndone ? `is scrolled by ${reachedPx} px, and is then thrown back to ${toPx} px` : undefined;
    }
    default:
      return undefined;
  }
}

export const scroll = defineMotionCheck({
  id: "motion.scroll",
  summary: "The scroll position ends where neither the trigger nor the rubric puts it.",
  needs: ["capture", "scene", "intent"],
  limits: { maxDriftPx: 4 },
  run({ capture, scene, intent }, { maxDriftPx }) {
    const fault = scrollFaultOf(capture, scene.trigger, intent.scroll, maxDriftPx);
    if (!fault) return [];
    const { frames } = capture;
    const end = frames.at(-1)?.sample.scroll;
    const from =
      frames.findLastIndex(({ sample }) => sample.scroll.yPx !== end?.yPx) + 1 || frames.length - 1;
    const hint =
      'Look for href="#", a focus() without preventScroll, or content that is emptied and refilled. If the move is meant, say so in scrollIntent.';
    const message = `The scroll position of ${end?.name} ${fault}. The limit is ${maxDriftPx} px.`;
    return [{ severity: "major", ...placed(capture, { from, to: from }), message, fix: inSource(hint) }];
  },
});
