import { NO_SPENDING, totalSpending } from "../core/calibration/authority.js";
import type { Estimate } from "../core/review.js";
import type { Seat } from "../engine/judging/panel.js";
import { eachItem } from "./batch/each-item.js";
import { planBatch } from "./batch/items.js";
import { resolveSettings } from "./config/settings.js";
import { openBench, withBench } from "./review/bench.js";
import { examineTarget } from "./review/examine-target.js";
import type { ReviewOptions } from "./review/options.js";
import { targetOf } from "./review/ralphy.js";
import { examineItem } from "./stills/examine-item.js";

export function rowOf(path: string, { session, mode, authority }: Seat): Estimate["items"][number] {
  const { planned, spending } = session;
  const calibrating = authority?.spending ?? NO_SPENDING;
  const all = totalSpending([spending, calibrating]);
  const count = (stage: string) => planned.filter((it) => it === stage).length;
  return {
    path,
    judge: session.judge.spec,
    mode,
    calls: {
      canary: count("canary"),
      calibration: calibrating.calls,
      blind: count("blind"),
      briefed: count("briefed"),
    },
    cachedCalls: spending.cachedCalls,
    tokens: { input: all.inputTokens, output: all.outputTokens },
    estimatedCostUsd: all.costUsd,
  };
}

/**
 * The calls that a review would make and what they would cost. It measures the files, to size the
 * packets, but sends nothing and records nothing.
 */
export async function estimate(
  paths: string | readonly string[],
  options: ReviewOptions = {},
): Promise<Estimate> {
  const settings = await resolveSettings(options);
  const plan = await planBatch([paths].flat(), settings, options);
  const outcomes = await withBench(openBench(options, settings.config), (bench) => {
    const command = { settings, bench, options, dryRun: true };
    return eachItem(plan.items, command, {
      video: async ({ path }) =>
        (await examineTarget(command, await targetOf(path, settings.cwd, options))).panel,
      text: async ({ path }) =>
        (await (await import("./copy/examine-text.js")).examineText(command, path)).panel,
      async still(item, company) {
        const { panel } = await examineItem(command, item, company);
        return { result: panel, standing: "accepted" };
      },
    });
  });
  const items = outcomes.flatMap((outcome) => {
    // A shot without a frame costs nothing. Any other file that cannot be reviewed would make the sum wrong.
    if ("error" in outcome && !outcome.item.problem) throw outcome.error;
    return "result" in outcome ? outcome.result.seats.map((seat) => rowOf(outcome.item.path, seat)) : [];
  });
  return estimateOf(items);
}

export function estimateOf(items: Estimate["items"]): Estimate {
  const costs = items.map((item) => item.estimatedCostUsd);
  return {
    schema: "secondlook/estimate@1",
    calls: items.flatMap((item) => Object.values(item.calls)).reduce((a, b) => a + b, 0),
    estimatedCostUsd: costs.every((usd) => usd !== null) ? costs.reduce((a, b) => a + b, 0) : null,
    items,
  };
}
