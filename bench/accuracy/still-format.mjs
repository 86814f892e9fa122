// Faults of a still's shape, size and format.
import { statSync } from "node:fs";
import { labelsOf, written } from "./files.mjs";
import { casesOf, limited } from "./score.mjs";
import { stillSources } from "./stills.mjs";

const [THUMBNAIL, INSTAGRAM, TIKTOK, X] = ["youtube-thumbnail", "instagram", "tiktok", "x"].map(
  (platform) => ({ platform }),
);
/** The EXIF orientations from here on swap width and height. */
const FIRST_TURNED = 5;

const saved =
  (widthPx, heightPx, options, { format = "jpeg", name = format, orientation } = {}) =>
  async ({ image }) => {
    const picture = image().resize(widthPx, heightPx).toFormat(format);
    if (orientation) picture.withMetadata({ orientation });
    return { path: written(`still.${name}`, await picture.toBuffer()), options };
  };
const savedAs = (format, options, name) => saved(160, 90, options, { format, name });
const overSize = (ratio) => async (source) => {
  const { path } = await saved(640, 360)(source);
  return { path, options: limited("format.file-size", { maxMegabytes: statSync(path).size / 1e6 / ratio }) };
};

const cases = [
  ...casesOf(
    "format.aspect-ratio",
    {
      "square for 16:9": saved(360, 360, THUMBNAIL),
      "4% too wide": saved(666, 360, THUMBNAIL),
      "9:16 in Instagram's feed": saved(360, 640, INSTAGRAM),
      "16:9 turned by EXIF": saved(640, 360, THUMBNAIL, { orientation: 6 }),
    },
    {
      "2% too wide": saved(652, 360, THUMBNAIL),
      "4:5 in Instagram's feed": saved(400, 500, INSTAGRAM),
      "16:9 by EXIF": saved(360, 640, THUMBNAIL, { orientation: 8 }),
    },
  ),
  ...casesOf(
    "format.resolution",
    {
      "638 px wide as a thumbnail": saved(638, 360, THUMBNAIL),
      "718 px high as a thumbnail": saved(1276, 718, THUMBNAIL),
      "200 px on Instagram": saved(200, 200, INSTAGRAM),
      "1082 px on TikTok": saved(1082, 1920, TIKTOK),
    },
    { "720p": saved(1280, 720, THUMBNAIL), "1080 px on TikTok": saved(1080, 1920, TIKTOK) },
  ),
  ...casesOf(
    "format.codec",
    {
      "WebP as a thumbnail": savedAs("webp", THUMBNAIL),
      "WebP named .jpg": savedAs("webp", THUMBNAIL, "jpg"),
      "TIFF on X": savedAs("tiff", X),
      "PNG on Instagram": savedAs("png", INSTAGRAM),
    },
    { "PNG as a thumbnail": savedAs("png", THUMBNAIL), "WebP on X": savedAs("webp", X) },
  ),
  ...casesOf(
    "format.file-size",
    { "0.1% over": overSize(1.001), "4% over": overSize(1.04), "three times": overSize(3) },
    { "0.1% under": overSize(0.999), half: overSize(0.5) },
  ),
];

/** Each JPEG, PNG and WebP still that is more than a pixel, held to what its label says of it. */
function real() {
  return labelsOf("images").flatMap(({ path, measured_here: { format, size, frames, exif_orientation } }) => {
    if (!["JPEG", "PNG", "WEBP"].includes(format) || frames > 1 || size[0] === 1) return [];
    const sidesPx = exif_orientation >= FIRST_TURNED ? size.toReversed() : size;
    const limits = {
      "format.aspect-ratio": { allowed: [sidesPx.join(":")] },
      "format.resolution": { minSidePx: Math.min(...size), maxSidePx: Math.max(...size) },
      "format.codec": { formats: [format.toLowerCase()] },
      "format.file-size": { maxMegabytes: (statSync(path).size + 1) / 1e6 },
    };
    return { path, options: { config: { limits } } };
  });
}

export const stillFormat = { cases, copies: 2, sources: stillSources, real };
