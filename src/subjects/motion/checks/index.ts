import type { MotionCheck } from "../evidence.js";
import { duration } from "./duration.js";
import { flash } from "./flash.js";
import { focus } from "./focus.js";
import { fontSwap } from "./font-swap.js";
import { injection } from "./injection.js";
import { layoutShift } from "./layout-shift.js";
import { loader } from "./loader.js";
import { longTask } from "./long-task.js";
import { pageError } from "./page-error.js";
import { popIn } from "./pop-in.js";
import { readBack } from "./read-back.js";
import { reducedMotion } from "./reduced-motion.js";
import { scroll } from "./scroll.js";
import { stepped } from "./stepped.js";

export const MOTION_CHECKS: readonly MotionCheck[] = [
  flash,
  layoutShift,
  focus,
  scroll,
  loader,
  duration,
  stepped,
  popIn,
  fontSwap,
  longTask,
  pageError,
  reducedMotion,
  readBack,
  injection,
];
