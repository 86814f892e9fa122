import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { checkGate, type InitGateOptions, initGate } from "../../src/index.js";
import { scratchDir } from "../support/scratch.js";
import { gateJudge } from "./judge.js";
import { EXAMPLE, edit, statusesOf, writeAll } from "./support.js";

async function imported(source: object | string, files = {}, options: InitGateOptions = {}) {
  const name = typeof source === "string" ? "list.md" : "quality.json";
  const cwd = writeAll(scratchDir(), { [name]: source, "run/.keep": "", ...files });
  const result = await initGate(name, { cwd, dir: "run", ...options });
  const { stages } = parse(readFileSync(join(cwd, result.path), "utf8"));
  const written = stages.flatMap((stage: { items: object[] }) => stage.items);
  return { cwd, ...result, written, check: () => checkGate(result.path, { cwd }) };
}

const measuredIn = (item: { measured?: object | object[] }) => [item.measured ?? []].flat();

describe("a wording", () => {
  const BOUND: [string, ...object[]][] = [
    [
      "The video is 720×1280 and runs between 20 and 30 seconds.",
      { check: "size", width: 720, height: 1280 },
      { check: "decodes" },
      { check: "duration", min: 20, max: 30 },
    ],
    ["Length: 15s–45s", { check: "duration", min: 15, max: 45 }],
    ["It lasts 1 minute 30 seconds, within 0.5 s.", { check: "duration", exactly: 90, within: 0.5 }],
    [
      "The export is 16:9, 25 fps and under 20 MB",
      { check: "aspect", ratio: "16:9" },
      { check: "bytes", max: 19_999_999 },
      { check: "fps", exactly: 25 },
    ],
    ["There is one video stream and two audio streams.", { check: "streams", video: 1, audio: 2 }],
    ["No silence longer than 1.5 seconds.", { check: "silence", maxSec: 1.5 }],
    ["The script has fewer than forty-five words.", { check: "words", total: true, max: 44 }],
    [
      "No caption is longer than 32 characters.",
      { check: "characters", of: "audio.json#$.captions[*].text", max: 32 },
    ],
    ["Each beat has 12 words or fewer.", { check: "words", of: "script.json#$.beats[*]", max: 12 }],
    [
      'The last beat ends with "See you tomorrow".',
      { check: "ends-with", of: "script.json#$.beats[-1]", text: "See you tomorrow" },
    ],
    [
      'No hashtags, links or "best ever".',
      { check: "banned", urls: true, hashtags: true, phrases: ["best ever"] },
    ],
    ["There are at least three concepts.", { check: "count", of: "concepts.json#$.concepts[*]", min: 3 }],
    ["Keep it under 0:45.", { check: "duration", max: 44.999 }],
    ["The reel must not be longer than 30 seconds.", { check: "duration", max: 30 }],
    ["Word count is between 20 and 40.", { check: "words", total: true, min: 20, max: 40 }],
    ["No more than 5 words per caption.", { check: "words", of: "audio.json#$.captions[*].text", max: 5 }],
    [
      "The video is vertical and at most 60 seconds, with audio.",
      { check: "aspect", shape: "portrait" },
      { check: "duration", max: 60 },
      { check: "streams", minAudio: 1 },
    ],
    ["The video has at least one audio stream.", { check: "streams", minAudio: 1 }],
    ["Loudness is between -16 and -12 LUFS.", { check: "loudness", min: -16, max: -12 }],
    ["True peak stays below -1 dBTP.", { check: "true-peak", max: -1 }],
    [
      "Art/Cover.png is at least 720p.",
      { check: "size", of: "Art/Cover.png", minWidth: 720, minHeight: 720 },
    ],
    ['The script mentions "Low Tide".', { check: "contains", text: "Low Tide" }],
    ['"Crab" appears at most twice.', { check: "occurrences", text: "Crab", max: 2 }],
  ];
  const UNBOUND = [
    "Each scene lasts 3 seconds.",
    "The logo appears within 2 seconds.",
    "The video is not 1920x1080.",
    "The video is 1080x1920 or 1080x1350.",
    "The video is 30 seconds long unless it is a teaser.",
    "There are 2 seconds of quiet before the logo.",
    "The video has a 3 second intro.",
    "The ticker is legible at 1280 by 720.",
    "Two characters are in every shot.",
    "The four beats build on each other.",
    "Beat one begins with a question.",
    "Landscape shots have a level horizon.",
    "The music's loudness is -24 LUFS.",
    "The video is 30 seconds long and the image is 1280x720.",
    'The script mentions "Low Tide" before the joke.',
  ];

  it("is measured where it is about the work, and else goes to someone who can read it", async () => {
    const { written, items } = await imported({ render: [...BOUND.map(([text]) => text), ...UNBOUND] });
    for (const [at, [text, ...measured]] of BOUND.entries())
      expect([text, items[at]?.kinds, measuredIn(written[at])]).toMatchObject([text, ["measured"], measured]);
    for (const { text, kinds, guess } of items.slice(BOUND.length))
      expect([text, kinds.length, kinds.includes("measured"), guess]).toEqual([
        text,
        1,
        false,
        expect.any(String),
      ]);
  });

  it("that is only partly measured does not pass on that part", async () => {
    const { items, check } = await imported(
      { script: ["The script is under 9 words and sounds warm."] },
      { "run/script.txt": "Hello." },
    );
    expect([items[0]?.kinds, statusesOf(await check())]).toEqual([["measured", "judged"], ["not-judged"]]);
  });

  it("with a figure that nothing measures goes to a person, since a judge cannot count", async () => {
    const { items } = await imported({
      render: ["The video is 1080x1920 at 48 kHz.", "Each scene lasts 3 seconds."],
    });
    expect(items.map(({ kinds }) => kinds)).toEqual([["measured", "person"], ["person"]]);
  });

  it("gives the bounds that it states, and the opposite in a list of failures", async () => {
    const tests = {
      "at least": (a: number, b: number) => a >= b,
      "more than": (a: number, b: number) => a > b,
      "no more than": (a: number, b: number) => a <= b,
      "fewer than": (a: number, b: number) => a < b,
    };
    const cases = fc.sample(
      fc.tuple(fc.constantFrom(...Object.entries(tests)), fc.integer({ min: 3, max: 7 })),
      { seed: 8, numRuns: 30 },
    );
    const sentences = cases.map(([[words], limit]) => `The script has ${words} ${limit} words.`);
    const { check } = await imported(
      { required: sentences, reject: sentences },
      { "run/script.txt": "One two three four five." },
    );
    const holds = cases.map(([[, test], limit]) => test(5, limit));
    expect(statusesOf(await check())).toEqual(
      [...holds, ...holds.map((it) => !it)].map((it) => (it ? "passed" : "failed")),
    );
  });
});

