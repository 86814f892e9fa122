import type { JudgeRecord } from "../../core/judge-record.js";
import { isAskedFor, type Policy, skipReason } from "../../core/policy.js";
import { allEnded } from "../../core/promises.js";
import { excerpt } from "../../core/wording.js";
import type { JudgedQuestion } from "../../judges/judged-check.js";
import type { PacketImage } from "../../judges/packet.js";
import { type Copy, firstLineOf } from "../../subjects/copy/evidence.js";
import { ART_CAVEAT, MOST_CHARS_JUDGED, viewingOfCopy } from "../../subjects/copy/exhibit.js";
import {
  BLIND_QUESTIONS,
  COPY_JUDGED_CHECKS,
  type CopyJudgedCheck,
  type Voice,
} from "../../subjects/copy/questions.js";
import type { Posed, Shown } from "../judging/hearing.js";
import { type Cite, judgedRun } from "../judging/outcomes.js";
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
} from "../judging/panel.js";
import { lineOfQuotation } from "../judging/quotation.js";
import { recordOf } from "../judging/record.js";
import { type CheckRun, notJudged, notRun } from "../run-checks.js";

interface Case {
  copy: Copy;
  /** Text art, rendered. */
  picture?: PacketImage;
  voice?: Voice;
  measured: readonly CheckRun[];
  panel: Panel;
  policy: Policy;
}

function shownOf({ copy, picture }: Case): Shown {
  if (picture) {
    const viewing = `The work is frame 1: a picture made of text characters, as a terminal shows it. ${ART_CAVEAT}`;
    return { media: [picture], isStill: true, viewing };
  }
  const viewing = `The work is a piece of writing, quoted below as "copy". ${viewingOfCopy(copy)}`;
  return { media: [], texts: [{ title: "copy", text: copy.source.trim() }], viewing };
}

/** A check's questions, or its row if it has none to ask. */
function prepare(check: CopyJudgedCheck, work: Case): JudgedQuestion[] | CheckRun {
  const { copy, picture, voice, measured, panel, policy } = work;
  const { id } = check;
  const skipped = skipReason(id, policy);
  if (skipped) return notRun(id, "skipped", skipped, policy);
  const asking = check.ask({ ...panel.intent, kind: copy.kind, voice });
  if ("notApplicable" in asking) return notRun(id, "not-applicable", asking.notApplicable, policy);
  if (panel.seats.length === 0)
    return notJudged(id, panel.whyEmpty.replace("local, ", ""), isAskedFor(id, policy));
  if (!panel.judgeAnyway && isBlocked(measured)) return notJudged(id, NO_TOKENS, false);
  if (!picture && copy.source.length > MOST_CHARS_JUDGED)
    return notJudged(id, `a judge takes ${MOST_CHARS_JUDGED} characters at most; review it in parts`, true);
  return asking;
}

function citeIn(copy: Copy): Cite {
  return ({ cited, missing, fix, boxes }, fault) => {
    const rowOf = (share: number) => 1 + Math.floor(share * copy.lineColumns.length);
    const line = cited ? lineOfQuotation(cited, copy.source) : boxes?.[0] && rowOf(boxes[0].y);
    return {
      where: cited ? `in "${excerpt(cited, 160)}" ` : missing ? `to lack ${excerpt(missing, 160)} ` : "",
      line: line ?? firstLineOf(copy),
      fix: { type: fault.fix.type, hint: excerpt(fix, 400) || fault.fix.hint },
    };
  };
}

/** Puts the judged checks to the panel: copy as words, which a model without sight can read, and art as its picture. */
export async function judgeCopy(work: Case): Promise<{ runs: CheckRun[]; records: JudgeRecord[] }> {
  const { copy, panel, policy } = work;
  const prepared = COPY_JUDGED_CHECKS.map((check) => ({ id: check.id, plan: prepare(check, work) }));
  const all = prepared.flatMap(({ id, plan }): Posed[] =>
    Array.isArray(plan) ? plan.map((question) => ({ check: id, question })) : [],
  );
  const sittings = await allEnded(
    panel.seats.map(async (seat) => {
      const posed = all.filter(({ question }) => !inability(seat, question));
      const agenda = { kind: work.picture ? "still" : "copy", asked: askedIn(posed) } as const;
      return { seat, hearing: await openHearing(panel, seat, agenda), posed };
    }),
  );
  const asked = sittings.filter(({ posed }) => posed.length > 0);
  const shown = shownOf(work);
  await readAllBlind(asked, ({ hearing }) => hearing.readBlind(shown, BLIND_QUESTIONS[copy.kind]));
  await allEnded(
    asked.map(({ hearing, posed }) =>
      hearing.answer({ ...shown, posed, material: [hearing.readAsMaterial, ...materialOf(panel.intent)] }),
    ),
  );
  const heard = sittings.map(({ seat, hearing }) => heardOf(seat, hearing));
  return {
    runs: prepared.map(({ id, plan }) =>
      Array.isArray(plan) ? judgedRun(id, plan, heard, policy, citeIn(copy)) : plan,
    ),
    records: sittings.map(({ seat, hearing }) => recordOf(seat, panel.producer, hearing)),
  };
}
