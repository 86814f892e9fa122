// One judge against people's labels.
import pLimit from "p-limit";
import { agreementOf, disagrees, type RatedRow } from "../../../core/calibration/agreement.js";
import { totalSpending } from "../../../core/calibration/authority.js";
import type { Mistake } from "../../../core/calibration/result.js";
import { messageOf, SecondlookError } from "../../../core/errors.js";
import type { JudgeRecord } from "../../../core/judge-record.js";
import type { Progress } from "../../../core/progress.js";
import { allEnded } from "../../../core/promises.js";
import { decide } from "../../../core/verdict.js";
import { excerpt, round } from "../../../core/wording.js";
import { matchScoreOf } from "../../../engine/judging/match-score.js";
import { isFatal } from "../../../engine/run-checks.js";
import { DEFAULT_INPUT_LIMITS, fileStamp, withMedia } from "../../../media/open-media.js";
import { posterOf } from "../../../media/picture/poster.js";
import { readTextFile } from "../../../media/text-file.js";
import { sha256OfFile } from "../../../records/hash.js";
import { isText } from "../../copy/text-kind.js";
import {
  type Examined,
  type Examiner,
  examineCase,
  type Heard,
  isWrongReply,
  judgedSettings,
  saidBy,
} from "../examine-case.js";
import { imagesIn, type Papers } from "../papers.js";
import type { Label } from "./read.js";

const NO_LEANING = 0.5;
const MOST_CHARS_SHOWN = 2000;

export async function examineLabel(
  examiner: Examiner,
  { path, prompt, checks, sha256 }: Label,
): Promise<Heard> {
  await fileStamp(path);
  if (sha256 && sha256 !== (await sha256OfFile(path, examiner.signal)))
    throw new SecondlookError("input-changed", "It has changed since it was labelled.", "Label it again.");
  return examineCase(examiner, await judgedSettings(checks), { path }, prompt || undefined);
}

function rowOf({ file, prompt, label, rating }: Label, heard: Heard): RatedRow {
  const { verdict } = decide(heard.findings, heard.checks);
  const call = verdict === "pass" || verdict === "escalate" ? verdict : "fail";
  const score = heard.judge?.failure ? NO_LEANING : (matchScoreOf(heard.judge?.answers ?? []) ?? NO_LEANING);
  return { file, prompt, label, rating, call, score: round(score, 6), said: saidBy(heard) };
}

async function shownOf(
  { path }: Label,
  { session }: Heard,
  papers: Papers,
): Promise<Pick<Mistake, "pictures" | "text">> {
  const images = imagesIn(session.shown);
  if (images.length > 0) return { pictures: await papers.keepPictures(images) };
  if (await isText(path, {}))
    return { pictures: [], text: excerpt((await readTextFile(path, "copy", 1e7)).text, MOST_CHARS_SHOWN) };
  const poster = await withMedia(
    { path, ...(await fileStamp(path)) },
    DEFAULT_INPUT_LIMITS,
    undefined,
    (file) => posterOf(file),
  );
  return { pictures: await papers.keepPictures(poster ? [poster] : []) };
}

function reasonOf(rows: readonly RatedRow[], total: number, failure: JudgeRecord["failure"]): string {
  const decided = rows.filter(({ call }) => call !== "escalate");
  if (failure?.kind === "awaited") return "Its packets wait for agents.";
  if (failure)
    return `It stopped after ${rows.length} of ${total} files: ${failure.message.replace(/\.$/, "")}. ${failure.hint}`;
  return `It decided ${decided.length} of ${rows.length} files, and agrees with the labels on ${decided.length - rows.filter(disagrees).length}.`;
}

export async function measureAgreement(
  labels: readonly Label[],
  examiner: Examiner,
  papers: Papers,
  onProgress?: (progress: Progress) => void,
): Promise<Examined> {
  const { judge, limit } = examiner.seated;
  const errors: Examined["errors"] = [];
  const unusable: string[] = [];
  const spent: Heard["spending"][] = [];
  let failure: JudgeRecord["failure"] = null;
  let model: string | null = null;
  const leaveOut = (path: string, message: string) => void errors.push({ path, judge: judge.spec, message });

  const judgeOne = async (label: Label) => {
    if (failure && judge.tool !== "handoff") return leaveOut(label.file, "The judge had stopped.");
    onProgress?.({
      path: label.file,
      stage: `Measuring ${judge.spec}`,
      fraction: spent.length / labels.length,
    });
    try {
      const heard = await examineLabel(examiner, label);
      spent.push(heard.spending);
      papers.keepPackets(heard);
      model ??= heard.judge?.model ?? null;
      if (heard.judge?.failure && !isWrongReply(heard)) {
        failure ??= heard.judge.failure;
        return heard.session.isHandoff ? undefined : leaveOut(label.file, heard.judge.failure.message);
      }
      if (!heard.judge?.failure && !heard.judge?.answers.length)
        return leaveOut(
          label.file,
          `It could not be judged: ${heard.checks.find(({ reason }) => reason)?.reason ?? "no question applies"}.`,
        );
      if (heard.judge.failure) unusable.push(heard.judge.failure.message);
      const row = rowOf(label, heard);
      if (!disagrees(row)) return { row };
      const told = {
        title: row.file,
        expected: row.label,
        got: row.call,
        prompt: row.prompt,
        said: row.said,
      };
      return { row, mistake: { ...told, ...(await shownOf(label, heard, papers)) } };
    } catch (error) {
      if (isFatal(error)) throw error;
      return leaveOut(label.file, messageOf(error));
    }
  };

  const inTurn = pLimit(limit.concurrency);
  const judged = await allEnded(labels.map((label) => inTurn(judgeOne, label)));
  const rows = judged.flatMap((it) => it?.row ?? []);
  // False passes first, as they are the worse fault.
  const mistakes = judged
    .flatMap((it) => it?.mistake ?? [])
    .sort((a, b) => a.expected.localeCompare(b.expected));
  return {
    ...{ qualified: null, classes: [], rows, mistakes, errors, model },
    reason:
      reasonOf(rows, labels.length, failure) +
      (unusable.length > 0 ? ` Its reply was unusable on ${unusable.length}: ${unusable[0]}` : ""),
    agreement: rows.length > 0 ? agreementOf(rows) : null,
    spending: totalSpending(spent),
  };
}
