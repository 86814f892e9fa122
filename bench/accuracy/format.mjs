// Faults of a video's format, against the platforms' own limits where a small file can break them.
import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { made, written } from "./files.mjs";
import { QUICK_AAC, QUICK_H264, realClips, smallClips } from "./footage.mjs";
import { casesOf, limited } from "./score.mjs";

const [TIKTOK, REELS, SHORTS, YOUTUBE] = ["tiktok", "reels", "shorts", "youtube"].map((platform) => ({
  platform,
}));
const TALL = { aspect: "9:16" };
const HEVC = "-t 2 -an -c:v libx265 -preset ultrafast -x265-params log-level=none";
const TS_PACKET_BYTES = 188;

const as =
  (flags, options, extension = "mp4") =>
  ({ path }) => ({ path: made(extension, ["-i", path], flags), options });
const copied = (flags, options, extension) => as(`-c copy ${flags}`.trim(), options, extension);
const filtered = (filter, options, sec = 1) => as(`-t ${sec} -an -vf ${filter} ${QUICK_H264}`, options);
const sized = (size, options) => filtered(`scale=${size},setsar=1`, options, 0.12);
const turned = (make) => (source) => {
  const { path, options } = make(source);
  return copied("-metadata:s:v rotate=90", options)({ path });
};
const lasting = (sec, options) => filtered(`fps=1,scale=64:36,loop=-1:8,setpts=N/TB`, options, sec);
const damaged = (make, damage) => (source) => {
  const { path } = make(source);
  return { path: written(`damaged${extname(path)}`, damage(readFileSync(path))) };
};
const whole = (source) => source;
const cutTo =
  (share, stepBytes = 1) =>
  (bytes) =>
    bytes.subarray(0, stepBytes * Math.floor((share * bytes.length) / stepBytes));
const filled = (share, lengthBytes, value) => (bytes) => {
  const from = Math.floor(share * bytes.length);
  return bytes.fill(value, from, from + lengthBytes);
};
const overSize = (ratio) => (source) => ({
  path: source.path,
  options: limited("format.file-size", { maxMegabytes: statSync(source.path).size / 1e6 / ratio }),
});
const ONE_OF_EACH = limited("format.streams", {
  pictureRequired: true,
  maxVideoStreams: 1,
  maxAudioStreams: 1,
});
const withSound = (filter) => as(`-c:v copy -af ${filter} ${QUICK_AAC}`);
const withPicture = (filter) => as(`-c:a copy -vf ${filter} ${QUICK_H264}`);
const late = (stream, sec) => (source) => ({
  path: made(
    "mkv",
    ["-i", source.path, "-itsoffset", `${sec}`, "-i", source.path],
    `-map ${stream === "v" ? "1:v -map 0:a" : "0:v -map 1:a"} -c copy -t 8`,
  ),
});

