import type { BrowserContext } from "playwright-core";
import { messageOf } from "../../../core/errors.js";
import type { Tab } from "../tab.js";
import { type Camera, type Exposure, JPEG_QUALITY, type Shutter, startOfThisMinuteMs } from "./camera.js";

/** This browser does not say when it has drawn, so even a page that seems at rest is looked at this often. */
const LOOK_EVERY_FRAMES = 6;

/** For any Chromium: scripts get a clock of ours, and animations are moved on by hand. */
export class SteppedClock implements Camera {
  nowMs = 0;
  protected tab!: Tab;
  private framesUnseen = 0;

  async prepare(context: BrowserContext): Promise<void> {
    await context.addInitScript("globalThis.__secondlookFrame = requestAnimationFrame.bind(globalThis)");
    const startMs = startOfThisMinuteMs();
    await context.clock.install({ time: startMs - 60_000 });
    await context.clock.pauseAt(startMs);
  }

  async attach(tab: Tab): Promise<void> {
    this.tab = tab;
    await tab.send("Animation.enable");
    await tab.send("Animation.setPlaybackRate", { playbackRate: 0 });
  }

  async roll(): Promise<void> {}
  async rest(): Promise<void> {}

  protected async runScripts(ms: number): Promise<void> {
    // An error in one of the page's timers is passed on to us. A browser would only log it.
    const ran = this.tab.page.clock.runFor(ms).catch((error: unknown) => {
      if (/crashed|has been closed/i.test(messageOf(error))) throw error;
    });
    await this.tab.guard(ran);
    this.nowMs += ms;
  }

  async advance(ms: number): Promise<void> {
    await this.tab.ask("advanceAnimations", ms);
    await this.runScripts(ms);
  }

  async expose(shutter: Shutter): Promise<Exposure> {
    if (shutter === "if-damaged" && ++this.framesUnseen < LOOK_EVERY_FRAMES) return {};
    this.framesUnseen = 0;
    await this.tab.ask("painted");
    if (shutter === "never") return {};
    const { data } = await this.tab.send("Page.captureScreenshot", {
      format: "jpeg",
      quality: JPEG_QUALITY,
      optimizeForSpeed: true,
    });
    return { picture: Buffer.from(data, "base64"), hasDamage: true };
  }

  pumpUntil<T>(work: Promise<T>): Promise<T> {
    return this.tab.guard(work);
  }
}
