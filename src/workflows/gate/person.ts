import type { Person } from "../../core/gate/checklist.js";
import { listOf, queryOfField } from "../../core/gate/reference.js";
import { type Reader, Unready, type Value, type WorkFile } from "../../engine/gate/evidence.js";
import { DATA_NAME } from "../../engine/gate/measures/file.js";
import { reasonOf } from "../../engine/run-checks.js";
import { type FolderReader, namesFiles } from "./reader.js";

/** What a person is to see for one clause. */
export interface Showing {
  /** One list for each part of `show` that is words or data. */
  passages: Value[][];
  /** Pictures, video and sound. */
  media: WorkFile[];
  watch: WorkFile[];
  options?: { key: string; value: Value; images: WorkFile[] }[];
  /** What the pipeline has written down as chosen, or why that cannot be read. */
  recorded?: Value[] | string;
  recordedIn: WorkFile[];
}

async function optionsOf({ pick, key = "id", images }: Person, read: Reader): Promise<Showing["options"]> {
  if (pick === undefined) return undefined;
  const options: NonNullable<Showing["options"]> = [];
  if (listOf(pick).every((part) => namesFiles(part) && !DATA_NAME.test(part))) {
    for (const file of await read.files(pick))
      options.push({
        key: file.name,
        value: { value: "", label: file.name, select: () => [] },
        images: [file],
      });
    return options;
  }
  for (const [at, value] of (await read.values(pick)).entries()) {
    const named = typeof value.value === "object" ? value.select(queryOfField(key))[0]?.value : value.value;
    options.push({
      key: String(named ?? at + 1),
      value,
      images: images ? await read.at(value).files(images) : [],
    });
  }
  const twice = options.find((it, at) => options.findIndex(({ key }) => key === it.key) < at);
  if (twice) throw new Unready(`two of the options have the ${key} "${twice.key}"`);
  return options;
}

/** The pipeline writes down its choice after the person's, so that file is read apart, and no pick rests on it. */
export async function showingOf(rule: Person, read: Reader, apart: FolderReader): Promise<Showing> {
  const [passages, media]: [Value[][], WorkFile[]] = [[], []];
  for (const part of listOf(rule.show)) {
    if (namesFiles(part) && !DATA_NAME.test(part)) media.push(...(await read.files(part)));
    else passages.push(await read.values(part));
  }
  if (rule.images && !rule.pick) media.push(...(await read.files(rule.images)));
  const watch = rule.watch ? await read.files(rule.watch) : [];
  for (const file of watch) await read.shelf.media(file);
  return {
    ...{ passages, media, watch },
    options: await optionsOf(rule, read),
    recorded: rule.matches && (await apart.values(rule.matches).catch(reasonOf)),
    recordedIn: [...apart.touched.values()],
  };
}
