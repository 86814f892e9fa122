import { isAbsolute, join, relative, resolve } from "node:path";
import type { LimitLayer } from "../../core/check.js";
import { SecondlookError } from "../../core/errors.js";
import { isNamed, mergeLimits, type Policy } from "../../core/policy.js";
import type { Input, PolicySummary } from "../../core/review.js";
import { didYouMean } from "../../core/wording.js";
import { DEFAULT_INPUT_LIMITS, type InputLimits } from "../../media/open-media.js";
import { DEFAULT_OUT } from "../../records/run-folder.js";
import { COPY_JUDGED_CHECKS } from "../../subjects/copy/questions.js";
import type { ImageCheck } from "../../subjects/image/evidence.js";
import { STILL_JUDGED_CHECKS } from "../../subjects/image/questions/index.js";
import { MOTION_JUDGED_CHECKS } from "../../subjects/motion/questions.js";
import { ratioOf } from "../../subjects/shared/format/shape.js";
import type { VideoCheck } from "../../subjects/video/evidence.js";
import { statedAspectLimits } from "../../subjects/video/platforms.js";
import { VIDEO_JUDGED_CHECKS } from "../../subjects/video/questions/index.js";
import { loadChecks, type MeasuredChecks } from "./custom-checks.js";
import { type LoadedConfig, loadConfig } from "./load.js";
import { allPlatforms, type Kind, knownPlatform, type Platforms } from "./platforms.js";
import type { Config } from "./schema.js";
import { LIST_CHECKS, type ListedCheck, validateLimits } from "./validate-limits.js";

/** Each option beats its environment variable, which beats config. */
export interface SettingsOptions {
  /** What relative paths start from, and where config is looked for. */
  cwd?: string;
  /** A config file's path, or a config itself. `{}` means none. */
  config?: string | Config;
  /** Where run folders go. */
  out?: string;
  platform?: string;
  /** The shape that the picture must have, such as `9:16`. */
  aspect?: string;
  /** Limits of `copy.length`, for copy and text art. */
  maxChars?: number;
  maxWords?: number;
  maxColumns?: number;
  /** Check ids or prefixes. */
  only?: readonly string[];
  skip?: readonly string[];
  /** Further checks, made with `defineCheck` or `defineImageCheck`. */
  checks?: readonly (VideoCheck | ImageCheck)[];
}

export interface Settings {
  cwd: string;
  /** As given, so that results show it as given. */
  out: string;
  config: Config;
  /** The measured ones. */
  checks: MeasuredChecks;
  platforms: Platforms;
  /** The one that is named. */
  platform: string | null;
  inputLimits: InputLimits;
  /** The config and check modules in force. */
  files: Input[];
  /** The rules for one file, whose project may bring a layer of limits. */
  policyFor(
    kind: Kind,
    project?: { name: string; limits: LimitLayer },
  ): { policy: Policy; summary: PolicySummary };
}

function selectorsOf(
  given: string | readonly string[] | undefined,
  where: string,
  checks: readonly ListedCheck[],
): string[] {
  const selectors = [given ?? []]
    .flat()
    .flatMap((text) => text.split(/[,\s]+/))
    .filter(Boolean);
  const ids = checks.map((check) => check.id);
  const unknown = selectors.find((selector) => !ids.some((id) => isNamed(id, [selector])));
  if (unknown === undefined) return selectors;
  const suggestion = didYouMean(unknown, [...ids, ...new Set(ids.map((id) => id.replace(/\..*/, "")))]);
  throw new SecondlookError(
    "unknown-check",
    `${where} names "${unknown}", which is no check or prefix.`,
    `${suggestion}${LIST_CHECKS}`,
  );
}

function aspectLayer(aspect: string | undefined): LimitLayer {
  if (aspect === undefined) return {};
  if (ratioOf(aspect)) return statedAspectLimits(aspect.trim().replace(/\s*[:x/]\s*/i, ":"));
  throw new SecondlookError(
    "usage",
    `"${aspect}" is not an aspect ratio.`,
    "Write it as width:height, such as 9:16.",
  );
}

function lengthLayer({ maxChars, maxWords, maxColumns }: SettingsOptions): LimitLayer {
  const given = Object.entries({ maxChars, maxWords, maxColumns }).flatMap(([name, value]) => {
    if (value === undefined) return [];
    if (Number.isInteger(value) && value > 0) return [[name, value] as const];
    const flag = `--max-${name.slice(3).toLowerCase()}`;
    throw new SecondlookError(
      "usage",
      `${flag} must be a whole number above 0.`,
      "Correct it and run again.",
    );
  });
  return { "copy.length": Object.fromEntries(given) };
}

