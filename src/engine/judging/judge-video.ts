import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { JudgeRecord } from "../../core/judge-record.js";
import { isAskedFor, type Policy, skipReason } from "../../core/policy.js";
import type { Job } from "../../core/progress.js";
import { allEnded } from "../../core/promises.js";
import { clock, excerpt } from "../../core/wording.js";
import type { JudgedQuestion } from "../../judges/judged-check.js";
import type { MediaInfo } from "../../media/media-info.js";
import { blindQuestions } from "../../subjects/shared/blind-read.js";
import type { Gathered } from "../../subjects/video/describe.js";
import { exhibitVideo } from "../../subjects/video/exhibit.js";
import type { VideoContext, VideoJudgedCheck } from "../../subjects/video/questions/context.js";
import { VIDEO_JUDGED_CHECKS } from "../../subjects/video/questions/index.js";
import { SHEET_CHECKS } from "../../subjects/video/questions/style.js";
import { type CheckRun, notJudged, notRun, reasonOf } from "../run-checks.js";
import type { Posed } from "./hearing.js";
import { type Cite, type Heard, judgedRun } from "./outcomes.js";
import {
  askedIn,
  heardOf,
  inability,
  isBlocked,
  materialOf,
  NO_TOKENS,
  openHearing,
  type Panel,
  readAllBlind,
} from "./panel.js";
import { recordOf } from "./record.js";

const MOST_FRAMES_SHOWN = 3;

interface Measured {
  media: MediaInfo | undefined;
  durationSec: number | null;
  gathered: Gathered;
  measured: readonly CheckRun[];
}

export function isSitting({ seats }: Panel, policy: Policy): boolean {
  return seats.length > 0 && VIDEO_JUDGED_CHECKS.some(({ id }) => !skipReason(id, policy));
}

async function hearAll(
  panel: Panel,
  context: VideoContext,
  all: readonly Posed[],
  job: Job,
): Promise<{ heard: Heard[]; records: JudgeRecord[] }> {
  const tempDir = await mkdtemp(join(tmpdir(), "packet-"));
  try {
    const sittings = [];
    for (const seat of panel.seats) {
      const posed = all.filter(({ question }) => !inability(seat, question));
      const videoDir = seat.mode === "keyframe" ? null : await mkdtemp(join(tempDir, "seat-"));
      const { leftOut, ...shown } =
        posed.length > 0
          ? await exhibitVideo(context, seat.session.judge, videoDir, job)
          : { media: [], viewing: "" };
      const hearing = await openHearing(panel, seat, { kind: "video", asked: askedIn(posed) });
      sittings.push({ seat, hearing, posed, shown, leftOut });
    }

    const asked = sittings.filter(({ posed }) => posed.length > 0);
    const open = blindQuestions("What happens, from start to end?");
    await readAllBlind(asked, ({ hearing, shown }) => hearing.readBlind(shown, open));
    await allEnded(
      asked.map(({ hearing, shown, posed }) =>
        hearing.answer({ ...shown, posed, material: [hearing.readAsMaterial, ...materialOf(context)] }),
      ),
    );
    return {
      heard: sittings.map(({ seat, hearing, leftOut }) => ({
        ...heardOf(seat, hearing),
        leftOut,
        sawFramesOnly: seat.mode === "keyframe",
      })),
      records: sittings.map(({ seat, hearing }) => recordOf(seat, panel.producer, hearing)),
    };
  } finally {
    await rm(tempDir, { recursive: true, force: true });
  }
}

function citeTimes(context: VideoContext | undefined): Cite {
  const timeSec = context?.picture.timeSec ?? new Float64Array();
  const nearestFrameSec = (sec: number) => timeSec.findLast((it) => it <= sec + 0.001) ?? timeSec[0] ?? 0;
  return ({ citedSec, fix }, fault) => {
    const shown = citedSec.slice(0, MOST_FRAMES_SHOWN);
    return {
      where: `at ${shown.map(clock).join(", ")}${shown.length < citedSec.length ? " and later" : ""} `,
      startSec: citedSec[0],
      endSec: citedSec.at(-1),
      fix: { type: fault.fix.type, hint: excerpt(fix, 400) || fault.fix.hint },
      show: { kind: "frames", frames: shown.map((sec) => ({ atSec: nearestFrameSec(sec), label: "cited" })) },
    };
  };
}

