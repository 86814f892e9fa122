import type { Command } from "commander";
import { collect } from "./collect.js";
import type { Answer } from "./program.js";

const EXIT_HELP = `
Exit codes:
  0  pass; also init and attest
  1  an item failed, or a person said no
  2  an item is still open
  3  it could not run`;

const APPROVE_HELP = `
There is no flag that approves: a person does, on the page.

Exit codes:
  0  approved
  1  rejected
  2  nobody decided before --timeout
  3  it could not run`;

function withConfig(command: Command): Command {
  return command
    .option("--json", "print one JSON document")
    .option("--config <file>", "a config file other than secondlook.config.yaml")
    .option("--out <dir>", "where reports go (default: .secondlook/runs)");
}

function withRunFolder(command: Command): Command {
  return withConfig(command)
    .option("--dir <run folder>", "the work's folder (default: the checklist's dir, or its own folder)")
    .option(
      "--set <fact=value>",
      "a fact that conditions ask about, such as mode=guide; repeat for more",
      collect,
    )
    .option("--allowed-signers <file>", "count only approvals that one of these has signed");
}

function withJudge(command: Command, purpose: string): Command {
  return command
    .optionsGroup("Judging (nothing leaves this machine unless a judge is named):")
    .option("--judge <spec>", purpose, collect)
    .option("--judge-url <base>", "the address of a compatible:<model> judge", collect)
    .option("--max-cost <usd>", "stop before spending more", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--no-calibrate", "do not look up the judge's calibration; this command sets none off")
    .option("--no-cache", "neither read nor write cached replies");
}

/** Only declares `gate` and `approve`. */
export function declareGate(
  program: Command,
  signal: AbortSignal,
  show: (answer: Answer) => Promise<void>,
): void {
  const gate = program
    .command("gate")
    .description("run a staged checklist of plain sentences against a folder of work")
    .addHelpText("after", EXIT_HELP);
  const load = () => import("./commands/gate.js");
  const command = (usage: string, description: string) =>
    gate.command(usage).description(description).addHelpText("after", EXIT_HELP);
  const stage = ["--stage <name>", "this stage and all before it (default: the last)"] as const;
  const shipReady = ["--require-ship-ready", "exit 2 on a pass that is not ship-ready"] as const;

  withJudge(
    withConfig(command("init <file>", "turn a quality.json or a Markdown checklist into one that runs"))
      .option("--dir <run folder>", "a run whose files the sentences are bound to")
      .option("--to <file>", "the checklist to write, YAML or JSON (default: checklist.yaml)"),
    "proposes bindings for the sentences that no rule binds",
  ).action(async (file, flags) => show(await (await load()).init(file, { ...flags, signal })));

  withJudge(
    withRunFolder(command("check <checklist>", "check every item, stage by stage"))
      .option(...stage)
      .option(...shipReady),
    "as in review, but not local; repeat for two",
  )
    .option("--votes <n>", "ask each question n times; a split leaves it open", Number)
    .option("--producer <model>", "the model that made the work")
    .option("--concurrency, --vision-concurrency <n>", "calls under way for each judge (default: 3)", Number)
    .option("--judge-anyway", "judge even behind an item that has failed")
    .option("--no-text", "do not read pictures for words that address a judge")
    .option("--dry-run", "show the calls and their estimated cost, and make none")
    .action(async (checklist, flags) => show(await (await load()).check(checklist, { ...flags, signal })));

  withRunFolder(command("attest <checklist> <item...>", "state facts of the process, by item id or sentence"))
    .option("--note <text>", "what bears it out, such as the voice's id")
    .option("--by <name>", "who states it (default: this account)")
    .option("--not", "state that it does not hold")
    .action(async (checklist, items, flags) =>
      show(await (await load()).attest(checklist, items, { ...flags, signal })),
    );

  withRunFolder(
    command("finalize <checklist>", "hash everything again, and write a manifest if all is settled"),
  )
    .option(...shipReady)
    .action(async (checklist, flags) => show(await (await load()).finalize(checklist, { ...flags, signal })));

  withRunFolder(
    program
      .command("approve [work]")
      .description("have a person decide on a run, loop or checklist (default: the latest run)"),
  )
    .option(...stage)
    .option("--sign <key>", "sign the decision with this SSH key")
    .option("--port <n>", "on 127.0.0.1 (default: any that is free)", Number)
    .option("--timeout <sec>", "give up after this long (default: never)", Number)
    .option("--no-open", "only print the page's address")
    .addHelpText("after", APPROVE_HELP)
    .action(async (named, flags) =>
      show(await (await import("./commands/approve.js")).run(named, { ...flags, signal })),
    );
}
