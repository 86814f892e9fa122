import type * as z from "zod";

/** Upright, flattened and without metadata. `name` is neutral, such as `frame-03.jpg`. */
export interface PacketImage {
  type: "image";
  name: string;
  mediaType: "image/jpeg" | "image/png";
  bytes: Uint8Array;
  /** The number burned into a frame of the work, by which answers cite it. Other pictures have none. */
  frame?: number;
  /** Where in the video that frame is. */
  atSec?: number;
  /** The labelled frames of a contact sheet, used when a video has more shots than a judge takes pictures. */
  sheetOf?: readonly { frame: number; atSec: number }[];
}

/** An H.264 MP4 copy of the work without metadata, within the judge's size limit. */
export interface PacketVideo {
  type: "video";
  name: string;
  mediaType: "video/mp4";
  /** A temporary file with a neutral name. */
  path: string;
  sizeBytes: number;
  sha256: string;
  durationSec: number;
  hasSound: boolean;
  /** How many frames a second the judge should look at. */
  fps: number;
}

export type PacketMedia = PacketImage | PacketVideo;

interface QuestionBase {
  /** A key of the reply: lower-case letters, digits and `_`. */
  id: string;
  text: string;
  /**
   * The same question for a small model, which is asked of one picture at a time and gets no other
   * text. It stands alone, and a closed one has the same YES and NO as `text`.
   */
  plain?: string;
  /** The pictures that it is about, by name. Without this: all frames of the work, and the video. */
  about?: readonly string[];
}

/** Answered in a few words. */
export interface OpenQuestion extends QuestionBase {
  kind: "open";
}

/** Answered YES, NO, UNCERTAIN or NOT-VISIBLE, with confidence and cited evidence. */
export interface ClosedQuestion extends QuestionBase {
  kind: "closed";
  /** For answers put together picture by picture: whether YES needs any picture, most, or all. */
  yesIf: "any" | "most" | "all";
  /** What a picture shows if the answer is YES. A small model is also tested on how well it fits as a caption. */
  caption?: string;
  /** What stands in place of YES and NO, such as grades. A small model is asked `plain` without them. */
  choices?: readonly string[];
  /** Numbered pieces of other people's words. The answer says which of them are not met. */
  parts?: { title: string; items: readonly string[] };
}

/** Answered in a shape of its own, such as a score with its gaps. A small model cannot be asked one. */
export interface FormQuestion<Shape extends z.ZodType = z.ZodType> extends QuestionBase {
  kind: "form";
  /** What `rules` calls questions of this shape. */
  form: string;
  /** How to fill it in. Stated once for all the questions that share it. */
  rules: string;
  /** Providers take no bounds or unions. A refinement is not sent, and a reply that breaks one is refused. */
  shape: Shape;
}

export type Question = OpenQuestion | ClosedQuestion | FormQuestion;

/** All that a judge gets in one fresh call. */
export interface Packet {
  stage: "canary" | "blind" | "briefed";
  media: readonly PacketMedia[];
  /** Answers about a still point to places in it, where those about a video give times. */
  isStill?: boolean;
  /** The work itself, where it is words. Answers about it quote it. */
  texts?: readonly { title: string; text: string }[];
  /** Its closed questions choose between two works, and cite nothing. */
  isChoice?: boolean;
  /** Our own words on how the work is seen. */
  viewing: string;
  /** Other people's words, such as the brief. They are quoted as data. */
  material: readonly { title: string; text: string }[];
  questions: readonly Question[];
}
