// Checking what people wrote against a schema, with each fault's line.
import type * as z from "zod";
import { didYouMean } from "../../core/wording.js";
import { type DataFile, type ErrorAt, errorsIn, type KeyPath } from "../config/data-file.js";

export const SEE_DOCS = "See docs/motion-flows.md.";
const QUOTE_IT = 'In YAML, put a selector that starts with # in quotes, as in "#open".';

/** A part of a file, or of an option. */
export interface Written<T> {
  value: T;
  /** What its relative paths start from. */
  dir: string;
  placeOf: DataFile["placeOf"];
  errorAt: ErrorAt;
}

function valueAt(value: unknown, keys: KeyPath): unknown {
  return keys.reduce((whole, key) => (whole as Record<PropertyKey, unknown> | undefined)?.[key], value);
}

/** Of a union's failures, the one that got furthest says most. */
function deepest(issue: z.core.$ZodIssue): { path: KeyPath; message: string } {
  if (issue.code !== "invalid_union") return issue;
  const inner = issue.errors.flat().map(deepest);
  const [best = issue] = inner.toSorted(
    (a, b) =>
      b.path.length - a.path.length ||
      Number(/^Invalid input/.test(a.message)) - Number(/^Invalid input/.test(b.message)),
  );
  return { path: [...issue.path, ...best.path], message: best.message };
}

/** Keys that are written as null to say "none". For any other, null is most often an unquoted #. */
const MAY_BE_NULL =
  /^(rubric|readback|baseUrl|adapter|setup|login|latencyMs|budgetMs|expectedDurationMs|easing|\w+Intent)$/;

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter(([key, it]) => it !== null || !MAY_BE_NULL.test(key));
  return Object.fromEntries(kept.map(([key, it]) => [key, key === "expect" ? it : withoutNulls(it)]));
}

export function checked<T>(
  schema: z.ZodType<T>,
  source: Pick<DataFile, "value" | "placeOf">,
  dir: string,
  whole: string,
): Written<T> {
  const errorAt = errorsIn(source.placeOf, whole);
  const value = withoutNulls(source.value);
  const parsed = schema.safeParse(value);
  if (parsed.success) return { value: parsed.data, dir, placeOf: source.placeOf, errorAt };
  const { path, message } = deepest(parsed.error.issues[0] as z.core.$ZodIssue);
  const found = valueAt(value, path);
  if (found === null && path.length > 0) throw errorAt(path, "it is empty", QUOTE_IT);
  if (found !== undefined || path.length === 0) throw errorAt(path, message, SEE_DOCS);
  const [key, siblings] = [String(path.at(-1)), Object.keys(valueAt(value, path.slice(0, -1)) ?? {})];
  const typo = siblings.find((it) => didYouMean(it, [key]));
  throw errorAt(path, "it is missing", `${typo ? `Did you mean "${key}" for "${typo}"? ` : ""}${SEE_DOCS}`);
}

export function within<T>({ dir, placeOf, errorAt }: Written<unknown>, at: KeyPath, value: T): Written<T> {
  return {
    value,
    dir,
    placeOf: (keys) => placeOf([...at, ...keys]),
    errorAt: (keys, ...rest) => errorAt([...at, ...keys], ...rest),
  };
}

/** Keys that are kept and have no effect, but look like a slip for one that would have. */
export function slipsIn(
  { value, placeOf }: Written<object>,
  schema: z.ZodObject,
): { key: string; meant: string; text: string }[] {
  const known = Object.keys(schema.shape);
  const absent = known.filter((it) => !(it in value));
  return Object.keys(value).flatMap((key) => {
    const isSlipFor = (it: string) =>
      (key.length > 4 && didYouMean(key, [it]) !== "") || key.toLowerCase() === it.toLowerCase();
    const meant = known.includes(key)
      ? undefined
      : (absent.find((it) => it.toLowerCase().startsWith(key.toLowerCase()) && key.length > 5) ??
        absent.find(isSlipFor));
    return meant
      ? {
          key,
          meant,
          text: `${placeOf([key])}: "${key}" is no key, and has no effect. Did you mean "${meant}"?`,
        }
      : [];
  });
}
