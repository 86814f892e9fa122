/** The part of transformers.js that the judge uses. */
export interface Transformers {
  AutoProcessor: { from_pretrained(dir: string): Promise<Processor> };
  AutoModelForImageTextToText: { from_pretrained(dir: string, options: object): Promise<Model> };
  RawImage: {
    new (data: Uint8ClampedArray, width: number, height: number, channels: 3): RawImage;
    fromBlob(blob: Blob): Promise<RawImage>;
  };
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => Tensor<BigInt64Array>;
  DynamicCache: new (entries: object) => object;
}

export interface Tensor<Data> {
  data: Data;
  dims: number[];
}

export interface RawImage {
  width: number;
  height: number;
  rgb(): RawImage;
  resize(width: number, height: number, options: { resample: "lanczos" }): Promise<RawImage>;
}

export interface Inputs {
  input_ids: Tensor<BigInt64Array>;
  [other: string]: unknown;
}

export interface Processor {
  (text: string, image: RawImage): Promise<Inputs>;
  apply_chat_template(messages: object[], options: { add_generation_prompt: true }): string;
  image_processor: {
    do_resize: boolean;
    do_image_splitting?: boolean;
    max_image_size?: { longest_edge: number };
  };
  tokenizer: {
    encode(text: string, options: { add_special_tokens: false }): number[];
    decode(ids: number[], options: { skip_special_tokens: true }): string;
  };
}

export interface Model {
  config: { model_type: string };
  encode_image(inputs: object): Promise<unknown>;
  generate(options: object): Promise<{ sequences: Tensor<BigInt64Array>; past_key_values: object }>;
}
