import type { Bounds } from "../../../core/gate/measures.js";
import type { Groups, Wording } from "./wording.js";

/** A level has a sign, which a range's hyphen would be taken for, so it has a pattern of its own. */
function levelIn(unit: string): string {
  const number = "[+-]?\\d+(?:\\.\\d+)?";
  return [
    "(?::| is| of| at| stays| must be| should be)? ",
    "(?:(?<least>at least|above|over|>=?|≥)|(?<most>at most|below|under|no (?:higher|louder|more) than|<=?|≤)|between|from)? ?",
    `(?<from>${number})(?: ?(?:${unit}))?(?: (?:to|and) (?<to>${number}))?(?: ?(?:${unit}))?(?<=${unit})`,
    "(?:,? \\(?(?:within|±|\\+/-|plus or minus) ?(?<within>\\d+(?:\\.\\d+)?)(?: ?(?:lufs|lu|db))?\\)?)?",
  ].join("");
}

/** No level is ever met exactly. Broadcast rules allow this much. */
const USUAL_WITHIN = 1;

function boundsOf({ least, most, from, to, within }: Groups): Bounds {
  const level = Number(from);
  if (to !== undefined) return { min: Math.min(level, Number(to)), max: Math.max(level, Number(to)) };
  if (least || most) return least ? { min: level } : { max: level };
  return { exactly: level, within: Number(within ?? USUAL_WITHIN) };
}

export const SOUND_WORDINGS: readonly Wording[] = [
  {
    pattern: new RegExp(
      `\\b(?:(?:integrated )?loudness|(?:normali[sz]ed|mixed|mastered) to)${levelIn("lufs")}`,
    ),
    bind: (groups, { layout }) => ({ check: "loudness", of: layout.video, ...boundsOf(groups) }),
  },
  {
    pattern: new RegExp(`\\btrue[- ]peak${levelIn("dbtp|dbfs|db")}`),
    bind: ({ least, to, from }, { layout }) =>
      !least && to === undefined && { check: "true-peak", of: layout.video, max: Number(from) },
  },
  {
    pattern: new RegExp(`\\b(?:mean|average) (?:volume|level)${levelIn("dbfs|db")}`),
    bind: (groups, { layout }) => ({ check: "level", of: layout.video, ...boundsOf(groups) }),
  },
  {
    pattern: /\b(?:audio|sound) (?:does not clip|never clips|has no clipping)\b|\bno audio clipping\b/,
    bind: (_groups, { layout }) => ({ check: "review", of: layout.video, only: "audio.clipping" }),
  },
  {
    pattern:
      /\b(?:is as long as|(?:duration|length) (?:matches|equals)) the (?:narration|voice(?: track|-?over)?)(?:,? (?:within|±) ?(?<within>\d+(?:\.\d+)?) ?(?:seconds?|secs?|s)\b)?/,
    bind: ({ within }, { layout: { video, voice } }) =>
      voice !== undefined && {
        check: "duration",
        of: video,
        sameAs: voice,
        ...(within && { within: Number(within) }),
      },
  },
];
