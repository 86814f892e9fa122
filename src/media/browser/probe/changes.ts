import type { Change, Part } from "../../../core/motion/capture.js";
import { areaOf } from "../../text/boxes.js";
import { isVisible, LEAST_OPACITY, type Look, type Looks } from "./looks.js";
import { partOf } from "./parts.js";

const MOST_CHANGES = 16;
const MOST_LANDMARKS = 40;
const LEAST_MOVE_PX = 0.01;

function eventOf(before: Look | undefined, after: Look | undefined): Change["event"] {
  const [was, is] = [before, after].map((look) => look !== undefined && look.opacity >= LEAST_OPACITY);
  if (was !== is) return is ? "shown" : "hidden";
  return is && !before?.hasContent && after?.hasContent ? "filled" : undefined;
}

function movedPx(before: Look, after: Look): number {
  const ownStep = (axis: "x" | "y") => {
    const step = after.rect[axis] - before.rect[axis];
    const parentStep = (after.parent?.rect[axis] ?? 0) - (before.parent?.rect[axis] ?? 0);
    // A fixed element stays while its parent moves.
    return Math.min(Math.abs(step), Math.abs(step - parentStep));
  };
  const grown = (side: "width" | "height") => Math.abs(after.rect[side] - before.rect[side]);
  return Math.max(ownStep("x"), ownStep("y"), grown("width"), grown("height"));
}

/** What changed between two frames, the largest first. A child that only follows its parent is left out. */
export function changesBetween(before: Looks, after: Looks): (Change & { look: Look })[] {
  const changes: (Change & { look: Look })[] = [];
  for (const element of new Set([...after.keys(), ...before.keys()])) {
    const [was, is] = [before.get(element), after.get(element)];
    const look = [is, was].find(isVisible);
    if (!look) continue;
    const event = eventOf(was, is);
    const { parent } = look;
    const followsParent =
      parent &&
      areaOf(parent.seen) > 1 &&
      eventOf(before.get(parent.element), after.get(parent.element)) === event;
    const moved = was && is ? movedPx(was, is) : 0;
    const hasFaded = was && is && was.ownOpacity !== is.ownOpacity;
    if (!(event && !followsParent) && moved < LEAST_MOVE_PX && !hasFaded) continue;
    changes.push({
      ...partOf(element, look.seen),
      opacity: Number((is?.opacity ?? 0).toFixed(3)),
      opacityStep: hasFaded || event ? Number(((is?.opacity ?? 0) - (was?.opacity ?? 0)).toFixed(3)) : 0,
      movedPx: Number(moved.toFixed(2)),
      ...(event && { event }),
      look,
    });
  }
  return changes.sort((a, b) => areaOf(b.box) - areaOf(a.box));
}

export function largestOf(changes: readonly (Change & { look: Look })[]): Change[] {
  // What appears or goes is kept even among many larger things that only move.
  const events = changes.filter(({ event }) => event).slice(0, MOST_CHANGES);
  const moves = changes.filter(({ event }) => !event).slice(0, MOST_CHANGES);
  return [...events, ...moves].map(({ look: _look, ...change }) => change);
}

export function landmarksIn(looks: Looks): Part[] {
  return [...looks.values()]
    .filter(
      (look) =>
        isVisible(look) && look.element.matches("[id], [class], canvas, img, video, iframe, svg, main, body"),
    )
    .sort((a, b) => areaOf(b.seen) - areaOf(a.seen))
    .slice(0, MOST_LANDMARKS)
    .map(({ element, seen }) => partOf(element, seen));
}
