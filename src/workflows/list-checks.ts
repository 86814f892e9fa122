import type { Limits } from "../core/check.js";
import { skipReason } from "../core/policy.js";
import { COPY_JUDGED_CHECKS } from "../subjects/copy/questions.js";
import { STILL_JUDGED_CHECKS } from "../subjects/image/questions/index.js";
import { MOTION_JUDGED_CHECKS } from "../subjects/motion/questions.js";
import { VIDEO_JUDGED_CHECKS } from "../subjects/video/questions/index.js";
import { type Kind, MEDIA, platformNames } from "./config/platforms.js";
import { resolveSettings, type SettingsOptions } from "./config/settings.js";

interface CheckRow {
  id: string;
  summary: string;
  source: "measured" | "judged";
  /** What it checks. */
  kinds: Kind[];
  /** For the first of `kinds`. */
  limits: Limits;
  /** For stills, where it checks video too. */
  imageLimits?: Limits;
}

export interface CheckList {
  schema: "secondlook/checks@1";
  platform: string | null;
  platforms: string[];
  checks: CheckRow[];
}

const JUDGED = {
  video: VIDEO_JUDGED_CHECKS,
  image: STILL_JUDGED_CHECKS,
  copy: COPY_JUDGED_CHECKS,
  motion: MOTION_JUDGED_CHECKS,
};

/** The checks that a review with these options would run, with the limits in force. */
export async function listChecks(options: SettingsOptions = {}): Promise<CheckList> {
  const settings = await resolveSettings(options);
  const rows = new Map<string, CheckRow>();
  for (const medium of [...MEDIA, "motion"] as const) {
    const { policy } = settings.policyFor(medium);
    for (const source of ["measured", "judged"] as const) {
      for (const { id, summary } of source === "measured" ? settings.checks[medium] : JUDGED[medium]) {
        const [row, limits] = [rows.get(id), policy.limits[id] ?? {}];
        if (skipReason(id, policy) || row?.kinds.includes(medium)) continue;
        rows.set(
          id,
          row
            ? { ...row, kinds: [...row.kinds, medium], ...(medium === "image" && { imageLimits: limits }) }
            : { id, summary, source, kinds: [medium], limits },
        );
      }
    }
  }
  return {
    schema: "secondlook/checks@1",
    platform: settings.policyFor("video").summary.platform,
    platforms: platformNames(settings.platforms),
    checks: [...rows.values()],
  };
}
