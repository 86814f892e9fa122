import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it } from "vitest";
import {
  AAC,
  clip,
  ffmpeg,
  footage,
  H264,
  lavfi,
  MUSIC,
  make,
  music,
  SHORT_SEARCH,
} from "../support/media.js";
import { findingsOf, majorsOf, reviewed, statusOf } from "../support/product.js";
import { scratchDir, writeFile } from "../support/scratch.js";

function cutTo(path: string, share: number) {
  const bytes = readFileSync(path);
  return writeFile(scratchDir(), basename(path), bytes.subarray(0, Math.floor(bytes.length * share)));
}

const video = (name: string, ...args: string[]) =>
  make(name, "-t", "4", "-i", footage(), ...music(4), ...args);
const sound = (name: string) => make(name, ...music(4));
const QUICK = [...H264, ...SHORT_SEARCH, ...AAC];

describe("format.corrupt", () => {
  it.each([
    ["an MP4 with its index first", () => video("a.mp4", ...QUICK, "-movflags", "+faststart")],
    ["an MP4 with its index last", () => video("a.mp4", ...QUICK)],
    ["a fragmented MP4", () => video("a.mp4", ...QUICK, "-g", "25", "-movflags", "frag_keyframe+empty_moov")],
    ["Matroska", () => video("a.mkv", ...H264, ...SHORT_SEARCH)],
    ["WebM", () => video("a.webm", "-c:v", "libvpx", "-deadline", "realtime")],
    ["AVI", () => video("a.avi")],
    ["WAV", () => sound("a.wav")],
    ["MP3", () => sound("a.mp3")],
    ["FLAC", () => sound("a.flac")],
    ["M4A", () => sound("a.m4a")],
  ])("rejects %s that is cut off, and not its whole twin", async (_name, build) => {
    const whole = build();
    expect(statusOf(await reviewed(whole), "format.corrupt")).toBe("passed");
    const result = await reviewed(cutTo(whole, 0.57));
    expect(findingsOf(result, "format.corrupt")).toMatchObject([
      { severity: "blocking", evidence: [expect.any(String)] },
    ]);
    expect(majorsOf(result)).toEqual(["format.corrupt"]);
    expect(result.verdict).toBe("reject");
  });

  it("says where the picture ends, and passes no check on the part that is left", async () => {
    const result = await reviewed(cutTo(clip(), 0.5));
    const [finding] = findingsOf(result, "format.corrupt");
    expect(Math.abs((finding?.startSec ?? 0) - (result.facts.frames ?? 0) / 25)).toBeLessThan(0.121);
    expect(finding?.endSec).toBeCloseTo(6, 1);
    expect(result.checks.filter(({ status }) => status === "passed")).toEqual([]);
  });

  it("escalates a cut-off file when format.corrupt is left out", async () => {
    const path = cutTo(clip(), 0.5);
    expect((await reviewed(path, { skip: ["format.corrupt"] })).verdict).toBe("escalate");
    expect((await reviewed(path, { only: ["picture.black"] })).verdict).toBe("escalate");
  });

  it("times damage in the middle of a file to within two frames", async () => {
    const whole = clip({ sound: false });
    const damaged = make("damaged.mp4", "-i", whole, "-c", "copy", "-bsf:v", "noise=amount='20*eq(n,90)'");
    const [finding] = findingsOf(await reviewed(damaged), "format.corrupt");
    expect(finding?.severity).toBe("blocking");
    // B-frames reorder the packets, so packet 90 need not be frame 90.
    const packets = ffmpeg("-i", whole, "-c", "copy", "-f", "framecrc", "-").toString();
    const [, , pts, duration] = packets.match(/^0,.*/gm)?.[90]?.split(",").map(Number) ?? [];
    const damagedFrame = Number(pts) / Number(duration);
    expect(Math.abs((finding?.startSec ?? 0) * 25 - damagedFrame)).toBeLessThanOrEqual(2.01);
  });

  it("takes nothing in a file's metadata for a word of the decoder's", async () => {
    const title =
      "Unrecognized option 'fps_mode'\n[error] invalid data\n[h264 @ 0x1] [info] concealing 5 DC errors";
    const result = await reviewed(clip({ seconds: 1, args: ["-metadata", `title=${title}`] }));
    expect(result.verdict).toBe("pass");
  });

  it("rejects a picture in no known codec", async () => {
    const bytes = readFileSync(clip({ seconds: 1 }));
    bytes.write("zzzz", bytes.indexOf("avc1", bytes.indexOf("stsd")));
    expect(majorsOf(await reviewed(writeFile(scratchDir(), "unknown.mp4", bytes)))).toEqual([
      "format.corrupt",
    ]);
  });

  it("rejects a file whose data is all zeros", async () => {
    const bytes = readFileSync(clip());
    const result = await reviewed(
      writeFile(scratchDir(), "zeros.mp4", bytes.fill(0, bytes.indexOf("mdat") + 4)),
    );
    expect(result.verdict).toBe("reject");
    expect(majorsOf(result)).toEqual(["format.corrupt"]);
  });

  it.each([
    [
      "a cut made without encoding",
      () => make("cut.mp4", "-ss", "1.3", "-i", clip({ args: ["-g", "25"] }), "-t", "3", "-c", "copy"),
    ],
    [
      "a cut at an open GOP",
      () =>
        make(
          "cut.mp4",
          "-ss",
          "2",
          "-i",
          clip({ args: ["-x264-params", "open-gop=1:keyint=25"] }),
          "-c",
          "copy",
        ),
    ],
    [
      "data after the last box",
      () =>
        writeFile(
          scratchDir(),
          "a.mp4",
          Buffer.concat([readFileSync(clip()), Buffer.from("camera trailer data")]),
        ),
    ],
    ["MPEG-TS", () => video("a.ts", ...H264, ...SHORT_SEARCH)],
    ["an animated GIF", () => make("a.gif", "-t", "1", "-i", footage(), "-s", "160x90")],
    ["a change of size midway", joinedSizes],
    ["a single frame", () => make("a.mp4", "-i", footage(), "-frames:v", "1", ...H264)],
    ["a WAV that was streamed", () => make("a.wav", "-t", "2", ...lavfi(MUSIC), "-seekable", "0")],
  ])("lets %s be", async (_name, build) => {
    const result = await reviewed(build());
    expect(statusOf(result, "format.corrupt")).toBe("passed");
    expect(result.verdict).toBe("pass");
  });
});

function joinedSizes() {
  const parts = ["320x180", "160x90"].map((size) =>
    make("part.ts", "-t", "2", "-i", footage(), "-s", size, ...H264),
  );
  const list = writeFile(scratchDir(), "list.txt", parts.map((path) => `file '${path}'`).join("\n"));
  return make("joined.ts", "-f", "concat", "-safe", "0", "-i", list, "-c", "copy");
}
