// Looks through a run folder for the files and lists that a checklist's sentences may be about.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import {
  elementsOf,
  type Layout,
  type List,
  step,
  textsOf,
  USUAL_FIELDS,
  USUAL_LISTS,
} from "../../interop/checklists/layout.js";
import { readTextFile } from "../../media/text-file.js";
import { parseDocument } from "./document.js";
import { findFiles, nameFrom } from "./find-files.js";

export interface Survey {
  layout: Layout;
  /** Every file, from the run folder. */
  names: string[];
  /** The folder that paths in the data start from, where that is not the run folder. */
  assets?: string;
}

const MAX_DATA_BYTES = 5e6;
const MOST_DEPTH = 3;
const MOST_FOLDERS_UP = 6;
const PICTURES = "{png,jpg,jpeg,webp,gif,avif}";
const IS_PICTURE = /\.(png|jpe?g|webp)$/i;
const IS_INPUT = /(^|[/_ -])(inputs?|source|original|references?)([/._ -]|$)/i;
const IS_ASIDE = /contact|sheet|thumb|logo|(^|\/)assets?\//i;
/** What a pipeline says of its own work is no evidence for it. */
const OWN_WORD = /^(state|quality(-report)?|final-manifest|checklist|package(-lock)?|secondlook\.config)\./i;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function collect(
  file: string,
  value: unknown,
  query: string,
  name: string,
  found: Pick<Layout, "lists" | "fields">,
): void {
  if (Array.isArray(value)) {
    const entries = value.filter(isRecord).flatMap((it) => Object.entries(it));
    const keysOf = (some: typeof entries) => [...new Set(some.map(([key]) => key))];
    found.lists.push({
      file,
      query,
      name,
      fields: keysOf(entries),
      lists: keysOf(entries.filter(([, it]) => Array.isArray(it))),
    });
  } else if (isRecord(value)) {
    if (query.split(/[.[]/).length > MOST_DEPTH) return;
    for (const [key, part] of Object.entries(value)) collect(file, part, query + step(key), key, found);
  } else if (!found.fields.has(name.toLowerCase())) found.fields.set(name.toLowerCase(), `${file}#${query}`);
}

/** A pattern, so that a picture that is added later is checked too. */
function imagesIn(names: readonly string[]): Layout["images"] {
  const all = names.filter((name) => IS_PICTURE.test(name));
  const own = all.filter((name) => !IS_INPUT.test(name) && !IS_ASIDE.test(name));
  const named = own.filter((name) => /out|final|render|result/i.test(name));
  const outputs = named.length > 0 ? named : own;
  const folders = [...new Set(outputs.map(dirname))];
  const patterns = folders.flatMap((folder) => {
    const [here, others] = [outputs, all.filter((it) => !outputs.includes(it))].map((some) =>
      some.filter((it) => dirname(it) === folder),
    );
    const stems = others?.length
      ? new Set(here?.map((it) => basename(it, extname(it)).replace(/[-_ ]?\d+$/, "")))
      : [""];
    return [...stems].map((stem) => `${folder === "." ? "" : `${folder}/`}${stem}*.${PICTURES}`);
  });
  return patterns.length > 1 ? patterns : (patterns[0] ?? `output*.${PICTURES}`);
}

function mediumOf(words: string, names: readonly string[]): Layout["medium"] {
  const hasVideo = names.some((name) => /\.(mp4|mov|webm|mkv)$/i.test(name));
  if (
    hasVideo ||
    /\b(mp4|fps|(audio|video) ?(stream|track)s?|seconds? long)\b|\d ?(seconds|s)\b|durationSeconds/i.test(
      words,
    )
  )
    return "video";
  if (/\b(pngs?|jpe?gs?|webp)\b|automaticPassRequired/i.test(words)) return "image";
  if (/\b(video|voice|narration|music|scenes?|mp3|song|podcast)\b/i.test(words)) return "video";
  return names.some((name) => IS_PICTURE.test(name)) ||
    /\b(images?|photo\w*|pictures?)\b|\d ?[x×] ?\d/i.test(words)
    ? "image"
    : "text";
}

async function documentAt(path: string): Promise<unknown> {
  return readTextFile(path, "data file", MAX_DATA_BYTES)
    .then(({ text }) => parseDocument(path, text).value)
    .catch(() => undefined);
}

/** Wiggly keeps a format's model routes beside its quality.json. */
async function routeAspectOf(
  sourcePath: string,
  dir: string,
  run: ReadonlyMap<string, string>,
  data: ReadonlyMap<string, unknown>,
): Promise<string | undefined> {
  const path = (await findFiles(dir, "runtime.json"))[0] ?? join(dirname(sourcePath), "runtime.json");
  const runtime = await documentAt(path);
  const routes =
    isRecord(runtime) && isRecord(runtime.modelRoutes) ? Object.entries(runtime.modelRoutes) : [];
  if (routes.length === 0) return run.get("aspectratio");
  const chosen = routes.filter(([name]) =>
    [...data].some(
      ([file, value]) => !/runtime/i.test(file) && JSON.stringify(value)?.includes(JSON.stringify(name)),
    ),
  );
  return `${nameFrom(dir, path)}#$.modelRoutes${chosen.length === 1 ? step(chosen[0]?.[0] ?? "") : "[*]"}.aspectRatio`;
}

/** Paths in the data may start at a web root somewhere above the run. */
function assetsFolderOf(dir: string, data: ReadonlyMap<string, unknown>): string | undefined {
  const [, path] =
    /"(?:src|path|file)":"([^"]+\.(?:png|jpe?g|webp))"/i.exec(JSON.stringify([...data.values()])) ?? [];
  if (!path || existsSync(join(dir, path))) return undefined;
  const above = Array.from({ length: MOST_FOLDERS_UP }, (_, count) => "../".repeat(count));
  return above.flatMap((up) => [up, `${up}public`]).find((folder) => existsSync(join(dir, folder, path)));
}

