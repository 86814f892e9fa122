// A wording is matched against a sentence in its plain form, and gives the measures that it stands for.
import type { Measure } from "../../../core/gate/measures.js";
import { type Layout, type List, listNamed } from "../layout.js";
import { AFTER_UNIT, QUANTITY } from "../quantity.js";

export interface Context {
  /** As written. */
  text: string;
  plain: string;
  rejects: boolean;
  layout: Layout;
  /** Marks words of the sentence as understood. */
  use(...words: (string | undefined)[]): void;
}

export type Groups = Partial<Record<string, string>>;

export interface Wording {
  pattern: RegExp;
  bind(groups: Groups, context: Context): Measure | Measure[] | undefined | false;
  /** It finds its own subject. Other wordings hold only where the sentence is about the work as a whole. */
  isAnywhere?: boolean;
  /** It knows what to make of a sentence that describes the failure. */
  inverts?: boolean;
}

export function counted(unit: string): RegExp {
  return new RegExp(`${QUANTITY}(?:${unit})\\b${AFTER_UNIT}`);
}

/** The list that "each" or "every" runs over, such as the concepts of "each concept". */
export function ownerOf({ plain, layout, use }: Context): List | undefined {
  const [, one, other] = /^(?:each|every|all(?: \d+)?(?: the)?|a|any|no) (\w+)(?: (\w+))?/.exec(plain) ?? [];
  const found = [other, one].flatMap((noun) => {
    const list = noun && listNamed(layout, noun);
    return list ? { list, noun } : [];
  })[0];
  use(found?.noun);
  return found?.list;
}
