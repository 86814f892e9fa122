// The defects and clean twins of stills.mjs.
import sharp from "sharp";
import { written } from "./files.mjs";

const svg = ({ width, height }, body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif">${body}</svg>`;
const ground = (fill) => `<rect width="100%" height="100%" fill="${fill}"/>`;
const png = (image) => image.png({ compressionLevel: 0 }).toBuffer();
const canvas = ({ width, height }, background, channels = 3) =>
  sharp({ create: { width, height, channels, background } });
const noise = ({ width, height }, mean, sigma) =>
  sharp({ create: { width, height, channels: 3, noise: { type: "gaussian", mean, sigma } } });
const over = async (under, top, options) =>
  sharp(await png(under)).composite([{ input: await png(top), ...options }]);
const masked = (source, body) =>
  source
    .image()
    .ensureAlpha()
    .composite([{ input: Buffer.from(svg(source, body)), blend: "dest-in" }]);
const subjectOf = (source) => masked(source, '<ellipse cx="50%" cy="55%" rx="17%" ry="25%"/>');
const trimmed = ({ image, width, height }, share) => {
  const [left, top] = [Math.round((width * share) / 2), Math.round((height * share) / 2)];
  return image().extract({ left, top, width: width - 2 * left, height: height - 2 * top });
};
const half = ({ image, width, height }, side) =>
  image().extract({ left: side * (width >> 1), top: 0, width: width >> 1, height });
const cutShort = async (image, share) => {
  const bytes = await image.toBuffer();
  return bytes.subarray(0, Math.floor(bytes.length * share));
};
const graded = (image, gains) => image.linear(gains, [0, 0, 0]);
const [WARM, COOL] = [
  [1.18, 1, 0.76],
  [0.78, 1, 1.22],
];

const NAVY_AND_CREAM = ["#14213D", "#7F8494", "#F5F0E8"];
export function brandOf(palette) {
  const rows = palette
    .map(
      (hex) => `| Brand | \`${hex}\` | Anywhere |
`,
    )
    .join("");
  return {
    brandLock: written(
      "brand.md",
      `## Palette

| Role | Hex | Use |
|---|---|---|
${rows}`,
    ),
  };
}
const duotone = async ({ image }) =>
  sharp(await png(image().greyscale().toColourspace("srgb")))
    .toColourspace("srgb")
    .recomb([
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ])
    .linear([225 / 255, 207 / 255, 171 / 255], [20, 33, 61]);
const headline = (color) => ({
  shot: JSON.stringify({
    subject: "A picture",
    overlays: [
      {
        id: "text_01",
        content: "Every deploy on one page",
        size: "headline",
        weight: "bold",
        color,
        position: "center",
      },
    ],
  }),
});
const band = (source, fill) =>
  over(
    source.image(),
    sharp(
      Buffer.from(svg(source, `<rect y="35%" width="100%" height="30%" fill="${fill}" opacity="0.92"/>`)),
    ),
  );
const printed = ({ width, height }) =>
  Array.from(
    { length: 30 },
    (_, row) =>
      `<text y="${(row * height) / 30}" font-size="${height / 28}" textLength="${width}" fill="#888">${"shelves of things ".repeat(8)}</text>`,
  ).join("");

/** Each is a check, what is done to the source, whether that is a defect, and how it is done. */
export const CASES = [
  ...["png", "jpeg", "webp", "tiff", "gif"].flatMap((format) => [
    [
      "format.corrupt",
      `${format} cut to 90%`,
      true,
      ({ image }) => cutShort(image().resize(256).toFormat(format), 0.9),
    ],
    [
      "format.corrupt",
      `whole ${format}`,
      false,
      ({ image }) => image().resize(256).toFormat(format).toBuffer(),
    ],
  ]),
  [
    "format.corrupt",
    "jpeg with 2 kB zeroed",
    true,
    async ({ image }) => {
      const bytes = await image().jpeg({ quality: 90 }).toBuffer();
      return bytes.fill(0, bytes.length >> 1, (bytes.length >> 1) + 2000);
    },
  ],

  [
    "picture.blank",
    "its main colour alone",
    true,
    async (it) => canvas(it, (await it.image().stats()).dominant),
  ],
  ["picture.blank", "black with grain", true, (it) => noise(it, 8, 3)],
  ["picture.blank", "under alpha 0", true, (it) => png(it.image().ensureAlpha(0))],
  ["picture.blur", "Gaussian, sigma 2", true, ({ image }) => image().blur(2)],
  ["picture.blur", "Gaussian, sigma 4", true, ({ image }) => image().blur(4)],
  ["picture.blur", "Gaussian, sigma 12", true, ({ image }) => image().blur(12)],
  [
    "picture.blur",
    "sigma 4 under grain",
    true,
    (it) => over(it.image().blur(4), noise(it, 128, 4), { blend: "overlay" }),
  ],
  [
    "picture.blur",
    "sigma 4 between black bars",
    true,
    async (it) => sharp(await png(it.image().blur(4))).extend({ top: 60, bottom: 60 }),
  ],
  [
    "picture.blur",
    "enlarged 6 times",
    true,
    async (it) => sharp(await png(it.image().resize(Math.round(it.width / 6)))).resize(it.width),
  ],
  [
    "picture.blur",
    "shaken 21 px sideways",
    true,
    ({ image }) =>
      image().convolve({ width: 21, height: 3, kernel: [0, 1, 0].flatMap((it) => Array(21).fill(it)) }),
  ],
  ...["picture.blank", "picture.blur"].flatMap((id) => [
    [id, "shallow depth of field", false, (it) => over(it.image().blur(10), subjectOf(it))],
    [id, "night", false, ({ image }) => image().linear(0.2, 0)],
    [id, "product on white", false, (it) => over(canvas(it, "white"), subjectOf(it))],
    [id, "transparent cut-out", false, (it) => png(subjectOf(it))],
  ]),

  ...[
    ["saved at quality 40", true, ({ image }) => image().jpeg({ quality: 40 }).toBuffer()],
    ["at half size", true, (it) => it.image().resize(it.width >> 1)],
    ["8% lighter", true, ({ image }) => image().linear(1.08, 0)],
    ["trimmed by 5% all round", true, (it) => trimmed(it, 0.05)],
    [
      "with 2% cut from one side",
      true,
      ({ image, width, height }) =>
        image().extract({ left: 0, top: 0, width: Math.round(width * 0.98), height }),
    ],
    ["mirrored", false, ({ image }) => image().flop()],
    ["a closer framing", false, (it) => trimmed(it, 0.35)],
    ["a later moment of the clip", false, (it) => it.later?.image()],
  ].map(([label, isDefect, copy]) => [
    "picture.duplicate",
    label,
    isDefect,
    async (it) => {
      const picture = await copy(it);
      return picture && { picture, after: it.image() };
    },
  ]),

  [
    "brand.palette",
    "tinted green",
    true,
    (it) => ({ picture: it.image().tint("#20a040"), options: brandOf(NAVY_AND_CREAM) }),
  ],
  [
    "brand.palette",
    "in the brand's two tones",
    false,
    async (it) => ({ picture: await duotone(it), options: brandOf(NAVY_AND_CREAM) }),
  ],
  [
    "brand.palette",
    "a subject on the brand's ground",
    false,
    async (it) => ({
      picture: await over(canvas(it, "#F5F0E8"), subjectOf(it)),
      options: brandOf(NAVY_AND_CREAM),
    }),
  ],

  [
    "composition.overlay-space",
    "white text on a pale band",
    true,
    async (it) => ({ picture: await band(it, "#f0ece4"), options: headline("#FFFFFF") }),
  ],
  [
    "composition.overlay-space",
    "text over print",
    true,
    async (it) => ({
      picture: await over(it.image().linear(0.25, 0), sharp(Buffer.from(svg(it, printed(it))))),
      options: headline("#FFFFFF"),
    }),
  ],
  [
    "composition.overlay-space",
    "white text on a dark band",
    false,
    async (it) => ({ picture: await band(it, "#101820"), options: headline("#FFFFFF") }),
  ],
  [
    "composition.overlay-space",
    "white text on a dim, soft ground",
    false,
    (it) => ({ picture: it.image().blur(10).linear(0.45, 0), options: headline("#FFFFFF") }),
  ],

  ...[
    ["warmer", true, (it) => [it.image(), graded(it.image(), WARM)]],
    ["hues turned", true, (it) => [it.image(), it.image().modulate({ hue: 120 })]],
    ["cooler", true, (it) => [it.image(), graded(it.image(), COOL)]],
    ["a later moment, cooler", true, (it) => it.later && [it.image(), graded(it.later.image(), COOL)]],
    ["the other half, warmer", true, (it) => [half(it, 0), graded(half(it, 1), WARM)]],
    ["the other half, cooler", true, (it) => [half(it, 0), graded(half(it, 1), COOL)]],
    ["the other half", false, (it) => [half(it, 0), half(it, 1)]],
    ["a closer framing", false, (it) => [it.image(), trimmed(it, 0.45)]],
  ].map(([label, isDefect, pair]) => [
    "continuity.color-grade",
    label,
    isDefect,
    (it) => {
      const [after, picture] = pair(it) ?? [];
      return picture && { picture, after };
    },
  ]),
];

const SQUARE = { width: 1080, height: 1080 };
const slide = (words) =>
  svg(
    SQUARE,
    `${ground("#14213D")}<rect width="100%" height="160" fill="#FCA311"/><text x="90" y="560" font-size="56" fill="#fff">${words}</text>`,
  );
const shirt = (fill) =>
  svg(
    SQUARE,
    `${ground("#fff")}<path d="M340 300h400l140 160-100 70-40-50v360H340V480l-40 50-100-70z" fill="${fill}"/>`,
  );

export const DRAWN = {
  "white logo, transparent": svg(
    SQUARE,
    '<circle cx="540" cy="540" r="200" fill="none" stroke="#fff" stroke-width="50"/>',
  ),
  "black logo, transparent": svg(SQUARE, '<path d="M340 700l200-360 200 360z"/>'),
  "small print on white": svg(
    SQUARE,
    `${ground("#fff")}<text x="500" y="545" font-size="20" fill="#777">fin</text>`,
  ),
  "pale logo on cream": svg(
    SQUARE,
    `${ground("#F5F0E8")}<rect x="200" y="400" width="300" height="300" rx="40" fill="#E8E1D4"/>`,
  ),
  "red on green of one brightness": svg(
    SQUARE,
    `${ground("#40a040")}<circle cx="400" cy="400" r="250" fill="#e06020"/>`,
  ),
  "flat hills": svg(
    SQUARE,
    `${ground("#bde0fe")}<circle cx="800" cy="250" r="90" fill="#ffd166"/><path d="M0 800q270-300 540 0t540-60v340H0z" fill="#52b788"/>`,
  ),
  "a horizon under a glow": svg(
    SQUARE,
    `<radialGradient id="g"><stop stop-color="#fc8"/><stop offset="1" stop-color="#236"/></radialGradient>${ground("url(#g)")}<rect y="700" width="100%" height="380" fill="#012"/>`,
  ),
  stars: svg(
    SQUARE,
    ground("#04060c") +
      Array.from(
        { length: 90 },
        (_, at) => `<circle cx="${(at * 397) % 1080}" cy="${(at * at * 31) % 1080}" r="1.3" fill="#dde"/>`,
      ).join(""),
  ),
  "slide 1": slide("Grind the beans"),
  "slide 2": slide("Warm the mugs"),
  "slide 3": slide("Warm the milk"),
  "red shirt": shirt("#c03030"),
  "blue shirt": shirt("#3050e0"),
};
