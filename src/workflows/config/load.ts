import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { SecondlookError } from "../../core/errors.js";
import type { Input } from "../../core/review.js";
import { didYouMean } from "../../core/wording.js";
import { type ErrorAt, errorsIn, type KeyPath, readDataFile } from "./data-file.js";
import { type Config, configSchema } from "./schema.js";

export interface LoadedConfig {
  config: Config;
  /** What its relative paths start from. */
  dir: string;
  file: Input | null;
  errorAt: ErrorAt;
}

const CONFIG_NAME = /^secondlook\.config\.(ya?ml|json)$/i;
const SEE_DOCS = "See docs/config.md for every key.";

/** The config in `dir` itself, if any. */
export async function configIn(dir: string): Promise<string | undefined> {
  const names = (await readdir(dir).catch(() => [])).filter((name) => CONFIG_NAME.test(name));
  if (names.length > 1) {
    throw new SecondlookError(
      "bad-config",
      `${dir} has ${names.join(" and ")}.`,
      "Keep one, or choose with --config.",
    );
  }
  return names[0] && join(dir, names[0]);
}

/** A config can run code, so one above the working folder counts only inside the same repository. */
async function findConfig(cwd: string): Promise<string | undefined> {
  const upward = [cwd];
  for (let dir = cwd; !existsSync(join(dir, ".git")); upward.push(dir)) {
    if (dir === dirname(dir) || dir === homedir()) return configIn(cwd);
    dir = dirname(dir);
  }
  for (const dir of upward) {
    const found = await configIn(dir);
    if (found) return found;
  }
  return undefined;
}

function keysAllowedAt(schema: z.core.$ZodType | undefined, [key, ...deeper]: KeyPath): string[] {
  if (schema instanceof z.ZodOptional)
    return keysAllowedAt(schema.unwrap(), key === undefined ? [] : [key, ...deeper]);
  if (schema instanceof z.ZodArray) return keysAllowedAt(schema.element, deeper);
  if (schema instanceof z.ZodRecord) return keysAllowedAt(schema.valueType, deeper);
  if (!(schema instanceof z.ZodObject)) return [];
  return key === undefined ? Object.keys(schema.shape) : keysAllowedAt(schema.shape[String(key)], deeper);
}

function validated(value: unknown, errorAt: LoadedConfig["errorAt"]): Config {
  // A section whose entries are all commented out reads as null.
  const isMapping = value && typeof value === "object" && !Array.isArray(value);
  const filled = isMapping
    ? Object.fromEntries(Object.entries(value).filter(([, it]) => it !== null))
    : (value ?? {});
  const parsed = configSchema.safeParse(filled);
  if (parsed.success) return parsed.data;

  const unknown = parsed.error.issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown) {
    const [key = ""] = unknown.keys;
    const suggestion = didYouMean(key, keysAllowedAt(configSchema, unknown.path));
    throw errorAt([...unknown.path, key], "unknown key", `${suggestion}${SEE_DOCS}`);
  }
  const [issue] = parsed.error.issues;
  throw errorAt(issue?.path ?? [], issue?.message ?? "invalid", SEE_DOCS);
}

async function readConfigFile(path: string): Promise<LoadedConfig> {
  const { value, sha256, placeOf } = await readDataFile(path, "config file");
  const errorAt = errorsIn(placeOf, "config");
  return {
    config: validated(value, errorAt),
    dir: dirname(path),
    file: { role: "config", path, sha256 },
    errorAt,
  };
}

/** `source` is a path or a config itself; without one, SECONDLOOK_CONFIG or the nearest config file. */
export async function loadConfig(source: string | Config | undefined, cwd: string): Promise<LoadedConfig> {
  const named = source ?? (process.env.SECONDLOOK_CONFIG || (await findConfig(cwd)));
  if (typeof named === "string") return readConfigFile(resolve(cwd, named));
  const errorAt = errorsIn(() => "The config option", "config");
  return { config: validated(named, errorAt), dir: cwd, file: null, errorAt };
}
