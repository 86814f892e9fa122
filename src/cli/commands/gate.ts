import { SecondlookError } from "../../core/errors.js";
import type { GateReview } from "../../core/gate/result.js";
import { EXIT_CODES } from "../../core/verdict.js";
import { renderAttestation, renderGate, renderImport } from "../../reports/gate/terminal.js";
import { renderEstimate } from "../../reports/judging.js";
import { attestGate } from "../../workflows/gate/attest.js";
import { checkGate, estimateGate } from "../../workflows/gate/check.js";
import { finalizeGate } from "../../workflows/gate/finalize.js";
import type { Answer } from "../program.js";
import { type Flags, withProgress } from "./review.js";

export type GateFlags = Flags & { set?: string[]; not?: boolean };

export function factsIn({ set }: GateFlags): Record<string, string> | undefined {
  const pairs = set?.map((text) => {
    const [, name, value] = /^\s*([^=]+?)\s*=(.*)$/s.exec(text) ?? [];
    if (name && value !== undefined) return [name, value.trim()] as const;
    throw new SecondlookError(
      "usage",
      `--set ${text} has no value.`,
      "Write it as name=value, such as mode=guide.",
    );
  });
  return pairs && Object.fromEntries(pairs);
}

export function answerForGate(review: GateReview, { requireShipReady }: Flags): Answer {
  const isHeldBack = requireShipReady && review.verdict === "pass" && !review.shipReady;
  return {
    json: review,
    text: (style) => renderGate(review, style),
    exitCode: EXIT_CODES[isHeldBack ? "escalate" : review.verdict],
  };
}

export async function init(file: string, flags: GateFlags): Promise<Answer> {
  const { initGate } = await import("../../workflows/gate/init.js");
  const result = await withProgress(flags, (options) => initGate(file, options));
  return { json: result, text: (style) => renderImport(result, style), exitCode: 0 };
}

export async function check(checklist: string, flags: GateFlags): Promise<Answer> {
  const facts = factsIn(flags);
  if (!flags.dryRun)
    return answerForGate(
      await withProgress(flags, (options) => checkGate(checklist, { ...options, facts })),
      flags,
    );
  const planned = await withProgress(flags, (options) => estimateGate(checklist, { ...options, facts }));
  return { json: planned, text: () => renderEstimate(planned, "check"), exitCode: 0 };
}

export async function attest(checklist: string, items: string[], flags: GateFlags): Promise<Answer> {
  const stated = { facts: factsIn(flags), holds: !flags.not };
  const result = await withProgress(flags, (options) =>
    attestGate(checklist, items, { ...options, ...stated }),
  );
  return { json: result, text: (style) => renderAttestation(result, style), exitCode: 0 };
}

export async function finalize(checklist: string, flags: GateFlags): Promise<Answer> {
  const facts = factsIn(flags);
  const review = await withProgress(flags, (options) => finalizeGate(checklist, { ...options, facts }));
  const answer = answerForGate(review, flags);
  const refusal = review.gate.manifest ? "" : "\nNot finalized: no manifest was written.";
  return { ...answer, text: (style) => answer.text(style) + refusal };
}
