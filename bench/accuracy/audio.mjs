// Faults of sound. Levels are set from the samples and from ffmpeg's own meter, not from the one on trial.
import { readFileSync } from "node:fs";
import { FFMPEG, timed } from "../measure.mjs";
import { made } from "./files.mjs";
import { CLIP_SEC, QUICK_AAC, realClips, smallClips, sounds } from "./footage.mjs";
import { casesOf } from "./score.mjs";

const [YOUTUBE, REELS, BROADCAST] = ["youtube", "reels", "broadcast"].map((platform) => ({ platform }));

function sources() {
  const clips = smallClips();
  return sounds().map(({ name, path }, at) => {
    const { stderr } = timed(FFMPEG, ["-nostdin", "-i", path, "-af", "ebur128", "-f", "null", "-"]);
    const bytes = new Uint8Array(readFileSync(made("f32", ["-i", path], "-f f32le")));
    const sizes = new Float32Array(bytes.buffer).map(Math.abs).sort();
    /** The level that this share of the samples exceeds. */
    const levelDb = (share) => 20 * Math.log10(sizes[Math.floor((1 - share) * (sizes.length - 1))]);
    return { name, path, clip: clips[at].path, lufs: Number(/^ +I: +(\S+)/m.exec(stderr)[1]), levelDb };
  });
}

const gain = (db) => `volume=${db.toFixed(2)}dB`;
const toPeak = (db) => (source) => gain(db - source.levelDb(0));
const toLufs = (lufs) => (source) => gain(lufs - source.lufs);
const encodedBy = (extension, codec) => (level, filter, options) => (source) => ({
  path: made(extension, ["-i", source.path], `-af ${level(source)},${filter ?? "anull"} ${codec}`),
  options,
});
const aac = encodedBy("m4a", QUICK_AAC);
/** For a level or a phase that must survive exactly: quick AAC can move either. */
const lossless = encodedBy("wav", "-c:a pcm_f32le");
const plain = (filter, options) => aac(toPeak(-6), filter, options);
const overdriven = (share) => (source) => gain(-source.levelDb(share));
const FLATTEN = "aformat=s16,aformat=flt";
const remuxed = (flags, options, extension) => (source) => ({
  path: made(extension, ["-i", source.clip], `-t 1 -c copy${flags}`),
  options,
});
const gap =
  (sec, { startSec, db = -200, after = "anull" } = {}) =>
  (source, turn) => {
    const fromSec = startSec ?? 1.5 + (turn % 4) * 0.7;
    const filter = `${gain(db)}:enable='between(t,${fromSec},${fromSec + sec})',${after}`;
    return { ...plain(filter)(source), spanSec: [fromSec, fromSec + sec] };
  };
/** A twin is wrong wherever it is flagged. */
const anywhere = (make) => (source, turn) => ({ ...make(source, turn), spanSec: undefined });

