import { basename, join, resolve } from "node:path";
import { bylineOf } from "../../core/approval/decision.js";
import type { Finding } from "../../core/finding.js";
import type { Item } from "../../core/gate/checklist.js";
import {
  type ClauseResult,
  type GateReview,
  type ItemResult,
  stagesOf,
  statusOf,
} from "../../core/gate/result.js";
import type { Fault } from "../../core/gate/statement.js";
import type { JudgeRecord } from "../../core/judge-record.js";
import { type Next, NO_FACTS } from "../../core/review.js";
import { decide } from "../../core/verdict.js";
import { excerpt, plural, round } from "../../core/wording.js";
import type { WorkFile } from "../../engine/gate/evidence.js";
import type { Panel } from "../../engine/judging/panel.js";
import { sha256OfValue } from "../../records/hash.js";
import { VERSION } from "../../records/version.js";
import type { Terms } from "../review/command.js";
import { bestMode } from "../review/mode.js";
import { shownFrom } from "../review/reopen.js";
import { handoffNext, withEarlierSpending } from "../review/seating.js";
import type { Assessed } from "./assess.js";
import { excuseOf } from "./facts.js";
import { commandFor, type Gate } from "./gate.js";
import type { SignOff } from "./sign-off.js";

/** All that one check of a gate found. */
export interface Findings {
  gate: Gate;
  clauses: Assessed[];
  files: WorkFile[];
  signOff: SignOff;
  judges: JudgeRecord[];
  panel: Panel;
  terms: Terms;
}

const MOST_FINDINGS_PER_CLAUSE = 25;

function clauseRow({ clause, outcome: { status, detail }, settledBy, files }: Assessed): ClauseResult {
  const { kind, rule } = clause;
  const name =
    "check" in rule
      ? rule.check
      : clause.kind === "judged"
        ? (clause.rule.test ?? "question")
        : "pick" in rule
          ? "pick"
          : "signOff" in rule && rule.signOff
            ? "sign-off"
            : kind;
  return {
    kind,
    name,
    status,
    detail,
    ...(status !== "not-judged" && { settledBy: settledBy ?? kind }),
    files,
  };
}

function rowOf(item: Item, { gate, clauses }: Findings): ItemResult {
  const { id, text, stage, due, rejects } = item;
  const { stages } = gate.checklist;
  const base = {
    id,
    text,
    stage,
    ...(stages[due] !== stage && { dueBy: stages[due] }),
    ...(rejects && { rejects }),
  };
  const excuse = excuseOf(item, gate.facts);
  if (due > gate.through)
    return {
      ...base,
      status: "skipped",
      reason: `its stage comes after ${stages[gate.through]}`,
      clauses: [],
    };
  if (excuse) return { ...base, status: "not-applicable", reason: excuse, clauses: [] };

  const own = clauses.filter((it) => it.item === item);
  const rows = own.map(clauseRow);
  const status = statusOf(rows);
  const unbound = item.proposed
    ? "a model proposed its binding; read that, and then take out proposed"
    : "it has no binding; give it measured, judged, person or attested";
  const reason =
    [...new Set(rows.filter((it) => it.status === status).map(({ detail }) => detail))].join("; ") || unbound;
  const picked = own.find((it) => it.picked !== undefined)?.picked;
  return {
    ...base,
    status,
    ...(status !== "passed" && { reason }),
    ...(status === "not-judged" && { needed: true }),
    ...(picked !== undefined && { picked }),
    clauses: rows,
  };
}

function findingOf(
  check: string,
  source: Finding["source"],
  fault: Fault,
  quote?: string,
): Omit<Finding, "id"> {
  const { hint, startSec, endSec = startSec, ...rest } = fault;
  return {
    ...{ check, severity: "major", source, quote, ...rest },
    ...(startSec !== undefined &&
      endSec !== undefined && { startSec: round(startSec, 3), endSec: round(endSec, 3) }),
    evidence: [],
    fix: {
      type: "prompt-level",
      hint: hint ?? `Change ${fault.file ?? "the work"} to meet this, and check again.`,
      command: null,
    },
  };
}

