// Brings the many ways of opening a sentence to the few that the wordings know.
import type { Layout } from "./layout.js";
import { plainSentence } from "./quantity.js";

const FILE_FIRST = /^(?:the )?(?:file )?[`"“]?([\w./-]+\.([a-z]\w{1,3}))\b[`"”]?(?=[ :])/i;
const ALL_VIDEOS = /^(?:(?:every|each) video|(?:all (?:the )?|the )?videos)\b/;
const THUMBNAIL = /^the thumbnail\b/;
const IS_LENGTH = /\b(long|longer|shorter|duration|length|lasts|runs|runtime|under)\b/;

const REWRITES: readonly [RegExp, string][] = [
  [/^(?:please )?(?:keep|(?:make sure|ensure|check|verify|confirm)(?: that)?) /, ""],
  [
    /\b(?:must|should|may|does|do|can) ?not (?:(?:be|contain|have|run|last|use) (?:more|longer|larger) than|exceed)\b/,
    "is at most",
  ],
  [
    /\b(?:must|should|may|does|do|can) ?not (?:be|contain|have|run|last|use) (?:fewer|less|shorter|smaller) than\b/,
    "is at least",
  ],
  [/\bhalf a second\b/, "0.5 s"],
  [/\b(than|under|over|most|least|to) an? (second|minute)\b/, "$1 1 $2"],
  [/^((?:each|every) \w+)'s (?:line|text)\b/, "$1"],
  [/\b(is|are) square\b/, "$1 1:1"],
  [/\bhas no (?:audio|sound)(?=\W*$)/, "has no audio track"],
  [/ before selection\b/, ""],
  [/\b(?:limited|restricted) to\b|\bcapped at\b/, "at most"],
  [
    /^(?:the )?(?:total |script(?:'s)? )?(word|character) count(?::| is| must be| should be| of)? (.*\d)(?=\W*$)/,
    "the script has $2 $1s",
  ],
];

/** A sentence about a file by its name is about that file, whatever the work is. */
function aboutFile(name: string, ending: string, layout: Layout): Layout | undefined {
  if (/^(mp4|mov|webm|mkv|mp3|wav|m4a|ogg|opus|flac)$/i.test(ending))
    return { ...layout, medium: "video", video: name };
  if (/^(png|jpe?g|webp|avif)$/i.test(ending)) return { ...layout, medium: "image", images: name };
  return /^(txt|md|srt|vtt)$/i.test(ending) ? { ...layout, medium: "text", text: name } : undefined;
}

/** The sentence in its plain form, and the layout in which its subject is the work. */
export function withPlainSubject(text: string, given: Layout): { plain: string; layout: Layout } {
  const [opening = "", name = "", ending = ""] = FILE_FIRST.exec(text.trim()) ?? [];
  const layout = aboutFile(name, ending, given);
  const named = layout
    ? text.trim().replace(opening, layout.medium === "text" ? "the text" : "the file")
    : text;
  let plain = REWRITES.reduce((it, [from, to]) => it.replace(from, to), plainSentence(named).trim());
  if (given.medium === "video")
    plain = plain.replace(
      /^the (?:final |finished )?(?:clip|reel|ad|short|spot|film|movie|episode|cut)(?= (?:is|runs|lasts|has|must|should|under)\b)/,
      "the video",
    );
  // No shape in use has such a second number, as 9:16 and 4:5 have.
  if (IS_LENGTH.test(plain))
    plain = plain.replace(
      /\b(\d\d?):(00|15|30|45|(?<=\b0:)[0-5]\d)\b(?!:)/g,
      (_all, min, sec) => `${60 * min + Number(sec)} s`,
    );
  if (ALL_VIDEOS.test(plain))
    return {
      plain: plain.replace(ALL_VIDEOS, "the video"),
      layout: { ...given, video: "**/*.{mp4,mov,webm,mkv}" },
    };
  if (given.thumbnail && THUMBNAIL.test(plain))
    return {
      plain: plain.replace(THUMBNAIL, "the image"),
      layout: { ...given, medium: "image", images: given.thumbnail },
    };
  return { plain, layout: layout ?? given };
}
