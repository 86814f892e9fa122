// How far a local judge agrees with people on whether a picture matches its prompt:
// `node bench/prompt-match.mjs [--half tuning] [model...]`. Answers are kept, so a run that was stopped goes on.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { agreementOf } from "../dist/core/calibration/agreement.js";
import { aucOf, bootstrapInterval } from "../dist/core/calibration/statistics.js";
import { Dice } from "../dist/core/random.js";
import { matchScoreOf } from "../dist/engine/judging/match-score.js";
import { weighAnswer } from "../dist/engine/judging/weigh.js";
import { createLocalJudge } from "../dist/judges/backends/local.js";
import { scanStill } from "../dist/media/image/scan-still.js";
import { DEFAULT_INPUT_LIMITS } from "../dist/media/open-media.js";
import { sectionsOf } from "../dist/media/prose.js";
import { frameOf } from "../dist/subjects/image/exhibit.js";
import { briefChecks } from "../dist/subjects/image/questions/brief.js";
import { CORPUS, fromRoot, WORK } from "./measure.mjs";
import { halfOf, stemOf } from "./rated-half.mjs";

if (!CORPUS) throw new Error("Set SECONDLOOK_CORPUS to the folder of public test files.");

const { values, positionals } = parseArgs({
  options: { half: { type: "string", default: "test" } },
  allowPositionals: true,
});
if (!["tuning", "test"].includes(values.half)) throw new Error("--half is tuning or test.");
const MODELS = positionals.length > 0 ? positionals : ["smolvlm-500m", "smolvlm-256m"];
const DIR = join(CORPUS, "rated-images");
const CALLS = { clear: "pass", defect: "fail" };
const sha256 = (text) => createHash("sha256").update(text).digest();

/** The same prompts, none with a picture of its own stem. */
function shuffledPrompts(prompts) {
  const dice = new Dice("shuffled prompts");
  for (let attempt = 0; attempt < 100_000; attempt++) {
    const others = dice.shuffle(prompts);
    if (others.every((other, at) => stemOf(other) !== stemOf(prompts[at]))) return others;
  }
  throw new Error("Too many pictures share a prompt to give each of them another's.");
}

/** What a review with this brief asks a small model. Its blind read is left out, as no closed answer depends on it. */
async function reviewQuestions(text) {
  const context = { brief: { text, sections: await sectionsOf(text) }, spec: {} };
  return briefChecks.flatMap(({ id: check, ask }) =>
    [ask(context)].flat().flatMap((question) => (question.plain ? [{ check, question }] : [])),
  );
}

function baselineQuestions(prompt) {
  const text = `Does this picture match the prompt? "${prompt}"`;
  const question = { kind: "closed", id: "match", text, yesIf: "any", defectIf: "NO" };
  return [{ check: "brief.blind-read", question }];
}

async function judged(judge, frame, posed) {
  const packet = { media: [frame], questions: posed.map(({ question }) => question) };
  const { text } = await judge.ask(packet, { signal: new AbortController().signal, maxOutputTokens: 1 });
  const answers = posed.map(({ check, question }) => {
    const answer = JSON.parse(text)[question.id];
    return { check, ...answer, ...weighAnswer(question, answer, packet.media) };
  });
  const calls = answers.map(({ outcome }) => CALLS[outcome] ?? "escalate");
  return {
    score: matchScoreOf(answers),
    call: ["fail", "escalate", "pass"].find((it) => calls.includes(it)),
  };
}

