// Wiggly's quality.json. Its shapes differ in their keys, so it is read by what each key holds.
import { itemFileSchema } from "../../core/gate/checklist.js";
import type { Layout } from "./layout.js";
import { limitEntries } from "./limits.js";
import { addEntry, type Entry, markedBy, type Source } from "./source.js";

type Values = Record<string, unknown>;

const SENTENCE_KEYS = [
  "label",
  "text",
  "description",
  "criterion",
  "question",
  "rule",
  "check",
  "title",
  "name",
  "threshold",
];
const FOR_CODE = /^(automaticCriteria|technicalGates)$/;
const NOT_A_RULE = /^(\$schema|(schema|rubric)?version|id|format|gradeScale|passingScore|weight)$/i;
/** The finalization flags that the gate itself fulfils: it finalizes only when every stage has passed. */
const INHERENT = /^(automatic|visual)PassRequired$/;

const isValues = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function entryOf(element: unknown, key: string): Entry | undefined {
  const marksOf = (text: string) => ({ ...markedBy(key, text), isForCode: FOR_CODE.test(key) || undefined });
  if (typeof element === "string")
    return element.trim() ? { text: element.trim(), ...marksOf(element) } : undefined;
  if (element === null) return undefined;
  const values = isValues(element) ? element : {};
  const [text] = SENTENCE_KEYS.flatMap(
    (name) => (typeof values[name] === "string" && values[name].trim()) || [],
  );
  if (text === undefined)
    return {
      text: `${key}: ${JSON.stringify(element)}`,
      binding: { person: true, guess: "This is no sentence. Bind it, or take it out." },
    };
  const { id, threshold } = values;

  return {
    text,
    id: itemFileSchema.shape.id.safeParse(id).data,
    detail: typeof threshold === "string" ? threshold : undefined,
    ...marksOf(text),
  };
}

/** The flag that an agent passed for itself becomes a person's sign-off. */
function finalizationOf(flags: Values, { medium, video, images }: Layout): Entry {
  const needsNote = flags.reviewNotesRequired === true;
  const shown = medium === "video" ? { watch: video } : medium === "image" ? { show: images } : {};
  return {
    text: `A person approves the finished work${needsNote ? ", with notes on what they saw" : ""}.`,
    binding: { person: { signOff: true, ...shown, ...(needsNote && { needsNote }) } },
  };
}

function readInto(source: Source, values: Values, above: string[], layout: Layout): void {
  for (const [key, value] of Object.entries(values)) {
    const place = [...above, key].join(".");
    const stage = /^(criteria|checks|items)$/.test(key) && above.length > 0 ? (above.at(-1) ?? key) : key;
    const add = (entry: Entry | undefined) => entry && addEntry(source, stage.trim() || "checks", entry);
    if (NOT_A_RULE.test(key)) {
      if (key === "passingScore")
        source.notes.push(`${place}: weights and grades are not carried over. Every item must hold.`);
    } else if (Array.isArray(value)) {
      for (const element of value.flat()) add(entryOf(element, stage));
    } else if (
      isValues(value) &&
      Object.keys(value).some((name) => INHERENT.test(name) || name === "explicitApprovalFlag")
    ) {
      add(finalizationOf(value, layout));
      const others = Object.entries(value).filter(
        ([name]) => !INHERENT.test(name) && !/^(explicitApprovalFlag|reviewNotesRequired)$/.test(name),
      );
      for (const entry of limitEntries(Object.fromEntries(others), layout)) add(entry);
    } else if (
      isValues(value) &&
      (/^automatic$/i.test(key) ||
        Object.values(value).every((it) => typeof it !== "object" && !/\s/.test(String(it))))
    ) {
      for (const entry of limitEntries(value, layout)) add(entry);
    } else if (isValues(value)) {
      readInto(source, value, [...above, key], layout);
    } else if (above.length === 0 && /^(title|name)$/.test(key)) {
      source.title = String(value).trim() || undefined;
    } else if (typeof value === "string" && /\S\s+\S/.test(value)) {
      addEntry(source, above.at(-1) ?? key, { text: value.trim(), ...markedBy(above.at(-1) ?? key, value) });
    } else {
      source.notes.push(`${place}: ${JSON.stringify(value)} is no sentence and no limit, and has no item.`);
    }
  }
}

/** A list of failures belongs before the approval, wherever the file has it. */
function inWorkingOrder({ stages, ...source }: Source): Source {
  const rankOf = ({ name }: Source["stages"][number]) => Number(/^finali[sz]ation/i.test(name));
  return { ...source, stages: stages.toSorted((a, b) => rankOf(a) - rankOf(b)) };
}

export function readQualityFile(value: unknown, layout: Layout): Source {
  const source: Source = { stages: [], notes: [] };
  readInto(source, isValues(value) ? value : { checks: Array.isArray(value) ? value : [] }, [], layout);
  return inWorkingOrder(source);
}
