import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listChecks } from "../../src/index.js";
import { lavfi, MUSIC, make } from "../support/media.js";
import { findingsOf, reviewed, statusOf } from "../support/product.js";
import { scratchDir, writeFile } from "../support/scratch.js";
import { AWKWARD_NAME, mended, pattern, severitiesOf, withLimits } from "./support.js";

const small = (args: string[], name?: string) => pattern("90x160", { args, name });

describe("format.codec", () => {
  const CODEC = "format.codec";
  const only = [CODEC];
  const INTERLACED = ["-vf", "setfield=tff", "-flags", "+ildct+ilme"];

  it.each([
    ["container is webm", ["-c:v", "libvpx-vp9", "-c:a", "libopus"], "clip.webm"],
    ["video codec is mpeg4", ["-c:v", "mpeg4"], `${AWKWARD_NAME}.mp4`],
    ["audio codec is pcm_s16le", ["-c:a", "pcm_s16le"], "clip.mov"],
    ["pixel format is yuv444p", ["-pix_fmt", "yuv444p", "-s", "91x161"], undefined],
    ["picture is interlaced", INTERLACED, undefined],
    ["sample rate is 96000 Hz", ["-ar", "96000"], undefined],
  ])("converts a Reel whose %s", async (seen, args, name) => {
    const { finding } = await mended(small(args, name), CODEC, { platform: "reels" });
    expect(finding).toMatchObject({ severity: "major", message: expect.stringContaining(seen) });
  });

  it("passes H.264 with AAC, and has nothing to say of it with no platform", async () => {
    const path = small([]);
    expect(statusOf(await reviewed(path, { platform: "reels", only }), CODEC)).toBe("passed");
    expect(statusOf(await reviewed(path, { only }), CODEC)).toBe("not-applicable");
  });

  it("treats YouTube's settings as advice", async () => {
    const { finding } = await mended(small(["-c:v", "mpeg4", "-ar", "22050"], "clip.mkv"), CODEC, {
      platform: "youtube",
    });
    expect(finding?.severity).toBe("minor");
  });

  it.each([[INTERLACED], [["-pix_fmt", "yuv444p"]]])("notes %j with no platform", async (args) => {
    expect((await mended(small(args), CODEC)).finding?.severity).toBe("info");
  });

  it("reports HDR, which a fix keeps", async () => {
    const tags = "setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc";
    const { before, after } = await mended(
      small(["-vf", tags, "-pix_fmt", "yuv420p10le"]),
      "format.aspect-ratio",
      { aspect: "1:1" },
    );
    expect(findingsOf(before, CODEC)).toMatchObject([
      { severity: "info", message: expect.stringContaining("HDR (PQ)") },
    ]);
    expect([before.facts.hdr, after.facts.hdr]).toEqual(["pq", "pq"]);
  });

  it("offers no command for a format that it does not write", async () => {
    const options = withLimits({ [CODEC]: { containers: ["WebM"], videoCodecs: ["H.264"] } });
    expect(findingsOf(await reviewed(small([]), { ...options, only }), CODEC)).toMatchObject([
      { message: "The container is mp4; WebM is required.", fix: { command: null } },
    ]);
  });
});

describe("format.file-size", () => {
  const SIZE = "format.file-size";
  const grainy = () => pattern("160x90", { seconds: 3, args: ["-vf", "noise=alls=20:allf=t", "-crf", "10"] });

  it("encodes a large file again to fit", async () => {
    const { finding, after } = await mended(grainy(), SIZE, withLimits({ [SIZE]: { maxMegabytes: 0.2 } }));
    expect([finding?.severity, statusOf(after, SIZE)]).toEqual(["major", "passed"]);
  });

  it("offers no command where too little would be left", async () => {
    const result = await reviewed(grainy(), {
      ...withLimits({ [SIZE]: { maxMegabytes: 0.01 } }),
      only: [SIZE],
    });
    expect(findingsOf(result, SIZE)).toMatchObject([{ severity: "major", fix: { command: null } }]);
  });
});

describe("format.streams", () => {
  const STREAMS = "format.streams";

  it("does not take cover art for a picture", async () => {
    const cover = make("cover.png", ...lavfi("testsrc=s=64x64"), "-frames:v", "1");
    const song = make(
      "song.mp3",
      ...lavfi(`${MUSIC}:d=1`),
      "-i",
      cover,
      "-map",
      "0",
      "-map",
      "1",
      "-c:v",
      "copy",
      "-disposition:v",
      "attached_pic",
    );
    const plain = await reviewed(song);
    expect(plain).toMatchObject({ verdict: "pass", subject: { kind: "audio" }, facts: { widthPx: null } });
    expect(statusOf(plain, "audio.loudness")).toBe("passed");
    expect(severitiesOf(await reviewed(song, { platform: "youtube" }), STREAMS)).toEqual(["major"]);
  });

  it("notes a second track, which is major over a limit", async () => {
    const path = small(["-map", "0", "-map", "1", "-map", "1"]);
    expect(severitiesOf(await reviewed(path, { only: [STREAMS] }), STREAMS)).toEqual(["info"]);
    const { finding, after } = await mended(path, STREAMS, withLimits({ [STREAMS]: { maxAudioStreams: 1 } }));
    expect([finding?.severity, statusOf(after, STREAMS)]).toEqual(["major", "passed"]);
  });
});

describe("format.faststart", () => {
  const FASTSTART = "format.faststart";

  it.each([
    ["a default MP4", () => small([], `${AWKWARD_NAME}.mp4`), undefined, "info"],
    ["a MOV for Reels", () => small(["-timecode", "01:00:00:00"], "clip.mov"), "reels", "minor"],
    ["an M4A", () => small(["-vn"], "voice.m4a"), undefined, "info"],
  ])("moves the index of %s", async (_, source, platform, severity) => {
    const { finding, after } = await mended(source(), FASTSTART, { platform });
    expect([finding?.severity, statusOf(after, FASTSTART)]).toEqual([severity, "passed"]);
  });
});

it("keeps embedded captions through a fix", async () => {
  const captions = writeFile(scratchDir(), "words.srt", "1\n00:00:00,000 --> 00:00:01,000\nHello there\n");
  const path = make("clip.mkv", "-i", small([]), "-i", captions, "-c", "copy");
  expect((await mended(path, "format.codec", { platform: "reels" })).after.facts.captionCues).toBe(1);
});

describe("platforms", () => {
  const NAMES = ["tiktok", "reels", "shorts", "youtube", "broadcast"];

  it.each(NAMES)("%s sets only limits that its checks have", async (platform) => {
    const names = async (options: object) =>
      (await listChecks({ config: {}, ...options })).checks.map(({ limits }) => Object.keys(limits));
    expect(await names({ platform })).toEqual(await names({}));
  });

  it("passes a well-made vertical video with no finding, and marks what each feed covers", async () => {
    const path = pattern("720x1280", {
      seconds: 3.2,
      rate: "24",
      args: ["-af", "volume=3dB", "-movflags", "+faststart"],
    });
    for (const platform of ["tiktok", "reels", "shorts"]) {
      const result = await reviewed(path, { platform, only: ["format", "audio"] });
      expect(result).toMatchObject({ verdict: "pass", findings: [] });
      const { safeZones } = JSON.parse(readFileSync(join(result.dir, "timeline.json"), "utf8"));
      const bottom = {
        x: 0,
        y: platform === "tiktok" ? 840 : 832,
        width: 720,
        height: platform === "tiktok" ? 440 : 448,
      };
      expect(safeZones).toContainEqual({ platform, covered: expect.arrayContaining([bottom]) });
    }
  });
});
