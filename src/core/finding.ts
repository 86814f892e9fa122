import * as z from "zod";

export const severitySchema = z.enum(["info", "minor", "major", "blocking"]);
export type Severity = z.infer<typeof severitySchema>;

export function severityRank(severity: Severity): number {
  return severitySchema.options.indexOf(severity);
}

/** A rectangle in displayed pixels, from the top left corner. */
export const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.infer<typeof boxSchema>;

export const fixSchema = z.object({
  type: z
    .enum(["post-level", "prompt-level", "re-roll"])
    .describe(
      "post-level: mend the finished file. prompt-level: change the prompt, script, captions or timeline. re-roll: render again unchanged.",
    ),
  hint: z.string(),
  command: z.string().nullable().describe("A POSIX shell command that writes a new file."),
  argv: z.array(z.string()).optional().describe("The same command, for running without a shell."),
  output: z.string().optional().describe("The file that the command writes."),
});
export type Fix = z.infer<typeof fixSchema>;

export const layerSchema = z.enum([
  "Brand Lock",
  "Series Lock",
  "Shot Spec",
  "Composition",
  "Technical",
  "Continuity",
]);
export type Layer = z.infer<typeof layerSchema>;

export const findingSchema = z.object({
  id: z.string(),
  check: z.string(),
  severity: severitySchema,
  source: z.enum(["measured", "judged", "person", "attested"]),
  layer: layerSchema.optional().describe("For a still: the layer of the rubric."),
  judge: z.string().optional().describe("The judge that saw it."),
  question: z.string().optional().describe("The id of that judge's answer."),
  quote: z.string().optional().describe("The words of the brief or style sheet that it goes against."),
  startSec: z.number().optional(),
  endSec: z.number().optional(),
  box: boxSchema.optional(),
  file: z.string().optional().describe("The file that `line` is in, where that is not the subject."),
  line: z.number().optional(),
  message: z.string(),
  evidence: z.array(z.string()).describe("Pictures, relative to the run folder."),
  fix: fixSchema,
  waived: z.object({ reason: z.string() }).optional().describe("Present when left out of the verdict."),
});
export type Finding = z.infer<typeof findingSchema>;

export interface Span {
  startSec: number;
  endSec: number;
}
