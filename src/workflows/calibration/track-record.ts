// What a judge's real verdicts leave on record, in the user's cache, where another --out does not lose it.
import { existsSync } from "node:fs";
import { changeOfModel } from "../../core/calibration/authority.js";
import type { Finding } from "../../core/finding.js";
import type { JudgeRecord } from "../../core/judge-record.js";
import type { Review } from "../../core/review.js";
import type { Seat } from "../../engine/judging/panel.js";
import { replaceFile } from "../../records/atomic.js";
import { sha256OfValue } from "../../records/hash.js";
import { isSerious } from "../../reports/summary.js";
import { calibrationFolder, forgetJudge } from "./store.js";

function failurePath(spec: string, sha256: string): string {
  return calibrationFolder("failed-work", sha256OfValue([spec, sha256]).slice(0, 40));
}

function fails(spec: string, findings: readonly Finding[]): boolean {
  return findings.some((it) => it.judge === spec && isSerious(it));
}

/** A maker could otherwise ask again until the judge relents. */
export function withEarlierFailures(
  judges: readonly JudgeRecord[],
  sha256: string,
  findings: readonly Finding[],
): JudgeRecord[] {
  return judges.map((judge) =>
    !fails(judge.spec, findings) && existsSync(failurePath(judge.spec, sha256))
      ? { ...judge, failedBefore: true }
      : judge,
  );
}

export async function noteJudgments(
  { subject, findings, dir }: Review,
  seats: readonly Seat[],
): Promise<void> {
  for (const { session, authority } of seats) {
    const { judge, model } = session;
    if (fails(judge.spec, findings))
      await replaceFile(failurePath(judge.spec, subject.sha256), `${dir}\n`).catch(() => undefined);
    if (authority && changeOfModel(authority, model)) await forgetJudge(judge);
  }
}
