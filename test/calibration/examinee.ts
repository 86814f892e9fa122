import { afterEach, vi } from "vitest";
import type { Progress } from "../../src/index.js";
import { readDigits, stageOf } from "../judging/scripted.js";
import { type Seen, startProvider, type Tool } from "../support/provider-server.js";
import { scratchDir } from "../support/scratch.js";

export type Stance = "clean" | "defect" | "doubt" | "yes" | "no";
/** `name` is the planted case or labelled file at hand, and is empty for real work. */
export type Mind = (name: string, seen: Seen) => Stance | "blind";

type Schema = { properties: Record<string, { properties?: { answer: { enum: string[] }; parts?: object } }> };

function choiceOf(id: string, choices: string[], stance: Stance) {
  const isYesOrNo = choices.includes("YES");
  const [fine, faulty] = !isYesOrNo
    ? [choices[0], choices.find((it) => it === "HARD-FAIL")]
    : id === "same_subject"
      ? ["YES", "NO"]
      : ["NO", "YES"];
  const byStance = {
    clean: fine,
    defect: faulty,
    doubt: "UNCERTAIN",
    yes: isYesOrNo ? "YES" : fine,
    no: isYesOrNo ? "NO" : faulty,
  };
  return byStance[stance] ?? choices[0];
}

export async function replyOf(
  { schema, images, text = "" }: Pick<Seen, "schema" | "images"> & { text?: string },
  stance: Stance | "blind",
) {
  const { properties: questions } = schema as Schema;
  const number =
    "number" in questions && stance !== "blind" ? await readDigits(images.at(-1) as Buffer) : "123456";
  // A jump must be cited where something moves.
  const triplets = [...text.matchAll(/triplet-\S+ frame (\d+)/g)].map((it) => Number(it[1]));
  const entries = Object.entries(questions).map(([id, { properties }]) => {
    if (!properties) return [id, id === "number" ? number : "a plain thing"];
    const answer = choiceOf(id, properties.answer.enum, stance === "blind" ? "clean" : stance);
    const cited = {
      frames: triplets.length > 0 ? triplets : [1],
      times_sec: [],
      boxes: [],
      quote: "",
      missing: answer === "YES" || id === "same_subject" ? "what was asked for" : "",
      ...(properties.parts && { parts: [] }),
    };
    return [id, { observation: `Looked at <b>${id}</b>.`, answer, confidence: "high", fix: "", ...cited }];
  });
  return { text: JSON.stringify(Object.fromEntries(entries)) };
}

export const ORACLE: Mind = (name) => (name.endsWith("-defect") ? "defect" : "clean");

const running: { close(): Promise<void> }[] = [];
afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all(running.splice(0).map((provider) => provider.close()));
});

/** A scripted judge with an empty record. It learns each case's name from the progress reports, as no real judge can. */
export async function examinee(mind: Mind, tool: Tool = "compatible") {
  const state = { name: "", mind };
  const provider = await startProvider(tool, (seen) => replyOf(seen, state.mind(state.name, seen)));
  running.push(provider);
  const [cwd, cacheDir, notices, names] = [scratchDir(), scratchDir(), [] as string[], new Set<string>()];
  const env = {
    ...provider.env,
    PATH: process.env.PATH ?? "",
    SECONDLOOK_CACHE_DIR: cacheDir,
    SECONDLOOK_CALIBRATE: "",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const onProgress = ({ path, stage, notice }: Progress) => {
    if (notice) notices.push(notice);
    else if (/^(Calibrating|Measuring \S)/.test(stage)) names.add(path);
    // A case's own steps report no progress, so any other report is of real work.
    state.name = names.has(path) ? path : "";
  };
  const options = {
    cwd,
    judge: provider.spec,
    judgeUrl: tool === "compatible" ? provider.url : undefined,
    concurrency: 1,
    onProgress,
  };
  const calls = (stage: string) => provider.seen.filter((it) => stageOf(it) === stage).length;
  return { ...provider, cwd, cacheDir, env, state, options, notices, names, calls };
}
