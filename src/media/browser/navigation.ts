import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, SecondlookError } from "../../core/errors.js";
import { deferred } from "../../core/promises.js";
import { shownUrl } from "./network.js";
import type { Tab } from "./tab.js";

const CAUSES: Readonly<Record<string, string>> = {
  CONNECTION_REFUSED: "nothing is listening there",
  NAME_NOT_RESOLVED: "its host name is unknown",
  EMPTY_RESPONSE: "its server closed the connection",
  CONNECTION_RESET: "its server closed the connection",
  CERT_AUTHORITY_INVALID: "its certificate is not trusted",
  TOO_MANY_REDIRECTS: "it redirects without end",
  UNSAFE_PORT: "browsers refuse that port",
  FILE_NOT_FOUND: "there is no such file",
  ABORTED: "it is a download, or has no content",
};

/** In real time. */
const FORM_START_MS = 1500;

export function unreachable(url: string, why: string): SecondlookError {
  const cause = CAUSES[why.replace("net::ERR_", "")];
  return new SecondlookError(
    "unreachable",
    `${shownUrl(url)} cannot be reached: ${cause ? `${cause} (${why})` : why}.`,
    "Start the app or correct the URL. An adapter's start command can start it for you.",
  );
}

/** Follows the page loads of the main frame. */
export class Navigation {
  /** Of the last document. */
  landed = { askedUrl: "about:blank", url: "about:blank", status: 0, wasRedirected: false };
  private frameId = "";
  private underWay: ReturnType<typeof deferred<void>> | undefined;
  /** A form is sent by a later task, which runs only once time moves on. */
  private isFormQueued = false;
  private failure: SecondlookError | undefined;
  private documents = new Map<string, string>();

  constructor(private readonly tab: Tab) {}

  async start(): Promise<void> {
    const { cdp, send } = this.tab;
    this.frameId = (await send("Page.getFrameTree")).frameTree.frame.id;
    const onMain = (act: () => void) => (event: { frameId: string }) =>
      event.frameId === this.frameId && act();
    cdp.on("Page.frameRequestedNavigation", ({ frameId, disposition, url, reason }) => {
      if (frameId !== this.frameId || disposition !== "currentTab" || !/^(https?|file):/.test(url)) return;
      if (reason.startsWith("formSubmission")) this.isFormQueued = true;
      else this.expect();
    });
    cdp.on("Page.frameNavigated", ({ frame }) => frame.id === this.frameId && this.arrive());
    cdp.on("Page.navigatedWithinDocument", onMain(this.arrive));
    cdp.on("Page.downloadWillBegin", onMain(this.arrive));
    cdp.on("Network.requestWillBeSent", ({ type, frameId, requestId, request, redirectResponse }) => {
      if (type !== "Document" || frameId !== this.frameId) return;
      this.documents.set(requestId, request.url);
      if (this.isFormQueued) this.expect();
      const askedUrl = redirectResponse ? this.landed.askedUrl : request.url;
      this.landed = { askedUrl, url: request.url, status: 0, wasRedirected: redirectResponse !== undefined };
    });
    cdp.on("Network.responseReceived", ({ requestId, response }) => {
      if (this.documents.has(requestId)) this.landed.status = response.status;
    });
    cdp.on("Network.loadingFailed", ({ requestId, errorText, canceled }) => {
      const url = this.documents.get(requestId);
      if (url === undefined) return;
      if (!canceled && this.landed.status < 400) this.failure = unreachable(url, errorText);
      this.arrive();
    });
    await send("Page.enable");
  }

  private expect(): void {
    this.underWay ??= deferred();
  }

  private readonly arrive = (): void => {
    this.isFormQueued = false;
    this.underWay?.resolve();
    this.underWay = undefined;
  };

  /** Moves time on. A form that was queued by then is under way after it, unless the page has stopped it. */
  async withQueuedForm(advance: () => Promise<void>): Promise<void> {
    const wasQueued = this.isFormQueued;
    await advance();
    if (!wasQueued) return;
    const untilMs = performance.now() + FORM_START_MS;
    while (this.isFormQueued && !this.underWay && performance.now() < untilMs) await this.tab.guard(sleep(2));
    this.isFormQueued = false;
  }

  /** A document takes no time on the page's clock: that waits until the server has answered. */
  async arrived(): Promise<boolean> {
    const { underWay } = this;
    if (underWay) await this.tab.guard(underWay.promise);
    if (this.failure) throw this.failure;
    return underWay !== undefined;
  }

  async goTo(url: string): Promise<void> {
    const { errorText } = await this.tab.send("Page.navigate", { url }).catch((error: unknown) => {
      if (!(error instanceof SecondlookError)) throw unreachable(url, messageOf(error));
      throw error.code === "page-hung"
        ? unreachable(url, `it did not answer in ${this.tab.timeoutSec} s`)
        : error;
    });
    if (errorText && this.landed.status < 400 && !/AUTH/.test(errorText.replace("AUTHORITY", "")))
      throw unreachable(url, errorText);
    if (errorText && this.landed.status === 0) this.landed.status = 401;
    if (errorText) this.failure = undefined;
  }

  async goBack(): Promise<void> {
    const { currentIndex, entries } = await this.tab.send("Page.getNavigationHistory");
    const earlier = entries[currentIndex - 1];
    if (!earlier || earlier.url === "about:blank") {
      const hint = "Add a set-up step that leaves the first page, such as a click on a link.";
      throw new SecondlookError("usage", "There is no page to go back to.", hint);
    }
    this.expect();
    await this.tab.send("Page.navigateToHistoryEntry", { entryId: earlier.id });
  }
}