async function rowsOf(model, labels) {
  const judge = await createLocalJudge(model);
  const others = shuffledPrompts(labels.map(({ prompt }) => prompt));
  const protocol = [judge.model, readFileSync(fromRoot("dist/assets/prompts.sha256"))];
  const keptPath = join(WORK, `prompt-match-${sha256(protocol.join()).toString("hex", 0, 8)}.jsonl`);
  const lines = existsSync(keptPath) ? readFileSync(keptPath, "utf8").split("\n").filter(Boolean) : [];
  const kept = new Map(lines.map((line) => JSON.parse(line)));
  const rows = [];
  for (const [at, { file, prompt, label, human }] of labels.entries()) {
    const asked = {
      baseline: baselineQuestions(prompt),
      review: await reviewQuestions(prompt),
      shuffled: await reviewQuestions(others[at]),
    };
    const key = sha256(JSON.stringify([file, asked])).toString("hex");
    if (!kept.has(key)) {
      console.error(`${model}: ${at + 1} of ${labels.length}`);
      const frame = await frameOf(await (await scanStill(join(DIR, file), DEFAULT_INPUT_LIMITS)).pixels(), 1);
      const results = {};
      for (const [setUp, posed] of Object.entries(asked)) results[setUp] = await judged(judge, frame, posed);
      kept.set(key, results);
      appendFileSync(keptPath, `${JSON.stringify([key, results])}\n`);
    }
    const quality = { score: human.mos_quality };
    rows.push({ file, stem: stemOf(prompt), label, rating: human.mos_align, quality, ...kept.get(key) });
  }
  await judge.close();
  return rows;
}

const aucFor = (setUp) => (rows) =>
  aucOf(rows.map((row) => ({ isPositive: row.label === "yes", score: row[setUp].score })));
const percent = (share) => `${Math.round(100 * share)}%`;
const withInterval = (value, interval, digits = 3) =>
  value === null
    ? ""
    : `${value.toFixed(digits)} (${interval?.map((it) => it.toFixed(digits)).join(" to ")})`;

function resampled(rows, figureOf) {
  const stems = [...new Set(rows.map(({ stem }) => stem))];
  const groups = stems.map((stem) => rows.filter((row) => row.stem === stem));
  return withInterval(figureOf(rows), bootstrapInterval(groups, figureOf));
}

function printTable(head, lines) {
  const all = [head, head.map(() => "---"), ...lines];
  console.log(`\n${all.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

function ranking([model, rows]) {
  const leadOver = (other) => (some) => aucFor("review")(some) - aucFor(other)(some);
  const figures = [
    ...["review", "baseline", "shuffled"].map(aucFor),
    ...["baseline", "shuffled"].map(leadOver),
  ];
  return [`\`${model}\``, ...figures.map((figureOf) => resampled(rows, figureOf))];
}

function calls([model, rows]) {
  return ["review", "baseline"].map((setUp) => {
    // It resamples by prompt.
    const it = agreementOf(rows.map((row) => ({ ...row, ...row[setUp], prompt: row.stem })));
    return [
      `\`${model}\`, ${setUp}`,
      withInterval(it.accuracy, it.intervals.accuracy, 2),
      withInterval(it.kappa, it.intervals.kappa, 2),
      ...[it.falsePasses, it.falseAlarms, it.escalated, it.escalatedClean].map(percent),
    ];
  });
}

mkdirSync(WORK, { recursive: true });
const labels = JSON.parse(readFileSync(join(DIR, "labels.json"), "utf8")).filter(
  ({ prompt }) => halfOf(prompt) === values.half,
);
const results = [];
for (const model of MODELS) results.push([model, await rowsOf(model, labels)]);

const [[, first]] = results;
const goodCount = labels.filter(({ label }) => label === "yes").length;
const stemCount = new Set(first.map(({ stem }) => stem)).size;
console.log(`The ${values.half} half: ${labels.length} pictures, ${goodCount} good, ${stemCount} stems.`);
printTable(
  ["AUC", "Review", "Baseline", "Shuffled prompts", "Review less baseline", "Review less shuffled"],
  results.map(ranking),
);
printTable(
  ["Calls", "Accuracy", "Kappa", "Bad passed", "Good failed", "Escalated", "Good escalated"],
  results.flatMap(calls),
);
console.log(`\nAUC of the raters' own score for picture quality: ${resampled(first, aucFor("quality"))}`);
for (const [model, rows] of results) {
  const counts = ["pass", "escalate", "fail"].map(
    (call) => `${call} ${rows.filter(({ shuffled }) => shuffled.call === call).length}`,
  );
  console.log(`${model} with another picture's prompt: ${counts.join(", ")}`);
}
