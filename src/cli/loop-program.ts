import type { Command } from "commander";
import { collect } from "./collect.js";
import type { Answer } from "./program.js";

const EXIT_HELP = `
Exit codes:
  0  pass; also init and dispose
  1  revise or rethink
  2  something is awaited, or the loop has stopped without a pass
  3  it could not run`;

function withRubric(command: Command): Command {
  return command
    .optionsGroup("The rubric, which is fixed before round 1:")
    .option("--brief <text or file>", "what the work must show or say")
    .option(
      "--rubric <file or starter>",
      "still (default), cover, video, text-art, copy, or a YAML, JSON or Markdown file",
    )
    .option("--threshold <score>", "the score out of 10 that passes (default: 8)", Number)
    .option("--max-rounds <n>", "(default: 5)", Number)
    .option("--refs <file...>", "examples that the owner chose")
    .option("--viewing <text>", "how the work is seen; the blind read gets this")
    .option("--taste <text>", "the owner's standing taste")
    .option("--items <file>", "a batch: each item's name with its brief, in YAML or JSON")
    .option("--storyboard <dir>", "loop a storyboard's shots on their six layers")
    .option("--producer <model>", "the model that makes the work")
    .optionsGroup("Measured checks, as in review:")
    .option("--platform <name>", "where the work will be published")
    .option("--aspect <w:h>", "the shape that the picture must have")
    .option("--only <ids>", "only these checks", collect)
    .option("--skip <ids>", "leave out these checks", collect)
    .option("--expect-text <text>", "text that the work must show; repeat for more", collect)
    .option("--max-chars <n>", "for copy", Number)
    .option("--max-words <n>", "for copy", Number)
    .option("--brand-lock <file>", "the brand's palette and never list, in Markdown")
    .option("--text", "read the text in the picture (default)")
    .option("--no-text", "do not read it");
}

function withCritics(command: Command): Command {
  return command
    .optionsGroup("Critics (the loop remembers these):")
    .option("--judge <spec>", "as in review, but not local; repeat for two", collect)
    .option("--critics <n>", "1 or 2; two are of different model families", Number)
    .option("--judge-url <base>", "the address of a compatible:<model> judge", collect)
    .option("--max-cost <usd>", "a cap for the whole loop", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--no-calibrate", "changes nothing: no defect can be planted for a rubric")
    .option("--no-cache", "neither read nor write cached replies");
}

/** Only declares the subcommands of `loop`. */
export function declareLoop(
  program: Command,
  signal: AbortSignal,
  show: (answer: Answer) => Promise<void>,
): void {
  const loop = program
    .command("loop")
    .description("make, critique and revise against a fixed rubric, until a rule says stop")
    .addHelpText("after", EXIT_HELP);
  const load = () => import("./commands/loop.js");
  const command = (usage: string, description: string) =>
    loop
      .command(usage)
      .description(description)
      .option("--json", "print one JSON document")
      .option("--config <file>", "a config file other than secondlook.config.yaml")
      .option("--out <dir>", "where loops' folders go (default: reviews/critic)")
      .addHelpText("after", EXIT_HELP);
  const retry = ["--retry", "go on after three failures in a row"] as const;

  withCritics(withRubric(command("init <id>", "fix the rubric, before any work is seen"))).action(
    async (id, flags) => show(await (await load()).init(id, { ...flags, signal })),
  );
  withCritics(
    command("round <id> [artifact...]", "measure the work and have fresh critics score it")
      .option("--changes <line>", "what changed since the last round, in one line")
      .option(...retry),
  ).action(async (id, artifacts, flags) =>
    show(await (await load()).round(id, artifacts, { ...flags, signal })),
  );
  command("dispose <id>", "accept or decline the last round's findings")
    .option(
      "--accept <gap: note>",
      'such as "G1: move the title up, clear of the boat"; repeat for more',
      collect,
    )
    .option("--decline <gap: reason>", 'such as "G2: the brief asks for night"; repeat for more', collect)
    .option("--accept-rest", "accept all that is left, each with its own fix for the note")
    .option("--decline-rest <reason>", "decline all that is left")
    .option("--item <name>", "in a batch: whose findings these are")
    .action(async (id, flags) => show(await (await load()).dispose(id, { ...flags, signal })));
  command("status <id>", "say where a loop stands, and its one next step").action(async (id, flags) =>
    show(await (await load()).status(id, flags)),
  );
  withCritics(
    withRubric(
      command("run <id>", "drive a generator unattended; with the rubric's flags it starts the loop too")
        .requiredOption(
          "--make <command>",
          "reads $SECONDLOOK_LOOP_REQUEST, and writes into $SECONDLOOK_LOOP_OUT",
        )
        .option("--worst <n>", "how many gaps it is given (default: 3)", Number)
        .option("--make-timeout <sec>", "(default: 1800)", Number)
        .option(...retry),
    ),
  ).action(async (id, flags) => show(await (await load()).run(id, { ...flags, signal })));
}
