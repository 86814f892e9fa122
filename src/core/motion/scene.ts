import type { MotionRubric, Step, TransitionSpec, Trigger, WrittenReadback } from "./flow.js";

/** One transition, with all that its flow and adapter settle for it. */
export interface Scene {
  name: string;
  url: string;
  setup: Step[];
  trigger: Trigger;
  loading: string[];
  rubric: MotionRubric | null;
  readback: (WrittenReadback & { kind: "in-page-expression" | "http" }) | null;
  viewport: { width: number; height: number } | null;
  device: string | null;
  colorScheme: "light" | "dark";
  latencyMs: number;
  /** Whether the flow chose the latency. The app is not blamed for a wait that we chose. */
  isLatencyStated: boolean;
  budgetMs: number;
  timeoutSec: number;
  ignore: string[];
  longPolls: string[];
  /** As written. */
  spec: TransitionSpec;
}

/** The selector in a `focusIntent`, which is otherwise words. */
export function focusTargetOf(rubric: MotionRubric | null): string | null {
  const intent = rubric?.focusIntent?.trim() ?? "";
  return /^[a-z\d]*[#.[][\w-]/i.test(intent) && !/^e\.g\./i.test(intent) ? intent : null;
}
