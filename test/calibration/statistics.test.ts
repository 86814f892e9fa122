import fc from "fast-check";
import { expect, test } from "vitest";
import { classResultOf, type Marked } from "../../src/core/calibration/score.js";
import {
  aucOf,
  bootstrapInterval,
  kappaOf,
  spearmanOf,
  wilsonInterval,
} from "../../src/core/calibration/statistics.js";

const times = <T>(count: number, value: T): T[] => Array(count).fill(value);

// Newcombe, "Two-sided confidence intervals for the single proportion", Statistics in Medicine 17 (1998), table II.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i is Newcombe's", (count, total, low, high) => {
  expect(wilsonInterval(count, total)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

// The worked examples of Wikipedia's article on Cohen's kappa.
test.each([
  [20, 5, 10, 15, 0.4],
  [45, 15, 25, 15, 0.1304],
  [25, 35, 5, 35, 0.2593],
])("kappa of the table %i, %i, %i, %i is %f", (both, onlyA, onlyB, neither, kappa) => {
  const cells = [
    times(both, [true, true]),
    times(onlyA, [true, false]),
    times(onlyB, [false, true]),
    times(neither, [false, false]),
  ];
  expect(kappaOf(cells.flat() as [boolean, boolean][])).toBeCloseTo(kappa, 4);
});

// Hanley and McNeil, Radiology 143 (1982), table I: 109 scans rated from 1 to 5. They give 0.893, with a standard error of 0.032.
test("AUC and its bootstrap interval are Hanley and McNeil's", () => {
  const rated = (counts: number[], isPositive: boolean) =>
    counts.flatMap((count, score) => times(count, { isPositive, score }));
  const scans = [...rated([33, 6, 6, 11, 2], false), ...rated([3, 2, 2, 11, 33], true)];
  expect(aucOf(scans)).toBeCloseTo(0.893, 3);
  const [low = 0, high = 0] =
    bootstrapInterval(
      scans.map((scan) => [scan]),
      aucOf,
    ) ?? [];
  expect((high - low) / (2 * 1.96)).toBeCloseTo(0.032, 2);
});

// IQ against hours of television, from Wikipedia's article on Spearman's rank correlation.
test("rank correlation is -29/165", () => {
  const hours = [7, 27, 2, 50, 28, 29, 20, 12, 6, 17];
  const pairs = [106, 100, 86, 101, 99, 103, 97, 113, 112, 110].map(
    (iq, at) => [iq, hours[at] ?? 0] as const,
  );
  expect(spearmanOf(pairs)).toBeCloseTo(-29 / 165, 10);
});

test("AUC is the share of pairs in the right order, and is undefined without a pair", () => {
  const row = fc.record({ isPositive: fc.boolean(), score: fc.integer({ min: 0, max: 5 }) });
  const holds = fc.property(fc.array(row), (rows) => {
    const wins = rows.flatMap((yes) =>
      rows.flatMap((no) =>
        yes.isPositive && !no.isPositive ? (Math.sign(yes.score - no.score) + 1) / 2 : [],
      ),
    );
    expect(aucOf(rows)).toEqual(
      wins.length > 0 ? expect.closeTo(wins.reduce((a, b) => a + b) / wins.length, 10) : null,
    );
  });
  fc.assert(holds, { seed: 9 });
});

test("a class is passed at 16 of 20 found with 2 of 20 not cleared, and doubt counts as wrong", () => {
  const slips = fc.integer({ min: 0, max: 7 });
  const holds = fc.property(slips, slips, fc.boolean(), (missed, alarms, isDoubt) => {
    const marks = [
      ...times<Marked>(20 - missed, { hasDefect: true, call: "defect" }),
      ...times<Marked>(missed, { hasDefect: true, call: isDoubt ? "unsettled" : "clean" }),
      ...times<Marked>(20 - alarms, { hasDefect: false, call: "clean" }),
      ...times<Marked>(alarms, { hasDefect: false, call: isDoubt ? "unsettled" : "defect" }),
    ];
    expect(classResultOf("still.count", marks).status).toBe(missed <= 4 && alarms <= 2 ? "passed" : "failed");
  });
  fc.assert(holds, { seed: 9, numRuns: 300 });
});
