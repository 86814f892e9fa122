import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Review } from "../../src/index.js";
import { RALPHY_LIMITS } from "../../src/interop/ralphy/limits.js";
import {
  broadcastCaptionLimits,
  shortFormCaptionLimits,
} from "../../src/subjects/video/checks/captions/limits.js";
import { corpus, H264, lavfi, make, makeOnce } from "../support/media.js";
import { applyFix, findingsOf, reviewed, statusOf } from "../support/product.js";
import { ass, CLEAN, captioned, ONLY, type Row, srt, video, vtt, WRITERS, words } from "./samples.js";

const RALPHY = { config: { limits: RALPHY_LIMITS } };
const BROADCAST = { config: { limits: broadcastCaptionLimits } };
const SHORT_FORM = { config: { limits: shortFormCaptionLimits } };

const found = (result: Review) => result.findings.map(({ check, severity }) => `${check} ${severity}`);
const withSecond = (start: number, end: number, text: string) => srt(CLEAN.with(1, [start, end, text]));
const every = (stepSec: number, count: number, text: string, shownSec = stepSec) =>
  Array.from({ length: count }, (_, i): Row => [i * stepSec, i * stepSec + shownSec, text]);

describe("clean captions", () => {
  it.each(Object.entries(WRITERS))("pass as %s", async (_name, write) => {
    const result = await captioned(write(CLEAN));
    expect(found(result)).toEqual([]);
    expect(result).toMatchObject({ verdict: "pass", facts: { captionCues: 4 } });
  });

  it.each([RALPHY, BROADCAST, SHORT_FORM])("pass under stricter limits (%#)", async (options) => {
    expect(found(await captioned(srt(CLEAN), options))).toEqual([]);
  });

  it.each([
    ["a byte order mark", Buffer.from(`\ufeff${srt(CLEAN)}`)],
    ["UTF-16 and CRLF", Buffer.from(`\ufeff${srt(CLEAN).replaceAll("\n", "\r\n")}`, "utf16le")],
    ["Windows-1252", Buffer.from(srt(CLEAN), "latin1")],
    ["WebVTT times without hours", vtt(CLEAN).replace(/00:(\d\d:\d\d\.)/g, "$1")],
  ])("pass with %s", async (_name, content) => {
    const result = await captioned(content);
    expect(found(result)).toEqual([]);
    expect(result.facts.captionCues).toBe(4);
  });

  it("pass as YouTube's rolling WebVTT, with each word counted once", async () => {
    const rolling = vtt([
      [0, 2.49, " \ntide<00:00:00.500><c> pools</c><00:00:01.000><c> hide</c>"],
      [2.49, 2.5, "tide pools hide\n "],
      [2.5, 4.99, "tide pools hide\nwhole<00:00:03.000><c> worlds</c>"],
      [4.99, 5, "whole worlds\n "],
      [5, 8, "whole worlds\nunder<00:00:06.000><c> rocks</c>"],
    ]);
    const result = await captioned(rolling);
    expect(found(result)).toEqual([]);
    expect(result.facts.captionCues).toBe(3);
    expect(findingsOf(await captioned(rolling, RALPHY), "captions.thin")[0].message).toContain("7 words");
  });
});

describe("captions.missing", () => {
  it("is a note, and major where captions are required", async () => {
    expect(found(await reviewed(video(), { only: ONLY }))).toEqual(["captions.missing info"]);
    const config = { limits: { "captions.missing": { required: true } } };
    expect(found(await reviewed(video(), { only: ONLY, config }))).toEqual(["captions.missing major"]);
  });

  it.each([
    ["mute.mp4", "-an"],
    ["sound.m4a", "-vn"],
  ])("does not apply to %s", async (name, flag) => {
    const result = await reviewed(make(name, "-i", video(), flag, "-c", "copy"), { only: ONLY });
    expect(statusOf(result, "captions.missing")).toBe("not-applicable");
  });
});

