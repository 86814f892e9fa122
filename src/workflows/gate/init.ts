import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { SecondlookError } from "../../core/errors.js";
import {
  type ChecklistFile,
  checklistFileSchema,
  type ItemFile,
  itemFileSchema,
  itemsOf,
} from "../../core/gate/checklist.js";
import type { GateImport } from "../../core/gate/result.js";
import { bind } from "../../interop/checklists/bind.js";
import type { Layout } from "../../interop/checklists/layout.js";
import { readMarkdownChecklist } from "../../interop/checklists/markdown.js";
import { readQualityFile } from "../../interop/checklists/quality-file.js";
import type { Source } from "../../interop/checklists/source.js";
import { readTextFile } from "../../media/text-file.js";
import { createFile, toJson } from "../../records/atomic.js";
import { isFolder } from "../batch/items.js";
import { resolveSettings } from "../config/settings.js";
import { openBench, withBench } from "../review/bench.js";
import { newPlace } from "../review/run-state.js";
import { seatPanel } from "../review/seating.js";
import { asChecklistError, parseDocument } from "./document.js";
import { findFiles, nameFrom } from "./find-files.js";
import { MAX_CHECKLIST_BYTES } from "./load.js";
import type { InitGateOptions } from "./options.js";
import { propose } from "./propose.js";
import { survey } from "./survey.js";

const DEFAULT_NAME = "checklist.yaml";
const HEADER = ` Each item is a sentence and how it is settled: measured, judged, person or attested.
 Review each guess, and then delete it. docs/gate.md has every key.`;
const INLINE_COLUMNS = 96;

