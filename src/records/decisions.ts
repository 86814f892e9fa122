import { type DecisionRecord, decisionRecordSchema, type Weighed } from "../core/approval/decision.js";
import { toJson } from "./atomic.js";
import { readLedger } from "./ledger.js";
import { readAllowedSigners, signerOf } from "./signature.js";

/** With no file of allowed signers, every decision is taken at its word. */
export function weigh(record: DecisionRecord, allowedSigners: string | undefined): Weighed {
  if (allowedSigners === undefined) return { record, signer: null, distrust: null };
  const allowed = readAllowedSigners(allowedSigners);
  if (record.signature === null) return { record, signer: null, distrust: "it is not signed" };
  const signer = signerOf(toJson(record.decision), record.signature, allowed);
  return {
    record,
    signer,
    distrust: signer ? null : "its signature is not an allowed signer's, or does not fit it",
  };
}

/** Oldest first, by the time that each one's signature covers. */
export function readDecisions(dir: string, allowedSigners: string | undefined): Weighed[] {
  const records = readLedger(dir, decisionRecordSchema, ({ decision }) => decision.at);
  return records.map((record) => weigh(record, allowedSigners));
}
