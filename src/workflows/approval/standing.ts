// What a person's decision makes of a review. Decisions are kept by the work's hash, so a later review finds them.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  approvalOf,
  approvalText,
  type Given,
  standingSignOff,
  type Weighed,
} from "../../core/approval/decision.js";
import type { Finding } from "../../core/finding.js";
import type { CheckResult, Review } from "../../core/review.js";
import { obstaclesToShipping, standsIn } from "../../core/ship-ready.js";
import { decide } from "../../core/verdict.js";
import { excerpt } from "../../core/wording.js";
import { readDecisions } from "../../records/decisions.js";
import { sha256Of, sha256OfValue } from "../../records/hash.js";
import { COPY_JUDGED_CHECKS } from "../../subjects/copy/questions.js";
import { STILL_JUDGED_CHECKS } from "../../subjects/image/questions/index.js";
import { MOTION_JUDGED_CHECKS } from "../../subjects/motion/questions.js";
import { VIDEO_JUDGED_CHECKS } from "../../subjects/video/questions/index.js";
import type { Settings } from "../config/settings.js";
import { reasonWithGaps, uncheckedOf } from "../review/unchecked.js";
import { allowedSignersOf } from "./signers.js";

type Kind = Review["subject"]["kind"];

const JUDGED_CHECKS: Partial<Record<Kind, readonly { id: string; summary: string }[]>> = {
  video: VIDEO_JUDGED_CHECKS,
  audio: VIDEO_JUDGED_CHECKS,
  image: STILL_JUDGED_CHECKS,
  copy: COPY_JUDGED_CHECKS,
  "text-art": COPY_JUDGED_CHECKS,
  motion: MOTION_JUDGED_CHECKS,
};

/** What a judged check looks for; `undefined` for a measured one, which no person's word settles. */
export function judgedSummary({ subject, judges }: Review, id: string): string | undefined {
  const asked = judges.flatMap(({ answers }) => answers).find(({ check }) => check === id);
  return JUDGED_CHECKS[subject.kind]?.find((check) => check.id === id)?.summary ?? asked?.question;
}

/** A file is the same work under any name. A transition is its capture, which holds every frame's hash. */
export function workId({ subject }: Review): string {
  return subject.sha256;
}

export function decisionsDirOf(review: Review, runDir: string): string {
  return join(dirname(runDir), "approvals", workId(review).replace(/\W/g, ""));
}

/** The work, what it was held against, the rules, and the waivers that the person answers for. */
export function reviewBasis({ inputs, policySha256, brief, heldBriefSha256, findings }: Review): string {
  const briefSha256 = brief ? sha256Of(brief) : heldBriefSha256;
  const files = inputs
    .filter(({ role }) => !["config", "reference"].includes(role))
    .map(({ role, sha256 }) => [role, sha256]);
  const waived = findings.filter((it) => it.waived && it.severity === "major").map(({ check }) => check);
  return sha256OfValue({ files, policySha256, briefSha256, waived: [...new Set(waived)].sort() });
}

export function isPlayable({ subject }: Review): boolean {
  return ["video", "audio", "motion"].includes(subject.kind);
}

function rejectionOf({ record: { decision }, answer }: Given, said: string, count: number): Finding {
  const faults = decision.answers.filter(
    (it) => it.kind === "question" && it.answer === "no" && it.files[0]?.sha256 === answer.files[0]?.sha256,
  );
  const named = faults.length > 0 ? ` They found fault with ${faults.map(({ id }) => id).join(", ")}.` : "";
  return {
    ...{ id: `F${count + 1}`, check: "approval.rejected", severity: "major", source: "person", evidence: [] },
    message: `It was ${said}: "${excerpt(decision.note, 600)}".${named}`,
    fix: {
      type: "prompt-level",
      hint: "Change the work as the note asks, or have a person approve it.",
      command: null,
    },
  };
}

/** The review as it would be had no person decided. */
export function undecided({ approval: _approval, ...review }: Review): Review {
  const reason = "the approval that settled it no longer stands";
  const reopened = ({ id }: CheckResult): CheckResult => ({
    id,
    status: "not-judged",
    reason,
    needed: review.judges.length > 0,
  });
  return {
    ...review,
    findings: review.findings.filter(({ source }) => source !== "person"),
    checks: review.checks.map((check) => (check.settledBy ? reopened(check) : check)),
  };
}

/** An approval settles the judged checks that were open. It clears no finding, and settles nothing that is measured. */
export function withDecisions(given: Review, decisions: readonly Weighed[]): Review {
  const standing = standingSignOff(decisions, workId(given), reviewBasis(given));
  if (!standing && !given.approval) return given;
  const review = undecided(given);
  const approval = standing && approvalOf(standing, isPlayable(review) ? [review.subject] : []);
  const said = approval ? approvalText(approval) : "";
  const settles = standsIn(approval);

  const checks = review.checks.map((check): CheckResult => {
    const { id, status } = check;
    if (!settles || status !== "not-judged" || judgedSummary(review, id) === undefined) return check;
    const hasFailed = review.findings.some((it) => it.check === id && it.severity !== "info");
    return {
      id,
      status: hasFailed ? "failed" : "passed",
      reason: `settled when it was ${said}`,
      settledBy: "person",
    };
  });
  const isRejected = standing?.answer.answer === "no";
  const findings = [
    ...review.findings,
    ...(isRejected ? [rejectionOf(standing, said, review.findings.length)] : []),
  ];
  const next = settles ? null : review.next;
  const { verdict, reason } = decide(findings, checks, next ? "a hand-off" : undefined);
  const notShipReady = obstaclesToShipping({
    verdict,
    isStill: !isPlayable(review) || review.subject.kind === "motion",
    findings,
    checks,
    judges: review.judges,
    approval,
  });
  const open = (rows: CheckResult[]) => uncheckedOf(rows, review.policy, review.subject.kind);
  const stale = open(given.checks);
  return {
    ...{ ...review, checks, findings, next, verdict, notShipReady, ...(approval && { approval }) },
    reason: [reasonWithGaps(reason, checks), said].filter(Boolean).join("; "),
    shipReady: notShipReady.length === 0,
    unchecked: [...review.unchecked.filter((line) => !stale.includes(line)), ...open(checks)],
  };
}

export function withStandingDecision(review: Review, runDir: string, settings: Settings): Review {
  const dir = decisionsDirOf(review, runDir);
  return existsSync(dir)
    ? withDecisions(review, readDecisions(dir, allowedSignersOf({ cwd: settings.cwd }, settings)))
    : review;
}
