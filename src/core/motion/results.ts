// What `motion` gives where it gives no verdict.
import * as z from "zod";
import { errorReportSchema, nextSchema } from "../review.js";
import { captureMethodSchema, motionRubricSchema } from "./flow.js";
import { motionCalibrationSchema } from "./record.js";

export const motionPlanSchema = z.object({
  schema: z.literal("secondlook/motion-plan@1"),
  flow: z.string(),
  adapter: z.string().nullable(),
  start: z.string().nullable(),
  serve: z.string().nullable(),
  login: z.array(z.string()),
  browser: z
    .object({ executable: z.string(), method: captureMethodSchema })
    .nullable()
    .describe("null if none is installed."),
  judges: z.array(z.string()),
  mostJudgeCalls: z.number().describe("With a canary and a calibration, either of which may not be needed."),
  transitions: z.array(
    z.object({
      name: z.string(),
      url: z.string(),
      setup: z.array(z.string()),
      trigger: z.string(),
      loading: z.array(z.string()),
      rubric: motionRubricSchema.nullable().describe("null: it would be refused."),
      latencyMs: z.number(),
      budgetMs: z.number(),
    }),
  ),
  warnings: z.array(z.string()),
});
export type MotionPlan = z.infer<typeof motionPlanSchema>;

export const motionDraftSchema = z.object({
  schema: z.literal("secondlook/motion-draft@1"),
  flow: z.string(),
  path: z.string().describe("A copy of the flow, with a draft for each transition that had no rubric."),
  transitions: z.array(
    z.object({
      name: z.string(),
      rubric: motionRubricSchema,
      loading: z.array(z.string()),
      seen: z.array(z.string()).describe("Defects that the draft does not allow."),
    }),
  ),
  errors: z.array(errorReportSchema.extend({ path: z.string() })),
});
export type MotionDraft = z.infer<typeof motionDraftSchema>;

export const motionCalibrationResultSchema = motionCalibrationSchema.extend({
  schema: z.literal("secondlook/motion-calibration@1"),
  next: nextSchema.nullable(),
});
export type MotionCalibrationResult = z.infer<typeof motionCalibrationResultSchema>;
