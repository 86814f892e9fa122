import { renderApproval } from "../../reports/gate/terminal.js";
import { createProgress } from "../../reports/progress.js";
import { approve } from "../../workflows/approval/approve.js";
import type { ApproveOptions } from "../../workflows/approval/case.js";
import type { Answer } from "../program.js";
import { factsIn } from "./gate.js";
import { launch } from "./open.js";

type Flags = ApproveOptions & { set?: string[]; timeout?: number; open: boolean };

export async function run(named: string | undefined, flags: Flags): Promise<Answer> {
  const progress = createProgress(process.stderr);
  const announce = (url: string) => {
    progress.clear();
    process.stderr.write(`Waiting for a person to decide. This link opens the page once:\n${url}\n`);
    if (flags.open) void launch(url);
  };
  const options = { ...flags, facts: factsIn(flags), timeoutSec: flags.timeout, onProgress: progress.update };
  const result = await approve(named, options, announce).finally(progress.clear);
  // An approval clears no finding, and a script must not go on past one.
  const isHeld = result.outcome === "rejected" || result.verdict === "revise" || result.verdict === "reject";
  const exitCode = result.outcome === null ? 2 : Number(isHeld);
  return { json: result, text: (style) => renderApproval(result, style), exitCode };
}
