// Each gives `null` where its figure is undefined, as an AUC is with labels of one kind.
import { Dice } from "../random.js";

/** A 95% confidence interval. */
export type Interval = [low: number, high: number];

const Z_95 = 1.959964;
const RESAMPLES = 2000;
/** Resamples of fewer are too alike, and claim a certainty that is not there. */
const LEAST_GROUPS = 10;

const sumOf = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);

export function shareOf(count: number, total: number): number | null {
  return total > 0 ? count / total : null;
}

/** Wilson's score interval, which holds up at 0 of 20 and 20 of 20. */
export function wilsonInterval(count: number, total: number): Interval | null {
  if (total === 0) return null;
  const squared = Z_95 ** 2;
  const reach = Z_95 * Math.sqrt((count * (total - count)) / total + squared / 4);
  const at = (sign: number) => (count + squared / 2 + sign * reach) / (total + squared);
  return [count === 0 ? 0 : at(-1), count === total ? 1 : at(1)];
}

/** From 1. Ties share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const [first, last] = [new Map<number, number>(), new Map<number, number>()];
  for (const [at, value] of values.toSorted((a, b) => a - b).entries()) {
    if (!first.has(value)) first.set(value, at);
    last.set(value, at);
  }
  return values.map((value) => ((first.get(value) ?? 0) + (last.get(value) ?? 0)) / 2 + 1);
}

/** The chance that a positive scores above a negative, a tie counting half. */
export function aucOf(rows: readonly { isPositive: boolean; score: number }[]): number | null {
  const ranks = ranksOf(rows.map(({ score }) => score)).filter((_, at) => rows[at]?.isPositive);
  const positives = ranks.length;
  return shareOf(sumOf(ranks) - (positives * (positives + 1)) / 2, positives * (rows.length - positives));
}

export function spearmanOf(pairs: readonly (readonly [number, number])[]): number | null {
  const centred = (side: 0 | 1) =>
    ranksOf(pairs.map((it) => it[side])).map((rank) => rank - (pairs.length + 1) / 2);
  const [xs, ys] = [centred(0), centred(1)];
  const dot = (a: number[], b: number[]) => sumOf(a.map((value, at) => value * (b[at] ?? 0)));
  return shareOf(dot(xs, ys), Math.sqrt(dot(xs, xs) * dot(ys, ys)));
}

/** Cohen's kappa, of two raters' yes or no. */
export function kappaOf(pairs: readonly (readonly [boolean, boolean])[]): number | null {
  if (pairs.length === 0) return null;
  const share = (holds: (pair: readonly [boolean, boolean]) => boolean) =>
    pairs.filter(holds).length / pairs.length;
  const [yesA, yesB] = [share(([a]) => a), share(([, b]) => b)];
  const byChance = yesA * yesB + (1 - yesA) * (1 - yesB);
  return shareOf(share(([a, b]) => a === b) - byChance, 1 - byChance);
}

/** A percentile bootstrap. Rows that are not independent, such as pictures of one prompt, go in one group. */
export function bootstrapInterval<Row>(
  groups: readonly (readonly Row[])[],
  figureOf: (rows: Row[]) => number | null,
): Interval | null {
  if (groups.length < LEAST_GROUPS) return null;
  const dice = new Dice("bootstrap");
  const figures = Array.from({ length: RESAMPLES }, () => figureOf(groups.flatMap(() => dice.pick(groups))))
    .filter((figure) => figure !== null)
    .sort((a, b) => a - b);
  const at = (share: number) => figures[Math.round(share * (figures.length - 1))] ?? 0;
  return figures.length >= RESAMPLES / 2 ? [at(0.025), at(0.975)] : null;
}
