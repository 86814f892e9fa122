import type { Part, Sample } from "../../../core/motion/capture.js";
import { areaOf } from "../../text/boxes.js";
import { isVisible, type Look, type Looks } from "./looks.js";
import { partOf, viewportBox } from "./parts.js";

interface Running {
  animation: Animation;
  target: Element;
  timing: ComputedEffectTiming;
  isEndless: boolean;
}

function running(looks: Looks): Running[] {
  const roots = [document, ...[...looks.keys()].flatMap((element) => element.shadowRoot ?? [])];
  return roots
    .flatMap((root) => root.getAnimations())
    .flatMap((animation) => {
      const { effect, playState, timeline } = animation;
      // One that follows the scroll position takes no time of its own.
      if (playState !== "running" || !(timeline instanceof DocumentTimeline)) return [];
      if (!(effect instanceof KeyframeEffect) || !effect.target) return [];
      const timing = effect.getComputedTiming();
      return {
        animation,
        target: effect.target,
        timing,
        isEndless: timing.endTime === Number.POSITIVE_INFINITY,
      };
    });
}

export function animationsIn(looks: Looks): Pick<Sample, "animations" | "loops"> {
  const [animations, loops]: [Sample["animations"], Part[]] = [[], []];
  for (const { animation, target, timing, isEndless } of running(looks)) {
    const look = looks.get(target);
    if (isEndless && isVisible(look)) loops.push(partOf(target, look.seen));
    if (isEndless || !look) continue;
    const leftMs =
      animation.playbackRate < 0 ? timing.localTime : Number(timing.endTime) - Number(timing.localTime);
    animations.push({
      ...partOf(target, look.parent ? look.seen : viewportBox()),
      remainingMs: Math.round(Number(leftMs) / Math.abs(animation.playbackRate || 1)),
      durationMs: Math.round(Number(timing.activeDuration)),
    });
  }
  for (const look of looks.values()) {
    if (look.element instanceof HTMLVideoElement && !look.element.paused && isVisible(look))
      loops.push(partOf(look.element, look.seen));
  }
  return { animations: animations.sort((a, b) => b.remainingMs - a.remainingMs).slice(0, 16), loops };
}

export function stopEndless(looks: Looks, spared: ReadonlySet<Element>, leastShare: number): void {
  const isLarge = (look: Look | undefined) =>
    isVisible(look) && areaOf(look.seen) >= leastShare * areaOf(viewportBox());
  for (const { animation, target, isEndless } of running(looks)) {
    if (isEndless && !spared.has(target) && isLarge(looks.get(target))) animation.pause();
  }
  // A video plays by the real clock, and would differ from run to run.
  for (const video of document.querySelectorAll("video")) if (isLarge(looks.get(video))) video.pause();
}

/** For a browser whose own animation clock has been stopped. */
export function advanceAnimations(looks: Looks, ms: number): void {
  for (const { animation, timing } of running(looks)) {
    const atMs = Number(animation.currentTime) + ms * animation.playbackRate;
    if (atMs >= Number(timing.endTime) || (atMs <= 0 && animation.playbackRate < 0)) animation.finish();
    else animation.currentTime = atMs;
  }
}
