import { join, resolve } from "node:path";
import type { FileHash, Weighed } from "../../core/approval/decision.js";
import { SecondlookError } from "../../core/errors.js";
import { type Item, rulesOf } from "../../core/gate/checklist.js";
import { listOf } from "../../core/gate/reference.js";
import {
  type Judgement,
  judgementSchema,
  type Statement,
  statementSchema,
} from "../../core/gate/statement.js";
import { shellCommand } from "../../core/wording.js";
import type { WorkFile } from "../../engine/gate/evidence.js";
import { Shelf } from "../../engine/gate/shelf.js";
import { readDecisions } from "../../records/decisions.js";
import { sha256OfValue } from "../../records/hash.js";
import { readLedger } from "../../records/ledger.js";
import { allowedSignersOf } from "../approval/signers.js";
import { isFolder } from "../batch/items.js";
import { resolveSettings, type Settings } from "../config/settings.js";
import type { Command } from "../review/command.js";
import { excuseOf, type Facts, factsOf } from "./facts.js";
import { type Checklist, loadChecklist, runFolderOf, stageIndex } from "./load.js";
import type { CheckGateOptions } from "./options.js";
import { FolderReader } from "./reader.js";
import { fileReviewer } from "./review-file.js";
import { WorkFolder } from "./work-folder.js";

/** A checklist, its run folder and all that is on record about it. */
export interface Gate {
  /** The checklist's path, as given. */
  named: string;
  checklist: Checklist;
  command: Command & { options: CheckGateOptions };
  folder: WorkFolder;
  /** The index of the last stage to check. */
  through: number;
  facts: Facts;
  factFiles: WorkFile[];
  configSha256: string;
  allowedSigners: string | undefined;
  decisions: Weighed[];
  statements: Statement[];
  judgements: Judgement[];
  /** For one clause. */
  reader(): FolderReader;
}

/** These stay with the work, so that they hold wherever a command is run from. */
export function ledgerOf(dir: string, part: "decisions" | "statements" | "judgements" | "manifests"): string {
  return join(dir, ".secondlook", "gate", part);
}

export type OnRecord = Pick<Gate, "decisions" | "statements" | "judgements">;

export function recordsIn(dir: string, allowedSigners: string | undefined): OnRecord {
  return {
    decisions: readDecisions(ledgerOf(dir, "decisions"), allowedSigners),
    statements: readLedger(ledgerOf(dir, "statements"), statementSchema, ({ at }) => at),
    judgements: readLedger(ledgerOf(dir, "judgements"), judgementSchema, ({ at }) => at),
  };
}

/** Only what can change a result. Where runs go, or which judge is named and at what price, cannot. */
function configRules({ config, files, platform }: Settings): unknown {
  const { aspect, limits, severity, waivers, platforms, input } = config;
  const modules = files.filter(({ role }) => role === "check").map(({ sha256 }) => sha256);
  return { platform, aspect, limits, severity, waivers, platforms, input, modules };
}

/** A sign-off rests on every rule and file up to its stage. */
export function signOffBasis(
  { checklist, facts, configSha256 }: Pick<Gate, "checklist" | "facts" | "configSha256">,
  through: number,
  files: readonly FileHash[],
): string {
  const due = checklist.items.filter((item) => item.due <= through);
  const rules = due.map((item) => [rulesOf(item), excuseOf(item, facts) === undefined]);
  return sha256OfValue({ rules, configSha256, files });
}

export function clauseBasis(
  { text, rejects, stage }: Item,
  clause: unknown,
  files: readonly FileHash[],
): string {
  return sha256OfValue({ text, rejects, stage, clause, files });
}

async function assertKnownChecks({ items, errorAt }: Checklist, options: CheckGateOptions): Promise<void> {
  for (const { clauses, place } of items) {
    for (const { kind, rule } of clauses) {
      if (kind !== "measured" || rule.check !== "review") continue;
      await resolveSettings({ ...options, only: listOf(rule.only), platform: rule.platform }).catch(
        (error: unknown) => {
          if (!(error instanceof SecondlookError)) throw error;
          throw errorAt(
            [...place, "measured"],
            `cannot run: ${error.message.replace(/\.$/, "")}`,
            error.hint,
          );
        },
      );
    }
  }
}

export async function openGate(named: string, command: Gate["command"]): Promise<Gate> {
  const { settings, options } = command;
  const checklist = await loadChecklist(named, settings.cwd);
  const through = stageIndex(checklist, options.stage);
  await assertKnownChecks(checklist, options);
  const dir = runFolderOf(checklist, options.dir, settings.cwd);
  if (!(await isFolder(dir)))
    throw new SecondlookError(
      "not-found",
      `There is no run folder at ${dir}.`,
      "Name it with --dir, or with dir in the checklist.",
    );

  const report = (stage: string, fraction?: number) => options.onProgress?.({ path: named, stage, fraction });
  const shelf = new Shelf(settings.inputLimits, { signal: options.signal, report });
  const folder = new WorkFolder(dir, listOf(checklist.file.assets), shelf);
  const reader = () => new FolderReader(folder, fileReviewer(command));
  const forFacts = reader();
  const allowedSigners = allowedSignersOf(options, settings);
  return {
    ...{ named, checklist, command, folder, through, reader, allowedSigners },
    facts: await factsOf(checklist, options.facts ?? {}, forFacts),
    factFiles: [...forFacts.touched.values()],
    configSha256: sha256OfValue(configRules(settings)),
    ...recordsIn(dir, allowedSigners),
  };
}

/** A command line about the same checklist, folder, facts and config. */
export function commandFor(
  { named, command: { options, settings } }: Gate,
  verb: string[],
  ...rest: string[]
): string {
  const flag = (name: string, value: unknown) => (typeof value === "string" ? [name, value] : []);
  return shellCommand([
    ...["secondlook", ...verb, named.startsWith("-") ? resolve(settings.cwd, named) : named, ...rest],
    ...flag("--dir", options.dir),
    ...flag("--config", options.config),
    ...Object.entries(options.facts ?? {}).flatMap(([name, value]) => ["--set", `${name}=${value}`]),
  ]);
}
