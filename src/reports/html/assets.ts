import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { messageOf, SecondlookError } from "../../core/errors.js";
import { PACKAGE_ROOT } from "../../core/package-root.js";
import { once } from "../../core/promises.js";

export interface Asset {
  text: string;
  /** The Content-Security-Policy source that allows this text and no other. */
  hashSource: string;
}

const FOLDER = new URL("dist/assets/", PACKAGE_ROOT);

async function load(name: string): Promise<Asset> {
  try {
    const text = await readFile(new URL(name, FOLDER), "utf8");
    return { text, hashSource: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
  } catch (error) {
    throw new SecondlookError(
      "internal",
      `The report page's ${name} could not be read: ${messageOf(error)}`,
      "Install secondlook again, or run `npm run build` in its checkout.",
      { cause: error },
    );
  }
}

export type AssetName = "page" | "still" | "sheet" | "loop" | "motion" | "gate" | "approve";
type LoadAssets = () => Promise<{ script: Asset; style: Asset }>;

function loaderOf(name: AssetName): LoadAssets {
  return once(async () => {
    const [script, style] = await Promise.all([load(`${name}.js`), load(`${name}.css`)]);
    return { script, style };
  });
}

/** Each kind of page has bundles of its own, which are read on first use and once. */
export const assetsOf: Readonly<Record<AssetName, LoadAssets>> = {
  page: loaderOf("page"),
  still: loaderOf("still"),
  sheet: loaderOf("sheet"),
  loop: loaderOf("loop"),
  motion: loaderOf("motion"),
  gate: loaderOf("gate"),
  approve: loaderOf("approve"),
};
