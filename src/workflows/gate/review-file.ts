import { isNamed } from "../../core/policy.js";
import type { Input, Review } from "../../core/review.js";
import type { ReviewRequest } from "../../engine/gate/evidence.js";
import { sniffImage } from "../../media/image/sniff.js";
import { resolveSettings } from "../config/settings.js";
import { isText } from "../copy/text-kind.js";
import type { Command } from "../review/command.js";
import type { Examined } from "../review/conclude.js";

export type ReviewFile = (
  path: string,
  request: ReviewRequest,
) => Promise<Pick<Review, "findings" | "checks"> & { inputs: Input[] }>;

async function examineAny(command: Command, path: string): Promise<Examined> {
  const { settings, options } = command;
  if (await isText(path, options))
    return (await import("../copy/examine-text.js")).examineText(command, path);
  if ((await sniffImage(path)) !== "still") {
    const [{ examineTarget }, { targetOf }] = await Promise.all([
      import("../review/examine-target.js"),
      import("../review/ralphy.js"),
    ]);
    return examineTarget(command, await targetOf(path, settings.cwd, options));
  }
  const [{ examineItem }, { stillItems }, { scan }] = await Promise.all([
    import("../stills/examine-item.js"),
    import("../stills/still-item.js"),
    import("../stills/company.js"),
  ]);
  const item = await stillItems(settings.cwd, options)(path);
  return examineItem(command, item, { still: await scan(path, command), peers: [] });
}

/** A review's own measured checks, under the gate's config. No judge sits, and nothing is recorded. */
export function fileReviewer({ bench, options: { cwd, config, checks, signal } }: Command): ReviewFile {
  return async (path, { only = [], ...request }) => {
    // What the checklist asks for is not for config to skip.
    const options = { cwd, config, checks, signal, ...request, only, skip: [], project: false as const };
    const command = { settings: await resolveSettings(options), bench: { ...bench, judges: [] }, options };
    const { examination, inputs } = await examineAny(command, path);
    const asked = examination.checks.filter(({ id }) => only.length === 0 || isNamed(id, only));
    return { findings: examination.findings, checks: asked, inputs };
  };
}
