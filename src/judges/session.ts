import { join } from "node:path";
import type { LimitFunction } from "p-limit";
import type { Job } from "../core/progress.js";
import type { FileContent } from "../records/atomic.js";
import { handedBack, packetFiles } from "./backends/handoff.js";
import { type Budget, costOf, expectedUsage } from "./budget.js";
import { callJudge } from "./call.js";
import { type Judge, JudgeFailure, type RawReply, type Usage } from "./judge.js";
import type { Packet } from "./packet.js";
import { parseReply, type Reply } from "./reply.js";
import { cachedReply, cacheReply, type StoredReply } from "./reply-cache.js";
import { requestKey, requestOf, sha256OfMedia } from "./request.js";
import { redact, redactor } from "./secrets.js";
import type { Sight } from "./sight.js";

export interface SessionOptions {
  /** 1, or 2 for a second seat with the same spec, so that the two never share a reply. */
  critic: number;
  budget: Budget;
  limit: LimitFunction;
  sight: Sight;
  timeoutSec: number;
  useCache: boolean;
  /** Counts the calls that would be made, and makes none. */
  dryRun: boolean;
  runDir: string;
  /** Put before the paths of this step's call records. */
  folder: string;
  /** Replies that earlier steps of this run accepted, by request key. */
  accepted: ReadonlyMap<string, StoredReply>;
  job: Job;
}

export interface AskOptions {
  vote?: number;
  /** Runs before anything is sent, and not for a reply that is already known. */
  beforeSending?: () => Promise<void>;
  /** Throws a `JudgeFailure` to refuse a reply. Returns false to use it once, without keeping it. */
  vet?: (reply: Reply) => boolean;
}

export interface Spending extends Required<Omit<Usage, "costUsd">> {
  calls: number;
  cachedCalls: number;
  /** `null` once any call's cost is unknown. */
  costUsd: number | null;
}

/** One judge's calls for one review: cache, budget, hand-off and the record of every request and reply. */
export class Session {
  readonly spending: Spending = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };
  /** By their paths in the run folder. */
  readonly files = new Map<string, FileContent>();
  readonly accepted: StoredReply[] = [];
  /** Folders, in the run, of the packets that wait for an agent. */
  readonly awaited: string[] = [];
  /** The calls that a dry run would make. */
  readonly planned: Packet["stage"][] = [];
  /** The media of its latest call about the work. */
  shown: Packet["media"] = [];
  model: string | null = null;
  /** When the judge was calibrated. That says nothing of what it replied before. */
  calibratedAt = "";

  constructor(
    readonly judge: Judge,
    readonly options: SessionOptions,
  ) {}

  get isHandoff(): boolean {
    return this.judge.tool === "handoff";
  }

  /** `null` in a dry run, unless the reply is known. */
  async ask(packet: Packet, { vote = 1, beforeSending, vet }: AskOptions = {}): Promise<Reply | null> {
    const { critic, accepted, useCache, dryRun } = this.options;
    const key = requestKey(packet, this.judge, { critic, vote });
    const name = `${packet.stage}-${key.slice(0, 12)}`;
    // A canary is never the same twice, and a hand-off's agent is not known to be.
    const isCacheable = useCache && packet.stage !== "canary" && !this.isHandoff;
    const known = accepted.get(key) ?? (isCacheable ? await cachedReply(key, this.calibratedAt) : undefined);

    if (packet.stage !== "canary") this.shown = packet.media;
    const tries: unknown[] = [];
    try {
      if (known) {
        const reply = parseReply(known.text, packet);
        if (!accepted.has(key)) {
          this.spending.cachedCalls++;
          tries.push({ fromCache: true, model: known.model, text: known.text });
        }
        this.accept(known);
        return reply;
      }
      await beforeSending?.();
      if (dryRun) return this.plan(packet);

      const { text, model } = this.isHandoff
        ? await this.handOff(packet, name, tries)
        : await this.send(packet, tries);
      const stored = { key, text: redact(text), model, at: new Date().toISOString() };
      this.model = model ?? this.model;
      const reply = parseReply(stored.text, packet);
      if (vet?.(reply) === false) return reply;
      this.accept(stored);
      if (isCacheable) await cacheReply(stored);
      return reply;
    } catch (error) {
      if (this.isHandoff && error instanceof JudgeFailure) this.awaited.push(`handoff/${name}`);
      throw error;
    } finally {
      if (tries.length > 0) this.keep(packet, name, tries);
    }
  }

  private accept(stored: StoredReply): void {
    this.model = stored.model ?? this.model;
    this.accepted.push(stored);
  }

  private count(usage: Usage | undefined): void {
    const { spending } = this;
    spending.calls++;
    if (!usage) return;
    spending.inputTokens += usage.inputTokens;
    spending.outputTokens += usage.outputTokens;
    const usd = costOf(usage, this.judge);
    spending.costUsd = usd === null || spending.costUsd === null ? null : spending.costUsd + usd;
  }

  private plan(packet: Packet): null {
    this.planned.push(packet.stage);
    this.count(expectedUsage(packet, this.judge));
    return null;
  }

  private send(packet: Packet, tries: unknown[]): Promise<RawReply> {
    const { budget, limit, timeoutSec, job } = this.options;
    const onTry = (outcome: RawReply | JudgeFailure, usage: Usage | undefined) => {
      this.count(usage);
      const isFailure = outcome instanceof JudgeFailure;
      tries.push(
        isFailure
          ? { failure: outcome.kind, message: outcome.message, text: outcome.details.text, usage }
          : outcome,
      );
    };
    return limit(() => {
      job.report?.(`Asking ${this.judge.spec} (${packet.stage})`);
      return callJudge(this.judge, packet, { budget, timeoutSec, signal: job.signal, onTry });
    });
  }

  private async handOff(
    packet: Packet,
    name: string,
    tries: unknown[],
  ): Promise<Pick<RawReply, "text" | "model">> {
    for (const [file, content] of packetFiles(packet)) this.files.set(`handoff/${name}/${file}`, content);
    const text = await handedBack(join(this.options.runDir, "handoff", name));
    if (text === undefined)
      return this.judge.ask(packet, { signal: AbortSignal.abort(), maxOutputTokens: 0 });
    this.count(undefined);
    tries.push({ text });
    return { text, model: null };
  }

  private keep(packet: Packet, name: string, tries: unknown[]): void {
    const { spec, endpoint } = this.judge;
    const record = {
      judge: spec,
      endpoint,
      stage: packet.stage,
      request: requestOf(packet, this.judge),
      replies: tries,
    };
    const redacted = redactor();
    this.files.set(
      `${this.options.folder}calls/${name}.json`,
      `${JSON.stringify(record, (_key, value) => (typeof value === "string" ? redacted(value) : value), 2)}\n`,
    );
    for (const media of packet.media) {
      if (media.type !== "image" || this.isHandoff) continue;
      this.files.set(`calls/media/${sha256OfMedia(media)}.${media.name.split(".").at(-1)}`, media.bytes);
    }
  }
}
