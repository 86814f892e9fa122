import type { Fault } from "../../../core/gate/statement.js";
import type { JudgeRecord } from "../../../core/judge-record.js";
import { redact } from "../../../judges/secrets.js";
import type { Hearing } from "../../judging/hearing.js";
import { openHearing, type Panel, type Seat } from "../../judging/panel.js";
import { recordOf } from "../../judging/record.js";
import type { Matter } from "./trial.js";

/** What one judge said of one trial. Doubt is an answer, and is not asked for again; `no-answer` may be. */
export type Word =
  { is: "clear" | "doubt" | "no-answer"; said: string } | { is: "defect"; said: string; fault: Fault };

export interface Sitting {
  seat: Seat;
  hearing: Hearing;
}

export function silenceOf({ seat, hearing: { failure } }: Sitting): Word {
  if (failure?.kind === "awaited") return { is: "no-answer", said: "a hand-off awaits its reply" };
  const cause = failure
    ? `${redact(failure.message).replace(/\.$/, "")}. ${failure.hint}`
    : "nothing was sent";
  return { is: "no-answer", said: `the judge ${seat.session.judge.spec} failed: ${cause}` };
}

/** Collects all that a panel says in one check of a gate. */
export class Court {
  private readonly words = new Map<Matter, Word[]>();
  private readonly sittings: Sitting[] = [];

  constructor(
    readonly panel: Panel,
    readonly tempDir: string,
  ) {}

  /** Each set of evidence has a hearing of its own, as each has its own blind read. */
  async sit(seat: Seat): Promise<Sitting> {
    const sitting = { seat, hearing: await openHearing(this.panel, seat) };
    this.sittings.push(sitting);
    return sitting;
  }

  note(matter: Matter, word: Word): void {
    this.words.set(matter, [...this.wordsOn(matter), word]);
  }

  wordsOn(matter: Matter): Word[] {
    return this.words.get(matter) ?? [];
  }

  get records(): JudgeRecord[] {
    return this.panel.seats.map((seat) => {
      const hearings = this.sittings.filter((it) => it.seat === seat).map(({ hearing }) => hearing);
      const telling =
        hearings.find(({ failure }) => failure && failure.kind !== "awaited") ??
        hearings.find(({ failure, canary }) => failure || canary === "passed") ??
        hearings[0];
      const answers = hearings.flatMap((hearing) => hearing.answers);
      return { ...recordOf(seat, this.panel.producer, telling), blindRead: null, answers };
    });
  }
}
