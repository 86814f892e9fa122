import { describe, expect, it } from "vitest";
import { closedAnswerOf } from "../../src/judges/backends/local/answers.js";
import { dictationOf, fitOf, leadsFor, type Signs } from "../../src/judges/backends/local/caption-fit.js";

const signs = (yes: number, logProbability: number): Signs => ({
  frame: 1,
  yes,
  no: 1 - yes,
  logProbability,
});

function callOf(seen: Signs, blank: Signs, model = "smolvlm-500m") {
  const { answer, confidence } = closedAnswerOf([fitOf(seen, blank, leadsFor(model))], "any");
  return confidence === "low" ? "doubt" : answer;
}

describe("how well words fit a picture", () => {
  it.each([
    ["both signs lead the blank picture's", signs(0.95, -3), signs(0.5, -5), "YES"],
    ["both trail", signs(0.1, -6), signs(0.5, -5), "NO"],
    ["it says yes, but the picture makes the words no likelier", signs(0.9, -5), signs(0.5, -5), "doubt"],
    ["it says no, but the picture makes the words far likelier", signs(0.1, -3), signs(0.5, -5), "doubt"],
    ["the picture is itself blank", signs(0.6, -5), signs(0.6, -5), "NO"],
    ["the words fit a blank picture better still", signs(0.95, -4), signs(0.99, -2), "doubt"],
    ["it meant to say neither word", { yes: 0.02, no: 0.0001, logProbability: -1 }, signs(0.5, -5), "doubt"],
    ["no has no probability left", signs(1, -3), signs(1, -5), "YES"],
  ])("when %s", (_, seen, blank, call) => {
    expect(callOf(seen, blank)).toBe(call);
  });

  it("asks more of a model that was not measured", () => {
    const [seen, blank] = [signs(0.9, -4), signs(0.5, -5)];
    expect([callOf(seen, blank), callOf(seen, blank, "acme/eyes")]).toEqual(["YES", "doubt"]);
  });

  it.each([
    ["A duck.", "a duck"],
    ["UFO over a field!", "UFO over a field"],
    ["...", "..."],
  ])("dictates %s as the rest of a sentence", (caption, words) => {
    expect(dictationOf(caption).words).toBe(words);
  });
});
