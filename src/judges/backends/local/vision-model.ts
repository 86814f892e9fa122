import { loadTransformers, SESSION_OPTIONS } from "../../../models/runtime/inside-worker.js";
import { sha256Of } from "../../../records/hash.js";
import type { Inputs, RawImage, Tensor, Transformers } from "./transformers.js";

export interface Prompt {
  text: string;
  /** `blank` is plain grey: what the model says of that, it says for the words' sake alone. */
  picture?: Uint8Array | "blank";
}

export interface Completion {
  text: string;
  inputTokens: number;
  outputTokens: number;
  /** How likely the answer was to begin with each word. */
  yes: number;
  no: number;
}

/** An answer that is put in the model's mouth. Only `words` are scored, up to `maxTokens` of them. */
export interface Dictation {
  opening: string;
  words: string;
  maxTokens: number;
}

export interface Likelihood {
  inputTokens: number;
  /** The mean over the tokens of the words. */
  logProbability: number;
}

export interface VisionModel {
  complete(prompt: Prompt, maxTokens: number): Promise<Completion>;
  likelihood(prompt: Prompt, dictation: Dictation): Promise<Likelihood>;
}

/** A picture as far as the model has taken it in, ready to be followed by any question. */
type Seen = (chat: string) => Promise<Inputs>;

/** Models whose positions simply count tokens, so that the state after a picture can be kept and gone on from. */
const RESUMABLE_TYPES = ["idefics3", "smolvlm"];
const PICTURE_TOKEN = "<image>";
const MAX_SIDE_PX = 512;
/** More than a packet holds, so that the briefed call finds the blind call's pictures. About 6 MB each. */
const KEPT_PICTURES = 16;
const GREEDY = { do_sample: false, repetition_penalty: 1, return_dict_in_generate: true };
const MID_GREY = 128;

function logSoftmax(logits: Float32Array): (id: number) => number {
  const top = logits.reduce((a, b) => Math.max(a, b));
  const logTotal = top + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
  return (id) => (logits[id] ?? -Infinity) - logTotal;
}

function softmaxShare(logits: Float32Array, ids: readonly number[]): number {
  const logProbabilityOf = logSoftmax(logits);
  return ids.reduce((sum, id) => sum + Math.exp(logProbabilityOf(id)), 0);
}

/** The space keeps other people's words from being read as the model's control tokens. */
function defused(text: string): string {
  return text.replaceAll("<", "< ");
}

