import type { BlindRead, JudgeRecord, WeighedAnswer } from "../../core/judge-record.js";
import { allEnded, once } from "../../core/promises.js";
import { JudgeFailure } from "../../judges/judge.js";
import { faultOf, type JudgedQuestion } from "../../judges/judged-check.js";
import type { ClosedQuestion, Packet, Question } from "../../judges/packet.js";
import type { ClosedAnswer, Reply } from "../../judges/reply.js";
import type { Session } from "../../judges/session.js";
import type { Canary } from "./canary.js";
import { weighAnswer, weighVotes } from "./weigh.js";

export interface Posed {
  check: string;
  question: JudgedQuestion;
}

/** What a judge is shown in a call. */
export type Shown = Pick<Packet, "media" | "viewing" | "isStill" | "texts">;

/** Closed questions, with all that they refer to. */
export interface Round extends Shown {
  material: Packet["material"];
  posed: readonly Posed[];
}

/** Larger schemas are refused by some providers, and long lists are answered with less care. */
const QUESTIONS_PER_CALL = 16;
/** Stands in for the blind read when a dry run sizes the second call. */
const UNREAD: BlindRead = { subject: "…", action: "…", mood: "…" };

function sent(question: JudgedQuestion): ClosedQuestion {
  const { id, kind, text, plain, caption, about, yesIf, choices, parts } = question;
  return { id, kind, text, plain, caption, about, yesIf, choices, parts };
}

function packetsOf({ posed: all, material, ...shown }: Round): { packet: Packet; posed: Posed[] }[] {
  const calls = Math.ceil(all.length / QUESTIONS_PER_CALL);
  const size = Math.ceil(all.length / calls);
  return Array.from({ length: calls }, (_, at) => {
    const posed = all.slice(at * size, (at + 1) * size);
    const quoted = [...material, ...posed.flatMap(({ question }) => question.material ?? [])];
    const packet: Packet = {
      ...shown,
      stage: "briefed",
      material: [...new Map(quoted.map((it) => [it.title, it])).values()],
      questions: posed.map(({ question }) => sent(question)),
    };
    return { packet, posed };
  });
}

function weighed({ check, question }: Posed, reply: Reply, { media, texts }: Shown): WeighedAnswer {
  const answer = reply[question.id] as ClosedAnswer;
  const { observation, confidence, fix, probability } = answer;
  const asked = { id: question.id, check, question: question.text, quote: question.quote };
  return {
    ...asked,
    answer: answer.answer,
    confidence,
    probability,
    observation,
    fix,
    ...weighAnswer(question, answer, media, texts),
  };
}

/** A reply with a dropped answer may be asked for again, unless that could erase a defect that it did show. */
function isWorthKeeping(reply: Reply, posed: readonly Posed[], shown: Shown): boolean {
  const outcomes = posed.map((it) => weighed(it, reply, shown).outcome);
  return outcomes.includes("defect") || !outcomes.includes("dropped");
}

/** The protocol for one judge: a canary, a blind read, then fresh calls with the brief and that read. */
export class Hearing {
  canary: JudgeRecord["canary"] = "not-asked";
  blindRead: BlindRead | null = null;
  blindReply: Reply | null = null;
  readonly posed: Posed[] = [];
  readonly answers: WeighedAnswer[] = [];
  /** Why any posed question has no answer. */
  failure: JudgeFailure | undefined;

  constructor(
    readonly session: Session,
    private readonly test: Canary,
    private readonly votes: number,
  ) {}

  private readonly vetCanary = (reply: Reply): boolean => {
    this.canary = "failed";
    this.test.vet(reply);
    this.canary = "passed";
    return true;
  };

  /** Only a judge that has read a canary gets into the cache, so cached replies need no new one. */
  private readonly proveSight = once(async () => {
    if (this.session.isHandoff) return;
    const { image, question } = this.test;
    const packet: Packet = {
      stage: "canary",
      media: [image],
      viewing: "You have one picture.",
      material: [],
      questions: [question],
    };
    await this.session.options.sight.prove(() => this.session.ask(packet, { vet: this.vetCanary }));
  });

  readonly fail = (error: unknown): null => {
    if (!(error instanceof JudgeFailure)) throw error;
    // A reply that was refused says more than one that is merely awaited.
    if (!this.failure || this.failure.kind === "awaited") this.failure = error;
    return null;
  };

  /** Words alone need no canary, so a model that takes no pictures can judge them. */
  private ask(packet: Packet, vote: number, vet: (reply: Reply) => boolean): Promise<Reply | null> {
    return this.session.ask(packet, {
      vote,
      beforeSending: packet.media.length > 0 ? this.proveSight : undefined,
      vet,
    });
  }