describe("captions.malformed", () => {
  it("gives a bad cue's file and line, and still reads the others", async () => {
    const result = await captioned(srt(CLEAN).replace("--> 00:00:05,000", "--> 00:00:O5,000"));
    expect(found(result)).toEqual(["captions.malformed major"]);
    expect(result.findings[0]).toMatchObject({ line: 6, file: expect.stringContaining("captions é.txt") });
    expect(result).toMatchObject({ verdict: "revise", facts: { captionCues: 3 } });
  });

  it.each([
    ["an empty cue", withSecond(2.5, 5, ""), "info"],
    ["odd numbering", srt(CLEAN).replace("\n3\n", "\n9\n"), "info"],
    ["full stops in SRT", srt(CLEAN).replace(/,(\d{3})/g, ".$1"), "minor"],
    ["a list with no entries", "[]", "minor"],
    ["commas all through WebVTT", `WEBVTT\n\n${srt(every(1, 9, "Low tide"))}`, "major"],
    ["WebVTT without its header", vtt(CLEAN).slice(8), "major"],
    ["prose", "Dear team,\n\nthe captions follow tomorrow.", "major"],
    ["bytes that are no text", Buffer.from([137, 80, 78, 71, 0, 0, 27, 1]), "major"],
  ])("is one finding for %s", async (_name, content, severity) => {
    expect(found(await captioned(content))).toEqual([`captions.malformed ${severity}`]);
  });

  it("leaves no other check passing on a file that was not read", async () => {
    expect((await captioned("prose", { only: ["captions.overlap"] })).verdict).toBe("escalate");
  });
});

describe("captions.thin and the hook", () => {
  const sparse = srt([[6, 8, "Watch out!"]]);

  it("leave sparse subtitles alone by default", async () => {
    const result = await captioned(sparse);
    expect(found(result)).toEqual([]);
    expect(statusOf(result, "structure.hook-zone-thin-vo")).toBe("not-applicable");
  });

  it("apply ralphy's limits", async () => {
    expect(found(await captioned(sparse, RALPHY)).sort()).toEqual([
      "captions.thin minor",
      "structure.hook-zone-thin-vo minor",
    ]);
  });

  it("count the words of cues that start before 3 s, spaces or none", async () => {
    const hook = async (row: Row) =>
      statusOf(await captioned(srt([row]), RALPHY), "structure.hook-zone-thin-vo");
    expect(await hook([2.9, 5, words(4)])).toBe("passed");
    expect(await hook([2.9, 5, words(3)])).toBe("failed");
    expect(await hook([3, 5, words(4)])).toBe("failed");
    expect(await hook([0, 2, "我们今天去海边看潮池"])).toBe("passed");
  });
});

describe("captions.dense", () => {
  it("is one finding for too many words in all", async () => {
    expect(found(await captioned(srt(every(1, 10, words(7)))))).toEqual(["captions.dense minor"]);
    expect(found(await captioned(srt(every(1, 10, words(5)))))).toEqual([]);
    expect(found(await captioned(srt(every(1, 10, words(5))), RALPHY))).toEqual(["captions.dense minor"]);
  });

  it("leaves cues past the end to captions.overrun", async () => {
    expect(found(await captioned(srt([...CLEAN, [20, 20.7, words(10)]])))).toEqual([
      "captions.overrun major",
    ]);
  });

  it("points at one cue that goes by too fast", async () => {
    const result = await captioned(withSecond(2.5, 3.2, words(10)));
    expect(result.findings).toMatchObject([{ check: "captions.dense", startSec: 2.5, endSec: 3.2, line: 6 }]);
    expect(found(await captioned(withSecond(2.5, 4, words(10))))).toEqual([]);
    expect(found(await captioned(withSecond(2.5, 4, words(10)), BROADCAST))).toEqual([
      "captions.dense minor",
    ]);
  });
});

describe("captions.too-long", () => {
  it.each([
    ["31 words", [0, 9, words(31)], {}, "minor"],
    ["30 words", [0, 9, words(30)], {}, null],
    ["five lines", [0, 9, "a\nb\nc\nd\ne"], {}, "minor"],
    ["17 words in short form", [0, 9, words(17)], SHORT_FORM, "minor"],
    ["7 words in ralphy", [0, 9, words(7)], RALPHY, null],
    ["11 words in ralphy", [0, 9, words(11)], RALPHY, "minor"],
    ["12 words in ralphy", [0, 9, words(12)], RALPHY, "major"],
    [
      "two full broadcast lines for 7 s",
      [0.1, 7.1, `${"e\u0301".repeat(42)}\n${"a".repeat(42)}`],
      BROADCAST,
      null,
    ],
    ["43 characters in broadcast", [0, 7, "a".repeat(43)], BROADCAST, "minor"],
    ["three lines in broadcast", [0, 7, "a\nb\nc"], BROADCAST, "minor"],
    ["7.1 s in broadcast", [0, 7.1, "a"], BROADCAST, "minor"],
  ])("weighs %s", async (_name, row, options, severity) => {
    const result = await captioned(srt([row as Row]), { ...options, only: ["captions.too-long"] });
    expect(found(result)).toEqual(severity ? [`captions.too-long ${severity}`] : []);
  });
});

