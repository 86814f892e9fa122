// The words in which every report speaks of judges.
import type { JudgeRecord, WeighedAnswer } from "../core/judge-record.js";
import type { Estimate, Review } from "../core/review.js";
import { dollars, plural } from "../core/wording.js";
import { plainText } from "./plain-text.js";

export const OUTCOME_LABELS: Readonly<Record<WeighedAnswer["outcome"], string>> = {
  clear: "fine",
  absent: "not present",
  defect: "defect",
  doubt: "in doubt",
  split: "split",
  dropped: "dropped",
};

function costText(usd: number | null): string {
  return usd === null ? "cost unknown" : dollars(usd);
}

export function judgeLine(
  judge: JudgeRecord,
  { subject }: { subject: Pick<Review["subject"], "kind"> },
): string {
  const { spec, model, calls, cachedCalls, costUsd, calibration } = judge;
  // The modes are ways of showing a video.
  const mode = subject.kind === "video" || subject.kind === "audio" ? ` · ${judge.mode}` : "";
  const answered = model && !spec.endsWith(`:${model}`) ? ` (answered by ${model})` : "";
  const cached = cachedCalls > 0 ? `, ${cachedCalls} from the cache` : "";
  const paid = (usd: number | null = 0) => (usd === 0 ? "" : ` · ${costText(usd)}`);
  const qualified = calibration.qualified ? " · qualified" : "";
  const calibrating = calibration.calls
    ? `; its calibration took ${plural(calibration.calls, "call")}${paid(calibration.costUsd)}`
    : "";
  return `${spec}${answered}${mode}${qualified} · ${plural(calls, "call")}${cached}${paid(costUsd)}${calibrating}`;
}

/** What a blind read is set beside: the brief, or else the shot's subject. */
export function intentOf({ brief, still }: Review): string | null {
  return brief ?? (still?.shot?.subject || null);
}

/** What a reader should know before trusting this judge. */
export function caveatsOf(judge: JudgeRecord): string[] {
  const { sameFamilyAsProducer, family, independence, failure, calibration } = judge;
  const caveats = [
    failure &&
      failure.kind !== "awaited" &&
      `It failed: ${failure.message.replace(/\.$/, "")}. ${failure.hint}`,
    calibration.classes && !calibration.qualified && calibration.reason,
    sameFamilyAsProducer &&
      `The judge and the maker are of one family (${family}), and may share blind spots.`,
    independence === "caller's word" &&
      "That each packet went to a fresh agent that saw nothing else is the caller's word.",
  ];
  return caveats.filter((caveat) => typeof caveat === "string");
}

/** The statement that an answer is about, or else the question, without the key to its choices. */
export function askedOf({ quote, question }: WeighedAnswer): string {
  return quote ? `“${quote}”` : question.replace(/(?<=\?) .*\b[A-Z-]{2,}: .*/s, "");
}

export function renderEstimate({ items, calls, estimatedCostUsd }: Estimate, what = "review"): string {
  if (items.length === 0) return "No judge is named, so a review would make no call and cost nothing.";
  const lines = items.flatMap(
    ({ path, judge, mode, calls: { canary, calibration, blind, briefed }, cachedCalls, tokens, ...item }) => [
      `${path}: ${judge}, ${mode}`,
      `  calls: ${canary} canary, ${calibration} calibration, ${blind} blind, ${briefed} briefed; ${cachedCalls} more from the cache`,
      `  about ${tokens.input} tokens in and ${tokens.output} out: ${costText(item.estimatedCostUsd)}`,
    ],
  );
  return [
    ...lines,
    "",
    `Nothing was sent. A ${what} would make ${plural(calls, "call")}: ${costText(estimatedCostUsd)}.`,
  ]
    .map(plainText)
    .join("\n");
}
