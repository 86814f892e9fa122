// How well a local judge tells a clip's own brief from the other clips' briefs, by its middle frame.
// Usage: node scripts/measure-local-judge.mjs <labels.json> [model]
// The labels are a list of { file, prompt }, with each file relative to them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { weighAnswer } from "../dist/engine/judging/weigh.js";
import { createLocalJudge } from "../dist/judges/backends/local.js";
import { sameSubject } from "../dist/subjects/shared/blind-read.js";

const CALLS = { clear: "pass", defect: "fail" };
const [labels, model] = process.argv.slice(2);
const clips = JSON.parse(readFileSync(labels, "utf8")).filter(({ prompt }) => prompt);
const questions = clips.map(({ prompt }, index) => ({
  ...sameSubject(prompt.split(/(?<=\.)\s/)[0]),
  id: `brief_${index}`,
}));

function middleFrameOf(path) {
  const run = (tool, ...args) => execFileSync(tool, ["-v", "error", "-i", path, ...args], { maxBuffer: 1e8 });
  const durationSec = Number(run("ffprobe", "-show_entries", "format=duration", "-of", "csv=p=0"));
  const bytes = run("ffmpeg", "-ss", `${durationSec / 2}`, "-frames:v", "1", "-q:v", "3", "-f", "mjpeg", "-");
  return { type: "image", name: "frame.jpg", mediaType: "image/jpeg", bytes, frame: 1 };
}

const judge = await createLocalJudge(model);
const counts = {};
for (const [clipIndex, { file }] of clips.entries()) {
  const packet = { media: [middleFrameOf(join(dirname(labels), file))], questions };
  const { text } = await judge.ask(packet, { signal: new AbortController().signal, maxOutputTokens: 1 });
  for (const [briefIndex, question] of questions.entries()) {
    const answer = JSON.parse(text)[question.id];
    const row = briefIndex === clipIndex ? "own brief" : "another's";
    counts[row] ??= { pass: 0, escalate: 0, fail: 0 };
    counts[row][CALLS[weighAnswer(question, answer, packet.media).outcome] ?? "escalate"]++;
    if (briefIndex === clipIndex) console.error(file, answer.probability);
  }
}
await judge.close();
console.log(judge.model);
console.table(counts);