function defaultsOf(checks: readonly ListedCheck[]): LimitLayer {
  return mergeLimits(...checks.map(({ id, limits }) => ({ [id]: limits })));
}

/** Layers over `base`, without the limits that only the other medium's checks have. */
function within(base: LimitLayer, ...layers: readonly (LimitLayer | undefined)[]): LimitLayer {
  const all = mergeLimits(base, ...layers);
  return Object.fromEntries(
    Object.entries(base).map(([id, own]) => [
      id,
      Object.fromEntries(Object.entries(all[id] ?? {}).filter(([name]) => name in own)),
    ]),
  );
}

function changesBetween(base: LimitLayer, final: LimitLayer): PolicySummary["changedLimits"] {
  type Change = PolicySummary["changedLimits"][number];
  return Object.entries(final).flatMap(([check, limits]) =>
    Object.entries(limits)
      .map(([limit, to]) => ({ check, limit, from: base[check]?.[limit] ?? null, to }) as Change)
      .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to)),
  );
}

function outOf(options: SettingsOptions, { config, dir }: LoadedConfig, cwd: string): string {
  const named = options.out ?? (process.env.SECONDLOOK_OUT || undefined);
  if (named !== undefined) return named;
  if (config.out === undefined) return DEFAULT_OUT;
  return isAbsolute(config.out) ? config.out : relative(cwd, join(dir, config.out)) || ".";
}

/** Reads options, environment and config, and refuses whatever it would otherwise have to ignore. */
export async function resolveSettings(options: SettingsOptions): Promise<Settings> {
  const cwd = resolve(options.cwd ?? ".");
  const loaded = await loadConfig(options.config, cwd);
  const { config } = loaded;
  const { checks: measured, files } = await loadChecks(loaded, options.checks);
  const defaults = {
    video: defaultsOf([...measured.video, ...VIDEO_JUDGED_CHECKS]),
    image: defaultsOf([...measured.image, ...STILL_JUDGED_CHECKS]),
    copy: defaultsOf([...measured.copy, ...COPY_JUDGED_CHECKS]),
    motion: defaultsOf([...measured.motion, ...MOTION_JUDGED_CHECKS]),
  };
  // Video comes first, so that its id is suggested where two are as near, and last, so that its defaults stand.
  const known = mergeLimits(defaults.video, defaults.motion, defaults.copy, defaults.image, defaults.video);
  const checks = Object.entries(known).map(([id, limits]) => ({
    id,
    limits,
  }));
  validateLimits(config, [], checks, loaded.errorAt);

  const platforms = allPlatforms(loaded, checks);
  const named = options.platform ?? (process.env.SECONDLOOK_PLATFORM || config.platform);
  const platformName = named === undefined ? undefined : knownPlatform(named, platforms);
  const aspect = aspectLayer(options.aspect ?? config.aspect);
  const lengths = lengthLayer(options);
  const waivers = config.waivers ?? [];
  for (const waiver of waivers) selectorsOf(waiver.check, "A waiver", checks);
  const selection = {
    only: selectorsOf(options.only ?? config.only, "only", checks),
    skip: selectorsOf(options.skip ?? config.skip, "skip", checks),
    require: selectorsOf(config.require, "require", checks),
  };

  return {
    cwd,
    out: outOf(options, loaded, cwd),
    config,
    checks: measured,
    platforms,
    platform: platformName ?? null,
    inputLimits: { ...DEFAULT_INPUT_LIMITS, ...config.input },
    files: [...(loaded.file ? [loaded.file] : []), ...files],
    policyFor(kind, project) {
      const platform =
        platformName === undefined || kind === "motion" ? undefined : platforms[kind][platformName];
      // A platform is named on purpose, so it beats the project that the file happens to be in.
      const base = within(defaults[kind], project?.limits, platform?.limits);
      const limits = within(base, config.limits, aspect, lengths);
      const severities = Object.entries(config.severity ?? {}).map(([check, to]) => ({
        check,
        limit: "severity",
        from: null,
        to,
      }));
      return {
        policy: { limits, severity: { ...platform?.severity, ...config.severity }, waivers, ...selection },
        summary: {
          platform: kind === "motion" ? null : (platformName ?? null),
          project: project?.name ?? null,
          config: loaded.file?.path ?? null,
          changedLimits: [...changesBetween(base, limits), ...severities],
        },
      };
    },
  };
}
