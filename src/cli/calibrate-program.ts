import type { Command } from "commander";
import { collect } from "./collect.js";
import type { Answer } from "./program.js";

const HELP = `
Examples:
  secondlook calibrate --judge google --only still --dry-run
  secondlook calibrate --judge google --from approved/
  secondlook calibrate --judge google --judge local --labels labels.csv

Exit codes:
  0  every judge qualifies; with --labels, every file was judged
  1  a judge does not qualify
  2  a hand-off is awaited; with --labels, a file was left out
  3  it could not run`;

export function declareCalibrate(
  command: Command,
  signal: AbortSignal,
  show: (answer: Answer) => Promise<void>,
): void {
  command
    .option("--judge <spec>", "as for review; repeat for a table of several", collect)
    .option("--judge-url <base>", "the address of a compatible:<model> judge", collect)
    .option("--mode <mode>", "keyframe shows video as frames (default: the judge's best)")
    .option("--seed <n>", "plant other cases, or draw another sample (default: 1)", Number)
    .option("--dry-run", "show the calls and their estimated cost, and make none")
    .option("--max-cost <usd>", "stop before spending more", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--concurrency, --vision-concurrency <n>", "calls under way for each judge (default: 3)", Number)
    .option("--no-cache", "changes nothing: a calibration never uses cached replies")
    .optionsGroup("Planted defects:")
    .option(
      "--only <classes>",
      "still, video, copy, motion, or ids such as still.count, with commas",
      collect,
    )
    .option("--from <folder>", "plant them in work that you have accepted")
    .optionsGroup("People's labels:")
    .option("--labels <file>", "CSV or JSON with file, prompt and label")
    .option("--score <column>", "their ratings, for rank correlation (default: score or rating)")
    .option("--pass-at <rating>", "take a rating of this or more as yes", Number)
    .option("--sample <n>", "judge only this many of the files", Number)
    .option(
      "--export-labels <file>",
      "write what people decided in approve as labels; --from says where to look",
    )
    .addHelpText("after", HELP)
    .action(async (flags) => show(await (await import("./commands/calibrate.js")).run({ ...flags, signal })));
}
