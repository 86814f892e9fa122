// Faults of captions, planted in twelve cues of real tracks in four languages.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseCaptions } from "../../dist/media/captions/parse.js";
import { CORPUS } from "../measure.mjs";
import { srtOf } from "../speech-material.mjs";
import { labelsOf, made, written } from "./files.mjs";
import { QUICK_H264 } from "./footage.mjs";
import { casesOf, limited } from "./score.mjs";

/** The corpus's captions of real programmes. Its other files are parsers' test cases. */
export const TRACKS = [
  ...["en", "ru", "ja", "ar"].map((language) => `elephantsdream/captions.${language}.vtt`),
  "vttjs/cycle-collector-talk.vtt",
  "vttjs/spec-example.vtt",
];
const CUES = 12;
const PAUSE_SEC = 0.2;

const inCaptions = (file) => join(CORPUS, "captions", file);
export const cuesOf = (file) => parseCaptions(readFileSync(inCaptions(file), "utf8")).cues;
const endSecOf = (cues) => Math.max(...cues.map(({ endSec }) => endSec));

/** Only its length matters, and that it has a sound track. */
const carrier = (sec) =>
  made(
    "mp4",
    ["testsrc2=s=64x36:r=1", "sine=d=1"].flatMap((source) => ["-f", "lavfi", "-i", source]),
    `-t ${Math.ceil(sec)} ${QUICK_H264}`,
  );

/** The pauses are closed up, so that the cues make a short, talkative clip. */
function sources() {
  return TRACKS.map((name) => {
    let atSec = 0;
    const cues = cuesOf(name)
      .slice(0, CUES)
      .map(({ text, startSec, endSec }) => {
        const from = atSec + PAUSE_SEC;
        atSec = from + endSec - startSec;
        return { text, startSec: from, endSec: atSec };
      });
    return { name, cues, sec: Math.ceil(atSec), script: cues.map(({ text }) => text).join("\n") };
  });
}

const trial = ({ sec }, text, options, name = "captions.srt") => ({
  path: carrier(sec),
  options: { captions: written(name, text), ...options },
});
const recut = (edit, options) => (source) => trial(source, srtOf(edit(source.cues, source)), options);
const same = (cues) => cues;
/** Changes one cue, a different one at each turn. A defect must be found there. */
const inCue =
  (change, options, isDefect = true) =>
  (source, turn) => {
    const at = 1 + ((turn * 3) % (CUES - 3));
    const cue = { ...source.cues[at], ...change(source.cues[at], source.cues[at + 1], source) };
    const made = trial(source, srtOf(source.cues.with(at, cue)), options);
    return isDefect ? { ...made, spanSec: [cue.startSec, cue.endSec] } : made;
  };
const twinCue = (change, options) => inCue(change, options, false);
const retyped = (edit, name) => (source) => trial(source, edit(srtOf(source.cues)), {}, name);
const nth = (pattern, index, replacement) => (text) => {
  let seen = 0;
  return text.replace(pattern, (match) => (seen++ === index ? match.replace(pattern, replacement) : match));
};
const asVtt = (srt) => srt.replace(/(\d\d),(\d{3})/g, "$1.$2");
const shownFor = (sec) => (cue) => ({ endSec: cue.startSec + sec });
const wordsOf = (text) =>
  [...new Intl.Segmenter("en", { granularity: "word" }).segment(text)]
    .filter((it) => it.isWordLike)
    .map((it) => it.segment);
const wordsFrom = (script, count) => wordsOf(`${script} ${script}`).slice(0, count);
const withWords =
  (count, joint = " ") =>
  (_cue, _next, { script }) => ({ text: wordsFrom(script, count).join(joint) });
const atCharsPerSec =
  (rate) =>
  (cue, _next, { script }) => {
    const text = wordsFrom(script, 10).join(" ");
    return { text, endSec: cue.startSec + text.length / rate };
  };
