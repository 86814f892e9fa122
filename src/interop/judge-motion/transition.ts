import type { Scene } from "../../core/motion/scene.js";
import type { Policy } from "../../core/policy.js";
import type { MotionExamination } from "../../engine/motion/examine-motion.js";

/** All that judge-motion's files of one transition are made from. */
export interface Transition {
  scene: Scene;
  flow: { name: string; file: string | null };
  examination: MotionExamination;
  policy: Policy;
}
