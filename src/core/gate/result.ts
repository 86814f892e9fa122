import * as z from "zod";
import { approvalSchema, decisionRecordSchema, fileHashSchema } from "../approval/decision.js";
import { type CheckResult, checkResultSchema, type Review, reviewSchema } from "../review.js";

const clauseKindSchema = z.enum(["measured", "judged", "person", "attested"]);

const clauseResultSchema = z.object({
  kind: clauseKindSchema,
  name: z.string().describe("The check or test, such as words or shuffle."),
  status: z.enum(["passed", "failed", "not-judged"]),
  detail: z.string().describe("What was seen or said, or what is awaited."),
  settledBy: clauseKindSchema.optional().describe("A person can settle a judged clause."),
  files: z.array(fileHashSchema).describe("What it rests on, from the run folder."),
});
export type ClauseResult = z.infer<typeof clauseResultSchema>;

const itemResultSchema = checkResultSchema.extend({
  text: z.string(),
  stage: z.string(),
  dueBy: z.string().optional().describe("The earlier stage that needs it."),
  rejects: z.boolean().optional().describe("The sentence describes a failure, and must not hold."),
  picked: z.string().optional().describe("The option that a person chose."),
  clauses: z.array(clauseResultSchema).describe("Empty for an item that has no binding or did not run."),
});
export type ItemResult = z.infer<typeof itemResultSchema>;

const stageResultSchema = z.object({
  name: z.string(),
  status: z
    .enum(["passed", "failed", "open", "waiting", "skipped"])
    .describe("waiting: its own items are settled, and an earlier stage's are not."),
});
export type StageResult = z.infer<typeof stageResultSchema>;

export const gateSchema = reviewSchema.extend({
  checks: z.array(itemResultSchema),
  gate: z.object({
    title: z.string(),
    dir: z.string().describe("The run folder that was checked."),
    through: z.string().describe("The last stage that was checked."),
    stages: z.array(stageResultSchema),
    facts: z.record(z.string(), z.string().nullable()).describe("null: not stated, so its items apply."),
    manifest: z.string().nullable().describe("What gate finalize wrote."),
  }),
});
export type GateReview = z.infer<typeof gateSchema>;

export function isGate(review: Review): review is GateReview {
  return "gate" in review;
}

export const manifestSchema = z.object({
  schema: z.literal("secondlook/manifest@1"),
  title: z.string(),
  finalizedAt: z.string(),
  version: z.string(),
  dir: z.string().describe("The run folder as it was then. Every other path starts from it."),
  checklist: fileHashSchema,
  config: z.array(fileHashSchema),
  configSha256: z.string().describe("Of the config's rules."),
  files: z.array(fileHashSchema),
  patterns: z.record(z.string(), z.array(z.string())).describe("What each name in the checklist matched."),
  facts: gateSchema.shape.gate.shape.facts,
  items: z.array(itemResultSchema),
  approval: approvalSchema.nullable(),
  decisions: z.array(decisionRecordSchema).describe("Those that settle something, with their signatures."),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const importSchema = z.object({
  schema: z.literal("secondlook/gate-init@1"),
  path: z.string().describe("The checklist that was written."),
  items: z.array(
    z.object({
      id: z.string(),
      stage: z.string(),
      text: z.string(),
      kinds: z.array(clauseKindSchema).describe("Empty for an item that is left to bind."),
      guess: z.string().optional().describe("What to review."),
      proposed: z.boolean().optional(),
    }),
  ),
  notes: z.array(z.string()).describe("What of the source became no item, and why."),
});
export type GateImport = z.infer<typeof importSchema>;

/** An item passes only when it has clauses, and every one has passed. */
export function statusOf(clauses: readonly Pick<ClauseResult, "status">[]): ClauseResult["status"] {
  if (clauses.some(({ status }) => status === "failed")) return "failed";
  return clauses.length > 0 && clauses.every(({ status }) => status === "passed") ? "passed" : "not-judged";
}

export function isSettled({ status }: Pick<CheckResult, "status">): boolean {
  return status === "passed" || status === "not-applicable";
}

/**
 * Stages go in order: one passes only after all before it. `through` is the index of the last that was checked, and
 * `hold` a stage that waits on a person whatever its items say.
 */
export function stagesOf(
  names: readonly string[],
  rows: readonly ItemResult[],
  through: number,
  hold?: { stage: number; status: "failed" | "open" },
): StageResult[] {
  let isHeld = false;
  return names.map((name, index) => {
    if (index > through) return { name, status: "skipped" };
    const own = rows.filter(({ stage, dueBy = stage }) => dueBy === name || stage === name);
    const fault = own.some(({ status }) => status === "failed") ? "failed" : "open";
    const settled = hold?.stage === index ? hold.status : isHeld ? "waiting" : "passed";
    const status = own.every(isSettled) ? settled : fault;
    isHeld ||= status !== "passed";
    return { name, status };
  });
}
