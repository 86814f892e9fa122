// A run folder in the layout of Wiggly's fish news, with our own story in it.
import { copyFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AAC, lavfi, make, shared } from "../support/media.js";
import { scratchDir } from "../support/scratch.js";
import { EXAMPLE, writeAll } from "./support.js";

export const MOUTH = { x: 440, y: 1300, width: 200, height: 120 };
const VOICE = join(EXAMPLE, "run/narration.opus");
const WORDS = readFileSync(new URL("../speech/fixtures/voice.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n");
const PAGE = "https://example.com/shore";
const PICTURES = ["ebb", "life", "noon", "stone"];

/** The voice has a pause from 5.13 to 5.77 s, and the video runs on for three seconds after its last word. */
export function fishVideo({ size = "1080x1920", alsoOpen = "0" } = {}) {
  const spoken = WORDS.map((line) => line.split("\t")).filter(([, to]) => Number(to) < 17.3);
  const isOpen = [...spoken.map(([from, to]) => `between(t,${from},${Number(to) - 0.15})`), alsoOpen].join(
    "+",
  );
  const [width, height] = size.split("x");
  const mouth = `drawbox=47:132:14:8:black:fill:enable='${isOpen}',scale=${width}:${height}:flags=neighbor`;
  const args = [
    ...lavfi(`color=teal:s=108x192:r=4:d=20,${mouth}`),
    "-i",
    VOICE,
    "-af",
    "apad",
    "-t",
    "20",
    "-ar",
    "16000",
    ...AAC,
  ];
  const encoding = ["-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p"];
  return shared(`fish-${size}-${alsoOpen.length}.mp4`, () => make("final.mp4", ...args, ...encoding));
}

export const BEATS = [
  "Breaking news. Twice a day the sea walks out and forgets its pockets.",
  "So who is left in the water when the noon sun arrives?",
  "Forty kinds of animal, all hiding under the same cool stones.",
  "Every stone is a roof. The rent is paid in patience.",
];

export function captionsOf(beats: readonly string[], mostWords = 6) {
  const words = beats.join(" ").split(" ");
  return Array.from({ length: Math.ceil(words.length / mostWords) }, (_, at) => ({
    text: words.slice(at * mostWords, (at + 1) * mostWords).join(" "),
    startMs: at * 1500,
    endMs: at * 1500 + 1400,
  }));
}

export function fishData() {
  return {
    "research.json": {
      topic: "Tide pools",
      sourceUrl: PAGE,
      publisher: "The Shore Society",
      facts: [
        "The tide goes out twice a day.",
        "A pool holds 40 kinds of animal.",
        "Animals shelter under stones.",
      ].map((text) => ({ text, sourceUrl: PAGE })),
      visualAssets: PICTURES.map((id) => ({
        id,
        src: `assets/${id}.png`,
        sourceUrl: PAGE,
        description: `A drawing: ${id}`,
      })),
    },
    "concepts.json": {
      concepts: ["roof", "bath", "pockets", "commute", "census"].map((id, at) => ({
        id,
        headline: `The tide pool as a ${id}`,
        premise: "Small animals have a large problem.",
        takeaway: at === 0 ? "Every stone is a roof." : `It is a ${id}.`,
        punchline: at === 0 ? "The rent is paid in patience." : "Nobody complains.",
        assetIds: [...PICTURES],
        storyMoves: ["The sea leaves", "The sun comes", "They hide", "The stone matters"],
      })),
    },
    "selection.json": { selectedId: "roof", reason: "It is the shortest." },
    "script.json": { stationName: "Shore News", beats: [...BEATS] },
    "audio.json": { path: "narration.opus", captions: captionsOf(BEATS) },
    "scene.json": {
      layout: {
        beats: BEATS.map((line) => ({ line })),
        musicBed: { src: "theme.mp3", volume: 0.11, loop: false },
      },
    },
    "state.json": { id: "run-1", status: "inspected" },
  };
}

export function fishRun() {
  const dir = writeAll(scratchDir(), fishData());
  cpSync(join(EXAMPLE, "run/pictures"), join(dir, "assets"), { recursive: true });
  copyFileSync(VOICE, join(dir, "narration.opus"));
  copyFileSync(fishVideo(), join(dir, "final.mp4"));
  return dir;
}
