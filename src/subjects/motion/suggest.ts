import type { MotionRubric } from "../../core/motion/flow.js";
import type { Take } from "./evidence.js";

const STEP_MS = 10;
const LEAST_MARGIN_MS = 50;
const MARGIN = 0.25;
const LEAST_EASED_FRAMES = 4;

/** By when half of the change is done. */
function curveWord(sizes: readonly number[]): string {
  const total = sizes.reduce((a, b) => a + b, 0);
  let done = 0;
  const halfway = sizes.findIndex((size) => {
    done += size;
    return done >= total / 2;
  });
  const share = (halfway + 0.5) / sizes.length;
  if (share < 0.42) return "easing out";
  if (share > 0.58) return "easing in";
  return Math.max(...sizes) > (1.35 * total) / sizes.length ? "easing in and out" : "linear";
}

function easingOf({ capture, seen }: Take): string {
  const tracks = new Map<string, { moves: number[]; fades: number[] }>();
  for (const { name, movedPx, opacityStep } of capture.frames.flatMap(({ sample }) => sample.changes)) {
    const track = tracks.get(name) ?? { moves: [], fades: [] };
    if (movedPx > 0) track.moves.push(movedPx);
    if (opacityStep !== 0) track.fades.push(opacityStep);
    tracks.set(name, track);
  }
  const told = [...tracks].flatMap(([name, { moves, fades }]) => {
    // By the count of steps, as a fade in may begin with a cut to nothing.
    const fadesBy = fades.reduce((sum, step) => sum + Math.sign(step), 0);
    const verbs = [
      moves.length >= LEAST_EASED_FRAMES && "slides or grows",
      fades.length >= LEAST_EASED_FRAMES && `fades ${fadesBy < 0 ? "out" : "in"}`,
    ].filter(Boolean);
    return verbs.length > 0
      ? `${name} ${verbs.join(" and ")}, ${curveWord(moves.length >= LEAST_EASED_FRAMES ? moves : fades.map(Math.abs))}`
      : [];
  });
  if (told.length > 0) return told.slice(0, 3).join("; ");
  return (seen.span?.indexes.length ?? 0) >= LEAST_EASED_FRAMES ? "a smooth change" : "instant";
}

/** What the transition does, as a rubric. It allows no defect that was seen: a person must choose to. */
export function draftRubric(take: Take): MotionRubric {
  const { span, loaders } = take.seen;
  const durationMs = span?.durationMs ?? 0;
  const marginMs = Math.max(LEAST_MARGIN_MS, MARGIN * durationMs);
  return {
    expectedDurationMs: [
      Math.max(0, Math.floor((durationMs - marginMs) / STEP_MS) * STEP_MS),
      Math.ceil((durationMs + marginMs) / STEP_MS) * STEP_MS,
    ],
    easing: easingOf(take),
    loadingStateIntent: loaders.length > 0 ? "a loader only if the wait is long" : "none expected",
  };
}
