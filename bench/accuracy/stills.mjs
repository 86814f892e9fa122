// The stills' table: the cases of stills-cases.mjs, each in real photographs and frames of real footage.
import { join } from "node:path";
import sharp from "sharp";
import { scanStill } from "../../dist/media/image/scan-still.js";
import { DEFAULT_INPUT_LIMITS } from "../../dist/media/open-media.js";
import { CORPUS } from "../measure.mjs";
import { keyOf, labelsOf, made, written } from "./files.mjs";
import { inFootage } from "./footage.mjs";
import { brandOf, CASES, DRAWN } from "./stills-cases.mjs";

const PHOTOS = [
  "exif/Portrait_1.jpg",
  "formats/paris_icc_exif_xmp.avif",
  "formats/apple_gainmap_new.jpg",
  "formats/weld_16bit.png",
  "formats/arrow.heic",
  "genmeta/comfy_flux_schnell_example.png",
  "genmeta/comfy_sdxl_simple_example.png",
];
/** Two moments of each clip, in seconds. */
const MOMENTS_SEC = {
  "bikes.mp4": [0.2, 4.4],
  "real/cockatoo.mp4": [0.5, 9],
  "real/bigbuckbunny.mp4": [0.5, 4.5],
  "real/VID_20191220_170832.mp4": [0.1, 1.2],
  "real/realshort.mp4": [0.1, 1.1],
  "text-to-video/cogvideox_1.mp4": [0.5, 5],
  "text-to-video/cogvideox_3.mp4": [0.5, 5],
};
/** Of 5, by the raters of AGIQA-3K. Many of the pictures under it really are blurred. */
const LEAST_QUALITY = 3;
const GRADE = "continuity.color-grade";
const OF_ANY_STILL = ["format.corrupt", "picture.blank", "picture.blur", "picture.duplicate"];

async function sourceOf(name, path) {
  const { data, widthPx: width, heightPx: height } = (await scanStill(path, DEFAULT_INPUT_LIMITS)).view;
  return { name, path, width, height, image: () => sharp(data, { raw: { width, height, channels: 3 } }) };
}

const frameOf = (clip, sec) => sourceOf(clip, made("png", ["-i", inFootage(clip)], `-ss ${sec} -frames:v 1`));

async function readSources() {
  const all = [];
  for (const photo of PHOTOS) all.push(await sourceOf(photo, join(CORPUS, "images", photo)));
  for (const [clip, [early, late]] of Object.entries(MOMENTS_SEC))
    all.push({ ...(await frameOf(clip, early)), later: await frameOf(clip, late) });
  return all;
}

let read;
export function stillSources() {
  read ??= readSources();
  return read;
}

const bytesOf = (picture) => (Buffer.isBuffer(picture) ? picture : picture.jpeg({ quality: 90 }).toBuffer());

/** A case gives a picture, or `{ picture, after, options }` where it follows another or needs options. */
async function trialOf(check, planted) {
  if (!planted) return undefined;
  const bytes = await bytesOf(planted.picture ?? planted);
  if (!planted.after)
    return { path: written("still.jpg", bytes), options: planted.picture && planted.options };
  const first = await bytesOf(planted.after);
  const folder = keyOf(Buffer.concat([first, bytes]));
  return {
    earlier: [written("1.jpg", first, folder)],
    path: written("2.jpg", bytes, folder),
    options: { series: check === GRADE },
  };
}

async function twins() {
  const paths = [];
  for (const [name, svg] of Object.entries(DRAWN))
    paths.push(written(`${name}.png`, await sharp(Buffer.from(svg)).png().toBuffer()));
  return [{ paths, checks: OF_ANY_STILL }];
}

/** The 16 colours that sharp would draw it with. */
async function paletteOf({ image }) {
  const reduced = await image().resize(128).png({ colours: 16, dither: 0 }).toBuffer();
  const pixels = (await sharp(reduced).removeAlpha().raw().toBuffer()).toString("hex").match(/.{6}/g);
  return [...new Set(pixels)].map((hex) => `#${hex}`);
}

async function real() {
  const sources = await stillSources();
  const rated = labelsOf("rated-images").filter(({ human }) => human.mos_quality >= LEAST_QUALITY);
  const trials = [{ paths: [...sources, ...rated].map(({ path }) => path), checks: OF_ANY_STILL }];
  for (const source of sources) {
    const { name, path, later } = source;
    trials.push({ name, path, checks: ["brand.palette"], options: brandOf(await paletteOf(source)) });
    if (!later) continue;
    const pair = await trialOf(GRADE, { after: source.image(), picture: later.image() });
    trials.push({ name, checks: [GRADE], ...pair });
  }
  return trials;
}

const cases = CASES.map(([check, label, isDefect, plant]) => [
  check,
  label,
  isDefect,
  async (source) => trialOf(check, await plant(source)),
]);

export const stills = { cases, sources: stillSources, twins, real };
