import { SecondlookError } from "../../core/errors.js";
import { type Item, nameKey } from "../../core/gate/checklist.js";
import { listOf } from "../../core/gate/reference.js";
import { didYouMean } from "../../core/wording.js";
import type { Reader } from "../../engine/gate/evidence.js";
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
    const found =
      from === undefined
        ? []
        : await read.values(from).catch((error) => (isFatal(error) ? Promise.reject(error) : []));
    const said = Object.entries(given).find(([key]) => nameKey(key) === nameKey(name))?.[1];
    const stated = found.length === 1 && typeof found[0]?.value !== "object" ? found[0]?.value : undefined;
    const value = stated ?? said ?? fallback;
    facts[name] = value === undefined ? null : String(value);
    if (value !== undefined) assertPossible(name, String(value), checklist);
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
