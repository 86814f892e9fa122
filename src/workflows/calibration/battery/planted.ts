import type { Dice } from "../../../core/random.js";

/** A picture, as SVG shapes on a stage of `STAGE`'s size. */
export interface Drawing {
  ground: string;
  shapes: string;
}

/** What is put before a judge. */
export type Work =
  | { kind: "still"; picture: Drawing; earlier?: Drawing }
  | { kind: "video"; shots: Drawing[] }
  | { kind: "copy"; text: string }
  | { kind: "own"; path: string }
  | { kind: "motion"; query: string; order: "ordered" | "singles" | "shuffled" };

/** The two have one brief, so that only the work can tell them apart. */
export interface Twins {
  brief?: string;
  defect: Work;
  twin: Work;
  /** Whether it can be laid over, or added to, the user's own work. */
  fitsOwnWork?: boolean;
}

/** `index` counts the pairs of a class from 0. */
export type Plant = (dice: Dice, index: number) => Twins;
