import { SecondlookError } from "../core/errors.js";
import { readHeaders } from "./ffmpeg/headers.js";
import { readMp4Layout, wavMissingBytes } from "./file-layout.js";
import type { AudioStream, MediaInfo, VideoStream } from "./media-info.js";

interface ProbedStream {
  index: number;
  codec_type?: string;
  codec_name?: string;
  width?: number;
  height?: number;
  pix_fmt?: string;
  sample_aspect_ratio?: string;
  color_space?: string;
  color_transfer?: string;
  field_order?: string;
  avg_frame_rate?: string;
  start_time?: string;
  duration?: string;
  nb_frames?: string;
  channels?: number;
  sample_rate?: string;
  disposition?: Record<string, number>;
  side_data_list?: { rotation?: number }[];
}

interface Probed {
  streams?: ProbedStream[];
  format?: { format_name: string; start_time?: string; duration?: string; tags?: Record<string, string> };
}

/** ffprobe's answer: the headers, or what it said when it could not read them. */
export type ProbeResult = { media: MediaInfo } | { complaint: string };

const HDR_TRANSFERS: Readonly<Record<string, "pq" | "hlg">> = { smpte2084: "pq", "arib-std-b67": "hlg" };

function numberOrNull(text: string | undefined): number | null {
  return text !== undefined && Number.isFinite(Number(text)) ? Number(text) : null;
}

function ratioOrNull(text: string | undefined): number | null {
  const [top = 0, bottom = 0] = (text ?? "").split(/[:/]/).map(Number);
  return top > 0 && bottom > 0 ? top / bottom : null;
}

function startOf(stream: ProbedStream, fileStartSec: number): number {
  return Math.max(0, (numberOrNull(stream.start_time) ?? fileStartSec) - fileStartSec);
}

function toVideo(stream: ProbedStream, fileStartSec: number): VideoStream {
  const { width = 0, height = 0 } = stream;
  const counterClockwise = stream.side_data_list?.find((it) => it.rotation !== undefined)?.rotation ?? 0;
  const rotationDeg = (((Math.round(-counterClockwise / 90) * 90) % 360) + 360) % 360;
  const stretchedPx = Math.round(width * (ratioOrNull(stream.sample_aspect_ratio) ?? 1));
  const sideways = rotationDeg % 180 === 90;
  return {
    index: stream.index,
    codec: stream.codec_name ?? "unknown",
    widthPx: sideways ? height : stretchedPx,
    heightPx: sideways ? stretchedPx : height,
    codedWidthPx: width,
    codedHeightPx: height,
    rotationDeg,
    pixelFormat: stream.pix_fmt ?? "unknown",
    colorSpace: stream.color_space && stream.color_space !== "unknown" ? stream.color_space : null,
    hdr: HDR_TRANSFERS[stream.color_transfer ?? ""] ?? null,
    interlaced: /^[tb][tb]$/.test(stream.field_order ?? ""),
    declaredFps: ratioOrNull(stream.avg_frame_rate),
    declaredDurationSec: numberOrNull(stream.duration),
    startSec: startOf(stream, fileStartSec),
  };
}

function toAudio(stream: ProbedStream, fileStartSec: number): AudioStream {
  return {
    index: stream.index,
    codec: stream.codec_name ?? "unknown",
    channels: stream.channels ?? 0,
    sampleRateHz: numberOrNull(stream.sample_rate) ?? 0,
    declaredDurationSec: numberOrNull(stream.duration),
    startSec: startOf(stream, fileStartSec),
  };
}

function preferred(streams: ProbedStream[]): ProbedStream | undefined {
  return streams.find((stream) => stream.disposition?.default) ?? streams[0];
}