/** `words` are the whole source, which tell what kind of work it is about. Without `dir`, the usual names stand. */
export async function survey(
  dir: string | undefined,
  source: { path: string; words: string },
): Promise<Survey> {
  const paths = dir === undefined ? [] : await findFiles(dir, "**");
  const names = paths
    .filter((path) => path !== source.path)
    .map((path) => nameFrom(dir ?? "", path))
    .sort((a, b) => a.split("/").length - b.split("/").length);
  const data = new Map<string, unknown>();
  for (const name of names.filter((it) => /^[^/]*(\/[^/]*)?\.(json|ya?ml)$/i.test(it)))
    data.set(name, await documentAt(join(dir ?? "", name)));
  const found: Pick<Layout, "lists" | "fields"> = { lists: [], fields: new Map() };
  for (const [name, value] of data)
    if (value !== undefined && !OWN_WORD.test(basename(name)))
      collect(name, value, "$", basename(name, extname(name)), found);

  const depthOf = ({ file, query }: List) => query.split(".").length + 2 * file.split("/").length;
  const cueFile = names.find((name) => /\.(srt|vtt|ass)$/i.test(name));
  const cues = cueFile ? [{ file: cueFile, query: "$", name: "captions", fields: ["text"], lists: [] }] : [];
  const usual = USUAL_LISTS.filter(
    ({ file }) => data.get(names.find((it) => it.toLowerCase() === file) ?? "") === undefined,
  );
  const medium = mediumOf(source.words, names);
  const lists = [
    ...found.lists.sort((a, b) => depthOf(a) - depthOf(b)),
    ...cues,
    ...(medium === "video" ? usual : []),
  ];
  const first = (...patterns: RegExp[]) =>
    patterns.flatMap((pattern) => names.filter((name) => pattern.test(name)))[0];
  const captionList = found.lists.find(({ name }) => /^captions$/i.test(name));
  const hasScriptList = found.lists.some((it) => /script|dialog/i.test(it.file) && textsOf(it));
  const anyText = medium === "text" ? [/^(?!readme|checklist|brief|source|notes)[^/]*\.(txt|md)$/i] : [];
  const isOfSound =
    /\b(mp3|wav|song|podcast)\b/i.test(source.words) && !/\b(mp4|video|fps)\b|\d ?x ?\d/i.test(source.words);
  const layout: Layout = {
    medium,
    video:
      first(
        /(^|\/)final\.(mp4|mov|webm|mkv)$/i,
        /(final|out|render)[^/]*\.(mp4|mov|webm|mkv)$/i,
        /\.(mp4|mov|webm|mkv)$/i,
      ) ?? (isOfSound ? (first(/\.mp3$/i, /\.(wav|m4a|flac)$/i) ?? "final.mp3") : "final.mp4"),
    images: imagesIn(names),
    input: names.find((name) => IS_PICTURE.test(name) && IS_INPUT.test(name)),
    voice: first(/(narration|voice|speech|dialogue)[^/]*\.(wav|mp3|m4a|ogg|opus|flac|aac)$/i),
    captions:
      (captionList && (textsOf(captionList) ?? elementsOf(captionList))) ??
      cueFile ??
      "audio.json#$.captions[*].text",
    text: hasScriptList
      ? undefined
      : first(/(^|\/)(script|copy|post|narration)[^/]*\.(txt|md)$/i, ...anyText),
    post: first(/(^|\/)post[^/]*\.(txt|md)$/i),
    thumbnail: first(/(^|\/)thumb[^/]*\.(png|jpe?g|webp)$/i),
    source: first(/^(sources?|article)\.(txt|md)$/i, /^(research|evidence|sources?)\.(json|ya?ml|md|txt)$/i),
    estimate: first(/(estimate|cost)[^/]*\.(json|ya?ml|txt|md)$/i),
    routeAspect: await routeAspectOf(source.path, dir ?? dirname(source.path), found.fields, data),
    lists,
    fields: new Map([...USUAL_FIELDS, ...found.fields]),
  };
  return { layout, names, assets: dir && assetsFolderOf(dir, data) };
}