describe("each shape of quality.json", () => {
  const kindsOf = ({ items }: { items: { stage: string; kinds: string[] }[] }) =>
    items.map(({ stage, kinds }) => `${stage}: ${kinds}`);

  it("for an image binds its outputs, input and route, and turns the approval flag into a person's", async () => {
    const picture = readFileSync(join(EXAMPLE, "run/pictures/ebb.png"));
    const result = await imported(
      {
        automatic: [
          "Exactly 1 decodable PNG or WebP output",
          "At least 480x360 pixels",
          "Aspect ratio matches the selected route within 0.02",
          "The source input is 1:1 within 0.02",
          "At least 90 KB",
        ],
        visual: ["The source's composition is preserved"],
        finalization: {
          automaticPassRequired: true,
          visualPassRequired: true,
          reviewNotesRequired: true,
          explicitApprovalFlag: "--yes",
        },
      },
      {
        "run/input.png": picture,
        "run/output-1.png": picture,
        "run/state.json": { route: "wide" },
        "runtime.json": { modelRoutes: { tall: { aspectRatio: "3:4" }, wide: { aspectRatio: "4:3" } } },
      },
    );
    expect(statusesOf(await result.check())).toEqual([
      "passed",
      "passed",
      "passed",
      "failed",
      "failed",
      "not-judged",
      "not-judged",
    ]);
    expect(result.written.slice(-2)).toMatchObject([
      { judged: { references: "input.png" } },
      { person: { signOff: true, needsNote: true } },
    ]);
  });

  it("with lists of failures, of questions, of labels and of a person's duties", async () => {
    const result = await imported({
      acceptanceCriteria: ["The PNG is calm."],
      manualReview: ["Does it read at a glance?"],
      finalizationGate: ["Review notes are saved"],
      reject: ["A cropped face"],
      checks: [
        { id: "fit", label: "The words fit the bubble." },
        { id: "fit", label: "One renderer draws all of it." },
      ],
    });
    expect(kindsOf(result)).toEqual([
      "acceptanceCriteria: judged",
      "manualReview: person",
      "reject: judged",
      "checks: judged",
      "checks: attested",
      "finalizationGate: person",
    ]);
    expect(result.written[2]).toMatchObject({ text: "A cropped face", rejects: true });
    expect((await result.check()).checks.filter(({ id }) => id === "fit")).toHaveLength(1);
  });

  it("with numbers and grades", async () => {
    const result = await imported(
      {
        schemaVersion: 1,
        automatic: {
          width: 360,
          fps: 24,
          durationSeconds: { min: 10, max: 15 },
          maxInteriorSilenceSeconds: 1,
          silentWindows: [[5.3, 5.6]],
          maximumSilentWindowMeanDb: -45,
          maxFootSlide: 0.02,
          height: -1,
        },
        human: ["The crab is a delight."],
        grading: {
          passingScore: 85,
          gradeScale: [{ minimum: 90, grade: "A" }],
          automaticCriteria: [{ id: "rate", label: "Frame rate", weight: 5, threshold: "30 fps" }],
          human: [{ id: "fun", label: "It is fun.", weight: 5 }],
        },
      },
      { "run/final.mp4": readFileSync(join(EXAMPLE, "run/final.mp4")) },
    );
    expect(statusesOf(await result.check())).toEqual([
      "passed",
      "passed",
      "failed",
      "passed",
      "passed",
      "not-judged",
      "not-judged",
      "not-judged",
      "not-judged",
      "failed",
    ]);
    expect(result.items[5]).toMatchObject({
      text: "maxFootSlide: 0.02",
      kinds: ["attested"],
      guess: expect.any(String),
    });
    expect(result.notes).toEqual([expect.stringContaining("weights and grades")]);
  });
});

