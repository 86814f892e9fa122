// The order and the words that every report shares.
import { basename, dirname } from "node:path";
import type { Finding, Fix, Severity } from "../core/finding.js";
import type { CheckResult, PolicySummary, Review } from "../core/review.js";
import { clock, megabytes, plural, round, seconds } from "../core/wording.js";

/** How a finding weighs: by its severity, unless it is waived. */
export type Standing = Severity | "waived";

const STANDINGS: readonly Standing[] = ["blocking", "major", "minor", "info", "waived"];

const FIX_MEANINGS: Readonly<Record<Fix["type"], { rendered: string; generated: string }>> = {
  "post-level": { rendered: "Mend the finished file", generated: "Mend the finished picture" },
  "prompt-level": { rendered: "Change the source", generated: "Change the prompt" },
  "re-roll": { rendered: "Render it again", generated: "Generate it again" },
};

/** Only a still's findings have a layer. */
export function fixMeaningOf({ fix, layer }: Finding): string {
  return FIX_MEANINGS[fix.type][layer ? "generated" : "rendered"];
}

export function standingOf(finding: Finding): Standing {
  return finding.waived && finding.severity !== "blocking" ? "waived" : finding.severity;
}

/** Whether it counts towards the verdict. */
export function isSerious(finding: Finding): boolean {
  return ["blocking", "major"].includes(standingOf(finding));
}

export function standingLabel(standing: Standing): string {
  return standing === "info" ? "note" : standing;
}

/** Stated and decoded lengths differ by about a frame. */
const WHOLE_SLACK_SEC = 0.05;

/** A finding that runs from start to end reads as "whole file", and would only crowd the timeline. */
export function withoutWholeSpans(review: Review): Review {
  const lastSec = (review.facts.durationSec ?? Number.POSITIVE_INFINITY) - WHOLE_SLACK_SEC;
  const findings = review.findings.map((finding) => {
    const { startSec, endSec = 0, ...untimed } = finding;
    return startSec === 0 && endSec >= lastSec ? untimed : finding;
  });
  return { ...review, findings };
}

/** The findings of one check at one standing, earliest first. */
export interface FindingGroup {
  standing: Standing;
  check: string;
  findings: [Finding, ...Finding[]];
}

export function groupsWorstFirst(findings: readonly Finding[]): FindingGroup[] {
  const rank = (finding: Finding) => STANDINGS.indexOf(standingOf(finding));
  const sorted = findings.toSorted((a, b) => rank(a) - rank(b) || (a.startSec ?? -1) - (b.startSec ?? -1));
  const groups = new Map<string, FindingGroup>();
  for (const finding of sorted) {
    const standing = standingOf(finding);
    const key = `${standing} ${finding.check}`;
    const group = groups.get(key);
    if (group) group.findings.push(finding);
    else groups.set(key, { standing, check: finding.check, findings: [finding] });
  }
  return [...groups.values()];
}

/** Every finding is counted once, a waived one as waived only. Empty standings are left out. */
export function countsOf(findings: readonly Finding[]): { standing: Standing; text: string }[] {
  return STANDINGS.flatMap((standing) => {
    const count = findings.filter((finding) => standingOf(finding) === standing).length;
    const text = standing === "info" ? plural(count, "note") : `${count} ${standing}`;
    return count > 0 ? [{ standing, text }] : [];
  });
}

export function countsLine(findings: readonly Finding[]): string {
  const counts = countsOf(findings).map(({ text }) => text);
  return counts.join(", ") || "no findings";
}

const STATUSES = ["failed", "not-judged", "passed", "skipped", "not-applicable"] as const;

export function statusLabel(status: CheckResult["status"]): string {
  return status.replace("-", " ");
}

/** The checks by status, those that call for attention first. Empty statuses are left out. */
export function checksByStatus(
  checks: readonly CheckResult[],
): { status: CheckResult["status"]; checks: CheckResult[] }[] {
  return STATUSES.map((status) => ({ status, checks: checks.filter((it) => it.status === status) })).filter(
    (group) => group.checks.length > 0,
  );
}

