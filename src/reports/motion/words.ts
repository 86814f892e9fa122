// The words in which every report speaks of a transition.
import type { MotionRubric } from "../../core/motion/flow.js";
import type { Review } from "../../core/review.js";
import { excerpt } from "../../core/wording.js";

export function rubricText({
  expectedDurationMs: range,
  easing,
  loadingStateIntent,
  focusIntent,
  scrollIntent,
  layoutIntent,
}: MotionRubric): string {
  const intents = Object.entries({
    loading: loadingStateIntent,
    focus: focusIntent,
    scroll: scrollIntent,
    layout: layoutIntent,
  });
  return [
    range && `${range[0]} to ${range[1]} ms`,
    easing,
    ...intents.map(([name, text]) => text && `${name}: ${text}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Labelled details of what was done and seen. */
export function motionRowsOf({ motion }: Pick<Review, "motion">): [label: string, text: string][] {
  if (!motion) return [];
  const {
    url,
    trigger,
    rubric,
    durationMs,
    watchedMs,
    latencyMs,
    loaders,
    readback,
    audit,
    method,
    browser,
  } = motion;
  const cycles = loaders.map(
    ({ name, showAtMs, hideAtMs }) =>
      `${name} from +${showAtMs ?? 0} ms to ${hideAtMs === null ? "the end" : `+${hideAtMs} ms`}`,
  );
  const rows: [string, string | null | undefined][] = [
    ["Page", url],
    ["Trigger", trigger],
    ["Rubric", rubric && rubricText(rubric)],
    ["Measured", `${durationMs === null ? "no change" : `${durationMs} ms`}, in ${watchedMs} ms watched`],
    ["Loaders", cycles.join("; ")],
    [
      "Read-back",
      readback &&
        `${readback.handle}: ${readback.error ?? excerpt(JSON.stringify(readback.value) ?? "undefined", 300)}`,
    ],
    ["Reduced motion", audit && `${audit.verdict}. ${audit.reason}`],
    ["Capture", `${method} in Chromium ${browser}; each request takes ${latencyMs} ms`],
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}
