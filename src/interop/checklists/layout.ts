// Where a run folder keeps its things, which is what sentences are bound to.
import type { Lookup } from "../../core/gate/reference.js";

/** A list in a data file. */
export interface List {
  file: string;
  /** Of the list itself, such as `$.concepts`. */
  query: string;
  /** Its key, or its file's name if it is the whole file. */
  name: string;
  /** Of its elements. None for a list of texts. */
  fields: string[];
  /** The fields that are lists themselves. */
  lists: string[];
}

export interface Layout {
  medium: "video" | "image" | "text";
  video: string;
  images: string | string[];
  /** The picture that the work was made from. */
  input?: string;
  voice?: string;
  captions: string;
  /** The words of the work, where they are a file of text. */
  text?: string;
  /** The words that are published beside a video. */
  post?: string;
  thumbnail?: string;
  /** What the work's claims come from. */
  source?: string;
  estimate?: string;
  /** The shape that a model's route must give. */
  routeAspect?: string;
  /** Those that were found come first. */
  lists: List[];
  /** Where a single value is, by its key in lower case. */
  fields: Map<string, string>;
}

const list = (file: string, name: string, fields = "", lists = ""): List => ({
  ...{ file, name, query: `$.${name}` },
  fields: `${fields} ${lists}`.split(" ").filter(Boolean),
  lists: lists.split(" ").filter(Boolean),
});

/** Wiggly's own, for the files that a run has not made yet. */
export const USUAL_LISTS: readonly List[] = [
  list("research.json", "facts", "text sourceUrl"),
  list("research.json", "visualAssets", "id src sourceUrl"),
  list("concepts.json", "concepts", "id headline takeaway punchline", "assetIds storyMoves"),
  list("script.json", "beats"),
  list("audio.json", "captions", "text"),
];
export const USUAL_FIELDS: readonly [string, string][] = [
  ["selectedid", "selection.json#$.selectedId"],
  ["volume", "scene.json#$.layout.musicBed.volume"],
];

const SAME_THING: Readonly<Record<string, string>> = { claim: "fact", visual: "asset" };
const TEXT_FIELDS = ["text", "line", "quote", "caption", "copy", "narration", "voiceover"];

export function singular(noun: string): string {
  return noun
    .toLowerCase()
    .replace(/ies$/, "y")
    .replace(/(?<=ch|sh|ss|x)es$/, "")
    .replace(/(?<![su])s$/, "");
}

/** The last word of a key says what it holds: `visualAssets` are assets, and `assetIds` too. */
export function isNamed(key: string, noun: string): boolean {
  const words = key
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .split(/[\s_-]+/)
    .map(singular);
  const last = words.at(-1) === "id" && words.length > 1 ? words.at(-2) : words.at(-1);
  return last === singular(noun) || last === SAME_THING[singular(noun)];
}

export function listNamed({ lists }: Layout, noun: string): List | undefined {
  return lists.find(({ name }) => isNamed(name, noun));
}

export function step(field: string): string {
  return /^[A-Za-z_]\w*$/.test(field) ? `.${field}` : `[${JSON.stringify(field)}]`;
}

export function elementsOf({ file, query }: List, index = "*"): string {
  return `${file}#${query}[${index}]`;
}

/** The words of a list's elements; `undefined` where no field is plainly that. */
export function textsOf(found: List, index = "*"): string | undefined {
  const field = TEXT_FIELDS.find((name) => found.fields.includes(name));
  return found.fields.length === 0 || field
    ? elementsOf(found, index) + (field ? step(field) : "")
    : undefined;
}

export function scriptList({ lists, text }: Layout): List | undefined {
  return text
    ? undefined
    : lists.find((it) => /^(beats|lines|script|dialogue|scenes|segments)$/i.test(it.name) && textsOf(it));
}

/** The words of the work. */
export function scriptOf(layout: Layout): string {
  const found = scriptList(layout);
  return layout.text ?? (found && textsOf(found)) ?? "script.txt";
}

/** With the hook and the call to action, where the script's file keeps those beside its list. */
export function wholeScriptOf(layout: Layout): string | string[] {
  const file = scriptList(layout)?.file;
  const beside = (...keys: string[]) =>
    keys.flatMap((key) => layout.fields.get(key) ?? []).filter((it) => it.startsWith(`${file}#`));
  const parts = [
    ...beside("hook", "intro", "opening"),
    scriptOf(layout),
    ...beside("outro", "closing", "cta", "calltoaction"),
  ];
  return parts.length > 1 ? parts : scriptOf(layout);
}

/** The list whose elements name pictures, and the field that does. */
export function assetsOf({ lists }: Layout): { assets: List; field: string } | undefined {
  const assets = lists.find(
    ({ name, fields }) =>
      /asset|image|visual|photo/i.test(name) && fields.some((it) => /^(src|path|file)$/.test(it)),
  );
  return assets && { assets, field: assets.fields.find((it) => /^(src|path|file)$/.test(it)) ?? "src" };
}

/** The pictures of the element at `@`, where it names them by id. */
export function picturesOf(owner: List, layout: Layout): Lookup | undefined {
  const ids = owner.lists.find((it) => /(asset|image)_?ids$/i.test(it));
  const found = assetsOf(layout);
  return ids && found
    ? { lookUp: `@${step(ids)}[*]`, in: elementsOf(found.assets), take: found.field }
    : undefined;
}

/** The list that one element is chosen from, and where the choice is written down. */
export function choiceOf(layout: Layout): { options: List; chosen: string } | undefined {
  const options = layout.lists.find(
    ({ name, fields }) => /^(concepts|options|ideas|variants)$/i.test(name) && fields.includes("id"),
  );
  const chosen = layout.fields.get("selectedid");
  return options && chosen ? { options, chosen } : undefined;
}
