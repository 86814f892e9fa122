import { hostname } from "node:os";
import type { DecisionRecord, PersonDecision, Playback } from "../../core/approval/decision.js";
import { hashOf, mediaIn, shownIn } from "../../core/approval/docket.js";
import { answersOf, type Form, type Refusal } from "../../core/approval/form.js";
import { round } from "../../core/wording.js";
import { toJson } from "../../records/atomic.js";
import { weigh } from "../../records/decisions.js";
import { addToLedger, timeAfter } from "../../records/ledger.js";
import { sign } from "../../records/signature.js";
import { compare } from "../../records/verify-run.js";
import type { Case } from "./case.js";
import type { Exhibits } from "./exhibits.js";
import { accountName } from "./signers.js";

/** The page plays no faster than this. */
const FASTEST_RATE = 2;
/** A player's last report falls a little short of the end. */
const UNPLAYED = { share: 0.02, leastSec: 0.25 };

export interface Sitting {
  case: Case;
  exhibits: Exhibits;
  /** When each URL was first fetched. */
  fetchedAtMs: Map<string, number>;
  keyPath?: string;
  signal?: AbortSignal;
}

/** The page says what it played. No more counts than there has been time for since it fetched the file. */
function playbackOf({ case: { docket }, exhibits, fetchedAtMs }: Sitting, form: Form): Playback[] {
  return mediaIn(docket).flatMap((file) => {
    const { url = "", durationSec, isCopy = false } = exhibits.served.get(file.sha256) ?? {};
    if (durationSec === undefined) return [];
    const { playedSec: claimedSec = 0, wasMuted = false } = form.playback[file.sha256] ?? {};
    const elapsedSec = (performance.now() - (fetchedAtMs.get(url) ?? Number.POSITIVE_INFINITY)) / 1000;
    const playedSec = Math.max(0, Math.min(claimedSec, durationSec, elapsedSec * FASTEST_RATE));
    const playedThrough =
      playedSec > 0 && durationSec - playedSec <= Math.max(UNPLAYED.leastSec, durationSec * UNPLAYED.share);
    return {
      ...hashOf(file),
      durationSec: round(durationSec, 3),
      playedSec: round(playedSec, 3),
      playedThrough,
      wasMuted,
      wasCopy: isCopy,
    };
  });
}

/** Puts a decision on record, or says why not. After a refusal the page is as it was. */
export async function recordDecision(
  sitting: Sitting,
  form: Form,
): Promise<{ record: DecisionRecord; path: string } | Refusal> {
  const {
    case: { docket, inputs, lastAt, allowedSigners, ledgersFor },
    exhibits,
    keyPath,
    signal,
  } = sitting;
  const playback = playbackOf(sitting, form);
  const answers = answersOf(docket, form, playback);
  if ("problem" in answers) return answers;
  // A rejection of what was shown stands, whatever has become of the files.
  for (const { path, sha256 } of form.outcome === "approved" ? inputs : []) {
    if ((await compare(path, sha256, signal)).length > 0)
      return {
        problem: `${path} has changed since this page was opened, so nothing was recorded. Run secondlook approve again.`,
      };
  }

  const unshown = mediaIn(docket).filter(({ sha256 }) => !exhibits.served.has(sha256));
  const decision: PersonDecision = {
    about: docket.about,
    outcome: form.outcome,
    note: form.note,
    by: { name: form.name, account: accountName(), host: hostname() },
    at: timeAfter(lastAt),
    shown: shownIn(docket)
      .filter((file) => !unshown.includes(file))
      .map(hashOf),
    playback,
    answers,
  };
  const signature = keyPath ? await sign(toJson(decision), keyPath, signal) : null;
  const record: DecisionRecord = { schema: "secondlook/decision@1", decision, signature };
  if (form.outcome === "approved" && weigh(record, allowedSigners).distrust)
    return {
      problem: `The key ${keyPath} is not in ${allowedSigners}, so this approval would not count. Nothing was recorded.`,
    };
  const paths: string[] = [];
  for (const dir of new Set(ledgersFor(record))) paths.push(await addToLedger(dir, record, decision.at));
  return { record, path: paths[0] ?? "" };
}
