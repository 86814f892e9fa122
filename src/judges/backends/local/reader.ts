import type { Usage } from "../../judge.js";
import type { Reading } from "./answers.js";
import { DESCRIBE, dictationOf, fitOf, type Leads, type Signs } from "./caption-fit.js";
import type { Completion, Prompt, VisionModel } from "./vision-model.js";

/** The three ways in which the model is asked about one picture, and the tokens that they took. */
export class Reader {
  readonly usage = { inputTokens: 0, outputTokens: 0 } satisfies Usage;

  /** `blanks` outlives the call: all frames and files with one brief share what a blank picture gets. */
  constructor(
    private readonly model: VisionModel,
    private readonly blanks: Map<string, Signs>,
    private readonly leads: Leads,
  ) {}

  private async complete(prompt: Prompt, maxTokens: number): Promise<Completion> {
    const completion = await this.model.complete(prompt, maxTokens);
    this.usage.inputTokens += completion.inputTokens;
    this.usage.outputTokens += completion.outputTokens;
    return completion;
  }

  private async signsOf(prompt: Prompt, caption: string): Promise<Signs> {
    const reading = await this.affirm(prompt);
    const { inputTokens, logProbability } = await this.model.likelihood(
      { ...prompt, text: DESCRIBE },
      dictationOf(caption),
    );
    this.usage.inputTokens += inputTokens;
    return { ...reading, logProbability };
  }

  async describe(prompt: Prompt, maxTokens: number): Promise<string> {
    return (await this.complete(prompt, maxTokens)).text;
  }

  async affirm(prompt: Prompt): Promise<Reading> {
    const { yes, no } = await this.complete(prompt, 1);
    return { yes, no };
  }

  async fit(prompt: Prompt, caption: string): Promise<Reading> {
    const seen = await this.signsOf(prompt, caption);
    const key = JSON.stringify([prompt.text, caption]);
    const blank = this.blanks.get(key) ?? (await this.signsOf({ ...prompt, picture: "blank" }, caption));
    this.blanks.set(key, blank);
    return fitOf(seen, blank, this.leads);
  }
}
