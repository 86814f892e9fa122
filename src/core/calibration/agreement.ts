// How far a judge agrees with people.
import * as z from "zod";
import { intervalSchema, rounded } from "./score.js";
import { aucOf, bootstrapInterval, kappaOf, shareOf, spearmanOf, wilsonInterval } from "./statistics.js";

export const ratedRowSchema = z.object({
  file: z.string(),
  prompt: z.string(),
  label: z.enum(["yes", "no"]).describe("yes is in the work's favour."),
  rating: z.number().nullable().describe("The people's score, where the file has one."),
  call: z.enum(["pass", "fail", "escalate"]).describe("What the judge's answers come to."),
  score: z.number().describe("The judge's, from 0 to 1. Only its order counts."),
  said: z.string().describe("The observation that weighs most."),
});
export type RatedRow = z.infer<typeof ratedRowSchema>;

const figure = z.number().nullable();
export const agreementSchema = z.object({
  count: z.number(),
  decided: z.number(),
  accuracy: figure.describe("Of the rows that it decided."),
  kappa: figure.describe("Cohen's, of the rows that it decided."),
  auc: figure.describe("Of all rows."),
  spearman: figure.describe("Rank correlation with the ratings, or without any, with the labels."),
  escalated: figure.describe("The share of all rows."),
  escalatedClean: figure.describe("The share of the rows labelled yes."),
  falsePasses: figure.describe("The share of the rows labelled no that it passed."),
  falseAlarms: figure.describe("The share of the rows labelled yes that it failed."),
  intervals: z.object({
    accuracy: intervalSchema,
    kappa: intervalSchema,
    auc: intervalSchema,
    spearman: intervalSchema,
    escalated: intervalSchema,
  }),
});
export type Agreement = z.infer<typeof agreementSchema>;

export function disagrees({ label, call }: RatedRow): boolean {
  return call === (label === "yes" ? "fail" : "pass");
}

const decidedIn = (rows: readonly RatedRow[]) => rows.filter(({ call }) => call !== "escalate");

export function agreementOf(rows: readonly RatedRow[]): Agreement {
  const isRated = rows.some(({ rating }) => rating !== null);
  const kappa = (some: readonly RatedRow[]) =>
    kappaOf(decidedIn(some).map((it) => [it.label === "yes", it.call === "pass"]));
  const auc = (some: readonly RatedRow[]) =>
    aucOf(some.map(({ label, score }) => ({ isPositive: label === "yes", score })));
  const spearman = (some: readonly RatedRow[]) =>
    spearmanOf(
      some
        .filter(({ rating }) => !isRated || rating !== null)
        .map(({ label, rating, score }) => [rating ?? Number(label === "yes"), score]),
    );
  const among = (label: RatedRow["label"], call: RatedRow["call"]) => {
    const labelled = rows.filter((it) => it.label === label);
    return rounded(shareOf(labelled.filter((it) => it.call === call).length, labelled.length));
  };

  const byPrompt = new Map<string, RatedRow[]>();
  for (const row of rows)
    byPrompt.set(row.prompt || row.file, [...(byPrompt.get(row.prompt || row.file) ?? []), row]);
  const resampled = (figureOf: typeof auc) => rounded(bootstrapInterval([...byPrompt.values()], figureOf));
  const decided = decidedIn(rows).length;
  const agreed = decided - rows.filter(disagrees).length;
  return {
    count: rows.length,
    decided,
    accuracy: rounded(shareOf(agreed, decided)),
    kappa: rounded(kappa(rows)),
    auc: rounded(auc(rows)),
    spearman: rounded(spearman(rows)),
    escalated: rounded(shareOf(rows.length - decided, rows.length)),
    escalatedClean: among("yes", "escalate"),
    falsePasses: among("no", "pass"),
    falseAlarms: among("yes", "fail"),
    intervals: {
      accuracy: rounded(wilsonInterval(agreed, decided)),
      kappa: resampled(kappa),
      auc: resampled(auc),
      spearman: resampled(spearman),
      escalated: rounded(wilsonInterval(rows.length - decided, rows.length)),
    },
  };
}
