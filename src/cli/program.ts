import { Command } from "commander";
import { VERSION } from "../records/version.js";
import type { TerminalStyle } from "../reports/terminal-text.js";
import { declareCalibrate } from "./calibrate-program.js";
import { collect } from "./collect.js";
import { declareGate } from "./gate-program.js";
import { declareLoop } from "./loop-program.js";
import { declareMotion } from "./motion-program.js";

/** A command's result, in both of its forms. */
export interface Answer {
  json: unknown;
  text: (style: TerminalStyle) => string;
  exitCode: number;
}

const EXIT_HELP = `
Exit codes:
  0  pass
  1  revise or reject
  2  escalate: something that was needed could not be decided
  3  it could not run`;

function withSelection(command: Command): Command {
  return command
    .option(
      "--platform <name>",
      'tiktok, reels, shorts, youtube, broadcast, instagram and more: see "checks"',
    )
    .option("--aspect <w:h>", "the shape that the picture must have")
    .option("--only <ids>", "only these checks: ids or prefixes, with commas", collect)
    .option("--skip <ids>", "leave out these checks", collect);
}

/** Only declares the commands. Each loads its code when it runs, which keeps `--help` quick. */
export function buildProgram(signal: AbortSignal, show: (answer: Answer) => Promise<void>): Command {
  const program = new Command("secondlook")
    .description(
      "An independent review of generated video, sound, images, UI motion and copy before it ships.",
    )
    .version(VERSION)
    .addHelpText("after", EXIT_HELP)
    .exitOverride()
    .configureOutput({ outputError: () => undefined });

  const command = (usage: string, description: string) =>
    program.command(usage).description(description).option("--json", "print one JSON document");
  const configured = (usage: string, description: string) =>
    command(usage, description)
      .option("--config <file>", "a config file other than secondlook.config.yaml")
      .option("--out <dir>", "where run folders go (default: .secondlook/runs)");

  withSelection(
    configured(
      "review <path...>",
      "review video, sound, images, copy or text art, folders of them, a storyboard, or ralphy projects by id",
    ),
  )
    .option("--captions <file>", "SRT, WebVTT, ASS or JSON (default: beside the video, or in it)")
    .option("--require-ship-ready", "exit 2 on a pass that is not ship-ready")
    .optionsGroup("Text and speech:")
    .option("--text", "read the text in the picture (default: with --platform or --expect-text)")
    .option("--no-text", "do not read it")
    .option("--expect-text <text>", "text that the picture or copy must have; repeat for more", collect)
    .option("--script <file or text>", "what the voice is meant to say")
    .option("--transcript <file>", "what it does say, with times; stands in for a speech model")
    .option("--language <code>", "the spoken language (default: told from the speech)")
    .option("--speech-model <name>", "an installed one, or none (default: the best installed)")
    .optionsGroup("Stills and storyboards:")
    .option("--brand-lock <file>", "the brand's palette, moods, never list and voice, in Markdown")
    .option("--shot <file or text>", "the shot's spec: JSON, YAML, shots.json#shot_03, or words")
    .option("--prompt <file or text>", "what the generator was told (default: what the image holds)")
    .option("--series", "the stills are one series, in the order of their names: check continuity")
    .option("--round <n>", "a storyboard as it stood after this round (default: the latest)", Number)
    .option("--generator <id>", "what made a storyboard's frames, where it has prompts for several")
    .option("--critique", "write shotkit's critique files (default: for a storyboard, or with --out-dir)")
    .option("--no-critique", "do not write them")
    .option("--overwrite-critique", "replace a critique that is there already")
    .optionsGroup("Copy and text art:")
    .option("--as <kind>", "copy or text-art (default: told by content)")
    .option("--max-chars <n>", "the most characters, as a reader counts them", Number)
    .option("--max-words <n>", "the most words", Number)
    .option("--max-columns <n>", "the width that every line must fit", Number)
    .optionsGroup("Judging (nothing leaves this machine unless a judge is named):")
    .option(
      "--judge <spec>",
      "local, handoff, auto, google, openai, anthropic, openrouter, ollama, compatible, claude, codex or opencode, each with an optional :model; repeat for two",
      collect,
    )
    .option("--judge-url <base>", "the address of a compatible:<model> judge", collect)
    .option("--brief <text or file>", "what the work is meant to be; held back until the blind read is in")
    .option("--style-sheet <file>", "style rules, in Markdown or plain text")
    .option("--reference-urls <url...>", "references to name to the judge; never fetched")
    .option("--producer <model>", "the model that made the work")
    .option("--votes <n>", "ask each question n times; a split escalates", Number)
    .option("--dry-run", "show the calls and their estimated cost, and make none")
    .option("--max-cost <usd>", "stop before spending more", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--concurrency, --vision-concurrency <n>", "calls under way for each judge (default: 3)", Number)
    .option("--judge-anyway", "judge even when a measured finding is blocking")
    .option("--no-cache", "neither read nor write cached replies")
    .option("--calibrate", "calibrate a judge before its first verdict (the default)")
    .option("--no-calibrate", "do not calibrate the judge, which then never makes work ship-ready")
    .optionsGroup("ralphy (any of these writes eval.json and eval-report.md, as a project does):")
    .option("--mode <mode>", "structure, keyframe, native-video or deep-style (default: the judge's best)")
    .option("--no-vision", "the same as --mode structure")
    .option("--no-deep-vision", "stop at --mode keyframe")
    .option("--deep-vision-model <id>", "the first judge's model")
    .option("--project <id or folder>", "the video's project (default: the one that it lies in)")
    .option("--no-project", "review it as a video that has no project")
    .option(
      "--out-dir <dir>",
      "where eval.json or a critique goes (default: the project, else beside the work)",
    )
    .addHelpText("after", EXIT_HELP)
    .action(async (paths, flags) =>
      show(await (await import("./commands/review.js")).run(paths, { ...flags, signal })),
    );

  withSelection(
    configured("compare <path...>", "rank stills, videos, copy or text art against a brief, pair by pair"),
  )
    .option("--brief <text or file>", "what the work is meant to be (required)")
    .option("--style-sheet <file>", "style rules, in Markdown or plain text")
    .option("--brand-lock <file>", "the brand's rules, for stills and copy")
    .option("--expect-text <text>", "text that each candidate must have; repeat for more", collect)
    .option("--no-text", "do not read the text in pictures, even for words that address a judge")
    .optionsGroup("Copy and text art:")
    .option("--as <kind>", "copy or text-art (default: told by content)")
    .option("--max-chars <n>", "the most characters, as a reader counts them", Number)
    .option("--max-words <n>", "the most words", Number)
    .option("--max-columns <n>", "the width that every line must fit", Number)
    .optionsGroup("Judging:")
    .option("--judge <spec>", "as for review, but not local; repeat for two, who must agree", collect)
    .option("--judge-url <base>", "the address of a compatible:<model> judge", collect)
    .option("--producer <model>", "the model that made the work")
    .option("--votes <n>", "ask each order n times; a split leaves the pair undecided", Number)
    .option("--dry-run", "show the calls and their estimated cost, and make none")
    .option("--max-cost <usd>", "stop before spending more", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--concurrency, --vision-concurrency <n>", "calls under way for each judge (default: 3)", Number)
    .option("--no-calibrate", "do not look up the judge's calibration; this command sets none off")
    .option("--no-cache", "neither read nor write cached replies")
    .addHelpText(
      "after",
      "\nExit codes:\n  0  every pair was decided\n  2  one was not\n  3  it could not run",
    )
    .action(async (paths, flags) =>
      show(await (await import("./commands/compare.js")).run(paths, { ...flags, signal })),
    );

  declareMotion(
    configured("motion [flow-or-url]", "trigger UI transitions in a browser, and review them frame by frame"),
    signal,
    show,
  );
  declareCalibrate(
    configured("calibrate", "measure a judge on planted defects, or against people's labels"),
    signal,
    show,
  );
  declareLoop(program, signal, show);
  declareGate(program, signal, show);

  configured("resume <run>", "go on with a run or a loop that awaits a hand-off, or whose judge failed")
    .option("--max-cost <usd>", "a new cap for the whole run", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--judge-url <base>", "again, if it held a secret", collect)
    .option("--overwrite-critique", "replace a critique that is there already, even if the run is settled")
    .option("--retry", "for a loop: go on after three failures in a row")
    .option("--brief <text>", "again, if the run began on another machine")
    .option("--require-ship-ready", "exit 2 on a pass that is not ship-ready")
    .action(async (run, flags) =>
      show(await (await import("./commands/resume.js")).run(run, { ...flags, signal })),
    );

  configured("open [run]", "show a run's report in the browser (default: the latest)").action(
    async (run, flags) => show(await (await import("./commands/open.js")).run(run, flags)),
  );
  configured(
    "verify <path>",
    "check that a run, a manifest, a storyboard or a critique still describes its files",
  )
    .option("--allowed-signers <file>", "also fail without a current approval that one of these has signed")
    .optionsGroup("Storyboards and critiques:")
    .option("--require-accept", "also fail unless every frame that would ship is accepted")
    .option(
      "--min-confidence <level>",
      "the same, counting only an ACCEPT of low, medium or high confidence and up",
    )
    .option("--frames-optional", "only warn of a reviewed frame that is absent")
    .action(async (run, flags) =>
      show(await (await import("./commands/verify.js")).run(run, { ...flags, signal })),
    );
  withSelection(configured("checks", "list the checks with their limits")).action(async (flags) =>
    show(await (await import("./commands/checks.js")).run(flags)),
  );
  command("init", "write a starter secondlook.config.yaml")
    .option("--platform <name>", "the platform to set")
    .action(async (flags) => show(await (await import("./commands/init.js")).run(flags)));
  configured("doctor", "check that this machine can run reviews").action(async (flags) =>
    show(await (await import("./commands/doctor.js")).run(flags)),
  );

  const loadModels = () => import("./commands/models.js");
  const models = command("models", "list, install or remove the models that run on this machine");
  models
    .command("list", { isDefault: true })
    .description("show what is installed, and where")
    .allowExcessArguments()
    .action(async (_flags, { args: [mistyped] }) => {
      if (mistyped) models.error(`unknown command '${mistyped}': models takes list, install or remove`);
      await show(await (await loadModels()).list());
    });
  models
    .command("install [name...]")
    .description('set up "judge" (the default), "speech" or "ocr", or a model by name or hub id')
    .option("--from <folder>", "take the weights from a folder")
    .action(async (names, flags) => show(await (await loadModels()).install(names, { ...flags, signal })));
  models
    .command("remove <name...>")
    .description('delete models, or "runtime"')
    .action(async (names) => show(await (await loadModels()).remove(names, { signal })));
  for (const subcommand of models.commands) subcommand.configureHelp({ showGlobalOptions: true });
  return program;
}
