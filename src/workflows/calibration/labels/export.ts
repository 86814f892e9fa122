// What people decided in `approve`, as labels to measure a judge by.
import { dirname, resolve } from "node:path";
import { stringify } from "csv-stringify/sync";
import { type Answer, decisionRecordSchema, type PersonDecision } from "../../../core/approval/decision.js";
import type { LabelExport } from "../../../core/calibration/result.js";
import { SecondlookError } from "../../../core/errors.js";
import { createFile, toJson } from "../../../records/atomic.js";
import { sha256OfFile } from "../../../records/hash.js";
import { readRecord } from "../../../records/ledger.js";
import { resolveSettings } from "../../config/settings.js";
import { findFiles, nameFrom } from "../../gate/find-files.js";
import { loopsHome } from "../../loop/locate.js";
import type { CalibrateOptions } from "../options.js";

type ExportOptions = Pick<CalibrateOptions, "cwd" | "config" | "out" | "from" | "signal">;

const LEDGERS = [
  "approvals/**/*.json",
  ".secondlook/**/approvals/**/*.json",
  ".secondlook/gate/decisions/*.json",
];

async function decisionsUnder(folders: readonly string[]): Promise<PersonDecision[]> {
  const found = await Promise.all(
    folders.flatMap((folder) => LEDGERS.map((pattern) => findFiles(folder, `**/${pattern}`))),
  );
  // Another tool may keep a folder of that name. Ours are named by their time.
  const paths = [...new Set(found.flat())].filter((path) => /\d{8}T\d{9}Z-[0-9a-f]{12}\.json$/.test(path));
  return paths
    .map((path) => readRecord(path, decisionRecordSchema).decision)
    .sort((a, b) => a.at.localeCompare(b.at));
}

/** What a judge would be asked, to meet this answer. Nothing where the answer is not about one file. */
function askedFor(
  { about }: PersonDecision,
  { kind, id, prompt, brief = "", files }: Answer,
): { prompt: string; check: string } | undefined {
  const isOfReview = about.kind === "review" || about.kind === "batch";
  if (kind === "pick" || (!isOfReview && files.length !== 1)) return undefined;
  if (kind === "sign-off") return { prompt: brief, check: "all" };
  return isOfReview
    ? { prompt: brief, check: id }
    : about.kind === "gate"
      ? { prompt, check: "brief.intent-drift" }
      : undefined;
}

/** Writes a new CSV or JSON file, by its name. Of several answers to one question on the same bytes, the last stands. */
export async function exportLabels(to: string, options: ExportOptions = {}): Promise<LabelExport> {
  const { from, signal, ...rest } = options;
  const { cwd, out } = await resolveSettings({ cwd: rest.cwd, config: rest.config, out: rest.out });
  const folders = from === undefined ? [cwd, resolve(cwd, out), await loopsHome(rest)] : [resolve(cwd, from)];
  const target = resolve(cwd, to);
  const rows = new Map<string, Record<string, string>>();
  const leftOut = new Map<string, string>();
  for (const decision of await decisionsUnder(folders)) {
    for (const answer of decision.answers) {
      const [file, asked] = [answer.files[0], askedFor(decision, answer)];
      if (!file || !asked) {
        leftOut.set(`${decision.about.name}: ${answer.id}`, "it is not a yes or no on one file");
        continue;
      }
      const path = resolve(decision.about.dir, file.path);
      if (/\.(json|ya?ml)$/i.test(path)) {
        leftOut.set(path, "it is data or a capture, which cannot be reviewed by itself");
        continue;
      }
      if ((await sha256OfFile(path, signal).catch(() => undefined)) !== file.sha256) {
        leftOut.set(path, "it has changed or moved since the decision");
        continue;
      }
      const row = {
        file: nameFrom(dirname(target), path),
        prompt: asked.prompt,
        label: answer.answer,
        check: asked.check,
      };
      rows.set(JSON.stringify([file.sha256, asked]), {
        ...row,
        sha256: file.sha256,
        by: decision.by.name,
        at: decision.at,
      });
    }
  }
  if (rows.size === 0) {
    const [[name, reason] = []] = leftOut;
    const why = reason ? ` that can serve as a label (${name}: ${reason})` : "";
    throw new SecondlookError(
      "not-found",
      `There is no decision under ${from ?? cwd}${why}.`,
      'Decide on some work with "secondlook approve", or name the folder with --from.',
    );
  }
  const all = [...rows.values()];
  const text = /\.json$/i.test(to)
    ? toJson(all)
    : stringify(all, { header: true, escape_formulas: true, bom: true });
  if (!(await createFile(target, text)))
    throw new SecondlookError(
      "cannot-write",
      `${to} is there already.`,
      "Name a new file, or remove that one.",
    );
  return {
    schema: "secondlook/labels@1",
    path: to,
    count: all.length,
    leftOut: [...leftOut].map(([path, reason]) => ({ path, reason })),
  };
}
