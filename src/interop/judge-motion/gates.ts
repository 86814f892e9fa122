import { isSerious } from "../../reports/summary.js";
import type { Transition } from "./transition.js";

export interface Gate {
  name: string;
  check: string;
  verdict: "PASS" | "FAIL" | "SKIP";
  threshold: unknown;
  observed: Record<string, unknown>;
  evidence: string[];
}

export interface GatesFile extends Record<string, unknown> {
  gates: Gate[];
  summary: { failCount: number; passCount: number; skipCount: number; verdict: "PASS" | "FAIL-mechanical" };
}

/** judge-motion's five in its order, with the signals that each reads; then ours. */
const GATES: readonly [name: string, check: string, ...signals: string[]][] = [
  ["cls", "layout-shift", "cls"],
  ["focus-retained", "focus", "focusBefore", "focusAfter"],
  ["scroll-restored", "scroll", "scrollYBefore", "scrollYAfter"],
  ["spinner-timing", "loader", "loadingSelectorTimings"],
  ["duration-in-range", "duration", "measuredDurationMs"],
  ["flash", "flash"],
  ["stepped", "stepped"],
  ["pop-in", "pop-in"],
  ["font-swap", "font-swap"],
  ["long-task", "long-task", "longTasks"],
  ["page-error", "page-error"],
  ["read-back", "read-back", "readback"],
];

/** gates.json. As in judge-motion, a gate that lacks its signal fails. */
export function gatesOf(
  { scene, examination, policy }: Transition,
  signals: Record<string, unknown>,
): GatesFile {
  const gates = GATES.map(([name, suffix, ...read]): Gate => {
    const check = `motion.${suffix}`;
    const { status, reason } = examination.checks.find(({ id }) => id === check) ?? { status: "skipped" };
    const findings = examination.findings.filter((it) => it.check === check);
    const isFailed = findings.some(isSerious) || status === "not-judged";
    return {
      ...{ name, check },
      verdict: isFailed ? "FAIL" : status === "passed" || status === "failed" ? "PASS" : "SKIP",
      threshold: suffix === "duration" ? (scene.rubric?.expectedDurationMs ?? null) : policy.limits[check],
      observed: Object.fromEntries(read.map((key) => [key, signals[key]])),
      evidence: [
        ...findings.map((it) => `${it.waived ? "waived" : it.severity}: ${it.message}`),
        ...(reason ? [reason] : []),
      ],
    };
  });
  const count = (verdict: Gate["verdict"]) => gates.filter((it) => it.verdict === verdict).length;
  const limitsOf = (check: string) => policy.limits[`motion.${check}`] ?? {};
  return {
    transition: scene.name,
    evaluatedAtUtc: new Date().toISOString(),
    rubric: scene.rubric,
    rubricSource: "meta.json",
    collectorScope: signals.collectorScope,
    notes: examination.take.capture.warnings,
    gates,
    summary: {
      ...{ failCount: count("FAIL"), passCount: count("PASS"), skipCount: count("SKIP") },
      verdict: count("FAIL") > 0 ? "FAIL-mechanical" : "PASS",
    },
    thresholds: {
      clsMax: limitsOf("layout-shift").maxScore,
      scrollDeltaMaxPx: limitsOf("scroll").maxDriftPx,
      spinnerMinDisplayMs: limitsOf("loader").minDisplayMs,
      spinnerDelayBeforeShowMs: limitsOf("loader").minDelayMs,
    },
  };
}
