import { stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve } from "node:path";
import * as z from "zod";
import { SecondlookError, throwIfCancelled } from "../core/errors.js";
import { type Input, verdictSchema } from "../core/review.js";
import { decide } from "../core/verdict.js";
import { toJson } from "./atomic.js";
import { sha256Of, sha256OfFile, sha256OfValue } from "./hash.js";
import { readSteps, type Step, type StoredStep } from "./step.js";

const problemSchema = z.object({
  path: z.string(),
  problem: z.enum(["changed", "missing", "inconsistent"]),
  message: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

export const verificationSchema = z.object({
  schema: z.literal("secondlook/verify@1"),
  dir: z.string(),
  ok: z.boolean().describe("Whether the records are intact and still describe the files."),
  recordedVerdict: verdictSchema.nullable(),
  filesChecked: z.number(),
  problems: z.array(problemSchema),
});
export type Verification = z.infer<typeof verificationSchema>;

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}

export async function compare(path: string, sha256: string, signal?: AbortSignal): Promise<Problem[]> {
  const now = (await isFile(path)) ? await sha256OfFile(path, signal).catch(() => undefined) : undefined;
  throwIfCancelled(signal);
  if (now === sha256) return [];
  return now === undefined
    ? [{ path, problem: "missing", message: `${path} is missing or cannot be read.` }]
    : [{ path, problem: "changed", message: `${path} has changed since the review.` }];
}

/** A project that was moved or copied with its runs is checked against its own files, not the originals. */
export async function locate(input: Input, step: Pick<Step, "runDir">, runDir: string): Promise<string> {
  const moved = resolve(runDir, relative(step.runDir, input.path));
  return (await isFile(moved)) ? moved : input.path;
}

/** Compares a run's inputs with the hashes on record. */
export async function checkInputs(
  step: { runDir: string; review: { inputs: readonly Input[] } },
  runDir: string,
  signal?: AbortSignal,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const input of step.review.inputs)
    problems.push(...(await compare(await locate(input, step, runDir), input.sha256, signal)));
  return problems;
}

function inconsistencies(
  { path, step }: StoredStep,
  previous: StoredStep | undefined,
  runDir: string,
): Problem[] {
  const { review } = step;
  const faults = [
    step.previousSha256 !== (previous?.sha256 ?? null) && "does not follow from the step before it",
    step.files["review.json"] !== sha256Of(toJson(review)) && "holds another review than the one it lists",
    sha256OfValue(step.policy) !== review.policySha256 && "holds another policy than its review names",
    decide(review.findings, review.checks, review.next?.action).verdict !== review.verdict &&
      "has a verdict that its findings do not give",
    review.shipReady !== (review.notShipReady.length === 0) && "is ship-ready despite its obstacles",
    !review.inputs.some((input) => input.sha256 === review.subject.sha256) &&
      "does not list its subject among its inputs",
    Object.keys(step.files).some((file) => isAbsolute(file) || file.split(/[\\/]/).includes("..")) &&
      "lists a file outside the run",
  ];
  const file = join(runDir, path);
  return faults
    .filter((fault) => fault !== false)
    .map((fault) => ({ path: file, problem: "inconsistent", message: `${file} ${fault}.` }));
}

export function unreadable(dir: string, error: unknown): Verification {
  if (!(error instanceof SecondlookError)) throw error;
  const problems: Problem[] = [{ path: dir, problem: "inconsistent", message: error.message }];
  return { schema: "secondlook/verify@1", dir, ok: false, recordedVerdict: null, filesChecked: 0, problems };
}

/** Whether a run's records are intact, agree with each other, and still describe its inputs. */
export async function verifyRun(
  runDir: string,
  signal?: AbortSignal,
  { withInputs = true } = {},
): Promise<Verification> {
  const base = { schema: "secondlook/verify@1", dir: runDir } as const;
  let steps: Awaited<ReturnType<typeof readSteps>>;
  try {
    steps = await readSteps(runDir);
  } catch (error) {
    return unreadable(runDir, error);
  }

  const { step } = steps.at(-1) ?? steps[0];
  const problems = steps.flatMap((stored, index) => inconsistencies(stored, steps[index - 1], runDir));
  const files = problems.length === 0 ? Object.entries(step.files) : [];
  for (const [path, sha256] of files) problems.push(...(await compare(join(runDir, path), sha256, signal)));
  if (withInputs) problems.push(...(await checkInputs(step, runDir, signal)));
  const filesChecked = files.length + step.review.inputs.length;
  return { ...base, ok: problems.length === 0, recordedVerdict: step.review.verdict, filesChecked, problems };
}
