import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { type Verdict, verdictSchema } from "../../core/review.js";
import { namesIn } from "../../interop/ralphy/folders.js";
import { verifyRun } from "../../records/verify-run.js";
import type { Audit } from "./audit.js";
import type { CheckedCritique } from "./critiques.js";
import type { ShotStanding } from "./result.js";

const summarySchema = z.object({
  createdAt: z.string(),
  verdict: verdictSchema,
  subject: z.object({ sha256: z.string() }),
  approval: z.object({ outcome: z.string(), at: z.string() }).optional(),
  still: z.object({ shot: z.object({ id: z.string() }).nullable() }).optional(),
});

async function summaryOf(runDir: string) {
  const summary = await readFile(join(runDir, "review.json"), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  const { data } = summarySchema.safeParse(summary);
  // A person's rejection is news as of its own time, however old the run.
  const rejectedAt = data?.approval?.outcome === "rejected" ? data.approval.at : "";
  return data && { ...data, runDir, createdAt: [rejectedAt, data.createdAt].sort()[1] ?? "" };
}

async function summariesIn(outDirs: readonly string[]) {
  const runs = [];
  for (const outDir of new Set(outDirs))
    for (const name of await namesIn(outDir)) runs.push(await summaryOf(join(outDir, name)));
  return runs.filter((run) => run !== undefined);
}

/** A review does not replace a critique unasked, so an ACCEPT can outlive a later run that failed the same frame. */
export async function withLaterRefusals(
  audit: Audit,
  shots: readonly ShotStanding[],
  critiques: readonly CheckedCritique[],
  outDirs: () => Promise<string[]>,
): Promise<ShotStanding[]> {
  const runs = shots.some(({ accepted }) => accepted) ? await summariesIn(await outDirs()) : [];
  return shots.map((shot) => {
    const stored = critiques.find(({ path }) => path === shot.critique);
    if (!shot.accepted || !stored) return shot;
    const { image_sha256, created_at } = stored.critique;
    const refusal = runs.find(
      ({ subject, still, verdict, createdAt }) =>
        subject.sha256 === image_sha256 &&
        still?.shot?.id === shot.id &&
        (verdict === "revise" || verdict === "reject") &&
        Date.parse(createdAt) > Date.parse(created_at ?? ""),
    );
    if (!refusal) return shot;
    const why = `a later review of the same frame says ${refusal.verdict} (${refusal.runDir})`;
    if (!audit.rules.requireAccept) audit.warn(stored.path, `says ACCEPT, but ${why}`);
    return { ...shot, accepted: false, why };
  });
}

/** For each of the hashes that a run in `outDirs` reviewed, the latest such run's verdict; null if its records are not intact. */
export async function verdictsOnRecord(
  outDirs: readonly string[],
  hashes: ReadonlySet<string>,
  signal?: AbortSignal,
): Promise<Map<string, Verdict | null>> {
  const latest = new Map<string, { createdAt: string; runDir: string }>();
  for (const run of await summariesIn(outDirs)) {
    const { sha256 } = run.subject;
    if (hashes.has(sha256) && run.createdAt >= (latest.get(sha256)?.createdAt ?? "")) latest.set(sha256, run);
  }
  const verdicts = new Map<string, Verdict | null>();
  for (const [sha256, { runDir }] of latest) {
    const { ok, recordedVerdict } = await verifyRun(runDir, signal, { withInputs: false });
    verdicts.set(sha256, ok ? recordedVerdict : null);
  }
  return verdicts;
}