function findingsOf({ clauses, signOff: { rejection } }: Findings): Finding[] {
  const found = clauses.flatMap(({ item, clause, outcome, settledBy }) =>
    outcome.faults
      .slice(0, MOST_FINDINGS_PER_CLAUSE)
      .map((fault) => findingOf(item.id, settledBy ?? clause.kind, fault, item.text)),
  );
  if (rejection?.isOfTheseFiles && !found.some(({ source }) => source === "person")) {
    const message = `A person rejected this work (${bylineOf(rejection.by)}): "${excerpt(rejection.by.record.decision.note, 400)}".`;
    found.push(
      findingOf("approval.rejected", "person", {
        message,
        hint: "Change the work, and have a person look again.",
      }),
    );
  }
  return found.map((finding, at) => ({ id: `F${at + 1}`, ...finding }));
}

/** A person whose look is due, though no item asks for one. */
function personDue({ gate, signOff }: Findings): string | undefined {
  if (signOff.rejection && !signOff.rejection.isOfTheseFiles)
    return `An earlier version was rejected (${bylineOf(signOff.rejection.by)}), so a person must approve this one.`;
  const isLast = gate.through === gate.checklist.stages.length - 1;
  return isLast && gate.allowedSigners && !signOff.given && !signOff.rejection
    ? "An allowed signer must approve the whole of this work."
    : undefined;
}

function holdOf(found: Findings): Parameters<typeof stagesOf>[3] {
  const { rejection } = found.signOff;
  if (rejection) return { stage: rejection.stage, status: rejection.isOfTheseFiles ? "failed" : "open" };
  return personDue(found) ? { stage: found.gate.through, status: "open" } : undefined;
}

/** The one next step, for the first stage that is open. */
function nextOf(found: Findings, rows: readonly ItemResult[]): Next | null {
  const {
    gate,
    clauses,
    panel,
    judges,
    terms: { place },
  } = found;
  const packets = panel.seats.flatMap(({ session }) => session.awaited.map((path) => join(place.dir, path)));
  const handoff = handoffNext([...new Set(packets)].sort(), judges, place.dir);
  if (handoff) return handoff;

  const { stages, items } = gate.checklist;
  const open = items.filter((_, at) => rows[at]?.status === "not-judged");
  const first = Math.min(gate.through, ...open.map(({ due }) => due));
  // What comes after a failure must wait for it to be mended.
  if (items.some(({ due }, at) => due <= first && rows[at]?.status === "failed")) return null;
  const stage = first === stages.length - 1 ? [] : ["--stage", stages[first] ?? ""];
  const step = (action: string, command: string, paths: string[] = []) => ({ action, paths, command });
  const again = commandFor(gate, ["gate", "check"], ...stage);
  const waiting = clauses.filter(
    ({ item, outcome }) => item.due === first && outcome.status === "not-judged",
  );
  const idsOf = (some: readonly { item: Item }[]) => [...new Set(some.map(({ item }) => item.id))];

  const unbound = open.filter((item) => item.due === first && !clauses.some((it) => it.item === item));
  if (unbound[0])
    return step(
      `Bind ${plural(unbound.length, "item")} in the checklist, starting with ${unbound[0].id}.`,
      again,
      [gate.named],
    );
  const stuck = waiting.find(({ isReady, picked }) => !isReady || picked !== undefined);
  if (stuck) return step(`For ${stuck.item.id}: ${stuck.outcome.detail.replace(/\.$/, "")}.`, again);
  const unstated = idsOf(waiting.filter(({ clause }) => clause.kind === "attested"));
  if (unstated.length > 0)
    return step(
      `Have the pipeline state ${unstated.length > 1 ? "each of these" : "this"}, if it is true.`,
      commandFor(gate, ["gate", "attest"], ...unstated),
    );
  const approve = commandFor(gate, ["approve"], ...stage);
  if (waiting.length === 0) {
    const due = personDue(found);
    return due ? step(due, approve) : null;
  }
  const isForJudge = judges.length === 0 && waiting.some(({ matter, settledBy }) => matter && !settledBy);
  const judge = isForJudge ? " With --judge, a model takes the judged ones off their hands." : "";
  return step(
    `Have a person settle ${plural(idsOf(waiting).length, "item")} of the stage ${stages[first]}.${judge}`,
    approve,
  );
}

