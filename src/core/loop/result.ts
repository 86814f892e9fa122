import * as z from "zod";
import { approvalSchema } from "../approval/decision.js";
import { nextSchema } from "../review.js";
import { worstVerdict } from "../verdict.js";
import { plural } from "../wording.js";
import type { History, ItemHistory } from "./history.js";
import { nextOf, type Surroundings } from "./next.js";
import { roundSchema } from "./round.js";
import { type Rubric, rubricSchema } from "./rubric.js";
import { AWAITED, bestOf, RULINGS, rulingsOf, STATES, type Stop, stopRule } from "./stop.js";

const loopVerdictSchema = z.enum(["pass", "revise", "escalate"]);

const loopItemSchema = z.object({
  id: z.string().describe("Empty for a loop that is no batch."),
  verdict: loopVerdictSchema,
  state: z.enum(STATES),
  awaits: z.enum(AWAITED).nullable().describe("What an incomplete item lacks."),
  reason: z.string(),
  best: z
    .object({ round: z.number(), score: z.number().nullable(), paths: z.array(z.string()) })
    .nullable()
    .describe("The best round, with the kept copies of its work."),
  approval: approvalSchema.optional().describe("A person's standing decision on the best round."),
  pending: z.array(z.string()).describe("The categories that no critic could score in the best round."),
  failures: z.array(z.string()).describe("Why each try since the last round did not run."),
  rounds: z.array(roundSchema.extend({ ruling: z.enum(RULINGS), reason: z.string() })),
});
export type LoopItem = z.infer<typeof loopItemSchema>;
export type RuledRound = LoopItem["rounds"][number];

export const loopSchema = z.object({
  schema: z.literal("secondlook/loop@1"),
  id: z.string(),
  dir: z.string(),
  verdict: loopVerdictSchema,
  state: z.enum(STATES).describe("For a batch, that of the item that is furthest from done."),
  reason: z.string(),
  next: nextSchema.nullable(),
  passedOver: z
    .array(z.string())
    .optional()
    .describe("What this command was handed and did not score, and why. Not kept in the records."),
  rubric: rubricSchema,
  rubricSha256: z.string(),
  rubricShownAt: z.string().nullable(),
  critics: z.array(z.string()),
  calls: z.number(),
  costUsd: z.number().nullable(),
  items: z.array(loopItemSchema),
  updatedAt: z.string(),
  stepSha256: z.string().describe("Of the last step, from which this was built."),
});
export type Loop = z.infer<typeof loopSchema>;

/** Work that is known to need revising says so, even while its findings await their answers. */
function verdictOf({ state, awaits }: Stop, last: RuledRound | undefined): LoopItem["verdict"] {
  const standing = awaits === "dispositions" && last?.ruling !== "pass" ? last?.ruling : state;
  if (standing === "pass") return "pass";
  return standing === "revise" || standing === "rethink" ? "revise" : "escalate";
}

function itemOf(rubric: Rubric, item: ItemHistory, { pathOf }: Surroundings): LoopItem {
  const stop = stopRule(rubric, item);
  const rounds = rulingsOf(rubric, item.rounds).flatMap((ruling, at) =>
    item.rounds.slice(at, at + 1).map((round) => ({ ...round, ...ruling })),
  );
  const best = bestOf(rubric, item.rounds);
  const isPending = (id: string) =>
    best?.score !== null && best?.categories.some((it) => it.id === id && it.status === "pending");
  const pending = rubric.categories.filter(({ id }) => isPending(id)).map(({ name }) => name);
  const caveat = stop.state === "pass" && pending.length > 0 ? `; PENDING: ${pending.join(", ")}` : "";
  return {
    id: item.id,
    verdict: verdictOf(stop, rounds.at(-1)),
    ...stop,
    reason: stop.reason + caveat,
    best: best
      ? { round: best.number, score: best.score, paths: best.works.map(({ path }) => pathOf(path)) }
      : null,
    pending,
    failures: item.failures,
    rounds,
  };
}

const FURTHEST_FIRST = ["incomplete", "rethink", "revise", "stalled", "round-limit", "pass"] as const;

export function loopOf(history: History, around: Surroundings): Loop {
  const { fixed, calling, calls, spentUsd, isCostKnown } = history;
  const { rubric } = fixed.terms;
  const items = history.items.map((item) => itemOf(rubric, item, around));
  const isHeld = around.pause !== undefined || items.some(({ awaits }) => awaits === "critic");
  const worst = isHeld ? "escalate" : worstVerdict(items.map(({ verdict }) => verdict));
  const passed = items.filter(({ state }) => state === "pass").length;
  const reason =
    rubric.items.length > 0 ? `${passed} of ${plural(items.length, "item")} passed` : items[0]?.reason;
  return {
    schema: "secondlook/loop@1",
    id: fixed.id,
    dir: around.dir,
    verdict: worst === "reject" ? "revise" : worst,
    state: FURTHEST_FIRST.find((state) => items.some((it) => it.state === state)) ?? "incomplete",
    reason: around.pause ?? reason ?? "",
    next: nextOf(history, items, around),
    rubric,
    rubricSha256: fixed.rubricSha256,
    rubricShownAt: fixed.shownAt,
    critics: calling?.judge ?? [],
    calls,
    costUsd: isCostKnown ? spentUsd : null,
    items,
    updatedAt: around.updatedAt,
    stepSha256: around.stepSha256,
  };
}
