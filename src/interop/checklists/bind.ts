import type { ItemFile } from "../../core/gate/checklist.js";
import type { Measure } from "../../core/gate/measures.js";
import { type Layout, wholeScriptOf } from "./layout.js";
import { measuredIn } from "./measured.js";
import type { Entry } from "./source.js";
import { type Binding, type Setting, unmeasuredBinding } from "./unmeasured.js";

const IN_MODE =
  /(?<!\b(?:not|except|unless|than|and|or|also|even)),? (?:\(?(?:only )?in|for) ([\w-]+) mode\b\)?(?! (?:and|or|too))|^in ([\w-]+) mode,? /i;
/** These are how the work looks, and no way of running the pipeline. */
const LOOKS = /^(dark|light|portrait|landscape|night|contrast)$/i;

function partsGuess(measures: readonly Measure[], layout: Layout): string | undefined {
  const parts = wholeScriptOf(layout);
  const isUsed =
    Array.isArray(parts) && JSON.stringify(measures).includes(JSON.stringify(parts).slice(1, -1));
  return isUsed
    ? "The script is taken to be all these parts. Take out any that is not spoken, or that repeats a line."
    : undefined;
}

/** Every sentence gets an item. One that is only partly measured also goes whole to whoever can settle the rest. */
export function bind(entry: Entry, setting: Setting): ItemFile & Pick<Binding, "isDefault"> {
  const { text, id, rejects, detail } = entry;
  if (entry.binding) return { text, id, ...entry.binding };
  const [phrase = "", one, other] = IN_MODE.exec(text) ?? [];
  const mode = LOOKS.test(one ?? other ?? "") ? undefined : (one ?? other)?.toLowerCase();
  const sentence = mode ? text.replace(phrase, "") : text;
  const base = { text, id, rejects, ...(mode && { when: { mode } }) };

  const { measures, rest } = measuredIn(detail ?? sentence, Boolean(rejects), setting.layout);
  const measured = measures.length > 0 ? measures : undefined;
  const lacksRegion = measures.some(({ check }) => check === "mouth");
  const guess = lacksRegion
    ? "Give region: { x, y, width, height }, the mouth's place in the frame. It is pending until then."
    : partsGuess(measures, setting.layout);
  if (measured && rest.length === 0) return { ...base, measured, guess };
  const others = unmeasuredBinding({ ...entry, text: sentence }, measured && rest.join(" "), setting);
  return { ...base, measured, ...others, guess: guess ?? others.guess };
}
