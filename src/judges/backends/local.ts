import { SecondlookError } from "../../core/errors.js";
import { createWorker } from "../../models/runtime/worker.js";
import { type Judge, JudgeFailure } from "../judge.js";
import type { Packet, PacketImage, Question } from "../packet.js";
import type { Reply } from "../reply.js";
import { closedAnswerOf, openAnswerOf, type Reading } from "./local/answers.js";
import { leadsFor, MAX_CAPTION_TOKENS, type Signs } from "./local/caption-fit.js";
import { findModel, judgeNameOf } from "./local/find-model.js";
import { Reader } from "./local/reader.js";
import type { VisionMethods } from "./local/worker-main.js";

/** Six frames and seven questions take the default model 44 CPU seconds. */
const MAX_IMAGES = 6;
/** An open answer costs a pass for each word, so it is asked of fewer pictures. */
const MAX_DESCRIBED = 3;
const MAX_ANSWER_TOKENS = 32;
/** Well inside the smallest model's 8,192 tokens, in any script. */
const MAX_QUESTION_BYTES = 7_000;
const TOKENS_PER_PICTURE = 300;

function wordingOf({ kind, plain, text }: Question): string {
  return kind === "closed" ? `${plain ?? text}\nAnswer yes or no.` : (plain ?? text);
}

function captionOf(question: Question): string | undefined {
  return question.kind === "closed" ? question.caption?.trim() : undefined;
}

function badRequest(message: string, hint: string): JudgeFailure {
  return new JudgeFailure("bad-request", message, hint);
}

/** The pictures that a question is asked of, one at a time. With none, it is asked in words alone. */
function picturesFor({ about, kind }: Question, packet: Packet): PacketImage[] {
  const images = packet.media.filter((media) => media.type === "image");
  const frames = images.filter((image) => image.frame !== undefined);
  const all = about ? images.filter(({ name }) => about.includes(name)) : frames.length > 0 ? frames : images;
  if (kind === "closed" || all.length <= MAX_DESCRIBED) return all;
  const step = all.length / MAX_DESCRIBED;
  return Array.from({ length: MAX_DESCRIBED }, (_, i) => all[Math.floor((i + 0.5) * step)] ?? []).flat();
}

/** An answer from words alone must never pass for one about a picture that was not seen. */
function checkPacket({ media, questions }: Packet): void {
  if (media.some(({ type }) => type === "video"))
    throw badRequest("it takes pictures, not video", 'Use "--mode keyframe", or a judge that takes video.');
  for (const question of questions) {
    const missing = question.about?.find((name) => !media.some((it) => it.name === name));
    if (missing)
      throw badRequest(`it was asked about ${missing}, which it was not given`, "Report this as a bug.");
    if (Buffer.byteLength(wordingOf(question)) > MAX_QUESTION_BYTES)
      throw badRequest(
        `the question ${question.id} is too long for it`,
        "Shorten the brief, or use a larger judge.",
      );
  }
}

async function replyTo(packet: Packet, reader: Reader, maxTokens: number): Promise<Reply> {
  const reply: Record<string, Reply[string]> = {};
  for (const question of packet.questions) {
    if (question.kind === "form") throw badRequest("it cannot fill in a form", "Use a larger judge.");
    const [text, pictures] = [wordingOf(question), picturesFor(question, packet)];
    const caption = captionOf(question);
    const texts: string[] = [];
    const readings: Reading[] = [];
    for (const picture of pictures.length > 0 ? pictures : [undefined]) {
      const prompt = { text, picture: picture?.bytes };
      if (question.kind === "open") texts.push(await reader.describe(prompt, maxTokens));
      else {
        const reading = await (caption && picture ? reader.fit(prompt, caption) : reader.affirm(prompt));
        readings.push({ ...reading, frame: picture?.frame });
      }
    }
    reply[question.id] =
      question.kind === "open" ? openAnswerOf(texts) : closedAnswerOf(readings, question.yesIf);
  }
  return reply;
}

function inputTokensOf(question: Question, packet: Packet): number {
  const pictureCount = Math.max(1, picturesFor(question, packet).length);
  const asked = TOKENS_PER_PICTURE + wordingOf(question).length;
  if (!captionOf(question)) return pictureCount * asked;
  // The blank picture is one more.
  return (pictureCount + 1) * (asked + TOKENS_PER_PICTURE + MAX_CAPTION_TOKENS);
}

/** Whether `local` without a model's name could answer. */
export async function isLocalInstalled(): Promise<boolean> {
  return !((await findModel(await judgeNameOf(undefined))) instanceof JudgeFailure);
}

/** `model` is a catalogue name, a hub id or a folder. Nothing is loaded until the first `ask`, and nothing is ever downloaded. */
export async function createLocalJudge(model: string | undefined): Promise<Judge> {
  const name = await judgeNameOf(model);
  const found = await findModel(name);
  // Cached replies and calibration go by this, so it must change with the weights.
  const identity = found instanceof JudgeFailure ? name : `${name}@${found.sha256.slice(0, 8)}`;
  const worker = createWorker<VisionMethods>("judges/backends/local/worker-main.js");
  const blanks = new Map<string, Signs>();
  return {
    spec: `local:${name}`,
    tool: "local",
    model: identity,
    endpoint: null,
    takes: { images: true, video: false, sound: false, probabilities: true },
    maxImages: MAX_IMAGES,
    maxVideoBytes: 0,
    maxConcurrency: 1,
    price: { inputUsdPerMTok: 0, outputUsdPerMTok: 0 },
    inputTokensFor: (packet) =>
      packet.questions.reduce((sum, question) => sum + inputTokensOf(question, packet), 0),
    async ask(packet, { signal, maxOutputTokens }) {
      if (found instanceof JudgeFailure) throw found;
      checkPacket(packet);
      const reader = new Reader(
        {
          complete: (prompt, maxTokens) => worker.call("complete", { ...found, prompt, maxTokens }, signal),
          likelihood: (prompt, dictation) =>
            worker.call("likelihood", { ...found, prompt, dictation }, signal),
        },
        blanks,
        leadsFor(name),
      );
      try {
        const reply = await replyTo(packet, reader, Math.min(MAX_ANSWER_TOKENS, maxOutputTokens));
        return { text: JSON.stringify(reply), model: identity, usage: reader.usage };
      } catch (error) {
        if (signal.aborted || !(error instanceof SecondlookError)) throw error;
        throw new JudgeFailure("unavailable", error.message, error.hint);
      }
    },
    close: worker.close,
  };
}