describe("a heading that lists failures", () => {
  const FILES = { "run/script.txt": "One two three." };

  it.each([
    "Reject if",
    "Do not ship if",
    "Dealbreakers",
    "❌ Avoid",
    "Don’ts",
    "Must never happen",
    "Common mistakes",
  ])("turns its sentences round, as a title, a stage or above one: %s", async (heading) => {
    const item = "- The script is longer than 2 words.";
    for (const source of [
      `# ${heading}\n${item}`,
      `# QA\n## ${heading}\n${item}`,
      `# QA\n## ${heading}\n### Copy\n${item}`,
    ])
      expect(statusesOf(await (await imported(source, FILES)).check())).toEqual(["failed"]);
  });

  it("leaves a ban as it is, and a sentence open where the heading may mean either", async () => {
    const source = "## Avoid\n- No emoji.\n## What gets work rejected\n- The script is longer than 2 words.";
    expect(statusesOf(await (await imported(source, FILES)).check())).toEqual(["passed", "not-judged"]);
  });
});

it("binds a sentence to all that it speaks of", async () => {
  const sentences = {
    'The script never says "delve".': "failed",
    "The script is at most 6 words.": "failed",
    'The script starts with "Let us".': "passed",
    'The script ends with "for more".': "passed",
    "No hashtags.": "failed",
    "The post is at most 20 characters.": "passed",
    "The first caption has at most 2 words.": "passed",
    "There are at least 2 captions.": "failed",
  };
  const source = [
    ...Object.keys(sentences),
    "Every video is under a minute long.",
    "The thumbnail is square.",
  ].map((it) => `- ${it}`);
  const { check, written } = await imported(source.join("\n"), {
    "run/script.json": { hook: "Let us delve.", scenes: [{ line: "Bread rises." }], cta: "Follow for more" },
    "run/post.txt": "Fresh #bread",
    "run/captions.srt": "1\n00:00:00,000 --> 00:00:02,000\nBread rises.\n",
    "run/thumbnail.png": "",
  });
  expect(statusesOf(await check()).slice(0, -2)).toEqual(Object.values(sentences));
  expect(written.slice(-2).flatMap(measuredIn)).toMatchObject([
    { check: "duration", of: "**/*.{mp4,mov,webm,mkv}", max: 59.999 },
    { check: "aspect", of: "thumbnail.png", ratio: "1:1" },
  ]);
});