function contextOf(
  { intent }: Panel,
  { media, durationSec, gathered: { picture, shots, sound } }: Measured,
): VideoContext | undefined {
  if (!media?.video || !picture || !shots) return undefined;
  return {
    ...intent,
    media: { ...media, video: media.video },
    durationSec: durationSec ?? picture.timing.endSec,
    picture,
    shots,
    sound,
  };
}

/** A check's questions, or its row if it has none to ask. */
function prepare(
  check: VideoJudgedCheck,
  panel: Panel,
  work: Measured,
  policy: Policy,
): JudgedQuestion[] | CheckRun {
  const { id } = check;
  const skipped = skipReason(id, policy);
  if (skipped) return notRun(id, "skipped", skipped, policy);
  if (work.media && !work.media.video) {
    const isOwed = id.startsWith("brief.") && panel.intent.brief;
    if (isOwed)
      return notJudged(
        id,
        "a sound file cannot be judged against a brief; listen to it",
        panel.seats.length > 0,
      );
    return notRun(id, "not-applicable", "the file has no picture", policy);
  }
  const context = contextOf(panel, work);
  const asking = context && check.ask(context);
  if (asking && "notApplicable" in asking) return notRun(id, "not-applicable", asking.notApplicable, policy);

  const isWanted = isAskedFor(id, policy);
  if (panel.seats.length === 0) return notJudged(id, panel.whyEmpty, isWanted);
  if (!asking) return notJudged(id, "the picture could not be decoded", true);
  if (SHEET_CHECKS.includes(check) && panel.seats.every(({ mode }) => mode === "native-video")) {
    return notRun(id, "skipped", "--mode native-video leaves out the style sheet", policy);
  }
  if (!panel.judgeAnyway && isBlocked(work.measured)) return notJudged(id, NO_TOKENS, false);
  return asking;
}

function downgradeRun(message: string): CheckRun {
  const fix = {
    type: "prompt-level",
    hint: "Review with a judge that takes video, such as --judge google.",
  } as const;
  const draft = {
    severity: "info",
    message,
    fix,
    show: { kind: "text", lines: [message] },
  } satisfies CheckRun["drafts"][number];
  return {
    result: { id: "eval.mode-downgrade", status: "not-applicable", reason: "it is a note, and no check" },
    drafts: [draft],
  };
}

/** Puts the judged checks to the panel. Whatever goes wrong, each gets a row, and none passes unanswered. */
export async function judgeVideo(
  panel: Panel,
  work: Measured,
  policy: Policy,
  job: Job,
): Promise<{ runs: CheckRun[]; records: JudgeRecord[] }> {
  const prepared = VIDEO_JUDGED_CHECKS.map((check) => ({
    id: check.id,
    plan: prepare(check, panel, work, policy),
  }));
  const posed = prepared.flatMap(({ id, plan }) =>
    Array.isArray(plan) ? plan.map((question) => ({ check: id, question })) : [],
  );
  const context = contextOf(panel, work);
  const sat =
    context && posed.length > 0
      ? await hearAll(panel, context, posed, job).catch(reasonOf)
      : "nothing was asked";

  const runs = prepared.map(({ id, plan }) => {
    if (!Array.isArray(plan)) return plan;
    return typeof sat === "string"
      ? notJudged(id, sat, true)
      : judgedRun(id, plan, sat.heard, policy, citeTimes(context));
  });
  return {
    runs: [...runs, ...(panel.downgrade && context ? [downgradeRun(panel.downgrade)] : [])],
    records:
      typeof sat === "string" ? panel.seats.map((seat) => recordOf(seat, panel.producer)) : sat.records,
  };
}