/** Only for a worker process: it loads the runtime. */
export async function loadVisionModel(dir: string, dtype: object): Promise<VisionModel> {
  const runtime = loadTransformers<Transformers>();
  const processor = await runtime.AutoProcessor.from_pretrained(dir);
  const options = { dtype, device: "cpu", session_options: SESSION_OPTIONS };
  const model = await runtime.AutoModelForImageTextToText.from_pretrained(dir, options);
  const encodePicture = model.encode_image.bind(model);

  const encode = (text: string) => processor.tokenizer.encode(text, { add_special_tokens: false });
  const inputsOf = (ids: readonly (number | bigint)[]): Inputs => {
    const row = (data: BigInt64Array) => new runtime.Tensor("int64", data, [1, ids.length]);
    return {
      input_ids: row(BigInt64Array.from(ids, BigInt)),
      attention_mask: row(new BigInt64Array(ids.length).fill(1n)),
    };
  };
  const chatOf = ({ text, picture }: Prompt) => {
    const content = [...(picture ? [{ type: "image" }] : []), { type: "text", text: defused(text) }];
    return processor.apply_chat_template([{ role: "user", content }], { add_generation_prompt: true });
  };
  const idsOf = (word: string) => {
    const spellings = [word, word.toLowerCase(), word.toUpperCase()].flatMap((it) => [it, ` ${it}`]);
    return spellings
      .map(encode)
      .filter((ids) => ids.length === 1)
      .flat();
  };
  const [yesIds, noIds] = [idsOf("Yes"), idsOf("No")];

  /** One square tile: the usual 17 would take 17 times as long. */
  async function seeAndKeepState(image: RawImage, chat: string): Promise<Seen> {
    const sidePx = processor.image_processor.max_image_size?.longest_edge ?? MAX_SIDE_PX;
    Object.assign(processor.image_processor, { do_resize: false, do_image_splitting: false });
    const openingLength = chat.indexOf(PICTURE_TOKEN) + PICTURE_TOKEN.length;
    const tile = await image.resize(sidePx, sidePx, { resample: "lanczos" });
    const opening = await processor(chat.slice(0, openingLength), tile);
    const { past_key_values: state } = await model.generate({ ...opening, ...GREEDY, max_new_tokens: 1 });
    const openingIds = [...opening.input_ids.data];
    return async (next) => ({
      ...inputsOf([...openingIds, ...encode(next.slice(openingLength))]),
      past_key_values: new runtime.DynamicCache({ ...state }),
    });
  }

  async function seeAndKeepFeatures(image: RawImage): Promise<Seen> {
    const scale = Math.min(1, MAX_SIDE_PX / Math.max(image.width, image.height));
    const small = await image.resize(Math.ceil(image.width * scale), Math.ceil(image.height * scale), {
      resample: "lanczos",
    });
    let features: Promise<unknown> | undefined;
    return (chat) => {
      model.encode_image = (inputs) => (features ??= encodePicture(inputs));
      return processor(chat, small);
    };
  }

  async function decoded(picture: NonNullable<Prompt["picture"]>): Promise<RawImage> {
    if (picture !== "blank") return (await runtime.RawImage.fromBlob(new Blob([picture]))).rgb();
    const pixels = new Uint8ClampedArray(3 * MAX_SIDE_PX ** 2).fill(MID_GREY);
    return new runtime.RawImage(pixels, MAX_SIDE_PX, MAX_SIDE_PX, 3);
  }

  const kept = new Map<string, Seen>();
  async function seen(picture: NonNullable<Prompt["picture"]>, chat: string): Promise<Seen> {
    const key = picture === "blank" ? picture : sha256Of(picture);
    const see = RESUMABLE_TYPES.includes(model.config.model_type) ? seeAndKeepState : seeAndKeepFeatures;
    const found = kept.get(key) ?? (await see(await decoded(picture), chat));
    kept.delete(key);
    kept.set(key, found);
    for (const old of [...kept.keys()].slice(0, -KEPT_PICTURES)) kept.delete(old);
    return found;
  }

  /** `watch` gets the logits of each step, and may change them. */
  async function generate(
    prompt: Prompt,
    opening: string,
    maxTokens: number,
    watch: (logits: Float32Array) => void,
  ): Promise<{ inputTokens: number; ids: number[] }> {
    const chat = chatOf(prompt) + opening;
    const inputs = prompt.picture ? await (await seen(prompt.picture, chat))(chat) : inputsOf(encode(chat));
    const step = (_ids: unknown, logits: Tensor<Float32Array>) => {
      watch(logits.data);
      return logits;
    };
    const { sequences } = await model.generate({
      ...inputs,
      ...GREEDY,
      max_new_tokens: maxTokens,
      logits_processor: [step],
    });
    const inputTokens = inputs.input_ids.data.length;
    return { inputTokens, ids: Array.from(sequences.data.subarray(inputTokens), Number) };
  }

  return {
    async complete(prompt, maxTokens) {
      let first: { yes: number; no: number } | undefined;
      const { inputTokens, ids } = await generate(prompt, "", maxTokens, (logits) => {
        first ??= { yes: softmaxShare(logits, yesIds), no: softmaxShare(logits, noIds) };
      });
      const text = processor.tokenizer.decode(ids, { skip_special_tokens: true });
      return { text, inputTokens, outputTokens: ids.length, yes: first?.yes ?? 0, no: first?.no ?? 0 };
    },
    async likelihood(prompt, { opening, words, maxTokens }) {
      const wanted = encode(` ${defused(words)}`).slice(0, maxTokens);
      let [count, sum] = [0, 0];
      const { inputTokens } = await generate(prompt, ` ${opening}`, wanted.length, (logits) => {
        const id = wanted[count++] ?? 0;
        sum += logSoftmax(logits)(id);
        logits.fill(-Infinity)[id] = 0;
      });
      return { inputTokens: inputTokens + count, logProbability: sum / count };
    },
  };
}
