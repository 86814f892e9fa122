import type { MeasureOf } from "../../../core/gate/measures.js";
import { listOf, referenceText, splitSelector } from "../../../core/gate/reference.js";
import { plural, round } from "../../../core/wording.js";
import { parseRatio, ratioOf, sizeText } from "../../../subjects/shared/format/shape.js";
import { faultAt, faultIn, oneFile, type Reader, textsIn, Unready, type WorkFile } from "../evidence.js";
import { boundsText, eachAmount, eachFile, isWithin, type Measurers } from "./kit.js";

/** On width over height. It covers the sizes that generators round to. */
const ASPECT_WITHIN = 0.02;
export const DATA_NAME = /\.(jsonc?|ya?ml|srt|vtt|ass|ssa|txt|md|markdown|csv|tsv|html?|xml|log)$/i;
const SAME_FORMAT: Readonly<Record<string, string>> = { jpeg: "jpg", tiff: "tif", heif: "heic", apng: "png" };

function formatName(name: string): string {
  const bare = name.toLowerCase().replace(/^\.|^\w+\//, "");
  return SAME_FORMAT[bare] ?? bare;
}

async function decode(file: WorkFile, read: Reader): Promise<void> {
  const { shelf } = read;
  if (await shelf.isStill(file)) return void (await shelf.still(file));
  if (DATA_NAME.test(file.name)) return read.parse(file);
  const { video, audio } = await shelf.media(file);
  if (video) await shelf.picture(file);
  if (audio || !video) await shelf.sound(file);
}

async function wantedRatio({ ratio, sameAs = "" }: MeasureOf<"aspect">, read: Reader): Promise<number> {
  if (ratio !== undefined) return typeof ratio === "number" ? ratio : parseRatio(ratio.replace(/\s/g, ""));
  const isInData = listOf(sameAs).every((it) => typeof it !== "string" || /#\$|^@/.test(it));
  const stated = isInData ? (await read.values(sameAs)).map(({ value }) => value) : [];
  const ratios = new Set(stated.map((it) => (typeof it === "number" ? it : ratioOf(String(it)))));
  if (ratios.size > 1) throw new Unready(`${referenceText(sameAs)} gives several ratios; select one`);
  const [only] = ratios;
  if (only) return only;
  const { widthPx, heightPx } = await read.shelf.size(await oneFile(sameAs, read));
  return widthPx / heightPx;
}

export const FILE_MEASURES: Measurers<
  "exists" | "decodes" | "type" | "count" | "bytes" | "unique" | "hash-recorded" | "size" | "aspect"
> = {
  async exists({ of }, read) {
    const { files, missing } = await read.listing(of);
    const empty = files.filter(({ sizeBytes }) => sizeBytes === 0).map((file) => faultIn(file, "is empty"));
    return { seen: plural(files.length, "file"), faults: [...missing, ...empty] };
  },

  decodes: (rule, read) =>
    eachFile(rule, read, async (file) => {
      await decode(file, read);
      return { seen: "read to the end", faults: [] };
    }),

  type: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const { fileTypeFromFile } = await import("file-type");
      const seen = formatName((await fileTypeFromFile(file.path))?.ext ?? "no known format");
      const allowed = listOf(rule.oneOf);
      const fault = faultIn(file, `holds ${seen}; it must be ${allowed.join(" or ")}`);
      return { seen, faults: allowed.map(formatName).includes(seen) ? [] : [fault] };
    }),

  async count(rule, read) {
    const found = await read.count(rule.of);
    const isOfFiles = listOf(rule.of).every((it) => typeof it === "string" && !splitSelector(it).query);
    // A mistyped pattern would be under any limit.
    if (isOfFiles && found.count === 0 && rule.max && rule.min === undefined)
      throw new Unready(`${referenceText(rule.of)} matches no file; if none will do, add min: 0`);
    const fault = faultAt(found, `comes to ${found.count}; it must be ${boundsText(rule)}`);
    // An empty file cannot make up a number that is asked for.
    const hollow = found.empty && (rule.min || rule.exactly) ? [faultIn(found.empty, "is empty")] : [];
    return { seen: `${found.count} found`, faults: isWithin(found.count, rule) ? hollow : [fault] };
  },

  bytes: (rule, read) => eachAmount(rule, read, { unit: "bytes" }, async ({ sizeBytes }) => sizeBytes),

  async unique({ of }, read) {
    const files = await read.files(of);
    const faults = files.flatMap((file, at) => {
      const twin = files.slice(0, at).find(({ sha256 }) => sha256 === file.sha256);
      return twin ? faultIn(file, `has the same bytes as ${twin.name}`) : [];
    });
    return { seen: plural(files.length, "different file"), faults };
  },

  async "hash-recorded"(rule, read) {
    const written = (await read.values(rule.in)).flatMap(({ value }) => textsIn(value)).join(" ");
    return eachFile(rule, read, async (file) => {
      const what = `has the SHA-256 ${file.sha256}, which is not in ${referenceText(rule.in)}`;
      return {
        seen: "on record",
        faults: written.toLowerCase().includes(file.sha256) ? [] : [faultIn(file, what)],
      };
    });
  },

  size: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const size = await read.shelf.size(file);
      const sides = [
        ["width", size.widthPx, { exactly: rule.width, min: rule.minWidth, max: rule.maxWidth }],
        ["height", size.heightPx, { exactly: rule.height, min: rule.minHeight, max: rule.maxHeight }],
      ] as const;
      const wrong = sides
        .filter(([, px, bounds]) => !isWithin(px, bounds))
        .map(([side, , bounds]) => `its ${side} must be ${boundsText(bounds)}`);
      const seen = sizeText(size);
      return { seen, faults: wrong.length > 0 ? [faultIn(file, `is ${seen}; ${wrong.join(", and ")}`)] : [] };
    }),

  async aspect(rule, read) {
    const hasRatio = rule.ratio !== undefined || rule.sameAs !== undefined;
    const exactly = hasRatio ? await wantedRatio(rule, read) : undefined;
    // Upright ratios are small, so the same room would be a larger share of them.
    const bounds = exactly
      ? { exactly, within: rule.within ?? round(ASPECT_WITHIN * Math.min(1, exactly), 4) }
      : {};
    return eachFile(rule, read, async (file) => {
      const size = await read.shelf.size(file);
      const ratio = size.widthPx / size.heightPx;
      const isOtherShape = rule.shape && (rule.shape === "portrait" ? ratio >= 1 : ratio <= 1);
      const what = `is ${sizeText(size)}, a ratio of ${round(ratio, 4)}; it must be ${isOtherShape ? rule.shape : boundsText(bounds)}`;
      return {
        seen: `ratio ${round(ratio, 4)}`,
        faults: isWithin(ratio, bounds) && !isOtherShape ? [] : [faultIn(file, what)],
      };
    });
  },
};
