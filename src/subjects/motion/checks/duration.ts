import { FRAME_MS } from "../../../core/motion/capture.js";
import { defineMotionCheck, inSource, msAt, placed } from "../evidence.js";

export const duration = defineMotionCheck({
  id: "motion.duration",
  summary: "The transition takes more or less time than its rubric says.",
  needs: ["take", "scene"],
  limits: { slackMs: 2 * FRAME_MS },
  run({ take: { capture, seen }, scene }, { slackMs }) {
    const { span, loaders } = seen;
    const [leastMs, mostMs] = scene.rubric?.expectedDurationMs ?? [];
    const range = `${leastMs} to ${mostMs} ms`;
    const end = capture.frames.length - 1;
    if (!span) {
      const nothing = `nothing changed on the screen in the ${msAt(capture, end)} ms after the trigger`;
      const hint = "Check that the trigger reaches the right element, and that the page has no error.";
      if (!leastMs) return { notJudged: `${nothing}. ${hint}` };
      const message = `The rubric expects ${range} of motion, but ${nothing}.`;
      return [{ severity: "major", ...placed(capture, { from: 1, to: end }), message, fix: inSource(hint) }];
    }
    if (leastMs === undefined || mostMs === undefined)
      return { notApplicable: "the rubric has no expectedDurationMs" };
    if (loaders.some(({ hideAtMs }) => hideAtMs === null))
      return { notJudged: "a loader never leaves, so the transition has no end" };

    const { durationMs, name } = span;
    if (durationMs >= leastMs - slackMs && durationMs <= mostMs + slackMs && !span.isUnfinished) return [];
    const place = placed(capture, span);
    if (span.isUnfinished) {
      const message = `${name} is still changing after ${msAt(capture, end)} ms; the rubric expects ${range}.`;
      return [
        {
          severity: "major",
          ...place,
          message,
          fix: inSource("Let it end. If it is no part of the transition, name it in ignore."),
        },
      ];
    }
    const message = `The transition takes ${durationMs} ms, ending with ${name}; the rubric expects ${range}.`;
    const answers = capture.requests.flatMap(({ endMs }) =>
      endMs !== null && endMs <= durationMs + FRAME_MS ? endMs : [],
    );
    const waitedMs =
      answers.length > 0 ? Math.max(...answers, ...loaders.map(({ hideAtMs }) => hideAtMs ?? 0)) : 0;
    if (!scene.isLatencyStated && durationMs > mostMs && durationMs - waitedMs <= mostMs + slackMs) {
      const wait = ` ${waitedMs} ms of that is a wait for requests, each given ${scene.latencyMs} ms because the flow sets no latencyMs.`;
      return [
        {
          severity: "minor",
          ...place,
          message: message + wait,
          fix: inSource("Set latencyMs to the wait that the rubric has in mind."),
        },
      ];
    }
    const hint = `${durationMs > mostMs ? "Shorten its durations and delays" : "Animate it for longer"}, or correct expectedDurationMs.`;
    return [{ severity: "major", ...place, message, fix: inSource(hint) }];
  },
});