function containerOf(format: NonNullable<Probed["format"]>, streams: ProbedStream[]): string {
  const [name = "unknown"] = format.format_name.split(",");
  if (name === "mov") return (format.tags?.major_brand ?? "qt").startsWith("qt") ? "mov" : "mp4";
  if (name !== "matroska") return name;
  return streams.every((it) => /^(vp8|vp9|av1|opus|vorbis|webvtt)$/.test(it.codec_name ?? ""))
    ? "webm"
    : "mkv";
}

/** MP4 and Matroska count their length from zero even when their timestamps start later. */
function durationOf(format: NonNullable<Probed["format"]>, streams: ProbedStream[]): number | null {
  const [durationSec, startSec] = [numberOrNull(format.duration), numberOrNull(format.start_time) ?? 0];
  if (durationSec === null || startSec < 0.5 || startSec >= durationSec) return durationSec;
  const longestSec = Math.max(...streams.map((it) => numberOrNull(it.duration) ?? 0));
  const countsFromZero =
    format.format_name.startsWith("matroska") ||
    (longestSec > 0 && durationSec - longestSec > startSec * 0.9);
  return countsFromZero ? durationSec - startSec : durationSec;
}

export function stillImageError(path: string, format: string): SecondlookError {
  return new SecondlookError(
    "unrecognised-file",
    `${path} is a still image in a format that cannot be reviewed (${format.toUpperCase()}).`,
    "Save it as PNG, JPEG, WebP, AVIF, HEIC, GIF or TIFF.",
  );
}

/** Reads a file's headers. `path` must be absolute. */
export async function probe(path: string, sizeBytes: number, signal?: AbortSignal): Promise<ProbeResult> {
  const { exitCode, stdout, stderr } = await readHeaders(path, signal);
  const { format, streams = [] } = parseProbed(stdout.toString(), exitCode, stderr);
  if (exitCode !== 0 || !format) return { complaint: stderr };
  const isAvif = `${format.tags?.major_brand} ${format.tags?.compatible_brands}`.includes("avis");

  const ofType = (type: string) =>
    streams.filter((it) => it.codec_type === type && !it.disposition?.attached_pic);
  // Beside its frames, an animated AVIF can hold a poster and an alpha track.
  const moving = isAvif ? ofType("video").find((it) => Number(it.nb_frames) > 1) : undefined;
  const [videos, audios] = [moving ? [moving] : ofType("video"), ofType("audio")];
  const [video, audio] = [preferred(videos), preferred(audios)];
  if (!video && !audio) return { complaint: stderr || "it holds no picture or sound stream" };

  const fileStartSec = numberOrNull(format.start_time) ?? 0;
  const container = isAvif ? "avif" : containerOf(format, [...videos, ...audios]);
  const layout = container === "mp4" || container === "mov" ? await readMp4Layout(path, sizeBytes) : null;
  return {
    media: {
      path,
      sizeBytes,
      container,
      durationSec: durationOf(format, [...videos, ...audios]),
      durationIsGuess: stderr.includes("Estimating duration from bitrate"),
      video: video ? toVideo(video, fileStartSec) : null,
      audio: audio ? toAudio(audio, fileStartSec) : null,
      videoStreamCount: videos.length,
      audioStreamCount: audios.length,
      subtitles: ofType("subtitle").map((it) => ({ index: it.index, codec: it.codec_name ?? "unknown" })),
      indexFirst: layout?.indexFirst ?? null,
      missingBytes:
        layout?.missingBytes ?? (container === "wav" ? await wavMissingBytes(path, sizeBytes) : 0),
    },
  };
}

/** ffprobe prints JSON even for a file that it cannot read, so anything else is the tool's own failure. */
function parseProbed(stdout: string, exitCode: number | null, stderr: string): Probed {
  try {
    return JSON.parse(stdout) as Probed;
  } catch {
    throw new SecondlookError(
      "tool-failed",
      `ffprobe gave no answer (exit code ${exitCode}): ${stderr.trim().split("\n").at(-1) || "no message"}.`,
      'Run "secondlook doctor" to check this ffprobe.',
    );
  }
}
