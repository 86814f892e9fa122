// Reviews a table's defects, clean twins and real files, and counts what each check says of them.
//
// A table has `sources()`, and `cases` of [check, label, isDefect, make(source, turn)]. Each case is made from
// `copies` sources in turn, or from all. `make` gives a trial, or nothing where the source does not suit.
// A twin with no check is scored for all of them, as are the trials of `real()` and `twins()`.
//
// A trial has a `path` (or `paths`, reviewed as one set) and `options` for the review. It may have: `earlier`,
// pictures that go before it in a set; `spanSec`, where the defect is, with `slackSec` if both ends must be
// that near; and `checks` or `except`, which narrow what it is scored for.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { review, reviewMany } from "../../dist/index.js";
import { WORK } from "../measure.mjs";

const RUNS = join(WORK, `accuracy-runs-${process.pid}`);
/** The checks that never give more than a note. */
const NOTE_ONLY = ["structure.hook-zone-static"];

export function casesOf(check, planted, twins = {}) {
  return [planted, twins].flatMap((group) =>
    Object.entries(group).map(([label, make]) => [check, label, group === planted, make]),
  );
}

export const checksOf = ({ cases }) => [
  ...new Set(cases.filter(([, , isDefect]) => isDefect).map(([check]) => check)),
];

export const limited = (check, limits) => ({ config: { limits: { [check]: limits } } });

export const isMajor = ({ severity }) => severity === "major" || severity === "blocking";

const reviewsByTrial = new Map();

/** Tables that share a real file share its review. */
export async function reviewsOf({ path, paths, earlier, options }, only) {
  const all = { config: {}, cwd: WORK, out: RUNS, only, text: false, speechModel: "none", ...options };
  const set = paths ?? (earlier && [...earlier, path]);
  const key = JSON.stringify([set ?? path, all]);
  if (!reviewsByTrial.has(key)) {
    const { reviews, errors } = set
      ? await reviewMany(set, all)
      : { reviews: [await review(path, all)], errors: [] };
    rmSync(RUNS, { recursive: true, force: true });
    if (errors.length > 0) throw new Error(`Not reviewed: ${JSON.stringify(errors)}`);
    reviewsByTrial.set(key, earlier ? reviews.filter((it) => it.subject.path === path) : reviews);
  }
  return reviewsByTrial.get(key);
}

function isInPlace({ startSec, endSec = startSec }, { spanSec, slackSec }) {
  if (!spanSec) return true;
  const [fromSec, toSec] = spanSec;
  if (slackSec) return Math.abs(startSec - fromSec) <= slackSec && Math.abs(endSec - toSec) <= slackSec;
  return startSec <= toSec && endSec >= fromSec;
}

function outcomeOf(check, { checks, findings }, trial) {
  const { status, reason } = checks.find(({ id }) => id === check) ?? { status: "not-applicable" };
  const own = findings.filter((it) => it.check === check);
  const counted = own.filter(
    (it) => (it.severity !== "info" || NOTE_ONLY.includes(check)) && isInPlace(it, trial),
  );
  const [first] = counted.length > 0 ? counted : own;
  const place = first?.startSec === undefined ? "" : ` at ${first.startSec} to ${first.endSec} s`;
  const said = first ? `${first.severity}${place}: ${first.message}` : `${status} ${reason ?? ""}`;
  return { status, isFlagged: counted.length > 0, isMajor: counted.some(isMajor), said };
}

async function* trialsOf({ cases, sources, copies, twins, real }, checks) {
  const all = await sources();
  const turns = new Map();
  for (const [check, label, isDefect, make] of cases) {
    if (check && !checks.includes(check)) continue;
    for (let left = (check && copies) || all.length; left > 0; left--) {
      const turn = turns.get(check) ?? 0;
      turns.set(check, turn + 1);
      const source = all[turn % all.length];
      const trial = await make(source, turn);
      const [kind, name] = [isDefect ? "planted" : "twin", `${label}, ${source.name}`];
      if (trial) yield { kind, name, ...(check && { checks: [check] }), ...trial };
    }
  }
  for (const trial of (await twins?.()) ?? []) yield { kind: "twin", ...trial };
  for (const trial of await real()) yield { kind: "real", ...trial };
}

function cellOf(outcomes) {
  if (outcomes.length === 0) return "None tried";
  const count = (test) => outcomes.filter(test).length;
  const [flagged, open] = [count((it) => it.isFlagged), count((it) => it.status === "not-judged")];
  const notes = [flagged > 0 && `${count((it) => it.isMajor)} major`, open > 0 && `${open} not judged`];
  const noted = notes.filter(Boolean).join(", ");
  return `${flagged} of ${outcomes.length}${noted && ` (${noted})`}`;
}

/** The table's head and rows, for the checks that start with `prefix`. */
export async function scoredTable(table, prefix) {
  const checks = checksOf(table).filter((id) => id.startsWith(prefix));
  const tally = new Map(checks.map((id) => [id, { planted: [], twin: [], real: [] }]));
  for await (const trial of checks.length > 0 ? trialsOf(table, checks) : []) {
    const { kind, name, except = [] } = trial;
    const scored = checks.filter((id) => (trial.checks ?? checks).includes(id) && !except.includes(id));
    if (scored.length === 0) continue;
    for (const result of await reviewsOf(trial, scored))
      for (const check of scored) {
        const outcome = outcomeOf(check, result, trial);
        // A check that had nothing to say of clean work earns no credit for it.
        if (kind !== "planted" && ["not-applicable", "skipped"].includes(outcome.status)) continue;
        tally.get(check)[kind].push(outcome);
        if (outcome.isFlagged === (kind === "planted") && outcome.status !== "not-judged") continue;
        const { path } = result.subject;
        console.error(`${check}, ${kind}: ${name ?? basename(path)}: ${outcome.said}\n    ${path}`);
      }
  }
  return [
    ["Check", "Found, of planted", "False alarms on clean twins", "False alarms on real media"],
    ...[...tally].map(([id, kinds]) => [`\`${id}\``, ...Object.values(kinds).map(cellOf)]),
  ];
}
