import * as z from "zod";
import { classResultSchema } from "./calibration/score.js";
import { boxSchema } from "./finding.js";

export const modeSchema = z.enum(["structure", "keyframe", "native-video", "deep-style"]);
/** `structure` is measured only. `keyframe` shows a judge frames; the last two show it the video, with its sound. */
export type Mode = z.infer<typeof modeSchema>;

const blindReadSchema = z.object({
  subject: z.string(),
  action: z.string(),
  mood: z.string(),
  audience: z.string().optional().describe("Of copy: to whom it speaks."),
});
export type BlindRead = z.infer<typeof blindReadSchema>;

const weighedAnswerSchema = z.object({
  id: z.string(),
  check: z.string(),
  question: z.string(),
  quote: z.string().optional().describe("The words of the brief or style sheet that it tests."),
  answer: z.string().describe("YES, NO or one of the question's own choices; UNCERTAIN; NOT-VISIBLE."),
  confidence: z.enum(["low", "medium", "high"]),
  probability: z.number().optional(),
  observation: z.string(),
  fix: z.string(),
  citedSec: z.array(z.number()),
  boxes: z.array(boxSchema).optional().describe("Where in a still, in shares of its width and height."),
  cited: z.string().optional().describe("The words of the copy that it quotes."),
  missing: z.string().optional().describe("What it says that the copy lacks."),
  unmet: z.array(z.string()).optional().describe("The parts of the spec that it found unmet."),
  outcome: z
    .enum(["clear", "absent", "defect", "doubt", "split", "dropped"])
    .describe("What code made of the answer."),
  why: z.string().optional(),
});
export type WeighedAnswer = z.infer<typeof weighedAnswerSchema>;

export const judgeRecordSchema = z.object({
  spec: z.string(),
  tool: z.string(),
  model: z.string().nullable().describe("The model that answered, as it names itself."),
  family: z.string().nullable(),
  sameFamilyAsProducer: z.boolean().nullable().describe("null unless both families are known."),
  independence: z
    .enum(["enforced", "caller's word"])
    .describe("With a hand-off, only the caller knows that each agent was fresh and saw nothing else."),
  mode: modeSchema,
  canary: z.enum(["passed", "passed-earlier", "failed", "not-asked"]),
  calibration: z.object({
    qualified: z.boolean(),
    reason: z.string(),
    classes: z.array(classResultSchema).optional().describe("Those that bear on this review."),
    unmeasured: z
      .array(z.string())
      .optional()
      .describe("Checks with an answer that no passed or failed class tests."),
    calls: z.number().optional().describe("Of the calibration that this review set off."),
    costUsd: z.number().nullable().optional(),
  }),
  failedBefore: z
    .boolean()
    .optional()
    .describe("Set if this judge has failed the same bytes in another review."),
  calls: z.number(),
  cachedCalls: z.number(),
  tokens: z.object({ input: z.number(), output: z.number() }),
  costUsd: z.number().nullable(),
  blindRead: blindReadSchema.nullable(),
  answers: z.array(weighedAnswerSchema),
  failure: z.object({ kind: z.string(), message: z.string(), hint: z.string() }).nullable(),
});
export type JudgeRecord = z.infer<typeof judgeRecordSchema>;