const cases = [
  ...casesOf(
    "format.corrupt",
    {
      "MP4 cut to 50%": damaged(whole, cutTo(0.5)),
      "MP4 cut to 99.5%": damaged(whole, cutTo(0.995)),
      "MP4 cut before its index": damaged(copied(""), cutTo(0.9)),
      "Matroska cut to 90%": damaged(copied("", {}, "mkv"), cutTo(0.9)),
      "MPEG-TS cut between packets": damaged(copied("", {}, "ts"), cutTo(0.7, TS_PACKET_BYTES)),
      "4 kB zeroed": damaged(whole, filled(0.3, 4000, 0)),
      "500 bytes overwritten": damaged(whole, filled(0.6, 500, 0xa5)),
      "16 bytes overwritten": damaged(whole, filled(0.8, 16, 0x5a)),
      "HEVC with 200 bytes overwritten": damaged(as(HEVC), filled(0.5, 200, 0xa5)),
    },
    {
      Matroska: copied("", {}, "mkv"),
      "MPEG-TS": copied("", {}, "ts"),
      "fragmented MP4": copied("-movflags frag_keyframe+empty_moov"),
      "trimmed without encoding": copied("-t 3.3"),
      HEVC: as(HEVC),
    },
  ),
  ...casesOf(
    "format.aspect-ratio",
    {
      "16:9 for 9:16": sized("320:180", TALL),
      "4:5 for 9:16": sized("256:320", TALL),
      "4% too wide": sized("188:320", TALL),
      "9:16 in wide pixels": filtered("scale=180:320,setsar=4/3", TALL),
      "9:16 turned on its side": turned(sized("180:320", TALL)),
      "landscape as a Short": sized("320:240", SHORTS),
      "square on TikTok": sized("240:240", TIKTOK),
    },
    {
      "9:16": sized("180:320", TIKTOK),
      "2% too wide": sized("184:320", TALL),
      "9:16 by its pixels' shape": filtered("scale=360:320,setsar=1/2", TALL),
      "9:16 by its rotation": turned(sized("320:180", TALL)),
    },
  ),
  ...casesOf(
    "format.resolution",
    {
      "180 px on TikTok": sized("180:320", TIKTOK),
      "358 px on TikTok": sized("358:640", TIKTOK),
      "4100 px on TikTok": sized("720:4100", TIKTOK),
      "1922 px wide as a Reel": sized("1922:1080", REELS),
      "480p on YouTube": sized("854:480", YOUTUBE),
      "718 px as a Short": sized("718:1280", SHORTS),
    },
    {
      "720p": sized("1280:720", YOUTUBE),
      "1920 px wide": sized("1920:1080", REELS),
      "upright by its rotation": turned(sized("2000:1080", REELS)),
    },
  ),
  ...casesOf(
    "format.fps",
    {
      ...Object.fromEntries(
        [8, 15, 22, 62, 120].map((fps) => [`${fps} fps`, filtered(`fps=${fps}`, TIKTOK)]),
      ),
      "25 fps in name, two frames in three dropped": as(
        `-t 3 -an -vf select=not(mod(n\\,3)) -vsync passthrough ${QUICK_H264}`,
        REELS,
      ),
    },
    Object.fromEntries(
      ["24000/1001", "30", "60000/1001", "60"].map((fps) => [`${fps} fps`, filtered(`fps=${fps}`, REELS)]),
    ),
  ),
  ...casesOf(
    "format.duration",
    {
      "1 s as a Reel": filtered("null", REELS, 1),
      "2.88 s as a Reel": filtered("null", REELS, 2.88),
      "181 s as a Short": lasting(181, SHORTS),
      "200 s on TikTok": lasting(200, TIKTOK),
      "0.2 s too long": copied("", limited("format.duration", { maxSec: 7.8 })),
    },
    {
      "3 s as a Reel": filtered("null", REELS, 3),
      "180 s as a Short": lasting(180, SHORTS),
      "8 s with sound": copied("", TIKTOK),
    },
  ),
  ...casesOf(
    "format.codec",
    {
      "MPEG-4 part 2": as("-t 1 -c:v mpeg4 -c:a copy", TIKTOK),
      Matroska: copied("-t 1", TIKTOK, "mkv"),
      "Matroska named .mp4": copied("-t 1 -f matroska", REELS),
      "4:4:4": filtered("format=yuv444p", REELS),
      interlaced: as(`-t 1 -an -vf setfield=tff -flags +ildct ${QUICK_H264}`, REELS),
      "AC-3 sound": as("-t 1 -c:v copy -c:a ac3", REELS),
      "96 kHz": as(`-t 1 -c:v copy -ar 96000 ${QUICK_AAC}`, REELS),
      "22 kHz": as(`-t 1 -c:v copy -ar 22050 ${QUICK_AAC}`, YOUTUBE),
    },
    {
      "H.264 and AAC": copied("-t 1", YOUTUBE),
      MOV: copied("-t 1", REELS, "mov"),
      HEVC: as(HEVC, REELS),
      WebM: as("-t 1 -an -c:v libvpx -deadline realtime", TIKTOK, "webm"),
    },
  ),
  ...casesOf(
    "format.file-size",
    Object.fromEntries([1.001, 1.02, 1.1, 2, 10].map((ratio) => [`${ratio} of the limit`, overSize(ratio)])),
    Object.fromEntries([0.999, 0.96, 0.5].map((ratio) => [`${ratio} of the limit`, overSize(ratio)])),
  ),
  ...casesOf(
    "format.streams",
    {
      "no picture": copied("-vn", YOUTUBE),
      "no picture, in Matroska": copied("-vn", TIKTOK, "mkv"),
      "cover art alone": as(
        "-map 0 -c:a copy -vf trim=end_frame=1 -c:v mjpeg -disposition:v attached_pic",
        REELS,
      ),
      "two sound tracks": copied("-t 1 -map 0 -map 0:a", ONE_OF_EACH),
      "two pictures": copied("-t 1 -map 0 -map 0:v", ONE_OF_EACH),
    },
    {
      "one of each": copied("-t 1", ONE_OF_EACH),
      "no sound": copied("-t 1 -an", ONE_OF_EACH),
      "a timecode track": copied("-t 1 -timecode 01:00:00:00", ONE_OF_EACH, "mov"),
    },
  ),
  ...casesOf(
    "format.av-length",
    {
      "sound ends 0.7 s early": withSound("atrim=end=7.3"),
      "sound ends 2 s early": withSound("atrim=end=6"),
      "sound ends 5 s early": withSound("atrim=end=3"),
      "sound padded with 5 s of silence": withSound("atrim=end=3,apad=whole_dur=8"),
      "picture ends 0.8 s early": withPicture("trim=end=7.2"),
      "picture ends 4 s early": withPicture("trim=end=4"),
      "sound starts 1 s late": late("a", 1),
      "picture starts 2 s late": late("v", 2),
    },
    {
      "equal lengths": whole,
      "sound ends 0.3 s early": withSound("atrim=end=7.7"),
      "picture ends 0.2 s early": withPicture("trim=end=7.8"),
      "a mute end card": withPicture("tpad=stop_mode=clone:stop_duration=2"),
    },
  ),
  ...casesOf(
    "format.faststart",
    {
      "MP4 for YouTube": copied("", YOUTUBE),
      "MP4 as a Reel": copied("-t 3", REELS),
      "MOV as a Reel": copied("-t 3", REELS, "mov"),
      "no sound": copied("-t 1 -an", SHORTS),
      HEVC: as(HEVC, REELS),
    },
    {
      MP4: copied("-t 1 -movflags +faststart", YOUTUBE),
      MOV: copied("-t 1 -movflags +faststart", REELS, "mov"),
      fragmented: copied("-t 1 -movflags frag_keyframe+empty_moov", YOUTUBE),
    },
  ),
];

export const format = { cases, copies: 1, sources: smallClips, real: realClips };
