// How a checklist names files and the values in them.
import { compile } from "json-p3";
import * as z from "zod";
import { messageOf } from "../errors.js";
import { didYouMean } from "../wording.js";

/** Keys are short, so two swapped letters are as far from the right one as from a wrong one. They are tried first. */
export function suggest(typed: string, known: readonly string[]): string {
  const lettersOf = (word: string) => [...word.toLowerCase().replace(/[\s_-]/g, "")].sort().join("");
  const jumbled = known.find((word) => lettersOf(word) === lettersOf(typed));
  const spelledOut = known.find((word) => typed.toLowerCase() === `${word}imum`);
  const meant = jumbled ?? spelledOut;
  return meant ? didYouMean(meant, [meant]) : didYouMean(typed, known);
}

/** A strict object whose error for a stray key names the key that was meant. */
export function keyed<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `${suggest(issue.keys[0] ?? "", known)}The keys here are ${known.join(", ")}.`
        : undefined,
  });
}

export function oneOrMore<T extends z.ZodType>(one: T): z.ZodUnion<[T, z.ZodArray<T>]> {
  return z.union([one, z.array(one).min(1)]);
}

export function listOf<T>(given: T | readonly T[] | undefined): T[] {
  return given === undefined ? [] : Array.isArray(given) ? [...given] : [given as T];
}

/** `file` is absent for `@`, the element that `each` is at. `query` starts with `$`. */
export function splitSelector(selector: string): { file?: string; query?: string } {
  if (/^@($|[.[])/.test(selector)) return { query: `$${selector.slice(1)}` };
  const at = selector.indexOf("#$");
  return at < 0 ? { file: selector } : { file: selector.slice(0, at), query: selector.slice(at + 1) };
}

/** A field's name, or a path such as `layout.beats[0]`, as a JSONPath. */
export function queryOfField(field: string): string {
  if (/^[$@]/.test(field)) return `$${field.slice(1)}`;
  return /[.[]/.test(field) ? `$.${field}` : `$[${JSON.stringify(field)}]`;
}

function vetQuery(query: string, context: z.RefinementCtx): void {
  try {
    compile(query);
  } catch (error) {
    const message = `is not a JSONPath (${messageOf(error)})`;
    context.addIssue({ code: "custom", message, params: { hint: "Write it as in $.scenes[*].title." } });
  }
}

const selectorSchema = z
  .string()
  .trim()
  .min(1)
  .superRefine((selector, context) => {
    const { file, query } = splitSelector(selector);
    if (query) vetQuery(query, context);
    if (file === "" || (!query && /^\$[.[]|\.(json|ya?ml)[#:]/i.test(selector))) {
      const hint = "Write the file, then #, then a JSONPath from $, as in script.json#$.scenes[*].";
      context.addIssue({ code: "custom", message: "is not a file with a JSONPath", params: { hint } });
    }
  })
  .describe("A file or pattern, with #$.a.jsonPath for values in it; under each, @ is the element.");

export const fieldSchema = z
  .string()
  .min(1)
  .superRefine((field, context) => vetQuery(queryOfField(field), context));

export const scalarSchema = z.union([z.string(), z.number(), z.boolean()]);

const lookupSchema = keyed({
  lookUp: selectorSchema.describe("The keys to find."),
  in: selectorSchema.describe("The records to find them in."),
  by: fieldSchema.optional().describe("The records' key. Default: id."),
  take: oneOrMore(fieldSchema).optional().describe("The fields to give. Default: the whole record."),
});
export type Lookup = z.infer<typeof lookupSchema>;

export const referenceSchema = oneOrMore(
  z.union([selectorSchema, lookupSchema, keyed({ value: oneOrMore(scalarSchema) })]),
).meta({ id: "reference" });
export type Reference = z.infer<typeof referenceSchema>;

/** A reference in a sentence. */
export function referenceText(reference: Reference): string {
  return listOf(reference)
    .map((it) =>
      typeof it === "string" ? it : "value" in it ? JSON.stringify(it.value) : `${it.lookUp} in ${it.in}`,
    )
    .join(", ");
}
