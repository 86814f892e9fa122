// Draws the pictures and the video of the example run. Needs ffmpeg: `node examples/gate/make.mjs`.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sharp from "sharp";

process.chdir(fileURLToPath(new URL("run", import.meta.url)));
const VOICE = "../../../test/speech/fixtures/voice";
const SECONDS = 17.5;
const BEAT_STARTS_SEC = [0, 5.5, 9.25, 13.85];

const svg = (width, height, body) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="DejaVu Sans, sans-serif">${body}</svg>`,
    ),
  );
const rect = (x, y, width, height, fill, radius = 0) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}"/>`;
const oval = (x, y, across, down, fill) =>
  `<ellipse cx="${x}" cy="${y}" rx="${across}" ry="${down}" fill="${fill}"/>`;
const star = (x, y, size, fill) => {
  const points = Array.from({ length: 10 }, (_, at) => {
    const [reach, angle] = [at % 2 ? size * 0.42 : size, (at * Math.PI) / 5];
    return `${x + reach * Math.sin(angle)},${y - reach * Math.cos(angle)}`;
  });
  return `<polygon points="${points.join(" ")}" fill="${fill}" stroke="${fill}" stroke-width="10" stroke-linejoin="round"/>`;
};

const PICTURES = {
  ebb: [
    rect(0, 0, 480, 360, "#bfe3f2"),
    rect(0, 110, 480, 60, "#2d7fae"),
    rect(0, 170, 480, 190, "#d9c08f"),
    oval(240, 265, 175, 62, "#6f6a62"),
    oval(240, 260, 145, 44, "#3fa7c9"),
  ],
  life: [
    rect(0, 0, 480, 360, "#55514b"),
    oval(240, 180, 225, 160, "#2f9bbd"),
    star(210, 180, 95, "#f08a3c"),
    oval(370, 130, 34, 28, "#7b3f8f"),
    oval(350, 250, 42, 20, "#f3e3b0"),
    oval(90, 200, 22, 30, "#58b368"),
  ],
  noon: [
    rect(0, 0, 480, 360, "#ffe2a1"),
    oval(120, 105, 72, 72, "#ff9d2e"),
    oval(240, 330, 260, 85, "#3fa7c9"),
    rect(312, 40, 56, 250, "#fff", 28),
    rect(329, 80, 22, 200, "#d7352b", 11),
    oval(340, 285, 42, 42, "#d7352b"),
  ],
  stone: [
    rect(0, 0, 480, 360, "#cfe8dc"),
    rect(0, 270, 480, 90, "#d9c08f"),
    oval(240, 285, 44, 20, "#e2553f"),
    oval(240, 175, 140, 62, "#5d6066"),
    `<path d="M240 20v62m-32-30l32 32l32-32" fill="none" stroke="#1d4d3a" stroke-width="14" stroke-linecap="round"/>`,
  ],
};
mkdirSync("pictures", { recursive: true });
for (const [name, shapes] of Object.entries(PICTURES))
  await svg(480, 360, shapes.join("")).png({ palette: true }).toFile(`pictures/${name}.png`);

const temp = mkdtempSync(join(tmpdir(), "bulletin-"));
const eye = (x) =>
  rect(x - 4, 385, 8, 45, "#e2553f") + oval(x, 385, 17, 17, "#fff") + oval(x, 387, 7, 7, "#1d1c1a");
const studio = [
  ...[rect(0, 0, 360, 640, "#12384d"), rect(14, 74, 332, 252, "#f6f1e4", 8), eye(152), eye(208)],
  ...[oval(72, 450, 30, 36, "#e2553f"), oval(288, 450, 30, 36, "#e2553f"), oval(180, 485, 98, 68, "#e2553f")],
  ...[rect(156, 474, 48, 5, "#5c1810", 2), rect(0, 525, 360, 115, "#c99a5b")],
  '<text x="180" y="48" text-anchor="middle" font-size="22" font-weight="bold" fill="#f6f1e4">TIDE POOL BULLETIN</text>',
];
await svg(360, 640, studio.join("")).toFile(join(temp, "studio.png"));
await svg(48, 30, oval(24, 15, 23, 14, "#5c1810")).toFile(join(temp, "mouth.png"));

const words = readFileSync(`${VOICE}.tsv`, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const isOpen = words
  .map(([from, to]) => `between(t,${from},${(0.3 * from + 0.7 * to).toFixed(2)})`)
  .join("+");
const beats = BEAT_STARTS_SEC.map(
  (sec, at) =>
    `[${at + 1}]scale=320:240[p${at}];[v${at}][p${at}]overlay=20:80:enable='gte(t,${sec})'[v${at + 1}]`,
);
const ffmpeg = (...args) => execFileSync("ffmpeg", ["-v", "error", "-y", ...args]);
ffmpeg("-i", `${VOICE}.opus`, "-t", `${SECONDS}`, "-c:a", "libopus", "-b:a", "20k", "narration.opus");
ffmpeg(
  ...["-loop", "1", "-framerate", "24", "-i", join(temp, "studio.png")],
  ...Object.keys(PICTURES).flatMap((name) => ["-i", `pictures/${name}.png`]),
  ...["-i", join(temp, "mouth.png"), "-i", "narration.opus", "-t", `${SECONDS}`],
  ...[
    "-filter_complex",
    `[0]null[v0];${beats.join(";")};[v4][5]overlay=156:464:enable='${isOpen}',format=yuv420p`,
  ],
  ...["-c:v", "libx264", "-crf", "26", "-c:a", "aac", "-b:a", "40k", "-movflags", "+faststart", "final.mp4"],
);
rmSync(temp, { recursive: true });
