// A hand-off's baseline and control: `node bench/plain-question.mjs <run of calibrate --judge handoff --labels>`.
// It writes a packet for each picture with its own prompt, and one with another's. Once they are answered, it prints the table.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { agreementOf } from "../dist/core/calibration/agreement.js";
import { matchScoreOf } from "../dist/engine/judging/match-score.js";
import { packetFiles } from "../dist/judges/backends/handoff.js";
import { parseReply } from "../dist/judges/reply.js";
import { replaceFile } from "../dist/records/atomic.js";
import { figureText } from "../dist/reports/calibration/words.js";
import { stemOf } from "./rated-half.mjs";

const run = process.argv[2];
const { rows } = JSON.parse(readFileSync(join(run, "calibration.json"), "utf8")).judges[0];
const QUESTION = { kind: "closed", id: "match", text: "Does the image match the prompt?", yesIf: "all" };

function anotherPrompt(at) {
  const from = at + Math.floor(rows.length / 2);
  const later = [...rows, ...rows].slice(from);
  return later.find(({ prompt }) => stemOf(prompt) !== stemOf(rows[at].prompt)).prompt;
}

async function asked(row, prompt, folder) {
  const image = { type: "image", name: "frame-01.jpg", mediaType: "image/jpeg", frame: 1 };
  const packet = {
    ...{ stage: "briefed", isStill: true, viewing: "The work is frame 1.", questions: [QUESTION] },
    media: [{ ...image, bytes: readFileSync(row.file) }],
    material: [{ title: "prompt", text: prompt }],
  };
  if (!existsSync(join(folder, "reply.json"))) {
    for (const [name, content] of packetFiles(packet)) await replaceFile(join(folder, name), content);
    return console.log(folder);
  }
  const { answer, confidence } = parseReply(readFileSync(join(folder, "reply.json"), "utf8"), packet).match;
  const call = (confidence !== "low" && { YES: "pass", NO: "fail" }[answer]) || "escalate";
  const outcome = { pass: "clear", fail: "defect", escalate: "doubt" }[call];
  return { ...row, call, score: matchScoreOf([{ check: "brief.blind-read", answer, confidence, outcome }]) };
}

const setUps = {
  "A review's questions": rows,
  "One plain question": [],
  "The same, with another's prompt": [],
};
for (const [at, row] of rows.entries()) {
  setUps["One plain question"].push(await asked(row, row.prompt, join(run, "plain", `a-${at}`)));
  setUps["The same, with another's prompt"].push(
    await asked(row, anotherPrompt(at), join(run, "plain", `b-${at}`)),
  );
}
if (Object.values(setUps).flat().every(Boolean)) {
  for (const [name, judged] of Object.entries(setUps)) {
    const { intervals, ...it } = agreementOf(judged.map((row) => ({ ...row, prompt: stemOf(row.prompt) })));
    const figures = ["auc", "accuracy", "kappa"].map((key) => figureText(it[key], intervals[key]));
    const shares = [it.falsePasses, it.falseAlarms, it.escalatedClean].map(
      (share) => `${Math.round(100 * share)}%`,
    );
    console.log(`| ${[name, ...figures, ...shares].join(" | ")} |`);
  }
}
