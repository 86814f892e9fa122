// What a judge is asked of a filmstrip. YES always names a defect.
import { FRAME_MS } from "../../core/motion/capture.js";
import type { Scene } from "../../core/motion/scene.js";
import { excerpt } from "../../core/wording.js";
import type { JudgedCheck, YesNoQuestion } from "../../judges/judged-check.js";
import { inSource, type Take } from "./evidence.js";

export interface MotionContext {
  scene: Scene;
  take: Take;
}

export type MotionJudgedCheck = JudgedCheck<MotionContext, YesNoQuestion>;

function question(
  id: string,
  text: string,
  defect: string,
  hint: string,
  more?: Partial<YesNoQuestion>,
): YesNoQuestion[] {
  return [
    {
      kind: "closed",
      id,
      text,
      yesIf: "any",
      defectIf: "YES",
      severity: "major",
      defect,
      fix: inSource(hint),
      ...more,
    },
  ];
}

/** The frames from just before the first cited time to just after the last. */
function indexesAround({ capture }: Take, citedSec: readonly number[]): number[] {
  const [fromMs, toMs] = [Math.min(...citedSec) * 1000 - FRAME_MS, Math.max(...citedSec) * 1000 + FRAME_MS];
  return capture.frames.flatMap(({ atMs }, index) => (atMs >= fromMs - 1 && atMs <= toMs + 1 ? index : []));
}

function unlessStill(take: Take): Pick<YesNoQuestion, "contradiction"> {
  const { frames } = take.capture;
  const isStill = (citedSec: readonly number[]) =>
    new Set(indexesAround(take, citedSec).map((it) => frames[it]?.picture)).size === 1;
  return {
    contradiction: (citedSec) => (isStill(citedSec) ? "not a pixel changes at those frames" : undefined),
  };
}

export const MOTION_JUDGED_CHECKS: readonly MotionJudgedCheck[] = [
  {
    id: "vision.flash",
    summary: "A judge sees a blank or stray frame in a transition.",
    limits: {},
    ask: ({ take }) =>
      question(
        "q_flash",
        "Does any frame show a flash: an area that is blank, or bare backdrop, or a stray picture, although the frames just before and just after it have content there? A gradual fade, or a loader, is no flash.",
        "The transition flashes.",
        "Keep the old content on the screen until the new is ready.",
        unlessStill(take),
      ),
  },
  {
    id: "vision.jump",
    summary: "A judge sees content jump in a transition.",
    limits: {},
    ask: ({ take }) =>
      question(
        "q_jump",
        "Does content that was already in place jump to another position, in a way that the rubric does not describe? Sliding or growing as the rubric says is no jump, however far it gets between two frames that lie apart in time.",
        "Content jumps.",
        "Reserve the space beforehand, or animate the change.",
        {
          contradiction(citedSec) {
            const moves = (index: number) => {
              const { shifts = [], changes = [] } = take.capture.frames[index]?.sample ?? {};
              return shifts.length > 0 || changes.some(({ movedPx }) => movedPx >= 1);
            };
            return indexesAround(take, citedSec).some(moves) ? undefined : "no element moves at those frames";
          },
        },
      ),
  },
  {
    id: "vision.loading",
    summary: "A judge sees a loader blink, stay for good, or go against the rubric.",
    limits: {},
    ask: ({ scene, take }) =>
      scene.loading.length + take.seen.loaders.length === 0 && !scene.rubric?.loadingStateIntent
        ? { notApplicable: "the transition has no loading state" }
        : question(
            "q_loading",
            "Is a spinner or skeleton shown wrongly: for less than about 100 ms by the frames' times, still there in the last frame, or against what the rubric says of loading? Answer NO if none is seen.",
            "A loader is shown wrongly.",
            "Delay the loader, keep it long enough to be read, and hide it when the content is in.",
            { mayBeAbsent: true },
          ),
  },
  {
    id: "vision.jank",
    summary: "A judge sees motion come in jumps.",
    limits: {},
    ask: ({ take }) =>
      question(
        "q_jank",
        "Within a triplet, whose frames follow each other directly, does the motion stand still between two frames and leap between the other two, where the rubric asks for even motion?",
        "The motion comes in jumps.",
        "Drive it with a CSS transition or requestAnimationFrame.",
        unlessStill(take),
      ),
  },
  {
    id: "vision.pop-in",
    summary: "A judge sees content appear abruptly in a transition.",
    limits: {},
    ask: ({ take }) =>
      question(
        "q_popin",
        "Between two frames that follow each other directly, does content go from absent to fully there, where the rubric has it enter gradually? Frames that lie further apart in time cannot show this.",
        "Content pops in.",
        "Fade it in, or have it ready before the transition starts.",
        unlessStill(take),
      ),
  },
  {
    id: "vision.read-back",
    summary: "A judge sees the settled page contradict the read-back value.",
    limits: {},
    ask({ take: { capture } }) {
      const { readback } = capture;
      if (readback?.value === undefined) return { notApplicable: "there is no read-back value" };
      const text = `${readback.handle} = ${excerpt(JSON.stringify(readback.value), 2000)}`;
      return question(
        "q_readback",
        "Does anything in the last frame contradict the read-back value? Answer NO if the screen does not bear on it.",
        "The settled page contradicts the read-back value.",
        "Show the state that the app really has.",
        { mayBeAbsent: true, material: [{ title: "read-back", text }] },
      );
    },
  },
];

/** Calibration only: whether a judge attends to the order of its pictures. */
export const ORDER_CHECK: MotionJudgedCheck = {
  id: "vision.order",
  summary: "The pictures were given out of the order of their times.",
  limits: {},
  ask: () =>
    question(
      "q_order",
      "Leaving any grid and triplets aside, were the single frames given to you out of order, so that the time on one is earlier than the time on the one before it?",
      "The frames are out of order.",
      "Nothing: calibration shuffles them on purpose.",
    ),
};
