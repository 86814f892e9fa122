import type { Item, Judged } from "../../../core/gate/checklist.js";
import { listOf } from "../../../core/gate/reference.js";
import { excerpt } from "../../../core/wording.js";
import { MOST_CHARS_JUDGED } from "../../../subjects/copy/exhibit.js";
import { folded, patternOf } from "../../../subjects/copy/phrases.js";
import {
  casesOf,
  oneFile,
  proseOf,
  type Reader,
  textsIn,
  Unready,
  type Value,
  type WorkFile,
} from "../evidence.js";

/** The evidence for one asking of a judged clause. A clause with `each` has one for every element. */
export interface Trial {
  label?: string;
  texts: (Pick<Value, "file" | "line" | "label"> & { text: string })[];
  images: WorkFile[];
  video?: WorkFile;
  source: (Pick<Value, "file" | "label"> & { text: string })[];
  references: WorkFile[];
}

/** A judged clause that is ready to be put to a panel. */
export interface Matter {
  item: Item;
  rule: Judged;
  basis: string;
  trials: Trial[];
  read: Reader;
}

export function joinedText(texts: readonly { text: string }[]): string {
  return texts.map(({ text }) => text).join("\n\n");
}

async function passages(reference: Judged["text"], read: Reader): Promise<Trial["texts"]> {
  if (reference === undefined) return [];
  const texts = (await read.values(reference)).map(({ value, file, line, label }) => ({
    ...{ file, line, label },
    text: proseOf(value).trim(),
  }));
  const { length } = joinedText(texts).trim();
  if (length === 0) throw new Unready(`${texts[0]?.label} is empty`);
  if (length > MOST_CHARS_JUDGED)
    throw new Unready(
      `its text has ${length} characters, and a judge takes ${MOST_CHARS_JUDGED}; select less of it`,
    );
  return texts;
}

/** Words that cannot be found cannot be withheld, and the test would not be the one that was asked for. */
async function withheld(
  texts: Trial["texts"],
  without: Judged["without"],
  read: Reader,
): Promise<Trial["texts"]> {
  if (without === undefined) return texts;
  const phrases = (await read.values(without)).flatMap(({ value }) => textsIn(value));
  return phrases.reduce((kept, phrase) => {
    const cut = kept.map((it) => ({ ...it, text: folded(it.text).replace(patternOf(phrase), "").trim() }));
    if (kept.some(({ text }) => patternOf(phrase).test(folded(text)))) return cut;
    throw new Unready(`the text does not have "${excerpt(phrase)}", which the viewer is not to get`);
  }, texts);
}

export async function trialsOf(rule: Judged, reader: Reader): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const { label, read } of await casesOf(rule.each, reader)) {
    const filesOf = (reference: Judged["images"]) => (reference === undefined ? [] : read.files(reference));
    trials.push({
      label,
      texts: await withheld(await passages(rule.text, read), rule.without, read),
      images: await filesOf(rule.images),
      video: rule.video === undefined ? undefined : await oneFile(rule.video, read),
      source: await passages(rule.source, read),
      references: await filesOf(rule.references),
    });
  }
  return trials;
}

export function isExperiment({ test }: Judged): boolean {
  return test === "shuffle" || test === "removal";
}

export function filesIn({ images, video, references }: Trial): WorkFile[] {
  return [...listOf(video), ...images, ...references];
}
