import type { ReviewOptions } from "../../src/index.js";
import { AAC, H264, lavfi, makeOnce } from "../support/media.js";
import { reviewed } from "../support/product.js";
import { scratchDir, writeFile } from "../support/scratch.js";

/** Start and end in seconds, and the text. */
export type Row = [number, number, string];

export const CLEAN: Row[] = [
  [0.5, 2.5, "Tide pools hide whole worlds"],
  [2.5, 5, "Look under the rocks, café owners"],
  [5.5, 7.5, "Crabs wait there"],
  [7.5, 9.8, "for the sea to return"],
];

export function stamp(sec: number, mark = ",") {
  return new Date(Math.round(sec * 1000)).toISOString().slice(11, 23).replace(".", mark);
}

export function srt(rows: Row[]) {
  return rows
    .map(([start, end, text], i) => `${i + 1}\n${stamp(start)} --> ${stamp(end)}\n${text}\n\n`)
    .join("");
}

export function vtt(rows: Row[]) {
  const cues = rows.map(([start, end, text]) => `${stamp(start, ".")} --> ${stamp(end, ".")}\n${text}\n\n`);
  return `WEBVTT\n\n${cues.join("")}`;
}

export function ass(rows: Row[]) {
  const time = (sec: number) => stamp(sec, ".").slice(1, -1);
  const events = rows.map(
    ([start, end, text]) =>
      `Dialogue: 0,${time(start)},${time(end)},Default,,0,0,0,,${text.replaceAll("\n", "\\N")}\n`,
  );
  const format = "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
  return `[Script Info]\nScriptType: v4.00+\n\n[Events]\n${format}\n${events.join("")}`;
}

const json = (value: unknown) => JSON.stringify(value, null, 2);
const ms = (sec: number) => Math.round(sec * 1000);
const segments = (rows: Row[]) =>
  rows.map(([start, end, text], id) => ({ id, start, end, text: ` ${text}` }));
const entries = (rows: Row[]) =>
  rows.map(([start, end, text]) => ({ text, startMs: ms(start), endMs: ms(end) }));

export const WRITERS = {
  srt,
  vtt,
  ass,
  ralphy: (rows: Row[]) => json(entries(rows)),
  "wrapped ralphy": (rows: Row[]) => json({ captions: entries(rows) }),
  "openai-whisper": (rows: Row[]) => json({ text: "", segments: segments(rows), language: "en" }),
  "verbose_json words": (rows: Row[]) =>
    json({
      task: "transcribe",
      segments: null,
      words: rows.map(([start, end, word]) => ({ word, start, end })),
    }),
  whisperx: (rows: Row[]) =>
    json({
      segments: segments(rows).map((it) => ({ ...it, words: [{ word: "2014" }] })),
      word_segments: [{ word: "2014" }],
    }),
  "whisper.cpp": (rows: Row[]) =>
    json({
      transcription: rows.map(([start, end, text]) => ({
        timestamps: { from: stamp(start), to: stamp(end) },
        offsets: { from: ms(start), to: ms(end) },
        text,
      })),
    }),
  transformers: (rows: Row[]) =>
    json({ text: "", chunks: rows.map(([start, end, text]) => ({ timestamp: [start, end], text })) }),
};

export function words(count: number) {
  return Array.from({ length: count }, (_, i) => ["sea", "air", "sun"][i % 3]).join(" ");
}

let made: string | undefined;

/** A 10 s video with sound, with as little to decode as will do. */
export function video() {
  const inputs = [...lavfi("testsrc2=s=64x64:r=1/2"), ...lavfi("sine=r=48000")];
  made ??= makeOnce("clip.mp4", ...inputs, "-t", "10", ...H264, ...AAC);
  return made;
}

export const ONLY = ["captions", "structure.hook-zone-thin-vo"];

/** Reviews `video()` with these captions, in a file whose name says nothing of its format. */
export function captioned(content: string | Uint8Array, options: ReviewOptions = {}) {
  const captions = writeFile(scratchDir(), "it's captions é.txt", content);
  return reviewed(video(), { captions, only: ONLY, skip: ["captions.sync"], ...options });
}
