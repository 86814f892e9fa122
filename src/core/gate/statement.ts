// What a gate keeps between commands, besides people's decisions.
import * as z from "zod";
import { fileHashSchema } from "../approval/decision.js";
import { findingSchema } from "../finding.js";

const aboutSchema = z.object({
  item: z.string(),
  text: z.string(),
  basis: z.string().describe("The hash of the item and its files. It counts while that is unchanged."),
  files: z.array(fileHashSchema),
  at: z.string(),
});

export const statementSchema = aboutSchema.extend({
  schema: z.literal("secondlook/statement@1"),
  holds: z.boolean(),
  by: z.string(),
  note: z.string(),
});
export type Statement = z.infer<typeof statementSchema>;

export const attestationSchema = z.object({
  schema: z.literal("secondlook/attestation@1"),
  statements: z.array(statementSchema),
});
export type Attestation = z.infer<typeof attestationSchema>;

/** One way in which the work falls short of a clause. */
export const faultSchema = findingSchema
  .pick({ message: true, file: true, line: true, startSec: true, endSec: true, box: true, judge: true })
  .extend({ hint: z.string().optional() });
export type Fault = z.infer<typeof faultSchema>;

export const judgementSchema = aboutSchema.extend({
  schema: z.literal("secondlook/judgement@1"),
  panel: z.string().describe("The hash of the judges and their number of votes."),
  config: z.record(z.string(), z.string()).describe("The hash of each config value that chose them."),
  status: z.enum(["passed", "failed", "not-judged"]),
  detail: z.string(),
  faults: z.array(faultSchema),
  run: z.string().describe("The run that holds the calls."),
});
export type Judgement = z.infer<typeof judgementSchema>;
