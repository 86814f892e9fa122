// All that the approval page shows and asks, for any kind of work.
import type { Finding } from "../finding.js";
import type { GateReview } from "../gate/result.js";
import type { Verdict } from "../review.js";
import type { Answer, FileHash, PersonDecision } from "./decision.js";

export interface ShownFile {
  /** Absolute. */
  path: string;
  /** As the decision records it. */
  name: string;
  sha256: string;
  /** Of a captured transition: its pictures, which the page plays as a video. */
  replay?: { path: string; sha256: string; atMs: number }[];
}

export interface Passage {
  title: string;
  /** Each has a line for each of its fields. */
  paragraphs: string[];
  file?: ShownFile;
  /** Reading it is the point of its question, so it is never folded away. */
  isToRead?: boolean;
}

export interface Option {
  key: string;
  title: string;
  fields: [name: string, text: string][];
  images: ShownFile[];
}

export type Asked = Pick<Answer, "id" | "prompt" | "brief" | "basis" | "files" | "unmet">;

export interface Question extends Asked {
  /** What a judge said, or why it is a person's to settle. */
  context: string[];
  /** The words for the answer in the work's favour, and for the other. */
  labels: [yes: string, no: string];
  passages: Passage[];
  media: ShownFile[];
  options?: Option[];
  /** The answer that stands, which the page starts with. */
  earlier?: Pick<Answer, "answer" | "picked"> & { by: string };
}

export interface Work {
  title: string;
  verdict: Verdict;
  reason: string;
  /** Pictures, video and sound. */
  media: ShownFile[];
  passages: Passage[];
  findings: (Finding & { pictures: ShownFile[] })[];
  questions: Question[];
  /** What approving it says. The last is of the whole. */
  signOffs: Asked[];
  /** Without playing these through, it cannot be approved. */
  mustPlay: ShownFile[];
  /** Without playing these through, an approval does not make it ship-ready. */
  shouldPlay: ShownFile[];
  /** What the person should know before approving. */
  cautions: string[];
}

export interface Docket {
  about: PersonDecision["about"];
  works: Work[];
  needsNote: boolean;
  /** For a gate: every item, as it stands. */
  gate?: GateReview;
}

/** A file as the page can get it. */
export interface Served {
  type: "image" | "video" | "audio";
  /** From the page's own address. */
  url: string;
  durationSec?: number;
  /** The contact sheet. */
  frames: { atSec: number; url: string }[];
  flashes: boolean;
}

export function mediaIn({ works }: Docket): ShownFile[] {
  const all = works.flatMap(({ media, findings, questions, mustPlay, shouldPlay }) => [
    ...[...media, ...mustPlay, ...shouldPlay],
    ...findings.flatMap(({ pictures }) => pictures),
    ...questions.flatMap((it) => [...it.media, ...(it.options ?? []).flatMap(({ images }) => images)]),
  ]);
  return distinctFiles(all);
}

export function distinctFiles<File extends { path: string }>(files: readonly File[]): File[] {
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** Every file that the page shows some of. */
export function shownIn(docket: Docket): ShownFile[] {
  const passages = docket.works.flatMap((work) => [
    ...work.passages,
    ...work.questions.flatMap((it) => it.passages),
  ]);
  return distinctFiles([...mediaIn(docket), ...passages.flatMap(({ file }) => file ?? [])]);
}

export function hashOf({ name, sha256 }: ShownFile): FileHash {
  return { path: name, sha256 };
}
