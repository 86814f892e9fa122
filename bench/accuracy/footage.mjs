// Real footage and sound: cut down for planting, and untouched.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { CORPUS, fromRoot } from "../measure.mjs";
import { labelsOf, made } from "./files.mjs";

export const FOOTAGE = [
  "bikes.mp4",
  "real/cockatoo.mp4",
  "real/bigbuckbunny.mp4",
  "odd/sar_2x1.mp4",
  "text-to-video/cogvideox_1.mp4",
  "text-to-video/cogvideox_3.mp4",
  "text-to-video/videophy_A_wooden_spoon_stirs_the_hot_soup_in_the_pot_1.mp4",
  "text-to-video/videophy_An_apple_falls_and_bounces_on_the_hard_ground_1.mp4",
  "text-to-video/videophy_Pushpin_skates_across_a_glossy_desk_surface_1.mp4",
  "text-to-video/videophy_Shoe_squishes_a_bug_0.mp4",
];
export const CLIP_SEC = 8;
export const QUICK_H264 = "-c:v libx264 -preset ultrafast -crf 20 -threads 1";
export const QUICK_AAC = "-c:a aac -aac_coder fast -b:a 128k";

export const inFootage = (file) => join(CORPUS, "footage", file);
const looped = (path) => ["-stream_loop", "-1", "-i", path];

/** Stereo, looped to `CLIP_SEC`. The corpus has five tracks that can be heard; two made voices are added. */
export function sounds() {
  const recorded = [
    "real/bigbuckbunny.mp4",
    "real/VID_20191220_170832.mp4",
    "real/realshort.mp4",
    "odd/hdr10-video-with-sdr-container.mp4",
    "odd/rotate-buck-bunny.mp4",
  ];
  const voices = ["examples/tide-pools.mp4", "test/speech/fixtures/voice.opus"];
  const loop = `aresample=48000,aloop=-1:${48000 * CLIP_SEC},asetpts=N/SR/TB`;
  return [...recorded.map(inFootage), ...voices.map(fromRoot)].map((path) => ({
    name: basename(path),
    path: made("wav", ["-i", path], `-vn -af ${loop} -t ${CLIP_SEC} -ac 2 -c:a pcm_f32le`),
  }));
}

/** One for each sound: `CLIP_SEC` of footage at 320x180 and 25 fps. */
export function smallClips() {
  const flags = `-map 0:v -map 1:a -t ${CLIP_SEC} -vf scale=320:180,setsar=1,fps=25,format=yuv420p`;
  return sounds().map((sound, at) => ({
    name: basename(FOOTAGE[at]),
    path: made(
      "mp4",
      [...looped(inFootage(FOOTAGE[at])), "-i", sound.path],
      `${flags} ${QUICK_H264} ${QUICK_AAC} -movflags +faststart`,
    ),
  }));
}

/** What a real clip truly has, by ffmpeg's `ebur128`: a silent track, or one under -40 LUFS. */
const TRUE_FAULTS = {
  "real/cockatoo.mp4": ["audio.silent"],
  "real/realshort.mp4": ["audio.loudness"],
  "odd/hdr10-video-with-sdr-container.mp4": ["audio.loudness"],
  "odd/rotate-buck-bunny.mp4": ["audio.loudness"],
};

const quotientOf = (text = "1:1") => text.split(/[:/]/).reduce((over, under) => over / under);

/** Most format checks are off until they have a limit, so a clip is held to what its label says of it. */
function limitsMetBy({ path, measured_here: label }) {
  const stored = [Math.round(label.width * quotientOf(label.sample_aspect_ratio)), label.height];
  const sidesPx = label.rotation ? stored.toReversed() : stored;
  const rates = [label.avg_frame_rate, label.r_frame_rate].map(quotientOf);
  const bytes = readFileSync(path);
  return {
    "format.aspect-ratio": { allowed: [sidesPx.join(":")] },
    "format.resolution": { minSidePx: Math.min(...sidesPx), maxSidePx: Math.max(...sidesPx) },
    "format.fps": { minFps: Math.floor(Math.min(...rates)), maxFps: Math.ceil(Math.max(...rates)) },
    "format.duration": { minSec: label.duration - 0.05, maxSec: label.duration + 0.05 },
    "format.codec": { videoCodecs: [label.codec_name], audioCodecs: label.audio ? [label.audio] : [] },
    "format.file-size": { maxMegabytes: (bytes.length + 1) / 1e6 },
    "format.streams": { pictureRequired: true, maxVideoStreams: 1, maxAudioStreams: 1 },
    "format.faststart": { advised: true },
    "audio.missing": { required: true },
  };
}

export function realClips() {
  return labelsOf("footage").map((clip) => {
    const bytes = readFileSync(clip.path);
    const except = [
      ...(TRUE_FAULTS[clip.file] ?? []),
      ...(clip.measured_here.audio ? [] : ["audio.missing"]),
      ...(bytes.indexOf("moov") < bytes.indexOf("mdat") ? [] : ["format.faststart"]),
    ];
    const only = ["format", "picture", "audio", "structure.hook-zone-static"];
    return { path: clip.path, except, options: { only, config: { limits: limitsMetBy(clip) } } };
  });
}
