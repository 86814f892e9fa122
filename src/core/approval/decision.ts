import * as z from "zod";

export const fileHashSchema = z.object({ path: z.string(), sha256: z.string() });
export type FileHash = z.infer<typeof fileHashSchema>;

/** Each is a label as it stands: these files, this prompt, this answer. */
const answerSchema = z.object({
  kind: z.enum(["sign-off", "question", "pick"]),
  id: z.string().describe("The check, item or work that it is about."),
  prompt: z.string(),
  brief: z.string().optional().describe("The brief or prompt that the work was made to."),
  files: z.array(fileHashSchema).describe("What it rests on. Relative paths start from about.dir."),
  basis: z.string().describe("The hash of those files and of the rules. It counts while that is unchanged."),
  answer: z.enum(["yes", "no"]).describe("yes is always in the work's favour."),
  picked: z.string().optional(),
  options: z.array(z.string()).optional(),
  unmet: z.array(z.string()).optional().describe("On a sign-off: what no person's word could settle."),
});
export type Answer = z.infer<typeof answerSchema>;

const playbackSchema = fileHashSchema.extend({
  durationSec: z.number(),
  playedSec: z.number(),
  playedThrough: z.boolean(),
  wasMuted: z.boolean(),
  wasCopy: z.boolean().describe("The page played a copy, as browsers do not take the file's format."),
});
export type Playback = z.infer<typeof playbackSchema>;

export const decisionSchema = z.object({
  about: z.object({
    kind: z.enum(["review", "batch", "loop", "gate"]),
    name: z.string(),
    dir: z.string(),
    stage: z.string().optional().describe("Of a gate: the last stage that was shown."),
  }),
  outcome: z.enum(["approved", "rejected"]),
  note: z.string(),
  by: z.object({ name: z.string().describe("As typed."), account: z.string(), host: z.string() }),
  at: z.string(),
  shown: z.array(fileHashSchema),
  playback: z.array(playbackSchema),
  answers: z.array(answerSchema),
});
export type PersonDecision = z.infer<typeof decisionSchema>;

export const decisionRecordSchema = z.object({
  schema: z.literal("secondlook/decision@1"),
  decision: decisionSchema,
  signature: z.string().nullable().describe("By ssh-keygen -Y sign, of decision as indented JSON."),
});
export type DecisionRecord = z.infer<typeof decisionRecordSchema>;

/** A decision as it stands under the signers in force. */
export interface Weighed {
  record: DecisionRecord;
  /** The allowed signer whose signature it bears. */
  signer: string | null;
  /** Why its yeses do not count. A no counts from anyone. */
  distrust: string | null;
}

export const approvalSchema = z.object({
  outcome: decisionSchema.shape.outcome,
  by: z.string(),
  at: z.string(),
  note: z.string(),
  signer: z.string().nullable().describe("Set when a signature was checked against allowed signers."),
  playedThrough: z.boolean().nullable().describe("null where there is nothing to play."),
});
/** A person's decision on the whole of a work. */
export type Approval = z.infer<typeof approvalSchema>;

export function isPlayedThrough({ playback }: PersonDecision, files: readonly { sha256: string }[]): boolean {
  return files.every(({ sha256 }) => playback.some((it) => it.sha256 === sha256 && it.playedThrough));
}

/** In a batch, one decision can approve some works and reject others, so a work's own answer comes first. */
export function approvalOf(
  { record, signer, answer }: Weighed & { answer?: Answer },
  toPlay: readonly { sha256: string }[],
): Approval {
  const { by, at, note } = record.decision;
  const outcome = answer ? (answer.answer === "yes" ? "approved" : "rejected") : record.decision.outcome;
  const playedThrough = toPlay.length > 0 ? isPlayedThrough(record.decision, toPlay) : null;
  return { outcome, by: by.name, at, note, signer, playedThrough };
}

export type Given = Weighed & { answer: Answer };

/** `decisions` are oldest first. */
export function answersIn(decisions: readonly Weighed[], isAbout: (answer: Answer) => boolean): Given[] {
  return decisions.flatMap((it) =>
    it.record.decision.answers.filter(isAbout).map((answer) => ({ ...it, answer })),
  );
}

export function counts({ answer, distrust }: Given): boolean {
  return answer.answer === "no" || distrust === null;
}

/** The last word on exactly this basis. */
export function standingAnswer(decisions: readonly Weighed[], basis: string): Given | undefined {
  return answersIn(decisions, (answer) => answer.basis === basis).findLast(counts);
}

/** A rejection stands for the work whatever the rules, until a later approval. An approval holds on its basis only. */
export function standingSignOff(decisions: readonly Weighed[], id: string, basis: string): Given | undefined {
  const given = answersIn(decisions, (it) => it.kind === "sign-off" && it.id === id).filter(counts);
  const lastNo = given.findLastIndex(({ answer }) => answer.answer === "no");
  if (lastNo >= 0 && lastNo === given.length - 1) return given[lastNo];
  return given.slice(lastNo + 1).findLast(({ answer }) => answer.basis === basis);
}

/** Such as `approved by Ada, 2026-12-25 10:15 UTC`. */
export function approvalText({ outcome, by, at, signer }: Approval): string {
  return `${outcome} by ${byline(by, at)}${signer ? `, signed by ${signer}` : ""}`;
}

/** Such as `Ada, 2026-12-25 10:15 UTC`. */
export function byline(by: string, at: string): string {
  return `${by}, ${at.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC")}`;
}

export function bylineOf({ record: { decision } }: Weighed): string {
  return byline(decision.by.name, decision.at);
}

/** Why something that rested on `before` no longer counts. */
export function whatChanged(before: readonly FileHash[], now: readonly FileHash[]): string {
  const differs = (one: readonly FileHash[], other: readonly FileHash[]) =>
    one.filter(({ path, sha256 }) => !other.some((it) => it.path === path && it.sha256 === sha256));
  const paths = [...new Set([...differs(before, now), ...differs(now, before)].map(({ path }) => path))];
  if (paths.length === 0) return "the rules that it rested on have changed";
  const named = paths.length > 3 ? `${paths.slice(0, 3).join(", ")} and more` : paths.join(", ");
  return `${named} ${paths.length === 1 ? "has" : "have"} changed`;
}
