import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { beforeAll, describe, expect, it } from "vitest";
import { MEASURES } from "../../src/core/gate/measures.js";
import type { GateReview } from "../../src/index.js";
import { AAC, H264, lavfi, make } from "../support/media.js";
import { scratchDir, writeFile } from "../support/scratch.js";
import { EXAMPLE, gateOf, statusesOf } from "./support.js";

const picture = (name: string) => readFileSync(join(EXAMPLE, `run/pictures/${name}.png`));
const DATA = {
  beats: ["Breaking news. Forty crabs queue.", "They paid $1,250 — twice a day.", "So long, floor-tile era."],
  cues: [
    "Breaking news. Forty",
    "crabs queue. They paid",
    "$1,250 — twice a day. So long,",
    "floor-tile  era.",
  ],
  source: "We counted 40 crabs. The fee was 1250 dollars. See https://example.com/77",
  lines: [
    { speaker: "A", sec: 2, url: "https://example.com/a", id: "x", note: "Hi" },
    { speaker: "B", sec: 3.5, url: "example.com/b", id: "y", note: " " },
    { speaker: "B", sec: 3, url: "https://example.com/c", id: "X", extra: 1 },
  ],
  tagged: "Visit crabs.com #tide 🦀",
  claim: "77 crabs (and 3 gulls)",
  ratio: "4:3",
  loop: false,
  empty: [],
  sets: [{ ids: ["a", "b"] }, { name: "none" }],
  hash: createHash("sha256").update(picture("ebb")).digest("hex").toUpperCase(),
};
const d = (query: string) => `data.json#$.${query}`;
const MOUTH = { of: "talk.mp4", region: { x: 150, y: 458, width: 60, height: 42 } };