it("reads a Markdown checklist, in which a tick settles nothing", async () => {
  const markdown = [
    "# Launch\n\nRead this first.\n\n## Script\n",
    "- [x] The script is **at most 3 words**\n- [ ] Captions:\n  - at most 7 words each\n  - no `<b>` tags\n",
    "Reject if:\n* the tone is smug\n\n## Picture\n\n1. 30 fps\n\n| Check | Owner |\n|---|---|\n| The logo is sharp | Sam |\n",
    "## Sign-off\n☑ The producer signs off in guided mode",
  ].join("\n");
  const { items, written, notes, check } = await imported(markdown.replaceAll("\n", "\r\n"), {
    "run/script.txt": "Four words are here.",
  });
  expect(items.map(({ stage, text }) => `${stage}: ${text}`)).toEqual([
    "Script: The script is at most 3 words",
    "Script: Captions: at most 7 words each",
    "Script: Captions: no <b> tags",
    "Reject if: the tone is smug",
    "Picture: 30 fps",
    "Picture: The logo is sharp",
    "Sign-off: The producer signs off in guided mode",
  ]);
  expect([written[3], written[6]]).toMatchObject([
    { rejects: true },
    { when: { mode: "guided" }, person: { signOff: true } },
  ]);
  expect(notes[0]).toContain("Read this first.");
  expect(statusesOf(await check())).toEqual(["failed", ...Array(6).fill("not-judged")]);
});

it("drops and alters no sentence, whatever it says, and writes a checklist that loads", async () => {
  const words = fc.constantFrom(
    ..."each no the at least 3 60 1080x1920 9:16 words seconds beats begins with Hi user picks shuffle removing 0 : # \" ' @ $ * - { ] é 🦀 in guide mode".split(
      " ",
    ),
  );
  const sentences = fc
    .sample(fc.array(words, { minLength: 1, maxLength: 9 }), { seed: 8, numRuns: 200 })
    .map((it) => it.join(" "));
  for (const to of ["a.yaml", "a.json"]) {
    const { check } = await imported(
      { concepts: sentences.slice(0, 100), reject: sentences.slice(100) },
      {},
      { to },
    );
    expect((await check()).checks.map(({ text }) => text)).toEqual(sentences);
  }
});

it("overwrites nothing, and says what is wrong with a source", async () => {
  const { cwd } = await imported(
    { script: ["It is kind."] },
    { "empty.json": {}, "broken.json": '{\n"a": [,' },
  );
  await expect(initGate("quality.json", { cwd })).rejects.toMatchObject({ code: "cannot-write" });
  await expect(initGate("checklist.yaml", { cwd, to: "b.yaml" })).rejects.toMatchObject({
    message: expect.stringContaining("already"),
  });
  await expect(initGate("empty.json", { cwd, to: "b.yaml" })).rejects.toMatchObject({
    message: expect.stringContaining("no sentences"),
  });
  await expect(initGate("broken.json", { cwd, to: "b.yaml" })).rejects.toMatchObject({
    message: expect.stringContaining("line 2"),
  });
});

it("has a judge propose bindings for the rest, which run only once someone has read them", async () => {
  const bindings = [
    { measured: { check: "distinct", of: "ads.json#$.angles[*]" } },
    { measured: { check: "vibes" } },
  ];
  const judge = await gateJudge((_seen, id) => ({
    why: "Lists can be compared.",
    binding_json: JSON.stringify(bindings[Number(id.at(-1)) - 1]),
  }));
  const source = { copy: ["No angle is used twice.", "It feels fresh.", "The script is under 9 words."] };
  const { cwd, items, notes, check } = await imported(
    source,
    { "run/ads.json": { angles: ["zanzibar", "price"] } },
    judge.options,
  );
  expect(items.map(({ kinds, proposed }) => [kinds, proposed])).toEqual([
    [["measured"], true],
    [["judged"], undefined],
    [["measured"], undefined],
  ]);
  expect(notes[0]).toContain("It feels fresh.");
  expect(judge.seen[0]?.text).toContain("ads.json#$.angles[*]");
  expect(judge.seen[0]?.text).not.toMatch(/zanzibar|9 words/);
  expect(statusesOf(await check())[0]).toBe("not-judged");
  edit(cwd, "checklist.yaml", /.*proposed: true\n/, "");
  expect(statusesOf(await check())[0]).toBe("passed");
});
