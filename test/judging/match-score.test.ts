import { describe, expect, it } from "vitest";
import type { WeighedAnswer } from "../../src/core/judge-record.js";
import { matchScoreOf } from "../../src/engine/judging/match-score.js";

const answer = (given: Partial<WeighedAnswer>) =>
  ({
    check: "brief.blind-read",
    answer: "YES",
    outcome: "clear",
    confidence: "high",
    ...given,
  }) as WeighedAnswer;

describe("the match score", () => {
  it("is a small model's probability, turned round where YES is the defect", () => {
    expect(matchScoreOf([answer({ probability: 0.9 })])).toBeCloseTo(0.9);
    expect(matchScoreOf([answer({ answer: "NO", outcome: "doubt", probability: 0.25 })])).toBeCloseTo(0.25);
    expect(matchScoreOf([answer({ check: "vision.quality", probability: 0.9 })])).toBeCloseTo(0.1);
  });

  it("leans nowhere on a dropped answer, and is null without any", () => {
    expect(matchScoreOf([answer({ outcome: "dropped", probability: 0.99 })])).toBeCloseTo(0.5);
    expect(matchScoreOf([])).toBeNull();
  });
});
