import { type FindingDraft, severityAt } from "../../../core/check.js";
import { defineMotionCheck, inSource, placed } from "../evidence.js";

export const longTask = defineMotionCheck({
  id: "motion.long-task",
  summary: "One task keeps the main thread busy for long, by its CPU time on a reference machine.",
  needs: ["capture"],
  // 50 ms is the web's own line for a long task. At twice that, the stall is plain to anyone.
  limits: { minorMs: 50, majorMs: 100 },
  run({ capture }, { minorMs, majorMs }) {
    const { tasks, frames, browser } = capture;
    if (tasks === null)
      return { notJudged: "the browser gave no trace of its tasks; run it again, or with another Chromium" };
    return frames.flatMap(({ atMs, sample: { busyWait } }, index): FindingDraft[] => {
      const costs = tasks
        .filter((task) => task.atMs === atMs)
        .map(({ cpuMs, script }) => {
          const ms = Math.round(cpuMs / browser.slowness);
          return {
            ms,
            script,
            how: `${ms} ms of CPU time on the reference machine (${cpuMs} ms on this one)`,
          };
        });
      if (busyWait) costs.push({ ...busyWait, how: `${busyWait.ms} ms in a loop that waits on the clock` });
      const [worst] = costs.sort((a, b) => b.ms - a.ms);
      const severity = worst && severityAt(worst.ms, { minor: minorMs, major: majorMs });
      if (!worst || !severity) return [];
      const message = `At +${atMs} ms, ${worst.script || "the browser's own style, layout or parsing"} blocks the main thread for ${worst.how}. The limit is ${severity === "major" ? majorMs : minorMs} ms.`;
      const hint =
        "Split the work and yield between the parts, move it to a worker, or do it before or after the motion.";
      return [{ severity, ...placed(capture, { from: index, to: index }), message, fix: inSource(hint) }];
    });
  },
});
