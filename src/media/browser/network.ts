import { setTimeout as sleep } from "node:timers/promises";
import type { PageRequest } from "../../core/motion/capture.js";
import type { Tab } from "./tab.js";

interface Pending {
  record: PageRequest;
  type: string;
  dueMs: number;
  /** The browser's holds on it. A font or a redirect is held more than once. */
  holds: string[];
  /** Whether the page itself told of it, and so will tell of its end. */
  isPages: boolean;
  isReleased: boolean;
  /** Real time at which the wait for it is given up. */
  deadlineMs: number;
}

/** These stay open, or have no part in what is shown. */
const NEVER_AWAITED = [
  "Document",
  "EventSource",
  "WebSocket",
  "Media",
  "Preflight",
  "Ping",
  "Prefetch",
  "Other",
];
/** A call that takes longer is taken for a long poll. */
const MOST_CALL_SEC = 5;

/** An address without what may be secret. */
export function shownUrl(url: string): string {
  return url.replace(/(?<=\/\/)[^/@]*@/, "").replace(/[?#].*/s, "");
}

/** Makes every request take the same time on the page's clock, however long its server really takes. */
export class Network {
  latencyMs = 0;
  readonly requests: PageRequest[] = [];
  private readonly pending = new Map<string, Pending>();
  private readonly ended = new Set<string>();
  private hasNews = false;

  constructor(
    private readonly tab: Tab,
    private readonly clock: { nowMs: number },
    private readonly longPolls: readonly string[],
  ) {}

  async start(): Promise<void> {
    const { cdp, send } = this.tab;
    cdp.on("Network.requestWillBeSent", ({ requestId, request, type, loaderId }) => {
      const pending = this.track(requestId, request.url, type ?? "Other");
      // A worker's script is asked for by the page, and its end is told to the worker.
      if (pending) pending.isPages = loaderId !== "";
    });
    cdp.on("Fetch.requestPaused", ({ requestId, networkId, request, resourceType }) => {
      const pending = networkId ? this.track(networkId, request.url, resourceType) : undefined;
      if (pending && !pending.isReleased) pending.holds.push(requestId);
      else this.resume(requestId);
    });
    cdp.on("Network.responseReceived", ({ requestId, response }) => {
      if (/event-stream|x-mixed-replace/.test(response.mimeType)) this.end(requestId);
    });
    cdp.on("Network.loadingFinished", ({ requestId }) => this.end(requestId));
    cdp.on("Network.loadingFailed", ({ requestId }) => this.end(requestId));
    // The requests of a page that is left are never told to end.
    cdp.on("Page.frameNavigated", ({ frame }) => {
      if (!frame.parentId) for (const [id, { isPages }] of this.pending) if (isPages) this.end(id);
    });
    await send("Network.enable");
    await send("Fetch.enable", { patterns: [{ urlPattern: "*" }] });
  }

  private track(id: string, url: string, type: string): Pending | undefined {
    const isLongPoll = this.longPolls.some((part) => url.includes(part));
    if (!/^https?:/.test(url) || NEVER_AWAITED.includes(type) || isLongPoll || this.ended.has(id))
      return undefined;
    const known = this.pending.get(id);
    if (known) return known;
    const { nowMs } = this.clock;
    const record = { url: shownUrl(url), startMs: nowMs, endMs: null };
    const pending = {
      record,
      type,
      dueMs: nowMs + this.latencyMs,
      holds: [],
      isPages: false,
      isReleased: false,
      deadlineMs: 0,
    };
    this.requests.push(record);
    this.pending.set(id, pending);
    return pending;
  }

  private resume(requestId: string): void {
    // It fails for a request that the page has given up meanwhile.
    this.tab.cdp.send("Fetch.continueRequest", { requestId }).catch(() => undefined);
  }

  private end(id: string): void {
    this.ended.add(id);
    const pending = this.pending.get(id);
    if (!pending) return;
    pending.record.endMs = this.clock.nowMs;
    for (const hold of pending.holds) this.resume(hold);
    this.pending.delete(id);
    this.hasNews = true;
  }

  /** Whether a request is yet to be let go. */
  get isHolding(): boolean {
    return [...this.pending.values()].some(({ isReleased }) => !isReleased);
  }

  /** Lets go of what is due, and waits in real time for its answers. Tells whether any request has ended. */
  async deliver(): Promise<boolean> {
    for (const [id, pending] of this.pending) {
      if (pending.isReleased || pending.dueMs > this.clock.nowMs) continue;
      const waitSec = /^(XHR|Fetch)$/.test(pending.type)
        ? Math.min(MOST_CALL_SEC, this.tab.timeoutSec)
        : this.tab.timeoutSec;
      Object.assign(pending, { isReleased: true, deadlineMs: performance.now() + waitSec * 1000 });
      for (const hold of pending.holds.splice(0)) this.resume(hold);
      if (!pending.isPages) this.end(id);
    }
    while ([...this.pending.values()].some(({ deadlineMs }) => deadlineMs > performance.now()))
      await this.tab.guard(sleep(2));
    const { hasNews } = this;
    this.hasNews = false;
    return hasNews;
  }
}