/** For each check: a rule that the files meet, a twin that they break, and what the finding must say. */
const CASES: [check: string, clean: object, planted: object, says: RegExp][] = [
  ["exists", { of: ["ebb.png", "*.mp4"] }, { of: "gone.png" }, /gone.png is not there/],
  ["exists", { of: "Café Menu.TXT" }, { of: "empty.txt" }, /empty.txt is empty/],
  [
    "decodes",
    { of: ["ebb.png", "clean.mp4", "data.json", "cues.srt"] },
    { of: "cut.png" },
    /cut.png is damaged/,
  ],
  ["decodes", { of: "gappy.mp4" }, { of: "cut.mp4" }, /cut.mp4 is damaged/],
  ["decodes", { of: "data.json" }, { of: "broken.json" }, /broken.json, line 2/],
  ["type", { of: "small.png", oneOf: ["JPEG"] }, { of: "small.png", oneOf: "png" }, /holds jpg/],
  ["count", { of: "{ebb,life}.png", exactly: 2 }, { of: "none/*.png", min: 1 }, /comes to 0/],
  ["count", { of: d("beats"), exactly: 3 }, { of: d("lines[?@.speaker == 'B']"), max: 1 }, /comes to 2/],
  ["count", { of: d("empty[*]"), max: 0 }, { of: d("emptty[*]"), max: 0 }, /nothing at \$.emptty/],
  ["bytes", { of: "ebb.png", min: 500 }, { of: "ebb.png", min: 50_000 }, /at least 50000/],
  ["unique", { of: ["ebb.png", "small.png"] }, { of: ["ebb.png", "twin.png"] }, /same bytes as ebb.png/],
  [
    "hash-recorded",
    { of: "ebb.png", in: "data.json" },
    { of: "life.png", in: "data.json" },
    /not in data.json/,
  ],
  ["size", { of: "turned.jpg", width: 360, height: 480 }, { of: "clean.mp4", minWidth: 161 }, /at least 161/],
  ["aspect", { of: "ebb.png", ratio: "4:3" }, { of: "ebb.png", ratio: 1.35, within: 0.015 }, /1.3333/],
  ["aspect", { of: "ebb.png", sameAs: d("ratio") }, { of: "ebb.png", sameAs: "turned.jpg" }, /0.75/],
  ["duration", { of: "clean.mp4", min: 2, max: 3 }, { of: "clean.mp4", max: 2.9 }, /at most 2.9/],
  [
    "duration",
    { of: "clean.mp4", sameAs: "gappy.mp4" },
    { of: "clean.mp4", sameAs: "gappy.mp4", plus: 2 },
    /exactly 5/,
  ],
  ["fps", { of: "clean.mp4", exactly: 20 }, { of: "clean.mp4", exactly: 20.03 }, /20 fps/],
  ["frames", { of: "clean.mp4", exactly: 60 }, { of: "clean.mp4", exactly: 61 }, /60 frames/],
  ["streams", { of: "clean.mp4", video: 1, audio: 1 }, { of: "clean.mp4", audio: 0 }, /1 audio stream/],
  [
    "codec",
    { of: "clean.mp4", video: "H.264", audio: "aac" },
    { of: "clean.mp4", audio: "opus" },
    /aac audio/,
  ],
  [
    "silence",
    { of: "clean.mp4", maxSec: 0.3 },
    { of: "gappy.mp4", maxSec: 0.3, interior: true },
    /silent for 0\.[5-8]/,
  ],
  [
    "level",
    { of: "gappy.mp4", windows: [[1.1, 1.5]], max: -65 },
    { of: "gappy.mp4", windows: [[0.1, 0.5]], max: -65 },
    /-21\.\d dBFS/,
  ],
  [
    "level",
    { of: "clean.mp4", min: -30 },
    { of: "clean.mp4", windows: [[4, 5]], max: -65 },
    /no sound to measure/,
  ],
  [
    "loudness",
    { of: "clean.mp4", min: -24, max: -20 },
    { of: "clean.mp4", exactly: -14, within: 1 },
    /-2\d\S* LUFS/,
  ],
  ["true-peak", { of: "clean.mp4", max: -12 }, { of: "clean.mp4", max: -20 }, /-1\d\S* dBTP/],
  ["streams", { of: "clean.mp4", minAudio: 1 }, { of: "clean.mp4", minAudio: 2 }, /at least 2/],
  [
    "aspect",
    { of: "turned.jpg", shape: "portrait" },
    { of: "ebb.png", shape: "portrait" },
    /must be portrait/,
  ],
  ["bytes", { of: "ebb.png", max: 50_000 }, { of: "empty.txt", max: 50_000 }, /empty.txt is empty/],
  ["count", { of: "empty.txt", max: 1 }, { of: "empty.txt", exactly: 1 }, /empty.txt is empty/],
  ["banned", { of: "cues.srt", urls: true }, { of: "empty.txt", urls: true }, /empty.txt is empty/],
  ["distinct", { of: d("sets[?@.ids].ids[*]") }, { of: d("sets[*].ids[*]") }, /sets\[1\] has no ids/],
  ["count", { of: d("lines[*].id"), max: 3 }, { of: d("lines[*].idd"), max: 3 }, /has no idd/],
  ["black", { of: "clean.mp4", maxSec: 0 }, { of: "gappy.mp4", maxSec: 0.1 }, /black for 0.25 s/],
  [
    "freeze",
    { of: "gappy.mp4", maxSec: 0.5, interior: true },
    { of: "gappy.mp4", maxSec: 0.5 },
    /still for 1/,
  ],
  ["final-hold", { of: "gappy.mp4", min: 0.75, max: 1.1 }, { of: "clean.mp4", min: 0.75 }, /0.05 s/],
  ["loop", { of: "looped.mp4", minSsim: 0.97 }, { of: "clean.mp4", minSsim: 0.97 }, /SSIM/],
  [
    "varied",
    { of: ["ebb.png", "life.png"] },
    { of: ["ebb.png", "life.png", "small.png"] },
    /same picture as ebb.png/,
  ],
  ["monochrome", { of: "grey.jpg" }, { of: "spot.jpg" }, /in colour/],
  ["monochrome", { of: "grey.jpg" }, { of: "clean.mp4" }, /in colour/],
  ["mouth", MOUTH, { ...MOUTH, region: { x: 0, y: 0.85, width: 0.2, height: 0.1 } }, /in only 0 of/],
  [
    "review",
    { of: "clean.mp4", only: "picture.black" },
    { of: "gappy.mp4", only: "picture.black" },
    /picture.black/,
  ],
  ["number", { of: d("lines[*].sec"), min: 2 }, { of: d("lines[*].sec"), max: 3 }, /lines\[1\].sec is 3.5/],
  ["sum", { of: d("lines[*].sec"), exactly: 8.5 }, { of: d("lines[*].id"), min: 0 }, /no number/],
  ["sum", { of: d("lines[*].sec"), max: 8.5 }, { of: d("lines[*].sec"), max: 8 }, /adds up to 8.5/],
  [
    "required",
    { of: d("lines[*]"), fields: ["id", "sec"] },
    { of: d("lines[*]"), fields: "note" },
    /lines\[1\] has no note/,
  ],
  ["url", { of: d("lines[0].url") }, { of: d("lines[*].url") }, /no web address/],
  ["distinct", { of: d("lines[*].url") }, { of: d("lines[*].id") }, /repeats data.json lines\[0\].id/],
  ["distinct", { of: d("lines[?@.extra].extra") }, { of: d("lines[*].extra") }, /lines\[0\] has no extra/],
  [
    "resolves",
    { of: d("lines[*].speaker"), in: { value: ["A", "B"] } },
    { of: d("lines[*].id"), in: d("lines[:2].id") },
    /"X"/,
  ],
  ["order", { of: d("lines[:2].sec") }, { of: d("lines[*].sec") }, /belongs before 3.5/],
  [
    "order",
    { of: d("lines[:2].id"), as: { value: ["x", "y"] } },
    { of: d("lines[:2].id"), as: { value: ["x", "y", "z"] } },
    /"z" must follow/,
  ],
  ["alternates", { of: d("lines[:2].speaker") }, { of: d("lines[*].speaker") }, /"B" again/],
  [
    "equals",
    { of: d("loop"), value: false },
    { of: d("lines[0].sec"), sameAs: d("lines[2].sec") },
    /must be 3/,
  ],
  [
    "words",
    { of: d("beats[*]"), total: true, exactly: 15 },
    { of: d("beats[*]"), max: 5 },
    /beats\[1\] has 6 words/,
  ],
  ["words", { of: "cues.srt", max: 3 }, { of: "Café Menu.TXT#$[1]", max: 1 }, /line 3 has 2 words/],
  ["characters", { of: d("tagged"), exactly: 23 }, { of: d("tagged"), max: 22 }, /23 characters/],
  [
    "starts-with",
    { of: d("beats[0]"), text: "BREAKING NEWS" },
    { of: d("beats[0]"), text: "Breaking new" },
    /not with/,
  ],
  [
    "ends-with",
    { of: d("beats[-1]"), text: "era" },
    { of: d("beats[-1]"), text: "Era", matchCase: true },
    /not with/,
  ],
  [
    "contains",
    { of: d("beats"), text: ["crabs", "So long"] },
    { of: d("beats"), text: ["So long", "crabs"] },
    /after "So long"/,
  ],
  [
    "same-text",
    { of: d("cues"), as: d("beats") },
    { of: d("cues[:3]"), as: d("beats") },
    /nothing more where/,
  ],
  [
    "same-text",
    { of: { value: "so long floor tile ERA" }, as: d("beats[2]"), loose: true },
    { of: { value: "So long floor-tile era." }, as: d("beats[2]") },
    /"long floor/,
  ],
  [
    "verbatim",
    { of: { value: "“counted 40 crabs”" }, in: d("source") },
    { of: { value: "counted 4" }, in: d("source") },
    /does not/,
  ],
  [
    "numbers-in",
    { of: d("beats"), in: d("source") },
    { of: d("claim"), in: d("source") },
    /"77".* And 1 more/,
  ],
  [
    "occurrences",
    { of: d("beats"), text: "crab", max: 0 },
    { of: d("beats"), text: "crabs", max: 0 },
    /1 time/,
  ],
  [
    "banned",
    { of: d("beats"), urls: true, emoji: true, hashtags: true },
    { of: d("tagged"), urls: true, emoji: true, hashtags: true },
    /crabs.com.* And 2 more/,
  ],
  [
    "banned",
    { of: d("beats"), phrases: "floors" },
    { of: d("beats"), from: { value: "Floor Tile" } },
    /floor-tile/,
  ],
];

