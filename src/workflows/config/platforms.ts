import { SecondlookError } from "../../core/errors.js";
import type { Platform } from "../../core/platform.js";
import { mergeLimits } from "../../core/policy.js";
import { didYouMean } from "../../core/wording.js";
import { COPY_PLATFORMS } from "../../subjects/copy/platforms.js";
import { IMAGE_PLATFORMS } from "../../subjects/image/platforms.js";
import { PLATFORMS } from "../../subjects/video/platforms.js";
import type { LoadedConfig } from "./load.js";
import { type ListedCheck, validateLimits } from "./validate-limits.js";

/** Sound files go by the rules of video, and text art by those of copy. */
export type Medium = "video" | "image" | "copy";
export const MEDIA: readonly Medium[] = ["video", "image", "copy"];
/** A UI transition has no platform. */
export type Kind = Medium | "motion";
export type Platforms = Record<Medium, Record<string, Platform>>;

export function platformNames({ video, image, copy }: Platforms): string[] {
  return Object.keys({ ...video, ...image, ...copy });
}

export function knownPlatform(name: string, platforms: Platforms): string {
  const names = platformNames(platforms);
  const key = name.trim().toLowerCase();
  if (names.includes(key)) return key;
  const hint = `${didYouMean(name, names)}Choose one of ${names.join(", ")}, or add your own under platforms in config.`;
  throw new SecondlookError("unknown-platform", `There is no platform "${name}".`, hint);
}

/** A platform without rules for this medium is refused: a review without them would pass for one with them. */
export function platformFor(medium: Medium, name: string, platforms: Platforms): Platform {
  const platform = platforms[medium][name];
  if (platform) return platform;
  throw new SecondlookError(
    "unknown-platform",
    `The platform "${name}" has no rules for ${medium === "image" ? "stills" : medium}.`,
    `Choose one of ${Object.keys(platforms[medium]).join(", ")}.`,
  );
}

export function allPlatforms({ config, errorAt }: LoadedConfig, checks: readonly ListedCheck[]): Platforms {
  const platforms = { video: { ...PLATFORMS }, image: { ...IMAGE_PLATFORMS }, copy: { ...COPY_PLATFORMS } };
  // A config may have a platform of its own under a name that only copy has a built-in for, and keeps it.
  const builtIn = platformNames({ ...platforms, copy: {} });
  for (const [name, own] of Object.entries(config.platforms ?? {})) {
    validateLimits(own, ["platforms", name], checks, errorAt);
    if (builtIn.includes(name.toLowerCase())) {
      const hint = `Choose another, with "extends: ${name}".`;
      throw errorAt(["platforms", name], "a built-in platform has this name", hint);
    }
    const baseName = own.extends === undefined ? undefined : knownPlatform(own.extends, platforms);
    for (const medium of MEDIA) {
      const base = baseName === undefined ? undefined : platforms[medium][baseName];
      if (baseName !== undefined && !base) continue;
      platforms[medium][name.toLowerCase()] = {
        limits: mergeLimits(base?.limits, own.limits),
        severity: { ...base?.severity, ...own.severity },
        covered: own.covered ?? base?.covered,
      };
    }
  }
  return platforms;
}
