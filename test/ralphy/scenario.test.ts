import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseScenario } from "../../src/interop/ralphy/scenario.js";
import { findingsOf, majorsOf, reviewed, statusOf } from "../support/product.js";
import { evalIn, project, render } from "./projects.js";

const DRIFT = "structure.duration-drift";
const only = [DRIFT];
/** 4 s with few frames to decode. */
const light = () => ({ "render/final.mp4": render({ picture: "testsrc2=s=36x64:r=2" }) });

const beat = (id: string, sec: number) => ({ scene_id: id, vo: `The ${id}.`, duration_s: sec });
const beats = (sec: number) => ({
  hook: beat("a", sec / 4),
  body: [beat("b", sec / 2)],
  cta: beat("c", sec / 4),
});
const SHAPES: Record<string, (sec: number) => object> = {
  "format.durationSec": (sec) => ({ format: { width: 1080, durationSec: sec }, duration: 99 }),
  duration: (sec) => ({ format: "9:16", duration: sec }),
  canonical: (sec) => ({ project_id: "tide-001", target_duration_s: sec, ...beats(99) }),
  "canonical, by its beats": beats,
  "canonical, by its scenes": (sec) => ({
    scenes: { a: { target_duration_s: 1 }, b: { target_duration_s: sec - 1 } },
  }),
  legacy: (sec) => ({
    format: "tiktok",
    scenes: [
      { id: "a", durationSec: 1 },
      { id: "b", durationSec: sec - 1 },
    ],
  }),
};

describe("scenario.json", () => {
  it.each(Object.entries(SHAPES))("gives drift a length in the shape: %s", async (_, shape) => {
    const planned = (sec: number) =>
      reviewed(project({ ...light(), "scenario.json": shape(sec) }).video, { only });
    expect(majorsOf(await planned(8))).toEqual([DRIFT]);
    expect(statusOf(await planned(4), DRIFT)).toBe("passed");
  });

  it("is exported as declared, also when fenced by a model and saved by Windows", async () => {
    const shared = { template: "explainer", angle: "wonder", captionStyle: "karaoke" };
    const text = JSON.stringify(
      { ...shared, duration: "4s", hook: { primary: "Voilà" }, scenes: [{}, {}] },
      null,
      1,
    );
    const bytes = Buffer.from(["\ufeff```json", ...text.split("\n"), "```"].join("\r\n"), "utf16le");
    const { dir, video } = project({ "scenario.json": bytes });
    await reviewed(video, { only });
    expect(evalIn(dir).declared).toEqual({ ...shared, durationSec: 4, hookText: "Voilà", sceneCount: 2 });
    expect(evalIn(dir).meta.template).toBe("explainer");
  });

  it("gives no length where only some scenes have one", async () => {
    const { video } = project({ "scenario.json": { scenes: [{ durationSec: 1 }, { id: "b" }] } });
    expect(statusOf(await reviewed(video, { only }), DRIFT)).toBe("not-applicable");
  });

  it.each([
    ['{\n "duration": 4\n "angle": "x"\n}', 'line 3: it is not valid JSON (comma expected at "angle")'],
    ['```json\n{ "duration": NaN }\n```', "line 2: it is not valid JSON (invalid symbol at NaN)"],
    ['{\n "duration": "short"\n}', 'line 2: duration must be a number of seconds above 0, and is "short"'],
    ['{ "scenes": [\n{ "durationSec": -2 }] }', "line 2: durationSec must be a number"],
    ["[]", "line 1: it must hold one JSON object"],
    ["", "line 1: the file is empty"],
  ])("never passes when broken, even with its check skipped: %j", async (text, problem) => {
    const { dir, video } = project({ "scenario.json": text });
    const result = await reviewed(video, { only: ["format.fps"] });
    const told = `${join(dir, "scenario.json")}, ${problem}`;
    expect(result.verdict).toBe("escalate");
    expect(result.unchecked.join()).toContain(told);
    expect(result.inputs.map((it) => it.role)).toContain("scenario");
    expect(evalIn(dir).scoring.verdict).toBe("warn");
    expect(evalIn(dir).findings.find((it) => it.category === "eval.not-judged")?.message).toContain(told);
  });

  it("costs the review no other finding when broken", async () => {
    const { video } = project({ "scenario.json": "{", "render/final.mp4": render({ sound: "volume=-5dB" }) });
    const result = await reviewed(video);
    expect(findingsOf(result, "audio.loudness")).toHaveLength(1);
    expect([result.verdict, statusOf(result, DRIFT)]).toEqual(["revise", "not-judged"]);
  });

  it("is read or refused with a line, whatever it holds", () => {
    const keys = fc.constantFrom("format", "duration", "durationSec", "scenes", "hook", "body", "cta");
    const value = fc.oneof(
      fc.jsonValue(),
      fc.dictionary(keys, fc.jsonValue()),
      fc.array(fc.dictionary(keys, fc.double())),
    );
    const holds = (scenario: object, cut: number) => {
      const text = JSON.stringify(scenario, null, 1);
      const read = parseScenario(text);
      if ("declared" in read) expect(read.declared.durationSec ?? 1).toBeGreaterThanOrEqual(0);
      else expect(read.line).toBeLessThanOrEqual(text.split("\n").length);
      expect(parseScenario(text.slice(0, cut % text.length))).toHaveProperty("problem");
    };
    fc.assert(fc.property(fc.dictionary(keys, value), fc.nat(), holds), { seed: 2, numRuns: 300 });
    expect(parseScenario("[".repeat(1e5))).toHaveProperty("problem");
  });
});
