import type { CDPSession, Page } from "playwright-core";
import { messageOf, SecondlookError, throwIfCancelled } from "../../core/errors.js";
import { PROBE_NAME, type Probe } from "./probe-api.js";

type Asked<Name extends keyof Probe> = Awaited<ReturnType<Probe[Name]>>;

const BETWEEN_DOCUMENTS = /context was destroyed|Cannot find context|navigated or closed|Not attached/i;

/** One page, on which every wait has a real timeout and ends at once on a crash or a cancel. */
export class Tab {
  /** What is under way, for the message of a failure. */
  doing = "opening the page";
  private readonly waiting = new Set<(error: unknown) => void>();
  private failure: SecondlookError | undefined;

  constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    readonly timeoutSec: number,
    private readonly signal?: AbortSignal,
  ) {
    page.on("crash", () => this.fail(this.crashed()));
    signal?.addEventListener("abort", this.onAbort);
    page.on("close", () => signal?.removeEventListener("abort", this.onAbort));
  }

  private readonly onAbort = () => {
    for (const reject of this.waiting) reject(undefined);
  };

  private crashed(): SecondlookError {
    const hint = "Open it in Chromium to see why. A page that fills the memory crashes so.";
    return new SecondlookError("page-crashed", `The page crashed while ${this.doing}.`, hint);
  }

  private fail(failure: SecondlookError): void {
    this.failure ??= failure;
    for (const reject of this.waiting) reject(this.failure);
  }

  readonly guard = async <T>(work: Promise<T>): Promise<T> => {
    let reject: (error: unknown) => void = () => undefined;
    const stopped = new Promise<never>((_resolve, stop) => {
      reject = stop;
    });
    this.waiting.add(reject);
    if (this.failure || this.signal?.aborted) reject(this.failure);
    const timer = setTimeout(() => {
      const message = `The page hung while ${this.doing}: it did not respond for ${this.timeoutSec} s.`;
      const hint =
        "Look for a script that never ends, or a server that never answers. If it is only slow, raise timeoutSec.";
      this.fail(new SecondlookError("page-hung", message, hint));
    }, this.timeoutSec * 1000);
    try {
      return await Promise.race([work, stopped]);
    } catch (error) {
      throwIfCancelled(this.signal);
      throw this.failure ?? (/crashed|has been closed/i.test(messageOf(error)) ? this.crashed() : error);
    } finally {
      clearTimeout(timer);
      this.waiting.delete(reject);
    }
  };

  readonly send: CDPSession["send"] = (method, params) => this.guard(this.cdp.send(method, params));

  /** `undefined` between documents, and in one that has no probe, such as an error page. */
  async ask<Name extends keyof Probe>(
    name: Name,
    ...args: Parameters<Probe[Name]>
  ): Promise<Asked<Name> | undefined> {
    const expression = `globalThis.${PROBE_NAME}?.${name}(...${JSON.stringify(args)})`;
    const reply = await this.send("Runtime.evaluate", {
      expression,
      returnByValue: true,
      awaitPromise: name === "painted",
    }).catch((error: unknown) =>
      BETWEEN_DOCUMENTS.test(messageOf(error)) ? undefined : Promise.reject(error),
    );
    const thrown = reply?.exceptionDetails;
    if (!thrown) return reply?.result.value;
    const message = `The page could not be measured: ${thrown.exception?.description?.split("\n")[0] ?? thrown.text}.`;
    throw new SecondlookError("tool-failed", message, "Report this as a bug, with the page if you can.");
  }
}