const cases = [
  ...casesOf(
    "audio.missing",
    {
      "MP4 for YouTube": remuxed(" -an", YOUTUBE, "mp4"),
      "MOV for broadcast": remuxed(" -an", BROADCAST, "mov"),
      "Matroska as a Reel": remuxed(" -an", REELS, "mkv"),
    },
    { "with sound": remuxed("", BROADCAST, "mp4"), "in Matroska": remuxed("", YOUTUBE, "mkv") },
  ),
  ...casesOf(
    "audio.silent",
    {
      zeros: plain("volume=0"),
      "peaks at -80 dB": aac(toPeak(-80)),
      "peaks at -63 dB": aac(toPeak(-63)),
      "a steady offset alone": lossless(toPeak(-200), "dcshift=0.05"),
      "one click": plain("aeval='0.3*eq(n,96000)':c=same"),
    },
    { "quiet, at -45 LUFS": aac(toLufs(-45)) },
  ),
  ...casesOf(
    "audio.loudness",
    {
      "3.5 LU under YouTube's": aac(toLufs(-17.5), null, YOUTUBE),
      "12 LU under YouTube's": aac(toLufs(-26), null, YOUTUBE),
      "4 LU over YouTube's": lossless(toLufs(-10), null, YOUTUBE),
      "0.5 LU under broadcast's": lossless(toLufs(-23.5), null, BROADCAST),
      "2 LU over broadcast's": lossless(toLufs(-21), null, BROADCAST),
      "-42 LUFS with no target": aac(toLufs(-42)),
    },
    {
      "2 LU under YouTube's": aac(toLufs(-16), null, YOUTUBE),
      "on broadcast's": lossless(toLufs(-23), null, BROADCAST),
      "-38 LUFS with no target": aac(toLufs(-38)),
    },
  ),
  ...casesOf(
    "audio.true-peak",
    {
      "+0.3 dB": lossless(toPeak(0.3)),
      "+4 dB in AAC": aac(toPeak(4)),
      "-0.7 dB for YouTube": lossless(toPeak(-0.7), null, YOUTUBE),
      "-0.5 dB for broadcast": lossless(toPeak(-0.5), null, BROADCAST),
    },
    { "-1 dB": lossless(toPeak(-1)), "-2 dB for broadcast": lossless(toPeak(-2), null, BROADCAST) },
  ),
  ...casesOf(
    "audio.clipping",
    {
      "0.2% of samples flattened": aac(overdriven(0.002), FLATTEN),
      "1% flattened": aac(overdriven(0.01), FLATTEN),
      "5% flattened": aac(overdriven(0.05), FLATTEN),
      "20% flattened": aac(overdriven(0.2), FLATTEN),
      "1% flattened, lossless": lossless(overdriven(0.01), FLATTEN),
      "2% flattened, then turned down 10 dB": aac(overdriven(0.02), `${FLATTEN},${gain(-10)}`),
    },
    {
      "peaks at -0.1 dB": aac(toPeak(-0.1)),
      "driven 8 dB into a limiter": aac(toPeak(8), "alimiter=limit=0.89:level=0"),
    },
  ),
  ...casesOf(
    "audio.dead-air",
    {
      "1.7 s": gap(1.7),
      "3 s": gap(3),
      "2 s of hiss at -65 dB": gap(2, { after: "aeval='val(ch)+0.002*(random(0)-0.5)':c=same" }),
      "2.5 s, 45 dB down": gap(2.5, { db: -45 }),
      "the first 5.5 s": gap(5.5, { startSec: 0 }),
      "the last 5.5 s": gap(5.5, { startSec: CLIP_SEC - 5.5 }),
    },
    {
      "a pause of 0.7 s": anywhere(gap(0.7)),
      "3 s, 12 dB down": anywhere(gap(3, { db: -12 })),
      "a tail of 2 s": anywhere(gap(2, { startSec: CLIP_SEC - 2 })),
    },
  ),
  ...casesOf(
    "audio.channels",
    {
      "left dead": plain("pan=stereo|c0=0*c0|c1=c1"),
      "right 30 dB down": plain("pan=stereo|c0=c0|c1=0.03*c1"),
      "mono, with one side inverted": plain("pan=stereo|c0=c0|c1=-1*c0"),
      "the same, with that side 2 dB down": lossless(toPeak(-6), "pan=stereo|c0=c0|c1=-0.8*c0"),
      "right dead from halfway": plain("aeval='val(0)|val(1)*lt(t,4)':c=same"),
      "5.1 as a Reel": plain("aformat=channel_layouts=5.1", REELS),
    },
    {
      mono: plain("pan=mono|c0=c0", REELS),
      "right 10 dB down": plain("pan=stereo|c0=c0|c1=0.3*c1"),
      "right 15 ms late": plain("adelay=0|15"),
    },
  ),
  ...casesOf(null, {}, { "peaks at -6 dB": plain() }),
];

export const audio = { cases, copies: 2, sources, real: realClips };