  /** Each hand-off costs its caller a round, so the canary travels with the first packet that has pictures. */
  private withCanary(packet: Packet): { packet: Packet; vet: (reply: Reply) => boolean } {
    if (!this.session.isHandoff || packet.media.length === 0) return { packet, vet: () => true };
    const { image, question } = this.test;
    return {
      packet: { ...packet, media: [...packet.media, image], questions: [...packet.questions, question] },
      vet: this.vetCanary,
    };
  }

  private noteSight({ media }: Shown): void {
    if (this.canary === "not-asked" && media.length > 0) this.canary = "passed-earlier";
  }

  /** One call with no blind read before it. Rejects with its `JudgeFailure`. */
  async askAlone(alone: Packet, vote: number): Promise<Reply | null> {
    const { packet, vet } = this.withCanary(alone);
    const reply = await this.ask(packet, vote, vet);
    if (reply) this.noteSight(packet);
    return reply;
  }

  /** Gives the first vote's reply, or `null` unless every vote is in. */
  private async vote(
    packet: Packet,
    posed: readonly Posed[],
    vet: (reply: Reply) => boolean,
  ): Promise<{ reply: Reply; answers: WeighedAnswer[] } | null> {
    const asking = Array.from({ length: posed.length > 0 ? this.votes : 1 }, (_, at) =>
      this.ask(packet, at + 1, vet).catch(this.fail),
    );
    const replies = await allEnded(asking);
    if (!replies[0] || !replies.every((reply) => reply !== null)) return null;
    const answers = posed.map((it) =>
      weighVotes(
        replies.map((reply) => weighed(it, reply, packet)) as [WeighedAnswer],
        (vote) => faultOf(it.question, vote)?.severity,
      ),
    );
    return { reply: replies[0], answers };
  }

  /** `posed` are the questions that tell nothing of the brief, such as which framing this is. */
  async readBlind(shown: Shown, open: readonly Question[], posed: readonly Posed[] = []): Promise<void> {
    this.posed.push(...posed);
    if (this.failure) return;
    const questions = [...open, ...posed.map(({ question }) => sent(question))];
    const { packet, vet: vetCanary } = this.withCanary({ ...shown, stage: "blind", material: [], questions });
    // Later calls quote the read, so one that will be asked for again must not be used meanwhile.
    const vet = (reply: Reply) => {
      vetCanary(reply);
      if (isWorthKeeping(reply, posed, shown)) return true;
      throw new JudgeFailure(
        "malformed",
        "its blind read cites what it was not given",
        "Resume the run to ask again.",
      );
    };
    const heard = await this.vote(packet, posed, vet);
    if (!heard) return;
    const { subject, action, mood, audience } = heard.reply;
    this.blindReply = heard.reply;
    this.blindRead = { subject: String(subject), action: String(action), mood: String(mood) };
    if (audience) this.blindRead.audience = String(audience);
    this.answers.push(...heard.answers);
    this.noteSight(shown);
  }

  /** A briefed call whose answers are its caller's to weigh. `null` if it failed. */
  async askBriefed(packet: Omit<Packet, "stage">): Promise<Reply | null> {
    return (await this.vote({ ...packet, stage: "briefed" }, [], () => true))?.reply ?? null;
  }

  /** The blind read, to quote in a later call. */
  get readAsMaterial(): Packet["material"][number] {
    const { subject, action, mood, audience } = this.blindRead ?? UNREAD;
    const to = audience ? `\nAudience: ${audience}` : "";
    return { title: "blind read", text: `Subject: ${subject}\nAction: ${action}\nMood: ${mood}${to}` };
  }

  /** One briefed call with no blind read before it. Whatever comes back stands, and is not asked for again. */
  async answerOnce(round: Round): Promise<void> {
    this.posed.push(...round.posed);
    for (const { packet: alone, posed } of this.failure ? [] : packetsOf(round)) {
      const { packet, vet } = this.withCanary(alone);
      const heard = await this.vote(packet, posed, vet);
      if (heard) this.noteSight(packet);
      this.answers.push(...(heard?.answers ?? []));
    }
    if (this.failure?.kind !== "awaited") this.session.awaited.length = 0;
  }

  /** After a failure nothing more is sent, and the questions stay open. */
  async answer(...rounds: readonly Round[]): Promise<void> {
    this.posed.push(...rounds.flatMap(({ posed }) => posed));
    if (this.failure) return;
    const asking = rounds
      .flatMap(packetsOf)
      .map(({ packet, posed }) => this.vote(packet, posed, (reply) => isWorthKeeping(reply, posed, packet)));
    this.answers.push(...(await allEnded(asking)).flatMap((heard) => heard?.answers ?? []));
  }
}