export function checksLine(checks: readonly CheckResult[]): string {
  const counts = checksByStatus(checks).map((group) => `${group.checks.length} ${statusLabel(group.status)}`);
  return counts.join(", ") || "none selected";
}

export function timeOf({ startSec, endSec }: Finding): string | undefined {
  if (startSec === undefined) return undefined;
  const [start, end] = [clock(startSec), clock(endSec ?? startSec)];
  return start === end ? start : `${start}–${end}`;
}

/** The file and line, where a finding has them. */
export function sourceOf({ file, line }: Finding): string | undefined {
  const parts = [file && basename(file), line !== undefined && `line ${line}`];
  return parts.filter(Boolean).join(" ") || undefined;
}

export function placeOf(finding: Finding): string {
  const { box } = finding;
  const area = box && `${round(box.width)}×${round(box.height)} px at ${round(box.x)},${round(box.y)}`;
  const whole = finding.layer ? "whole picture" : "whole file";
  return [timeOf(finding), sourceOf(finding), area].filter(Boolean).join(", ") || whole;
}

/** What was measured, in a few words each. What was not is left out. */
export function factsOf({
  facts,
  subject,
}: {
  facts: Review["facts"];
  subject: Pick<Review["subject"], "kind">;
}): string[] {
  const { widthPx, heightPx, durationSec, fps, integratedLufs, truePeakDb, cutsSec, captionCues } = facts;
  if (subject.kind === "motion") return [`${widthPx}×${heightPx}`, `${round((durationSec ?? 0) * 1000)} ms`];
  const parts = [
    facts.characters !== undefined && plural(facts.characters, "character"),
    facts.words !== undefined && plural(facts.words, "word"),
    facts.columns !== undefined && `text art of ${plural(facts.columns, "column")}`,
    facts.lines !== undefined && plural(facts.lines, "line"),
    facts.lines === undefined && widthPx !== null && heightPx !== null && `${widthPx}×${heightPx}`,
    durationSec !== null && (durationSec < 60 ? seconds(durationSec) : clock(durationSec)),
    fps !== null && `${round(fps, 2)} fps${facts.variableFrameRate ? " (variable)" : ""}`,
    facts.hdr && `HDR (${facts.hdr.toUpperCase()})`,
    cutsSec.length > 0 && plural(cutsSec.length + 1, "shot"),
    integratedLufs !== null && `${round(integratedLufs, 1)} LUFS`,
    truePeakDb !== null && `${round(truePeakDb, 1)} dBTP`,
    // Of a file that could not be opened, nobody knows whether it has sound.
    subject.kind === "video" && !facts.hasAudio && facts.videoCodec !== null && "no sound",
    captionCues !== null && plural(captionCues, "caption"),
    facts.lines === undefined && megabytes(facts.sizeBytes),
  ];
  return parts.filter((part) => typeof part === "string");
}

/** A folder of exported pictures is named once, not picture by picture. */
export function exportsOf({ exports }: Pick<Review, "exports">): string[] {
  return [...new Set(exports.map((path) => (path.endsWith(".jpg") ? dirname(path) : path)))];
}

/** Labelled details of how the review was made. */
export function recordOf({ facts, policy, ...review }: Review): [label: string, value: string][] {
  const rows: [string, string | null][] = [
    ["Format", [facts.container, facts.videoCodec, facts.audioCodec].filter(Boolean).join(" · ")],
    ["Platform", review.motion ? null : (policy.platform ?? "none given")],
    ["Project", policy.project],
    ["Config", policy.config],
    ["Policy SHA-256", review.policySha256],
    ["Reviewed", `${review.createdAt} by secondlook ${review.version}`],
    ...exportsOf(review).map((path): [string, string] => ["Exported", path]),
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}

export function limitText(value: PolicySummary["changedLimits"][number]["to"]): string {
  if (value === null) return "off";
  return Array.isArray(value) ? value.join(", ") || "none" : String(value);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
