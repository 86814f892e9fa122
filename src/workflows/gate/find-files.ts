// Finds files by name or pattern, whatever letter case or accent encoding the disk has them in.
import { readdir, stat } from "node:fs/promises";
import { isAbsolute, join, parse, relative, sep } from "node:path";

/** What finalize writes into the run folder. No pattern matches it, or finalizing would change the work. */
export const MANIFEST_NAME = "gate-manifest.json";
const MOST_DEPTH = 12;

export function isPattern(name: string): boolean {
  return /\*|\{.*,.*\}/.test(name);
}

function matcherOf(part: string): RegExp {
  const source = part
    .normalize()
    .replace(/[\\^$.+?()[\]|]/g, "\\$&")
    .replace(/\{([^{}]*,[^{}]*)\}|[{}]/g, (brace, choices?: string) =>
      choices ? `(?:${choices.replaceAll(",", "|")})` : `\\${brace}`,
    )
    .replace(/\*+/g, ".*");
  return new RegExp(`^${source}$`, "is");
}

async function walk(
  at: string,
  parts: readonly string[],
  isLiteral: boolean,
  depth: number,
): Promise<string[]> {
  const [part, ...rest] = parts;
  if (part === undefined) return (await stat(at).catch(() => undefined))?.isFile() ? [at] : [];
  const isWild = !isLiteral && isPattern(part);
  if (!isWild && (await stat(join(at, part)).catch(() => undefined)))
    return walk(join(at, part), rest, isLiteral, depth);
  const entries = await readdir(at, { withFileTypes: true }).catch(() => []);
  const visible = entries.filter(({ name }) => !isWild || !(name.startsWith(".") || name === MANIFEST_NAME));
  if (isWild && part === "**") {
    const folders = visible.filter(
      (it) => it.isDirectory() && it.name !== "node_modules" && depth < MOST_DEPTH,
    );
    const below = await Promise.all(folders.map(({ name }) => walk(join(at, name), parts, false, depth + 1)));
    return [...(await walk(at, rest.length > 0 ? rest : ["*"], false, depth)), ...below.flat()];
  }
  const isMatch = (name: string) =>
    isWild ? matcherOf(part).test(name) : name.toLowerCase() === part.normalize().toLowerCase();
  const names = visible.map(({ name }) => name).filter((name) => isMatch(name.normalize()));
  return (await Promise.all(names.map((name) => walk(join(at, name), rest, isLiteral, depth)))).flat();
}

/** Absolute paths, with `2` before `10`. A pattern may have `*`, `**` and `{a,b}`. */
export async function findFiles(dir: string, name: string, { isLiteral = false } = {}): Promise<string[]> {
  const root = isAbsolute(name) ? parse(name).root : "";
  const parts = name
    .slice(root.length)
    .split(/[\\/]+/)
    .filter(Boolean);
  const found = new Set(await walk(root || dir, parts, isLiteral, 0));
  return [...found].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** The same on every system. */
export function nameFrom(dir: string, path: string): string {
  return relative(dir, path).split(sep).join("/").normalize();
}

export function isInside(dir: string, path: string): boolean {
  const way = relative(dir, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}