let review: GateReview;

beforeAll(async () => {
  const clip = (name: string, picture: string, sound: string) =>
    readFileSync(
      make(
        name,
        ...lavfi(`testsrc2=s=160x90:r=20:d=3,${picture}`),
        ...lavfi(`sine=r=16000:d=3,${sound}`),
        ...H264,
        ...AAC,
        "-movflags",
        "+faststart",
      ),
    );
  const clean = clip("clean.mp4", "null", "anull");
  const grey = await sharp(picture("life")).greyscale().toColourspace("srgb").png().toBuffer();
  const spot = { input: { create: { width: 40, height: 40, channels: 3 as const, background: "red" } } };
  const rules = CASES.flatMap(([check, clean, planted]) =>
    [clean, planted].map((rule) => ({ check, ...rule })),
  );
  const gate = gateOf(
    { all: rules.map((measured, at) => ({ text: `Rule ${at}`, measured })) },
    {
      "data.json": DATA,
      "broken.json": '{\n  "a": }',
      "empty.txt": "",
      ["café menu.txt".normalize("NFD")]: "One\r\n\r\nTwo words\r\n",
      "cues.srt":
        "1\n00:00:00,000 --> 00:00:01,000\nOne two three\n\n2\n00:00:01,000 --> 00:00:02,000\n<i>Four</i> five\n",
      ...{ "ebb.png": picture("ebb"), "twin.png": picture("ebb"), "life.png": picture("life") },
      "cut.png": picture("ebb").subarray(0, 600),
      "small.png": await sharp(picture("ebb")).resize(320).jpeg().toBuffer(),
      "turned.jpg": await sharp(picture("ebb")).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
      "grey.jpg": await sharp(grey).jpeg().toBuffer(),
      "spot.jpg": await sharp(grey).composite([spot]).jpeg().toBuffer(),
      "clean.mp4": clean,
      "cut.mp4": clean.subarray(0, clean.length >> 1),
      "looped.mp4": clip("looped.mp4", "trim=0:1.5,split[a][b];[b]reverse[r];[a][r]concat", "anull"),
      "gappy.mp4": clip(
        "gappy.mp4",
        "trim=0:2,drawbox=c=black:t=fill:enable='between(n,20,24)',tpad=stop=20:stop_mode=clone",
        "volume=0:enable='between(t,1,1.6)'",
      ),
    },
  );
  copyFileSync(join(EXAMPLE, "run/final.mp4"), join(gate.cwd, "talk.mp4"));
  review = await gate.check();
});

