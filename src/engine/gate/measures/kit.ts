// What the measures share.
import type { Bounds, Measure, MeasureOf } from "../../../core/gate/measures.js";
import type { Reference } from "../../../core/gate/reference.js";
import type { Fault } from "../../../core/gate/statement.js";
import { round } from "../../../core/wording.js";
import { faultIn, type Reader, type WorkFile } from "../evidence.js";

/** No faults means passed. `seen` is what was measured, in a few words. */
export interface Measurement {
  seen: string;
  faults: Fault[];
}

export type Measurers<Names extends Measure["check"]> = {
  [Name in Names]: (rule: MeasureOf<Name>, read: Reader) => Promise<Measurement>;
};

/** Covers the rounding of binary fractions, and nothing else. */
const EPSILON = 1e-9;
const MOST_SEEN = 4;

export function isWithin(value: number, { min, max, exactly, within }: Bounds, slack = 0): boolean {
  const room = (within ?? slack) + EPSILON;
  const floors = [min, exactly].filter((it) => it !== undefined);
  const ceilings = [max, exactly].filter((it) => it !== undefined);
  return floors.every((it) => value >= it - room) && ceilings.every((it) => value <= it + room);
}

/** Such as `38 to 60`. */
export function boundsText({ min, max, exactly, within }: Bounds): string {
  const range =
    min !== undefined && max !== undefined
      ? `${min} to ${max}`
      : min !== undefined
        ? `at least ${min}`
        : max !== undefined && `at most ${max}`;
  const parts = [exactly !== undefined && `${within ? "" : "exactly "}${round(exactly, 4)}`, range];
  return parts.filter(Boolean).join(" and ") + (within ? `, give or take ${within}` : "");
}

export function joined(parts: readonly Measurement[]): Measurement {
  const seen = [...new Set(parts.map((part) => part.seen))];
  return {
    seen: seen.slice(0, MOST_SEEN).join(", ") + (seen.length > MOST_SEEN ? ", …" : ""),
    faults: parts.flatMap(({ faults }) => faults),
  };
}

export async function eachFile(
  { of }: { of: Reference },
  read: Reader,
  measure: (file: WorkFile) => Promise<Measurement>,
): Promise<Measurement> {
  const parts: Measurement[] = [];
  for (const file of await read.files(of)) parts.push(await measure(file));
  return joined(parts);
}

/** Holds one number of each file to the rule's bounds. `slack` stands in where the rule has no `within`. */
export function eachAmount(
  rule: Bounds & { of: Reference },
  read: Reader,
  { unit, slack }: { unit: string; slack?: number },
  amountOf: (file: WorkFile) => Promise<number>,
): Promise<Measurement> {
  return eachFile(rule, read, async (file) => {
    const amount = await amountOf(file);
    const seen = `${round(amount, 3)} ${unit}`;
    const fault = faultIn(file, `measures ${seen}; it must be ${boundsText(rule)}`);
    return { seen, faults: isWithin(amount, rule, slack) ? [] : [fault] };
  });
}
