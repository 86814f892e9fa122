import { round } from "../../../core/wording.js";
import type { ClosedQuestion } from "../../packet.js";
import type { ClosedAnswer } from "../../reply.js";

/** What the model made of one picture, or of the words alone. */
export interface Reading {
  frame?: number;
  yes: number;
  no: number;
}

/** The probability that the likelier word needs: about two to one. Round numbers, not fitted ones. */
const DECIDED = 0.65;
const MEDIUM_CONFIDENCE = 0.8;
const HIGH_CONFIDENCE = 0.95;
/** When yes and no together are less likely than this, the model wanted to say something else. */
const MIN_ANSWERED = 0.5;

export function isAnswered({ yes, no }: Reading): boolean {
  return yes + no >= MIN_ANSWERED;
}

function probabilityOf(reading: Reading): number {
  return isAnswered(reading) ? reading.yes / (reading.yes + reading.no) : 0.5;
}

export function isSurelyYes(reading: Reading): boolean {
  return probabilityOf(reading) >= MEDIUM_CONFIDENCE;
}

function answerAt(probability: number): "YES" | "NO" | "UNCERTAIN" {
  if (probability >= DECIDED) return "YES";
  return 1 - probability >= DECIDED ? "NO" : "UNCERTAIN";
}

function confidenceAt(probability: number): ClosedAnswer["confidence"] {
  const likelier = Math.max(probability, 1 - probability);
  if (likelier >= HIGH_CONFIDENCE) return "high";
  return likelier >= MEDIUM_CONFIDENCE ? "medium" : "low";
}

/** The whole is as likely as the last picture that YES needs: the best, the one that makes a majority, or the worst. */
export function closedAnswerOf(readings: readonly Reading[], yesIf: ClosedQuestion["yesIf"]): ClosedAnswer {
  const scored = readings.map((reading) => ({ frame: reading.frame, probability: probabilityOf(reading) }));
  const neededCount = { any: 1, most: Math.floor(scored.length / 2) + 1, all: scored.length }[yesIf];
  const probability = scored.map((it) => it.probability).sort((a, b) => b - a)[neededCount - 1] ?? 0.5;
  const answer = answerAt(probability);
  const each = scored.map(
    (it) => `${round(it.probability * 100)}%${it.frame === undefined ? "" : ` in frame ${it.frame}`}`,
  );
  return {
    observation: `The model's probability of yes is ${each.join(", ")}.`,
    answer,
    confidence: confidenceAt(probability),
    frames: scored.filter((it) => answerAt(it.probability) === answer).flatMap((it) => it.frame ?? []),
    times_sec: [],
    fix: "",
    probability: round(probability, 4),
  };
}

/** The first sentence of each different answer. Small models run on, and invent more as they do. */
export function openAnswerOf(texts: readonly string[]): string {
  const sentences = texts
    .map(
      (text) =>
        text
          .trim()
          .split(/[.!?](?:\s|$)|\n/)[0]
          ?.trim() ?? "",
    )
    .filter(Boolean);
  const isFirst = (text: string, index: number) =>
    sentences.findIndex((it) => it.toLowerCase() === text.toLowerCase()) === index;
  return sentences.filter(isFirst).join("; ");
}