function obstaclesOf(
  { gate, files, signOff: { approval } }: Findings,
  verdict: GateReview["verdict"],
): string[] {
  const { stages } = gate.checklist;
  return [
    verdict !== "pass" && `The verdict is ${verdict}. Settle every item and check again.`,
    gate.through < stages.length - 1 &&
      `The stages after ${stages[gate.through]} were not checked. Check again without --stage.`,
    files.length === 0 &&
      "No item names a file, so no result is about the work. Give a person's item show or watch.",
    approval?.outcome !== "approved" &&
      "No person has approved these files under these rules. Run secondlook approve.",
    approval?.outcome === "approved" &&
      approval.playedThrough === false &&
      `${approval.by} approved it without playing it through. Approve it again.`,
  ].filter((it) => it !== false);
}

export function conclude(found: Findings): GateReview {
  const { gate, files, signOff, terms } = found;
  const {
    checklist,
    folder,
    command: { settings },
    through,
  } = gate;
  const checks = checklist.items.map((item) => rowOf(item, found));
  const findings = findingsOf(found);
  const next = nextOf(found, checks);
  const { verdict, reason } = decide(findings, checks, next?.action);
  const stages = stagesOf(checklist.stages, checks, through, holdOf(found));
  const counted = (status: string) => checks.filter((it) => it.status === status).length;
  const held =
    stages.find(({ status }) => status === "failed") ?? stages.find(({ status }) => status === "open");
  const reasons = [
    counted("failed") > 0 && `${plural(counted("failed"), "item")} failed, from the stage ${held?.name} on`,
    findings.length > 0 && "a person rejected it",
    counted("not-judged") > 0 &&
      `${plural(counted("not-judged"), "item")} still open, from the stage ${held?.name} on`,
    next && "a person's approval is awaited",
    verdict === "pass" &&
      `${plural(counted("passed"), "item")} passed, up to the stage ${checklist.stages[through]}`,
  ];
  const stated = checks.filter(({ clauses }) =>
    clauses.some((it) => it.kind === "attested" && it.status === "passed"),
  );
  const notShipReady = obstaclesOf(found, verdict);
  const judges = withEarlierSpending(found.judges, terms.place.earlier?.review.judges);
  return {
    schema: "secondlook/review@1",
    dir: terms.place.dir,
    createdAt: new Date().toISOString(),
    version: VERSION,
    subject: {
      kind: "checklist",
      name: basename(checklist.path),
      path: gate.named,
      sha256: checklist.sha256,
    },
    verdict,
    reason: reasons.find(Boolean) || reason,
    shipReady: notShipReady.length === 0,
    notShipReady,
    unchecked:
      stated.length > 0
        ? [
            `${plural(stated.length, "item")} on the pipeline's own word, which nothing proves: ${stated.map(({ id }) => id).join(", ")}.`,
          ]
        : [],
    policySha256: sha256OfValue(terms.rules),
    policy: terms.summary,
    next,
    facts: { ...NO_FACTS, sizeBytes: files.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0) },
    ...{ findings, checks, judges },
    mode: bestMode(
      judges.filter(({ calls, cachedCalls }) => calls + cachedCalls > 0).map(({ mode }) => mode),
    ),
    brief: null,
    producer: found.panel.producer,
    inputs: [
      { role: "checklist", path: checklist.path, sha256: checklist.sha256 },
      ...files.map(({ path, sha256 }) => ({ role: "work", path, sha256 })),
      ...settings.files,
    ],
    exports: [],
    ...(signOff.approval && { approval: signOff.approval }),
    gate: {
      title: checklist.file.title ?? basename(checklist.path),
      dir: resolve(settings.cwd) === folder.dir ? "." : shownFrom(settings.cwd, folder.dir),
      through: checklist.stages[through] ?? "",
      stages,
      facts: gate.facts,
      manifest: null,
    },
  };
}
