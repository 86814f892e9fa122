import * as z from "zod";
import { confidenceSchema, critiqueVerdictSchema } from "../../core/still.js";
import { verificationSchema as runVerificationSchema } from "../../records/verify-run.js";

const noteSchema = z.object({ path: z.string(), message: z.string() });
export type Note = z.infer<typeof noteSchema>;

const problemSchema = noteSchema.extend({
  problem: z.enum(["changed", "missing", "inconsistent", "invalid", "outside", "unreviewed", "not-accepted"]),
});
export type Problem = z.infer<typeof problemSchema>;

const shotStandingSchema = z.object({
  id: z.string().nullable().describe("null for an image that stands alone."),
  round: z.number().nullable(),
  verdict: critiqueVerdictSchema.nullable().describe("Of its latest critique."),
  confidence: confidenceSchema.nullable(),
  critique: z.string().nullable(),
  frame: z.string().nullable().describe("The file that would ship."),
  accepted: z.boolean().describe("Whether a sound ACCEPT describes that file."),
  why: z.string().nullable().describe("Why it is not accepted."),
});
export type ShotStanding = z.infer<typeof shotStandingSchema>;

const approvalStandingSchema = z.object({
  path: z.string(),
  what: z.enum(["plan", "frames", "work"]),
  by: z.string(),
  at: z.string(),
  holds: z.boolean(),
  why: z.string().nullable().describe("Why it has lapsed."),
  signer: z.string().nullable().optional().describe("Set when a signature was checked, and holds."),
});
export type ApprovalStanding = z.infer<typeof approvalStandingSchema>;

export const verificationSchema = runVerificationSchema.extend({
  problems: z.array(problemSchema),
  warnings: z.array(noteSchema).optional().describe("Present for a storyboard or a critique, as is shots."),
  shots: z.array(shotStandingSchema).optional(),
  approvals: z.array(approvalStandingSchema).optional(),
});
export type Verification = z.infer<typeof verificationSchema>;
