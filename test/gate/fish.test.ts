// Wiggly's own checklist for its fish news, which lies beside the corpus.
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import {
  attestGate,
  checkGate,
  finalizeGate,
  type GateImport,
  type GateReview,
  initGate,
  verify,
} from "../../src/index.js";
import { corpus, make } from "../support/media.js";
import { scratchDir } from "../support/scratch.js";
import { BEATS, captionsOf, fishData, fishRun, fishVideo, MOUTH } from "./fish-run.js";
import { gateJudge, isTold, preferring } from "./judge.js";
import { decided, edit, writeAll } from "./support.js";

const SEED = join(corpus, "../seeds/004_b4fd5ddfe4c6a9be.txt");

type Data = ReturnType<typeof fishData>;
const withBeats = (change: (beats: string[]) => string[]) => (data: Data) => {
  data["script.json"].beats = change([...BEATS]);
  data["audio.json"].captions = captionsOf(data["script.json"].beats);
};
const ofLength = (words: number) =>
  withBeats((beats) =>
    beats.with(
      1,
      Array(words - 35)
        .fill("why")
        .join(" "),
    ),
  );
const remuxed =
  (...args: string[]) =>
  () =>
    make("final.mp4", "-i", fishVideo(), ...args, "-c", "copy");

/** What is broken, where the item that must fail stands, and how to break it. */
const BREAKS: [string, [string, number], ((data: Data) => unknown) | undefined, (() => string)?][] = [
  [
    "a fact without its address",
    ["research", 1],
    (data) => Reflect.deleteProperty(data["research.json"].facts[1] ?? {}, "sourceUrl"),
  ],
  [
    "two assets",
    ["research", 2],
    (data) => {
      data["research.json"].visualAssets.length = 2;
      for (const concept of data["concepts.json"].concepts) concept.assetIds = ["ebb", "life", "ebb", "life"];
    },
  ],
  [
    "one picture twice",
    ["research", 4],
    (data) => Object.assign(data["research.json"].visualAssets[1] ?? {}, { src: "assets/ebb.png" }),
  ],
  ["four concepts", ["concepts", 0], (data) => data["concepts.json"].concepts.pop()],
  [
    "an unknown asset",
    ["concepts", 2],
    (data) => data["concepts.json"].concepts[3]?.assetIds.splice(0, 1, "whale"),
  ],
  ["three story moves", ["concepts", 3], (data) => data["concepts.json"].concepts[2]?.storyMoves.pop()],
  ["61 words", ["script", 0], ofLength(61)],
  ["another opening", ["script", 1], withBeats((beats) => beats.with(0, `Hello. ${beats[0]}`))],
  [
    "the punchline first",
    ["script", 5],
    withBeats((beats) => beats.with(3, "The rent is paid in patience. Every stone is a roof.")),
  ],
  [
    "a caption with another word",
    ["audio", 1],
    (data) =>
      Object.assign(data["audio.json"], {
        captions: captionsOf(BEATS.with(2, `Fifty${BEATS[2]?.slice(5)}`)),
      }),
  ],
  [
    "a seven-word caption",
    ["audio", 2],
    (data) => Object.assign(data["audio.json"], { captions: captionsOf(BEATS, 7) }),
  ],
  [
    "a mouth that moves in silence",
    ["audio", 3],
    undefined,
    () => fishVideo({ alsoOpen: "between(t,18.4,18.8)" }),
  ],
  [
    "louder music",
    ["audio", 4],
    (data) => Object.assign(data["scene.json"].layout.musicBed, { volume: 0.2 }),
  ],
  [
    "25 s",
    ["render", 0],
    undefined,
    () => make("final.mp4", "-i", fishVideo(), "-c:v", "copy", "-af", "apad=whole_dur=25"),
  ],
  ["two audio streams", ["render", 3], undefined, remuxed("-map", "0:v", "-map", "0:a", "-map", "0:a")],
];

describe.skipIf(!corpus || !existsSync(SEED))("the fish news checklist", () => {
  const cwd = scratchDir();
  let sentences: Record<string, string[]>;
  let imported: GateImport;
  const check = (dir: string, more = {}) => checkGate("fish.yaml", { cwd, dir, ...more });
  const failedIn = ({ checks }: GateReview) =>
    checks.filter(({ status }) => status === "failed").map(({ text }) => text);

  beforeAll(async () => {
    sentences = JSON.parse(readFileSync(SEED, "utf8"));
    imported = await initGate(SEED, { cwd, dir: fishRun(), to: "fish.yaml" });
    // The one thing that an import cannot know.
    edit(cwd, "fish.yaml", "check: mouth,", `check: mouth, region: ${JSON.stringify(MOUTH)},`);
  });

  it("imports with all 38 sentences, each in its stage and each bound", () => {
    expect(imported.items.map(({ stage, text }) => [stage, text])).toEqual(
      Object.entries(sentences).flatMap(([stage, texts]) => texts.map((text) => [stage, text])),
    );
    expect(imported.items.filter(({ kinds }) => kinds.length > 0)).toHaveLength(38);
    const measured = imported.items.filter(({ kinds }) => kinds.includes("measured")).map(({ text }) => text);
    expect(BREAKS.map(([, [stage, at]]) => sentences[stage]?.[at])).toEqual(measured);
  });

  it.each(BREAKS)(
    "fails its own item, and no other, for %s",
    async (_what, [stage, at], breakData, video) => {
      const [dir, data] = [fishRun(), fishData()];
      breakData?.(data);
      writeAll(dir, data);
      if (video) copyFileSync(video(), join(dir, "final.mp4"));
      const review = await check(dir);
      expect([review.verdict, review.checks.length, failedIn(review)]).toEqual([
        "revise",
        38,
        [sentences[stage]?.[at]],
      ]);
    },
  );

  it("passes 60 words", async () => {
    const data = fishData();
    ofLength(60)(data);
    expect(failedIn(await check(writeAll(fishRun(), data), { stage: "script" }))).toEqual([]);
  });

  it("settles all 38 with a judge, the pipeline's word and a person, and finalizes", async () => {
    const dir = fishRun();
    const options = { cwd, dir, facts: { mode: "guide" } };
    // The pictures are told apart by their sizes as JPEGs, which the blind read of the whole sequence gives.
    let order: number[] = [];
    const byOrder = preferring((seen, letter) =>
      seen.images.length > 0 ? seen.images[1]?.length === order[1] : isTold(seen, letter, BEATS),
    );
    const judge = await gateJudge((seen, id) => {
      if (id === "subject" && seen.images.length === 4 && order.length === 0 && !/phone/.test(seen.text))
        order = seen.images.map(({ length }) => length);
      return byOrder(seen, id);
    });
    const judged = await check(dir, { ...options, ...judge.options });
    const open = judged.checks.filter(({ status }) => status !== "passed");
    expect(
      open.flatMap(({ clauses }) =>
        clauses.filter(({ status }) => status !== "passed").map(({ kind }) => kind),
      ),
    ).toSatisfy((kinds: string[]) => kinds.every((kind) => kind === "person" || kind === "attested"));

    await attestGate(
      "fish.yaml",
      imported.items.filter(({ kinds }) => kinds.includes("attested")).map(({ id }) => id),
      options,
    );
    await decided("fish.yaml", options);

    const final = await finalizeGate("fish.yaml", options);
    expect([
      final.verdict,
      final.shipReady,
      final.checks.filter(({ status }) => status === "passed").length,
    ]).toEqual(["pass", true, 38]);
    expect((await verify(dir, { cwd })).ok).toBe(true);
  });
});
