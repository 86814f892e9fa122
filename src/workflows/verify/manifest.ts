// Checks a gate's manifest. It runs no config and none of its check modules, so it is safe on work from anyone.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { bylineOf, type FileHash, standingAnswer } from "../../core/approval/decision.js";
import { SecondlookError } from "../../core/errors.js";
import { isSettled, type Manifest, manifestSchema } from "../../core/gate/result.js";
import { weigh } from "../../records/decisions.js";
import { readRecord } from "../../records/ledger.js";
import { compare, unreadable } from "../../records/verify-run.js";
import { excuseOf } from "../gate/facts.js";
import { findFiles, nameFrom } from "../gate/find-files.js";
import { clauseBasis, type OnRecord, recordsIn, signOffBasis } from "../gate/gate.js";
import { type Checklist, loadChecklist } from "../gate/load.js";
import { openRejection } from "../gate/sign-off.js";
import type { Problem, Verification } from "./result.js";

/** Faults in how the manifest's rows answer the checklist, and in the decisions that they lean on. */
function faultsOf(
  manifest: Manifest,
  checklist: Checklist,
  { decisions, statements, judgements }: OnRecord,
  needsSignature: boolean,
): string[] {
  const basisThrough = (stage: number, files: readonly FileHash[]) =>
    signOffBasis({ ...manifest, checklist }, stage, files);
  const isListed = (file: FileHash) =>
    manifest.files.some((it) => it.path === file.path && it.sha256 === file.sha256);
  const faults = checklist.items.flatMap((item, at): string[] => {
    const row = manifest.items[at];
    if (row?.id !== item.id || row.text !== item.text || !isSettled(row))
      return [`does not show ${item.id} as settled`];
    if (excuseOf(item, manifest.facts)) return [];
    const isWhole = item.clauses.length > 0 && !item.proposed && item.clauses.length === row.clauses.length;
    if (!isWhole || row.clauses.some(({ status, files }) => status !== "passed" || !files.every(isListed)))
      return [`does not show every clause of ${item.id} as passed on its files`];
    return item.clauses.flatMap((clause, index) => {
      const { files = [], settledBy } = row.clauses[index] ?? {};
      const isSignOff = clause.kind === "person" && clause.rule.signOff;
      const basis = isSignOff ? basisThrough(item.due, files) : clauseBasis(item, clause, files);
      const given = standingAnswer(decisions, basis);
      if (statements.findLast((it) => it.basis === basis)?.holds === false)
        return [`rests on ${item.id}, which has since been stated not to hold`];
      if (!given && judgements.some((it) => it.basis === basis && it.status === "failed"))
        return [`rests on ${item.id}, which a judge has since failed`];
      const needsPerson = clause.kind === "person" || settledBy === "person";
      return (given ? given.answer.answer === "yes" : !needsPerson)
        ? []
        : [`has no approval that counts for ${item.id}`];
    });
  });
  const last = checklist.stages.length - 1;
  const whole = standingAnswer(decisions, basisThrough(last, manifest.files));
  const isApproved = whole?.answer.answer === "yes" && !whole.answer.unmet?.length;
  if (!isApproved && (needsSignature || manifest.approval))
    faults.push(
      `has no ${needsSignature ? "allowed signer's " : ""}approval of exactly these files and rules`,
    );
  const rejection = openRejection(decisions, checklist.stages, last);
  if (rejection) faults.push(`is of work that has been rejected since (${bylineOf(rejection)})`);
  return faults;
}

async function newFiles(dir: string, { patterns }: Manifest): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [pattern, names] of Object.entries(patterns)) {
    const added = (await findFiles(dir, pattern)).filter((path) => !names.includes(nameFrom(dir, path)));
    for (const path of added)
      problems.push({
        path,
        problem: "changed",
        message: `${path} matches ${pattern}, and was not there when the work was finalized.`,
      });
  }
  return problems;
}

export async function verifyManifest(
  path: string,
  allowedSigners: string | undefined,
  signal?: AbortSignal,
): Promise<Verification> {
  const dir = dirname(path);
  let manifest: Manifest;
  let later: OnRecord;
  try {
    manifest = readRecord(path, manifestSchema);
    later = recordsIn(dir, allowedSigners);
  } catch (error) {
    if (error instanceof SecondlookError && error.code !== "bad-record") throw error;
    return unreadable(dir, error);
  }
  // What lies outside the run folder may have stayed behind when it moved. The work itself never has.
  const locate = async (name: string) => {
    const [found = resolve(dir, name)] = await findFiles(dir, name, { isLiteral: true });
    return name.startsWith("../") && !existsSync(found) ? resolve(manifest.dir, name) : found;
  };
  const listed = [manifest.checklist, ...manifest.config, ...manifest.files];
  const problems: Problem[] = await newFiles(dir, manifest);
  for (const file of listed) problems.push(...(await compare(await locate(file.path), file.sha256, signal)));

  const own = manifest.decisions.map((record) => weigh(record, allowedSigners));
  const decisions = [...own, ...later.decisions].sort(
    (a, b) => Date.parse(a.record.decision.at) - Date.parse(b.record.decision.at),
  );
  if (problems.length === 0) {
    const checklist = await loadChecklist(await locate(manifest.checklist.path), dir);
    for (const fault of faultsOf(manifest, checklist, { ...later, decisions }, allowedSigners !== undefined))
      problems.push({ path, problem: "inconsistent", message: `${path} ${fault}.` });
  }
  const approvals = own.map(({ record: { decision }, distrust, signer }) => {
    const why = distrust ?? (problems.length > 0 ? "the manifest does not hold" : null);
    return {
      path,
      what: "work" as const,
      by: decision.by.name,
      at: decision.at,
      holds: why === null,
      why,
      signer,
    };
  });
  return {
    schema: "secondlook/verify@1",
    dir,
    ok: problems.length === 0,
    recordedVerdict: "pass",
    filesChecked: listed.length,
    problems,
    approvals,
  };
}
