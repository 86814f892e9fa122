import type { Command } from "commander";
import { collect } from "./collect.js";
import type { Answer } from "./program.js";

const HELP = `
Examples:
  secondlook motion flow.yaml
  secondlook motion http://localhost:3000 --click "#open" --duration 200-400
  secondlook motion --adapter shop --flow checkout --transition open-cart

Exit codes:
  0  pass
  1  a defect; FAIL of an audit or a calibration
  2  escalate: a transition could not be captured or decided; FINDINGS of an audit
  3  it could not run`;

export function declareMotion(
  command: Command,
  signal: AbortSignal,
  show: (answer: Answer) => Promise<void>,
): void {
  command
    .option("--adapter <name or file>", "how to start the app and sign in")
    .option("--flow <name>", "one of the adapter's flows")
    .option("--transition <name>", "only this one; repeat for more", collect)
    .option("--only <ids>", "only these checks: ids or prefixes, with commas", collect)
    .option("--skip <ids>", "leave out these checks", collect)
    .option("--require-ship-ready", "exit 2 on a pass that is not ship-ready")
    .optionsGroup("In place of a review:")
    .option("--dry-run", "show the plan, and start nothing")
    .option("--suggest", "draft a rubric for each transition from what it does")
    .option("--reduced-motion", "audit how the transitions honour prefers-reduced-motion")
    .option("--calibrate", "test this browser, machine and judge on pages with known defects")
    .option(
      "--garbage-anchor",
      "calibrate with the janky page as the smooth one: exit 1 is right, 2 is wrong",
    )
    .optionsGroup("A quick look at a URL or an HTML file:")
    .option("--click <selector>", "the trigger")
    .option("--hover <selector>")
    .option("--focus <selector>")
    .option("--submit <selector>")
    .option("--key <key>")
    .option("--scroll <px>", "", Number)
    .option("--duration <ms-ms>", "how long it should take, such as 200-400")
    .option("--easing <words>", "how it should move")
    .option("--loading <selector>", "a spinner or skeleton; repeat for more", collect)
    .optionsGroup("Capture (these beat the flow's own):")
    .option("--capture <method>", "virtual-time (default), stepped-clock or screencast")
    .option("--base-url <url>", "where the app is")
    .option("--storage-state <file>", "cookies and storage, as Playwright saves them")
    .option("--viewport <WxH>", "default: 1280x720")
    .option("--device <name>", 'such as "Pixel 7"')
    .option("--latency <ms>", "how long each request takes (default: 400)", Number)
    .option("--timeout <sec>", "real time allowed for each step (default: 15)", Number)
    .option("--no-calibrate", "go on without a calibration")
    .optionsGroup("Judging (nothing leaves this machine unless a judge is named):")
    .option("--judge <spec>", "as for review, but not local; repeat for two", collect)
    .option("--judge-url <base>", "the address of a compatible:<model> judge", collect)
    .option("--producer <model>", "the model that made the work")
    .option("--max-cost <usd>", "stop before spending more", Number)
    .option("--judge-timeout <sec>", "for one call with its retries", Number)
    .option("--judge-anyway", "judge even what fails a measured check")
    .option("--no-cache", "neither read nor write cached replies")
    .addHelpText("after", HELP)
    .action(async (source, flags) =>
      show(await (await import("./commands/motion.js")).run(source, { ...flags, signal })),
    );
}
