import type { Approval } from "./approval/decision.js";
import type { Finding } from "./finding.js";
import type { JudgeRecord } from "./judge-record.js";
import type { CheckResult, Verdict } from "./review.js";
import { checkList } from "./wording.js";

export interface ShipCase {
  verdict: Verdict;
  isStill: boolean;
  findings: readonly Finding[];
  checks: readonly CheckResult[];
  judges: readonly JudgeRecord[];
  /** A person's standing decision on these bytes. */
  approval?: Approval;
}

/** An approval stands in for a judge only if the person saw the work in its shipping form. */
export function standsIn(approval: Approval | undefined): boolean {
  return approval?.outcome === "approved" && approval.playedThrough !== false;
}

function idsWith(checks: readonly CheckResult[], status: CheckResult["status"]): string {
  return checkList(checks.filter((check) => check.status === status).map((check) => check.id));
}

/** One qualified judge that saw the work in its shipping form is enough. */
function judgingObstacles(judges: readonly JudgeRecord[], isStill: boolean): string[] {
  const look = isStill ? "look at it" : "play it through";
  if (judges.length === 0)
    return [
      `It was only measured. No qualified judge or person has seen it, so ${look} before it ships, with secondlook approve.`,
    ];
  const each = judges.map(({ spec, mode, calibration }) => [
    ...(calibration.qualified
      ? []
      : [
          `${spec} is not a qualified judge. ${calibration.reason} ${isStill ? "Look at" : "Watch"} it before it ships, with secondlook approve.`,
        ]),
    ...(mode === "keyframe" && !isStill
      ? [`${spec} saw frames, not the video with its sound. Use a judge that takes video, such as google.`]
      : []),
  ]);
  return each.some((obstacles) => obstacles.length === 0) ? [] : [...new Set(each.flat())];
}

/** What stands between the work and shipping, each with its remedy. None means ship-ready. */
export function obstaclesToShipping({
  verdict,
  isStill,
  findings,
  checks,
  judges,
  approval,
}: ShipCase): string[] {
  const obstacles: string[] = [];
  if (verdict !== "pass") obstacles.push(`The verdict is ${verdict}. Settle its cause and review again.`);

  const isApproved = standsIn(approval);
  if (approval?.outcome === "approved" && !isApproved)
    obstacles.push(`${approval.by} approved it without playing it through. Play it, and approve it again.`);
  else if (!isApproved) obstacles.push(...judgingObstacles(judges, isStill));

  const skipped = idsWith(checks, "skipped");
  if (skipped) obstacles.push(`Skipped: ${skipped}. Review again without --only or --skip.`);
  const notJudged = idsWith(checks, "not-judged");
  if (notJudged) obstacles.push(`Not judged: ${notJudged}. Each check's reason says how to settle it.`);

  const waived = findings.filter((finding) => finding.waived && finding.severity === "major");
  if (waived.length > 0 && !isApproved) {
    const ids = waived.map((finding) => finding.id).join(", ");
    obstacles.push(`A major finding was waived (${ids}). Fix it, or have a person approve this file.`);
  }

  const relenting = judges.find(({ failedBefore }) => failedBefore);
  if (relenting && verdict === "pass" && !isApproved)
    obstacles.push(
      `${relenting.spec} failed these same bytes before. Change the work, or have a person approve it.`,
    );

  return obstacles;
}
