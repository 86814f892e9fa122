import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { byline } from "../../core/approval/decision.js";
import { plural } from "../../core/wording.js";
import { plainText } from "../../reports/terminal-text.js";
import { MANIFEST_NAME } from "../../workflows/gate/find-files.js";
import { type VerifyOptions, verify } from "../../workflows/runs.js";
import type { Problem, ShotStanding, Verification } from "../../workflows/verify/result.js";
import type { Answer } from "../program.js";

const NEXT_STEPS: Readonly<Record<Problem["problem"], string>> = {
  changed: "Restore a changed file, or review it again with --overwrite-critique.",
  missing: "Restore what is missing. If the frames are kept elsewhere, add --frames-optional.",
  inconsistent:
    "Replace a critique that contradicts itself or its project: review with --overwrite-critique.",
  invalid: "Mend a broken file at the place named.",
  outside: "Put a copy of each linked or outside file in the project.",
  unreviewed: "Review an unreviewed frame with a judge (--round for an earlier round), or remove it.",
  "not-accepted": "Revise what is not accepted, and review the new round.",
};

function runLines({
  dir,
  ok,
  filesChecked,
  recordedVerdict,
  problems,
  approvals = [],
}: Verification): string[] {
  const held = approvals
    .filter(({ holds }) => holds)
    .map(
      ({ by, at, signer }) =>
        `Approved by ${byline(by, at)}; ${signer ? `signed by ${signer}` : "no signature was checked"}.`,
    );
  if (ok)
    return [
      `Verified: ${plural(filesChecked, "file")} match the records.${recordedVerdict ? ` The verdict was ${recordedVerdict}.` : ""}`,
      ...new Set(held),
    ];
  const lapsed = approvals.flatMap(({ by, at, why }) =>
    why ? `  The approval by ${byline(by, at)} does not count: ${why}.` : [],
  );
  const isManifest = existsSync(join(dir, MANIFEST_NAME));
  return [
    problems.every(({ problem }) => problem === "inconsistent")
      ? "These records do not hold:"
      : "These records no longer describe the files:",
    ...problems.map(({ message }) => `  ${message}`),
    ...new Set(lapsed),
    isManifest
      ? 'Run "secondlook gate check" to see what is open, then approve and finalize again.'
      : "Review the file again to get a verdict on it as it is now.",
  ];
}

function shotLine({ id, frame, round, verdict, confidence, why }: ShotStanding): string {
  const name = id ?? frame ?? "image";
  if (!verdict) return `${name}  no critique`;
  const doubt = verdict === "ACCEPT" && why ? `, but ${why}` : "";
  return `${name}  ${verdict}  ${round ? `round ${round}, ` : ""}${confidence} confidence${doubt}`;
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
}

function storyboardLines(result: Verification): string[] {
  const { problems, warnings = [], shots = [], approvals = [], filesChecked } = result;
  const accepted = `${shots.filter((shot) => shot.accepted).length} of ${plural(shots.length, "shot")} accepted.`;
  const intact =
    filesChecked > 0 ? `The records agree with ${plural(filesChecked, "file")}.` : "No file was hashed.";
  const messages = (notes: readonly { message: string }[]) => notes.map(({ message }) => message);
  return [
    result.ok ? `Verified. ${intact} ${accepted}` : `Not verified: ${plural(problems.length, "problem")}.`,
    ...section("Problems", messages(problems)),
    ...section("Warnings", messages(warnings)),
    ...section("Shots", shots.map(shotLine)),
    ...section(
      "Approvals",
      approvals.map(({ what, by, at, holds }) => `${what}, by ${by} at ${at}: ${holds ? "holds" : "lapsed"}`),
    ),
    ...section("Next", [...new Set(problems.map(({ problem }) => NEXT_STEPS[problem]))]),
  ];
}

/** Shortens the paths in a line that lie under the current folder. */
function fromHere(line: string): string {
  const here = resolve(".") + sep;
  return line.replaceAll(` ${here}`, " ").replaceAll(`(${here}`, "(");
}

export async function run(named: string, flags: VerifyOptions): Promise<Answer> {
  const result = await verify(named, flags);
  const lines = result.shots ? storyboardLines(result).map(fromHere) : runLines(result);
  return { json: result, text: () => lines.map(plainText).join("\n"), exitCode: result.ok ? 0 : 1 };
}
