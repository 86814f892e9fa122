import { SecondlookError } from "../../core/errors.js";
import { type Item, nameKey } from "../../core/gate/checklist.js";
import { listOf, type Reference } from "../../core/gate/reference.js";
import { didYouMean } from "../../core/wording.js";
import { type Reader, Unready, Unselected } from "../../engine/gate/evidence.js";
import { isFatal } from "../../engine/run-checks.js";
import type { Checklist } from "./load.js";

/** `null` for a fact that nobody has stated. */
export type Facts = Record<string, string | null>;

/** A slip of the pen must not switch an item off, so a value that is nearly a known one is refused. */
function assertPossible(name: string, value: string, { file, items }: Checklist): void {
  const declared = file.facts?.[name]?.oneOf;
  const known = [...new Set((declared ?? items.flatMap(({ when }) => listOf(when?.[name]))).map(String))];
  if (known.map(nameKey).includes(nameKey(value))) return;
  const suggestion = didYouMean(
    value,
    known.filter((it) => it.length > 3),
  );
  const isYesOrNo = known.some((it) => /^(true|false)$/.test(it)) && !/^(true|false)$/i.test(value);
  if (!declared && !suggestion && !isYesOrNo && value.trim()) return;
  const hint = `${suggestion}The checklist knows ${known.join(", ")}. List every value under facts > ${name} > oneOf.`;
  throw new SecondlookError("usage", `The fact ${name} cannot be "${value}".`, hint);
}

/** `undefined` where the work is silent. `null` where it speaks and cannot be read, which nobody may fill in for. */
async function statedIn(from: Reference, read: Reader): Promise<string | null | undefined> {
  try {
    const values = new Set((await read.values(from)).map(({ value }) => value));
    const [only] = values;
    return values.size === 1 && typeof only !== "object" ? String(only) : null;
  } catch (error) {
    if (isFatal(error)) throw error;
    return error instanceof Unready || error instanceof Unselected ? undefined : null;
  }
}

/** What the work itself says beats what the caller says, which beats the checklist's default. */
export async function factsOf(
  checklist: Checklist,
  given: Readonly<Record<string, string>>,
  read: Reader,
): Promise<Facts> {
  const { file, items } = checklist;
  const names = [
    ...new Set([...Object.keys(file.facts ?? {}), ...items.flatMap(({ when }) => Object.keys(when ?? {}))]),
  ];
  const stray = Object.keys(given).find((name) => !names.map(nameKey).includes(nameKey(name)));
  if (stray !== undefined) {
    const hint =
      names.length > 0
        ? `${didYouMean(stray, names)}Its facts are ${names.join(", ")}.`
        : "No item has a condition, so leave it out.";
    throw new SecondlookError("usage", `The checklist has no fact "${stray}".`, hint);
  }
  const facts: Facts = {};
  for (const name of names) {
    const { from, default: fallback } = file.facts?.[name] ?? {};
    const stated = from === undefined ? undefined : await statedIn(from, read);
    const said = Object.entries(given).find(([key]) => nameKey(key) === nameKey(name))?.[1];
    const value = stated === undefined ? (said ?? fallback ?? null) : stated;
    facts[name] = value === null ? null : String(value);
    if (value !== null) assertPossible(name, String(value), checklist);
  }
  return facts;
}

/** Why an item does not apply, if it does not. A fact that is not stated excuses nothing. */
export function excuseOf({ when = {} }: Item, facts: Facts): string | undefined {
  const unmet = Object.entries(when).find(([name, values]) => {
    const fact = facts[name] ?? null;
    return fact !== null && !listOf(values).map(nameKey).includes(nameKey(fact));
  });
  return (
    unmet && `it applies when ${unmet[0]} is ${listOf(unmet[1]).join(" or ")}, and that is ${facts[unmet[0]]}`
  );
}