describe("a measured clause", () => {
  it.each(CASES.map((it, at) => [...it, at] as const))(
    "%s passes %j and fails %j",
    (_check, _clean, _planted, says, at) => {
      const [clean, planted] = review.checks.slice(2 * at);
      expect([clean?.status, clean?.reason]).toEqual(["passed", undefined]);
      expect([planted?.status, planted?.reason]).toEqual(["failed", expect.stringMatching(says)]);
    },
  );

  it("has a planted defect above for every check that there is", () => {
    expect(new Set(CASES.map(([check]) => check))).toEqual(
      new Set(MEASURES.map(({ shape }) => shape.check.value)),
    );
  });

  it("places a finding at its line or its time", () => {
    const placeOf = (words: string) => review.findings.find(({ message }) => message.includes(words));
    const line =
      JSON.stringify(DATA, null, 2)
        .split("\n")
        .findIndex((it) => it.includes("3.5")) + 1;
    expect(placeOf("sec is 3.5")).toMatchObject({ file: "data.json", line, severity: "major" });
    expect(placeOf("black for")).toMatchObject({ file: "gappy.mp4", startSec: 1, endSec: 1.25 });
  });

  it("stays open, and never passes, without its evidence", async () => {
    const outside = writeFile(scratchDir(), "secret.png", picture("ebb"));
    const gate = gateOf(
      {
        all: [
          "Nobody has bound this.",
          { text: "A model bound this.", proposed: true, measured: { check: "exists", of: "data.json" } },
          ...[
            { check: "words", of: "later.json#$.beats[*]", max: 5 },
            { check: "size", of: "out/*.png", minWidth: 1 },
            { check: "mouth", of: "data.json" },
            { check: "review", of: "note.txt", only: "picture.black" },
            { check: "banned", of: { lookUp: d("id"), in: d("rows[*]") }, urls: true },
            ...["absolute", "linked"].map((name) => ({ check: "decodes", of: d(name) })),
          ].map((measured, at) => ({ text: `Rule ${at}`, measured })),
        ],
      },
      {
        "data.json": { id: "z", rows: [{ id: "a" }], absolute: outside, linked: "link.png" },
        "note.txt": "Hello there.",
      },
    );
    symlinkSync(outside, join(gate.cwd, "link.png"));
    const result = await gate.check();
    expect(new Set(statusesOf(result))).toEqual(new Set(["not-judged"]));
    expect(result.verdict).toBe("escalate");
    expect(result.inputs.map(({ path }) => path).join()).not.toMatch(/secret|link/);
  });

  it("holds a count of words to its bounds, however the words are spaced", async () => {
    const word = fc.constantFrom("tide", "it's", "floor-tile", "1,250", "café", "море", "end.");
    const gap = fc.constantFrom(" ", "  ", "\n", " — ", "\u00a0");
    const texts = fc.sample(fc.array(fc.tuple(word, gap), { minLength: 1, maxLength: 12 }), {
      seed: 8,
      numRuns: 60,
    });
    const items = texts.map((_, at) => ({
      text: `Text ${at}`,
      measured: { check: "words", of: `t.json#$[${at}]`, min: 4, max: 8 },
    }));
    const result = await gateOf({ all: items }, { "t.json": texts.map((it) => it.flat().join("")) }).check();
    expect(statusesOf(result)).toEqual(
      texts.map(({ length }) => (length >= 4 && length <= 8 ? "passed" : "failed")),
    );
  });
});
