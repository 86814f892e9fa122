import { type Approval, approvalOf, standingAnswer, type Weighed } from "../../core/approval/decision.js";
import { nameKey } from "../../core/gate/checklist.js";
import type { WorkFile } from "../../engine/gate/evidence.js";
import { DATA_NAME } from "../../engine/gate/measures/file.js";
import { sha256OfValue } from "../../records/hash.js";
import type { Assessment } from "./assess.js";
import { type Gate, signOffBasis } from "./gate.js";
import { hashesOf } from "./reader.js";

/** Where a person stands on all the work up to the last stage that is checked. */
export interface SignOff {
  /** An approval of exactly these files and rules. */
  given?: Weighed;
  /** A rejection that no later approval has answered. */
  rejection?: { by: Weighed; stage: number; isOfTheseFiles: boolean };
  approval: Approval | null;
  /** What a person must have played for their approval to make the work ship-ready. */
  toPlay: WorkFile[];
}

function stageIn(stages: readonly string[], { record }: Weighed): number | undefined {
  const index = stages.map(nameKey).indexOf(nameKey(record.decision.about.stage));
  return index < 0 ? undefined : index;
}

/** A stage that has been renamed or removed since counts as the last, so that a rejection cannot be shed. */
export function openRejection(
  decisions: readonly Weighed[],
  stages: readonly string[],
  through: number,
): Weighed | undefined {
  const last = stages.length - 1;
  return decisions.findLast((it, at) => {
    const stage = stageIn(stages, it) ?? last;
    const answers = (later: Weighed) =>
      later.record.decision.outcome === "approved" &&
      !later.distrust &&
      (stageIn(stages, later) ?? -1) >= stage;
    return (
      it.record.decision.outcome === "rejected" && stage <= through && !decisions.slice(at + 1).some(answers)
    );
  });
}

/** What the last stage says to watch; where it says nothing, every video that it rests on. */
async function toPlayIn(
  { clauses, filesThrough }: Assessment,
  { folder: { shelf }, through }: Gate,
): Promise<WorkFile[]> {
  const watching = clauses.filter(({ item, showing }) => item.due === through && showing?.watch.length);
  if (watching.length > 0) return watching.flatMap(({ showing }) => showing?.watch ?? []);
  const playable: { file: WorkFile; isVideo: boolean }[] = [];
  for (const file of filesThrough(through)) {
    if (DATA_NAME.test(file.name) || (await shelf.isStill(file))) continue;
    const media = await shelf.media(file).catch(() => undefined);
    if (media) playable.push({ file, isVideo: media.video !== null });
  }
  return playable
    .filter(({ isVideo }) => isVideo || playable.every((it) => !it.isVideo))
    .map(({ file }) => file);
}

export async function signOffOf(assessment: Assessment, gate: Gate): Promise<SignOff> {
  const { decisions, checklist, through } = gate;
  const files = hashesOf(assessment.filesThrough(through));
  const toPlay = await toPlayIn(assessment, gate);
  const rejected = openRejection(decisions, checklist.stages, through);
  if (rejected) {
    const seen = rejected.record.decision.answers.flatMap((it) => (it.kind === "sign-off" ? it.files : []));
    const stage = stageIn(checklist.stages, rejected) ?? through;
    const isOfTheseFiles = sha256OfValue(seen) === sha256OfValue(hashesOf(assessment.filesThrough(stage)));
    return {
      rejection: { by: rejected, stage, isOfTheseFiles },
      approval: isOfTheseFiles ? approvalOf(rejected, toPlay) : null,
      toPlay,
    };
  }
  const answer = standingAnswer(decisions, signOffBasis(gate, through, files));
  const given = answer?.answer.answer === "yes" && !answer.answer.unmet?.length ? answer : undefined;
  return { given, approval: given ? approvalOf(given, toPlay) : null, toPlay };
}