const intoNext = (sec) => (_cue, next) => ({ endSec: next.startSec + sec });
const lastEnds = (overSec) =>
  recut((cues, { sec }) => cues.with(-1, { ...cues.at(-1), endSec: sec + overSec }));
const moved = (retime, options) => (source) => trial(source, srtOf(source.cues, retime), options);
const scripted = (edit) => (source) => recut(edit, { script: written("script.txt", source.script) })(source);
/** Edits the words of the longest cue. */
const reworded = (edit) =>
  scripted((cues) => {
    const [longest] = cues.toSorted((a, b) => wordsOf(b.text).length - wordsOf(a.text).length);
    return cues.map((cue) => (cue === longest ? { ...cue, text: edit(wordsOf(cue.text)).join(" ") } : cue));
  });

const [BROADCAST, TIKTOK] = [{ platform: "broadcast" }, { platform: "tiktok" }];
const REQUIRED = limited("captions.missing", { required: true });
const TALKATIVE = limited("captions.thin", { minWordsPerSec: 0.8 });
const HOOK = limited("structure.hook-zone-thin-vo", { minWords: 4 });
/** The video in a folder with this caption file. */
const beside = (name) => (source) => {
  const folder = `${name}-${source.name.replace(/\W/g, "-")}`;
  written(name, srtOf(source.cues), folder);
  return { path: written("clip.mp4", readFileSync(carrier(source.sec)), folder), options: REQUIRED };
};
const opening =
  (count) =>
  (cues, { script }) => [
    { startSec: 0.2, endSec: 2.8, text: wordsFrom(script, count).join(" ") },
    ...cues.filter(({ startSec }) => startSec >= 3),
  ];