describe("captions.too-short", () => {
  it.each([
    [0.1, {}, "minor"],
    [0.3, {}, null],
    [0.6, RALPHY, null],
    [0.35, RALPHY, "minor"],
    [0.34, RALPHY, "major"],
    [0.833, BROADCAST, null],
    [0.8, BROADCAST, "minor"],
  ])("weighs a cue of %d s (%#)", async (sec, options, severity) => {
    const result = await captioned(withSecond(2.7, 2.7 + sec, "Look under"), options);
    expect(found(result)).toEqual(severity ? [`captions.too-short ${severity}`] : []);
  });

  it("is one finding where most cues are short", async () => {
    const result = await captioned(srt(every(1, 9, "Low tide", 0.2)));
    expect(result.findings).toMatchObject([{ message: expect.stringContaining("9 of 9 cues") }]);
  });

  it("exempts a track of single words", async () => {
    const result = await captioned(WRITERS.ralphy(every(0.25, 39, "anemones")), RALPHY);
    expect(found(result)).toEqual([]);
    expect(statusOf(result, "captions.too-short")).toBe("not-applicable");
  });
});

describe("captions.overlap", () => {
  const pair = (first: string, second: string): Row[] => [
    [1, 4, first],
    [2, 5, second],
  ];

  it("finds a cue that stays over the next ones, once", async () => {
    const result = await captioned(withSecond(2.5, 9, "Look under the rocks"));
    expect(result.findings).toMatchObject([{ check: "captions.overlap", severity: "minor", line: 6 }]);
    expect(found(await captioned(ass(pair("High tide", "Low tide"))))).toEqual(["captions.overlap minor"]);
  });

  it.each([
    ["a frame of rounding", withSecond(2.46, 5, "Look under the rocks")],
    ["two voices", vtt(pair("<v Ann>High tide", "<v Bo>Low tide"))],
    ["two named speakers", srt(pair("ANN: High tide", "BO: Low tide"))],
    ["a cue at the top", srt(pair("{\\an8}High tide", "Low tide"))],
    ["another line", vtt(pair("High tide", "Low tide")).replace("05.000", "05.000 line:0")],
    ["another style", ass(pair("High tide", "Low tide")).replace("Default", "Sign")],
  ])("allows %s", async (_name, content) => {
    expect(found(await captioned(content))).toEqual([]);
  });
});

describe("captions.overrun", () => {
  const endingAt = (sec: number) => srt(CLEAN.with(3, [7.5, sec, "for the sea to return"]));

  it("is major for 40 s of captions on 10 s of video, which are not dense", async () => {
    const result = await captioned(WRITERS.ralphy(every(2, 20, words(6))), RALPHY);
    expect(found(result)).toEqual(["captions.overrun major"]);
    expect(result.findings[0].message).toContain("15 cues");
    expect(result.findings[0].fix).toMatchObject({ type: "prompt-level", command: null });
  });

  it.each([
    [10.15, []],
    [10.8, ["captions.overrun minor"]],
    [13, ["captions.overrun minor"]],
    [20, ["captions.overrun major"]],
  ])("weighs a last cue that ends at %d s", async (sec, expected) => {
    expect(found(await captioned(endingAt(sec)))).toEqual(expected);
  });

  it.each([
    ["a hanging cue", endingAt(11), 4],
    ["captions of a longer cut", srt(every(3, 13, "Low tide")), 4],
    ["a UTF-16 file", Buffer.from(`\ufeff${endingAt(11)}`, "utf16le"), 4],
    ["a Windows-1252 file", Buffer.from(endingAt(11), "latin1"), 4],
  ])("is cleared by its command, for %s", async (_name, content, cues) => {
    const captions = applyFix(findingsOf(await captioned(content), "captions.overrun")[0]);
    const result = await reviewed(video(), { captions, only: ONLY });
    expect(found(result)).toEqual([]);
    expect(result.facts.captionCues).toBe(cues);
  });

  it("measures a recording whose header states no length", async () => {
    const path = make("live.mkv", "-i", video(), "-c", "copy", "-live", "1");
    const captions = (await captioned(endingAt(20))).inputs.find(({ role }) => role === "captions")?.path;
    expect(found(await reviewed(path, { captions, only: ONLY }))).toEqual(["captions.overrun major"]);
  });
});

describe.skipIf(!corpus)("a real film's subtitles", () => {
  it.each(["en", "ar", "ja", "ru"])("pass in %s", async (language) => {
    const film = makeOnce("film.mp4", ...lavfi("color=s=16x16:r=1:d=654"), ...H264);
    const captions = join(corpus, `captions/elephantsdream/captions.${language}.vtt`);
    const result = await reviewed(film, { captions, only: ONLY });
    expect(result.verdict).toBe("pass");
    expect(result.facts.captionCues).toBe(readFileSync(captions, "utf8").split("-->").length - 1);
  });
});
