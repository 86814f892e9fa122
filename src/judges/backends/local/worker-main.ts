import { serve } from "../../../models/runtime/inside-worker.js";
import { type Dictation, loadVisionModel, type Prompt, type VisionModel } from "./vision-model.js";

interface Call {
  dir: string;
  dtype: object;
  prompt: Prompt;
}

let loaded: VisionModel | undefined;

/** A worker serves one judge, and so one model. */
async function modelFor({ dir, dtype }: Call): Promise<VisionModel> {
  loaded ??= await loadVisionModel(dir, dtype);
  return loaded;
}

const methods = {
  complete: async (call: Call & { maxTokens: number }) =>
    (await modelFor(call)).complete(call.prompt, call.maxTokens),
  likelihood: async (call: Call & { dictation: Dictation }) =>
    (await modelFor(call)).likelihood(call.prompt, call.dictation),
};

export type VisionMethods = typeof methods;

serve(methods);
