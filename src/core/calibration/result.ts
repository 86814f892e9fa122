import * as z from "zod";
import { nextSchema } from "../review.js";
import { agreementSchema, ratedRowSchema } from "./agreement.js";
import { classResultSchema } from "./score.js";

const mistakeSchema = z.object({
  title: z.string().describe("A planted case's name, or a labelled file."),
  expected: z.string(),
  got: z.string(),
  prompt: z.string(),
  said: z.string(),
  text: z.string().optional().describe("The work, where it is copy."),
  pictures: z.array(z.string()).describe("Paths in the run folder."),
});
export type Mistake = z.infer<typeof mistakeSchema>;

const calibratedJudgeSchema = z.object({
  spec: z.string(),
  model: z.string().nullable(),
  qualified: z.boolean().nullable().describe("null with labels, which grant no authority."),
  reason: z.string(),
  classes: z.array(classResultSchema),
  agreement: agreementSchema.nullable(),
  rows: z.array(ratedRowSchema).describe("With labels: each file that it judged."),
  mistakes: z
    .array(mistakeSchema)
    .describe("The first few of each class, or every disagreement with the labels."),
  calls: z.number(),
  costUsd: z.number().nullable(),
  seconds: z.number().nullable().describe("null for a hand-off."),
});
export type CalibratedJudge = z.infer<typeof calibratedJudgeSchema>;

export const calibrationSchema = z.object({
  schema: z.literal("secondlook/calibration@1"),
  dir: z.string(),
  createdAt: z.string(),
  version: z.string(),
  seed: z.number(),
  labels: z.string().nullable().describe("The file of labels. Without one, defects were planted."),
  from: z.string().nullable(),
  qualified: z.boolean().nullable().describe("Whether every judge did."),
  classes: z.array(classResultSchema).describe("The first judge's."),
  agreement: agreementSchema.nullable().describe("The first judge's."),
  judges: z.array(calibratedJudgeSchema),
  unmeasured: z.array(z.string()).describe("Judged checks that no class tests."),
  errors: z
    .array(z.object({ path: z.string(), judge: z.string(), message: z.string() }))
    .describe("Labelled files that are left out of the figures."),
  warnings: z.array(z.string()),
  next: nextSchema.nullable(),
});
export type Calibration = z.infer<typeof calibrationSchema>;

export const labelExportSchema = z.object({
  schema: z.literal("secondlook/labels@1"),
  path: z.string(),
  count: z.number(),
  leftOut: z.array(z.object({ path: z.string(), reason: z.string() })),
});
export type LabelExport = z.infer<typeof labelExportSchema>;