async function sourceOf(path: string, text: string, layout: Layout): Promise<Source> {
  const isData = /\.(jsonc?|ya?ml)$/i.test(path) || /^\s*(\{|\[\s*["{])/.test(text);
  if (!isData) return readMarkdownChecklist(text);
  const { value } = await (async () => parseDocument(path, text))().catch(asChecklistError);
  if (checklistFileSchema.safeParse(value).success)
    throw new SecondlookError(
      "usage",
      `${path} is a checklist already.`,
      'Run it with "secondlook gate check".',
    );
  return readQualityFile(value, layout);
}

/** Without what is unset, and with a list of one as that one. */
function tidy<T>(value: T): T {
  const isShort = (key: string, part: unknown) =>
    /^(measured|judged|show)$/.test(key) && Array.isArray(part) && part.length === 1;
  return JSON.parse(JSON.stringify(value, (key, part) => (isShort(key, part) ? part[0] : part)));
}

/** A figure in the source that no measure can take, such as a negative width, must not cost its sentence. */
function usable(item: ItemFile, taken: Set<string>): ItemFile {
  const id = item.id && !taken.has(item.id) ? item.id : undefined;
  if (id) taken.add(id);
  const { text, rejects, when } = item;
  const whole = tidy({ ...item, id });
  return itemFileSchema.safeParse(whole).success
    ? whole
    : tidy({ text, id, rejects, when, guess: "Its figures fit no measure. Bind it, or take it out." });
}

/** A clause that fits on a line goes on one. */
function yamlOf(file: ChecklistFile): string {
  const document = new Document(file, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  visit(document, (_key, node, path) => {
    if (
      (isMap(node) || isSeq(node)) &&
      path.length > 6 &&
      JSON.stringify(node.toJSON()).length < INLINE_COLUMNS
    )
      node.flow = isMap(node) || node.items.every(isScalar);
  });
  return document.toString({ lineWidth: 0 });
}

async function absentFiles(file: ChecklistFile, dir: string | undefined): Promise<string[]> {
  const clauses = JSON.stringify(itemsOf(file).map((item) => item.clauses));
  const names = [
    ...clauses.matchAll(
      /"(?:of|in|as|sameAs|each|lookUp|text|images|video|source|show|watch|pick|matches)":\[?"([^"#@]+\.[\w{},*]+)["#]/g,
    ),
  ].map((it) => it[1] ?? "");
  const absent: string[] = [];
  for (const name of new Set(names))
    if (dir === undefined || (await findFiles(dir, name)).length === 0) absent.push(name);
  if (absent.length === 0) return [];
  return [
    `${dir === undefined ? "No --dir was given, so these names are assumed" : "These are not in the run folder yet, so their names are assumed"}: ${absent.join(", ")}.`,
  ];
}

/** Turns Wiggly's quality.json, or a Markdown checklist, into a checklist that runs. No file is overwritten. */
export async function initGate(named: string, options: InitGateOptions = {}): Promise<GateImport> {
  const settings = await resolveSettings(options);
  const { cwd } = settings;
  const { to = DEFAULT_NAME } = options;
  const [path, target, dir] = [
    resolve(cwd, named),
    resolve(cwd, to),
    options.dir === undefined ? undefined : resolve(cwd, options.dir),
  ];
  const inTheWay = new SecondlookError(
    "cannot-write",
    `${target} is there already.`,
    "Name another file with --to, or remove it.",
  );
  if (!/\.(ya?ml|json)$/i.test(to))
    throw new SecondlookError(
      "usage",
      `A checklist is YAML or JSON, and ${to} is neither.`,
      "End its name in .yaml or .json.",
    );
  if (existsSync(target)) throw inTheWay;
  if (dir && !(await isFolder(dir)))
    throw new SecondlookError(
      "not-found",
      `There is no run folder at ${dir}.`,
      "Check the path, or leave out --dir.",
    );

  const { text } = await readTextFile(path, "checklist", MAX_CHECKLIST_BYTES);
  const found = await survey(dir, { path, words: text });
  const source = text.includes("\0") ? undefined : await sourceOf(path, text, found.layout);
  if (!source?.stages.length)
    throw new SecondlookError(
      "bad-checklist",
      `${path} has no sentences.`,
      "Give JSON or YAML with lists of sentences, or Markdown with a list under each heading.",
    );

  const names = source.stages.map(({ name }) => name);
  const [taken, unrecognised] = [new Set<string>(), [] as ItemFile[]];
  const bound = source.stages.map(({ name, note, entries }) => {
    const items = entries.map((entry) => {
      const { isDefault, ...written } = bind(entry, { stage: name, stages: names, layout: found.layout });
      const item = usable(written, taken);
      if (isDefault || ![item.measured, item.judged, item.person, item.attested].some(Boolean))
        unrecognised.push(item);
      return item;
    });
    return { name, note, items };
  });
  const { proposals, notes } = await withBench(openBench(options, settings.config), async (bench) => {
    const occasion = {
      intent: { referenceUrls: [] },
      place: newPlace(settings),
      expectsJudge: false,
      dryRun: false,
      job: { signal: options.signal },
    };
    const [seat] = seatPanel(bench, options, occasion).seats;
    return seat
      ? propose(unrecognised, found, seat.session)
      : { proposals: new Map<ItemFile, ItemFile>(), notes: [] };
  });

  const fileTitle = /^quality\./i.test(basename(path))
    ? basename(dirname(path))
    : basename(path).replace(/\.\w+$/, "");
  const file = tidy<ChecklistFile>({
    title: source.title ?? (fileTitle.trim() || undefined),
    dir: dir && (nameFrom(dirname(target), dir) || "."),
    assets: found.assets || undefined,
    stages: bound.map((stage) => ({
      ...stage,
      items: stage.items.map((item) => proposals.get(item) ?? item),
    })),
  });
  if (!(await createFile(target, /\.json$/i.test(to) ? toJson(file) : yamlOf(file)))) throw inTheWay;
  return {
    schema: "secondlook/gate-init@1",
    path: to,
    items: itemsOf(file).map(({ id, stage, text, clauses, guess, proposed }) => ({
      id,
      stage,
      text,
      kinds: [...new Set(clauses.map(({ kind }) => kind))],
      guess,
      proposed,
    })),
    notes: [...source.notes, ...notes, ...(await absentFiles(file, dir))],
  };
}
