import type { LimitValue } from "../../core/check.js";
import { didYouMean } from "../../core/wording.js";
import type { VideoCheck } from "../../subjects/video/evidence.js";
import type { KeyPath } from "./data-file.js";
import type { LoadedConfig } from "./load.js";
import type { Config } from "./schema.js";

/** What measured and judged checks have in common. */
export type ListedCheck = Pick<VideoCheck, "id" | "limits">;

export const LIST_CHECKS = 'Run "secondlook checks" to list the checks and their limits.';

function kindOf(value: LimitValue): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "boolean") return "true or false";
  return typeof value === "string" ? "text" : "a number";
}

/** A limit that is misspelt or of the wrong kind would be ignored, and its check would pass. */
export function validateLimits(
  section: Pick<Config, "limits" | "severity">,
  at: KeyPath,
  checks: readonly ListedCheck[],
  errorAt: LoadedConfig["errorAt"],
): void {
  const checkAt = (keys: KeyPath, id: string) => {
    const check = checks.find((it) => it.id === id);
    if (check) return check;
    throw errorAt(
      keys,
      "unknown check",
      `${didYouMean(
        id,
        checks.map((it) => it.id),
      )}${LIST_CHECKS}`,
    );
  };
  for (const id of Object.keys(section.severity ?? {})) checkAt([...at, "severity", id], id);

  for (const [id, limits] of Object.entries(section.limits ?? {})) {
    const defaults = checkAt([...at, "limits", id], id).limits;
    for (const [name, value] of Object.entries(limits)) {
      const keys = [...at, "limits", id, name];
      const usual = defaults[name];
      if (usual === undefined)
        throw errorAt(keys, "unknown limit", `${didYouMean(name, Object.keys(defaults))}${LIST_CHECKS}`);
      // `null` would compare as zero in a check that does not expect it.
      if (value === null ? usual !== null : kindOf(value) !== kindOf(usual)) {
        throw errorAt(keys, `expected ${kindOf(usual)}, got ${JSON.stringify(value)}`, LIST_CHECKS);
      }
    }
  }
}
