import * as z from "zod";
import { nextSchema, verdictSchema } from "../review.js";
import { decisionSchema } from "./decision.js";

export const approvalResultSchema = z.object({
  schema: z.literal("secondlook/approval@1"),
  outcome: decisionSchema.shape.outcome.nullable().describe("null when nobody decided in time."),
  decision: decisionSchema.nullable(),
  signed: z.boolean(),
  record: z.string().nullable().describe("The file that holds the decision."),
  dir: z.string().describe("The run that shows where the work stands now."),
  verdict: verdictSchema,
  reason: z.string(),
  shipReady: z.boolean(),
  notShipReady: z.array(z.string()),
  next: nextSchema.nullable(),
});
export type ApprovalResult = z.infer<typeof approvalResultSchema>;

/** Where a work stands, before a decision or after it. */
export type Standing = Pick<
  ApprovalResult,
  "dir" | "verdict" | "reason" | "shipReady" | "notShipReady" | "next"
>;
