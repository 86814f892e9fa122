import { join } from "node:path";
import { standingAnswer } from "../../core/approval/decision.js";
import type { GateReview, Manifest } from "../../core/gate/result.js";
import { replaceFile, toJson } from "../../records/atomic.js";
import { addToLedger } from "../../records/ledger.js";
import { shownFrom } from "../review/reopen.js";
import { type Checked, examineGate, recordGate, withGate } from "./check.js";
import { MANIFEST_NAME, nameFrom } from "./find-files.js";
import { ledgerOf } from "./gate.js";
import type { FinalizeOptions } from "./options.js";
import { hashesOf } from "./reader.js";

function manifestOf({ gate, clauses, files, signOff, review }: Checked): Manifest {
  const { folder, checklist, command, decisions } = gate;
  const hashOf = ({ path, sha256 }: { path: string; sha256: string }) => ({
    path: nameFrom(folder.dir, path),
    sha256,
  });
  const telling = [signOff.given, ...clauses.map(({ basis }) => standingAnswer(decisions, basis))];
  return {
    schema: "secondlook/manifest@1",
    title: review.gate.title,
    finalizedAt: review.createdAt,
    version: review.version,
    dir: folder.dir,
    checklist: hashOf(checklist),
    config: command.settings.files.map(hashOf),
    configSha256: gate.configSha256,
    files: hashesOf(files),
    patterns: Object.fromEntries(folder.patterns),
    facts: gate.facts,
    items: review.checks,
    approval: signOff.approval,
    decisions: decisions
      .map(({ record }) => record)
      .filter((record) => telling.some((it) => it?.record === record)),
  };
}

/**
 * Hashes and measures everything again, and asks no judge. On a pass it writes the manifest into the run folder,
 * and `gate.manifest` is its path. On any other verdict nothing is written there.
 */
export function finalizeGate(checklist: string, options: FinalizeOptions = {}): Promise<GateReview> {
  return withGate(checklist, { ...options, judge: "none", stage: undefined }, async (gate) => {
    const checked = await examineGate(gate);
    const { review } = checked;
    if (review.verdict === "pass" && (review.shipReady || !options.requireShipReady)) {
      const manifest = manifestOf(checked);
      const path = join(gate.folder.dir, MANIFEST_NAME);
      // Every manifest is kept, and the one beside the work is the latest.
      await addToLedger(ledgerOf(gate.folder.dir, "manifests"), manifest, manifest.finalizedAt);
      await replaceFile(path, toJson(manifest));
      review.gate.manifest = shownFrom(gate.command.settings.cwd, path);
      review.exports.push(path);
    }
    return recordGate(checked);
  });
}