const cases = [
  ...casesOf(
    "captions.missing",
    {
      none: ({ sec }) => ({ path: carrier(sec), options: REQUIRED }),
      "another video's beside it": beside("clip2.srt"),
      "another cut's beside it": beside("clip.old-cut.srt"),
    },
    { "beside it": beside("clip.srt"), "with a language code": beside("clip.pt-BR.srt") },
  ),
  ...casesOf(
    "captions.malformed",
    {
      "a broken arrow": retyped(nth(/-->/g, 3, "->")),
      "a timing line lost": retyped(nth(/^.*-->.*\n/gm, 7, "")),
      "a letter in a time": retyped(nth(/--> 00:0/g, 5, "--> 00:O")),
      "an end before its start": twinCue((cue) => ({ endSec: cue.startSec - 0.5 })),
      "cut off in a timing line": retyped((srt) => srt.slice(0, srt.lastIndexOf("-->") + 8)),
      "WebVTT with no header": retyped(asVtt, "captions.vtt"),
      "WebVTT with commas": retyped((srt) => `WEBVTT\n\n${srt}`, "captions.vtt"),
      "in a chat model's code fence": retyped((srt) => `\`\`\`srt\n${srt}\`\`\`\n`),
    },
    {
      "a BOM and CRLF": retyped((srt) => `\uFEFF${srt.replaceAll("\n", "\r\n")}`),
      "UTF-16": retyped((srt) => Buffer.from(`\uFEFF${srt}`, "utf16le")),
      WebVTT: retyped((srt) => `WEBVTT\n\n${asVtt(srt)}`, "captions.vtt"),
    },
  ),
  ...casesOf(
    "captions.thin",
    {
      "the first cue alone": recut((cues) => cues.slice(0, 1), TALKATIVE),
      "one cue in six": recut((cues) => cues.filter((_, at) => at % 6 === 5), TALKATIVE),
      "0.7 words a second": (source) =>
        recut(same, TALKATIVE)({ ...source, sec: wordsOf(source.script).length / 0.7 }),
    },
    {
      "0.9 words a second": (source) =>
        recut(same, TALKATIVE)({ ...source, sec: wordsOf(source.script).length / 0.9 }),
      whole: recut(same, TALKATIVE),
    },
  ),
  ...casesOf(
    "captions.dense",
    {
      "40 characters a second": inCue(atCharsPerSec(40)),
      "70 characters a second": inCue(atCharsPerSec(70)),
      "all five times as fast": (source) => moved((sec) => sec / 5)({ ...source, sec: source.sec / 5 }),
    },
    { "30 characters a second": twinCue(atCharsPerSec(30)) },
  ),
  ...casesOf(
    "captions.too-long",
    {
      "33 words": inCue(withWords(33)),
      "18 words on TikTok": inCue(withWords(18), TIKTOK),
      "five lines": inCue(withWords(5, "\n")),
      "16 s on screen": inCue(shownFor(16)),
    },
    { "26 words": twinCue(withWords(26)), "four lines": twinCue(withWords(4, "\n")) },
  ),
  ...casesOf(
    "captions.too-short",
    {
      "0.04 s": inCue(shownFor(0.04)),
      "0.27 s": inCue(shownFor(0.27)),
      "0.75 s for broadcast": inCue(shownFor(0.75), BROADCAST),
    },
    { "0.33 s": twinCue(shownFor(0.33)) },
  ),
  ...casesOf(
    "captions.overlap",
    {
      "by 0.08 s": inCue(intoNext(0.08)),
      "by 0.5 s": inCue(intoNext(0.5)),
      "over the whole next cue": inCue((_cue, next) => ({ endSec: next.endSec })),
    },
    {
      "by 0.03 s": twinCue(intoNext(0.03)),
      "at the top of the picture": twinCue((cue, next) => ({
        text: `{\\an8}${cue.text}`,
        endSec: next.endSec,
      })),
    },
  ),
  ...casesOf(
    "captions.overrun",
    { "by 0.3 s": lastEnds(0.3), "by 3 s": lastEnds(3), "all 10 s late": moved((sec) => sec + 10) },
    { "to the last frame": lastEnds(0), "by 0.15 s": lastEnds(0.15) },
  ),
  ...casesOf(
    "captions.script-mismatch",
    {
      "a cue lost": scripted((cues) => cues.toSpliced(3, 1)),
      "the last three cues lost": scripted((cues) => cues.slice(0, -3)),
      "a word lost": reworded((words) => words.toSpliced(2, 1)),
      "a word changed": reworded((words) => words.with(3, "marmalade")),
      "three words added": reworded((words) => [...words, "like", "and", "subscribe"]),
      "two cues change places": scripted((cues) =>
        cues.with(1, { ...cues[1], text: cues[8].text }).with(8, { ...cues[8], text: cues[1].text }),
      ),
    },
    {
      "as written": scripted(same),
      "in capitals": scripted((cues) => cues.map((cue) => ({ ...cue, text: cue.text.toUpperCase() }))),
      "without punctuation": reworded(same),
    },
  ),
  ...casesOf(
    "structure.hook-zone-thin-vo",
    {
      "nothing for 3.2 s": moved((sec) => sec + 3, HOOK),
      "one word": recut(opening(1), HOOK),
      "three words": recut(opening(3), HOOK),
    },
    { "four words": recut(opening(4), HOOK), "eight words": recut(opening(8), HOOK) },
  ),
  ...casesOf(null, {}, { "as written": recut(same, REQUIRED) }),
];

function real() {
  const accepted = labelsOf("captions").filter((it) => !it.upstream_rejects && !TRACKS.includes(it.file));
  return [
    ...TRACKS.map((name) => ({
      name,
      path: carrier(endSecOf(cuesOf(name))),
      options: { captions: inCaptions(name), ...REQUIRED },
    })),
    ...accepted.map(({ file, path }) => ({
      name: file,
      path: carrier(1),
      checks: ["captions.malformed"],
      options: { captions: path },
    })),
  ];
}

export const captions = { cases, copies: 2, sources, real };
