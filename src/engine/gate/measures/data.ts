import { listOf, queryOfField, referenceText } from "../../../core/gate/reference.js";
import { excerpt, plural, round } from "../../../core/wording.js";
import { sha256OfValue } from "../../../records/hash.js";
import { folded } from "../../../subjects/copy/phrases.js";
import { Broken, faultAt, Unready, type Value } from "../evidence.js";
import { boundsText, isWithin, type Measurement, type Measurers } from "./kit.js";

const shown = (value: unknown) => excerpt(JSON.stringify(value) ?? "nothing", 80);

/** The same for equal values. `3` and `"3"` are one, as a data file may have either. */
export function keyOf(value: unknown): string {
  return typeof value === "object" ? sha256OfValue(value) : String(value).normalize();
}

/** As `keyOf`, and case and spacing make no difference either. */
function looseKeyOf(value: unknown): string {
  return typeof value === "string" ? folded(value).toLowerCase().replace(/\s+/g, " ").trim() : keyOf(value);
}

function isEmpty(value: unknown): boolean {
  if (typeof value === "string") return folded(value).trim() === "";
  return (
    value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0)
  );
}

function numberIn(it: Value): number {
  const isNumeral = typeof it.value === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(it.value);
  if (typeof it.value === "number" || isNumeral) return Number(it.value);
  throw new Broken(faultAt(it, `is ${shown(it.value)}, which is no number`));
}

function isWebAddress(value: unknown): boolean {
  if (typeof value !== "string" || !/^https?:\/\/[^\s/]\S*$/i.test(value.trim()) || !URL.canParse(value))
    return false;
  return /[^.]\.[^.]|^\[/.test(new URL(value).hostname);
}

/** `faultOf` says what is wrong with a value, if anything is. */
function each(values: readonly Value[], faultOf: (it: Value, at: number) => string | false): Measurement {
  const faults = values.flatMap((it, at) => {
    const what = faultOf(it, at);
    return what ? faultAt(it, what) : [];
  });
  const [only] = values;
  const isShort = values.length === 1 && typeof only?.value !== "object";
  return { seen: isShort ? shown(only?.value) : plural(values.length, "value"), faults };
}

export const DATA_MEASURES: Measurers<
  "number" | "sum" | "required" | "url" | "distinct" | "resolves" | "order" | "alternates" | "equals"
> = {
  number: async (rule, read) =>
    each(
      await read.values(rule.of),
      (it) => !isWithin(numberIn(it), rule) && `is ${it.value}; it must be ${boundsText(rule)}`,
    ),

  async sum(rule, read) {
    const values = await read.values(rule.of);
    const sum = values.reduce((total, it) => total + numberIn(it), 0);
    const all = { ...values[0], label: referenceText(rule.of) };
    const fault = faultAt(all, `adds up to ${round(sum, 6)}; it must be ${boundsText(rule)}`);
    return { seen: `sum ${round(sum, 6)}`, faults: isWithin(sum, rule) ? [] : [fault] };
  },

  required: async ({ of, fields }, read) =>
    each(await read.values(of), (it) => {
      const lacking = listOf(fields).filter((field) => {
        const found = it.select(queryOfField(field));
        return found.length === 0 || found.some(({ value }) => isEmpty(value));
      });
      return lacking.length > 0 ? `has no ${lacking.join(", ")}` : isEmpty(it.value) && "is empty";
    }),

  url: async ({ of }, read) =>
    each(
      await read.values(of),
      ({ value }) => !isWebAddress(value) && `is ${shown(value)}, which is no web address`,
    ),

  async distinct({ of }, read) {
    const values = await read.values(of);
    const firsts = new Map(values.map((it) => [looseKeyOf(it.value), it] as const).reverse());
    return each(values, (it) => {
      const first = firsts.get(looseKeyOf(it.value));
      return first !== it && `repeats ${first?.label}: ${shown(it.value)}`;
    });
  },

  async resolves(rule, read) {
    const known = new Set((await read.values(rule.in)).map(({ value }) => keyOf(value)));
    const list = excerpt(referenceText(rule.in), 120);
    return each(
      await read.values(rule.of),
      ({ value }) => !known.has(keyOf(value)) && `is ${shown(value)}, which is not in ${list}`,
    );
  },

  async order(rule, read) {
    const values = await read.values(rule.of);
    if (!rule.as) {
      const isNumeric = values.every(({ value }) => typeof value === "number");
      const isAfter = (a: unknown, b: unknown) =>
        isNumeric ? Number(a) > Number(b) : String(a).localeCompare(String(b), "en", { numeric: true }) > 0;
      return each(values, (it, at) => {
        if (typeof it.value === "object") return "is neither a number nor text, so it has no order";
        return (
          at > 0 &&
          isAfter(values[at - 1]?.value, it.value) &&
          `is ${shown(it.value)}, which belongs before ${shown(values[at - 1]?.value)}`
        );
      });
    }
    const wanted = (await read.values(rule.as)).map(({ value }) => value);
    return each(values, ({ value }, at) => {
      if (at >= wanted.length) return `is ${shown(value)}, past the ${wanted.length} that are expected`;
      if (keyOf(value) !== keyOf(wanted[at])) return `is ${shown(value)}, where ${shown(wanted[at])} belongs`;
      return (
        at === values.length - 1 &&
        at < wanted.length - 1 &&
        `is the last, but ${shown(wanted[at + 1])} must follow`
      );
    });
  },

  async alternates({ of }, read) {
    const values = await read.values(of);
    return each(values, ({ value }, at) => {
      if (values.length === 1) return "is the only one, so nothing alternates";
      return at > 0 && looseKeyOf(value) === looseKeyOf(values[at - 1]?.value) && `is ${shown(value)} again`;
    });
  },

  async equals(rule, read) {
    const others = rule.sameAs ? (await read.values(rule.sameAs)).map(({ value }) => value) : [];
    if (new Set(others.map(keyOf)).size > 1)
      throw new Unready(`${referenceText(rule.sameAs ?? "")} gives several values; select one`);
    const wanted = [...listOf(rule.value), ...others.slice(0, 1)];
    return each(await read.values(rule.of), ({ value }) => {
      const missed = wanted.filter((it) => keyOf(it) !== keyOf(value));
      return missed.length > 0 && `is ${shown(value)}; it must be ${shown(missed[0])}`;
    });
  },
};
