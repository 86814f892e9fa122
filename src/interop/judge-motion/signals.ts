import type { Part } from "../../core/motion/capture.js";
import { round } from "../../core/wording.js";
import { SCREENCAST_RATE } from "../../media/browser/cameras/screencast.js";
import type { LoaderCycle } from "../../subjects/motion/seen/loader-cycles.js";
import type { Transition } from "./transition.js";

/** `TAG#id`, as judge-motion writes it. */
function focusName(part: Part | null | undefined): string {
  const [, tag = "body", id = ""] =
    /([a-z][\w-]*)(#\S+)?\S*$/i.exec(part?.name.split(" ").at(-1) ?? "") ?? [];
  return tag.toUpperCase() + id;
}

function timingsOf(all: readonly LoaderCycle[]) {
  const cycles = all.map(({ showAtMs, hideAtMs }) => ({
    ...{ showAtMs, hideAtMs },
    visibleForMs: showAtMs === null || hideAtMs === null ? null : hideAtMs - showAtMs,
  }));
  const events = cycles
    .flatMap(({ showAtMs, hideAtMs }) => [
      { atMs: showAtMs, visible: true },
      { atMs: hideAtMs, visible: false },
    ])
    .filter(({ atMs }) => atMs !== null);
  const [first = { showAtMs: null, hideAtMs: null, visibleForMs: null }] = cycles;
  return { events, cycles, wasVisibleAtInstall: cycles[0]?.showAtMs === null, ...first };
}

export function playbackRateOf({ examination }: Transition): number {
  return examination.take.capture.browser.method === "screencast" ? SCREENCAST_RATE : 1;
}

/** signals.json. Every time is the page's own, counted from the trigger. */
export function signalsOf(transition: Transition): Record<string, unknown> {
  const { scene, examination } = transition;
  const { capture, seen } = examination.take;
  const { frames } = capture;
  const [first, last] = [frames[0]?.sample, frames.at(-1)?.sample];
  const shifts = frames.flatMap(({ atMs, sample }) =>
    sample.shifts.map(({ value, hadRecentInput, sources }) => ({
      hadRecentInput,
      entry: { value, startTime: atMs, afterTriggerMs: atMs, elements: sources.map(({ name }) => name) },
    })),
  );
  const entries = (hadInput: boolean) =>
    shifts.filter((it) => it.hadRecentInput === hadInput).map(({ entry }) => entry);
  const keyOf = ({ selector, name }: LoaderCycle) => selector ?? name;
  const watched = [...new Set([...scene.loading, ...seen.loaders.map(keyOf)])];
  const pictures = new Set(frames.map(({ picture }) => picture)).size;
  const hasLoaded = first?.documentId !== last?.documentId;
  return {
    transition: scene.name,
    collectorScope: hasLoaded ? "post-navigation" : "same-document",
    collectorScopeNote: hasLoaded
      ? "The trigger loaded a page. Both documents were watched."
      : "One document throughout.",
    cls: round(
      entries(false).reduce((sum, { value }) => sum + value, 0),
      6,
    ),
    clsNote:
      "As browsers count it. The cls gate also counts jumps soon after input, and leaves out animated layout.",
    layoutShiftEntries: entries(false),
    layoutShiftEntriesInputExcluded: entries(true),
    focusBefore: focusName(first?.focus),
    focusAfter: focusName(last?.focus),
    scrollYBefore: first?.scroll.yPx,
    scrollYAfter: last?.scroll.yPx,
    loadingSelectorTimings: Object.fromEntries(
      watched.map((key) => [key, timingsOf(seen.loaders.filter((it) => keyOf(it) === key))]),
    ),
    measuredDurationMs: seen.span?.durationMs ?? 0,
    ...{ frameCount: pictures, realFrameCount: pictures, holdFrameCount: 0, holdFrames: [], lateFrames: 0 },
    playbackRate: playbackRateOf(transition),
    contextMode: capture.contextMode,
    triggerOffsetMs: 0,
    collectorWarnings: capture.warnings,
    longTasks: capture.tasks,
    readback: capture.readback,
  };
}
