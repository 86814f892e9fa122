import { setTimeout as sleep } from "node:timers/promises";
import { FRAME_MS } from "../../../core/motion/capture.js";
import type { Tab } from "../tab.js";
import { type Camera, type Exposure, JPEG_QUALITY, type Shutter, startOfThisMinuteMs } from "./camera.js";

/**
 * Frames must come at rising times, so a further one at the same moment is this much later.
 * Chromium rounds to microseconds, and never answers for a frame that rounds to the time of the last.
 */
const NUDGE_MS = 0.01;
/** After this many tasks in a row, time moves on though more are queued. */
const MOST_TASKS = 1000;
const PUMP_EVERY_MS = 15;

/** The browser's whole clock is ours, and it draws only when told to. Needs the headless shell. */
export class VirtualTime implements Camera {
  nowMs = 0;
  private tab!: Tab;
  private baseMs = 0;
  private drawnMs = 0;

  async prepare(): Promise<void> {}
  async roll(): Promise<void> {}

  /** Pausing before the first navigation is what makes two runs give the same bytes. */
  async attach(tab: Tab): Promise<void> {
    this.tab = tab;
    const paused = { policy: "pause", initialVirtualTime: startOfThisMinuteMs() / 1000 } as const;
    this.baseMs = (await tab.send("Emulation.setVirtualTimePolicy", paused)).virtualTimeTicksBase;
  }

  /** Always with a budget and never under another policy: time then jumps by hours. */
  async advance(ms: number): Promise<void> {
    const { tab } = this;
    const expired = new Promise((resolve) => tab.cdp.once("Emulation.virtualTimeBudgetExpired", resolve));
    await tab.send("Emulation.setVirtualTimePolicy", {
      policy: "advance",
      budget: ms,
      maxVirtualTimeTaskStarvationCount: MOST_TASKS,
    });
    await tab.guard(expired);
    this.nowMs += ms;
  }

  private async draw(withPicture: boolean): Promise<Exposure> {
    this.drawnMs = Math.max(this.nowMs, this.drawnMs + NUDGE_MS);
    const { hasDamage, screenshotData } = await this.tab.send("HeadlessExperimental.beginFrame", {
      frameTimeTicks: this.baseMs + this.drawnMs,
      interval: FRAME_MS,
      ...(withPicture && { screenshot: { format: "jpeg", quality: JPEG_QUALITY, optimizeForSpeed: true } }),
    });
    return { hasDamage, picture: screenshotData ? Buffer.from(screenshotData, "base64") : undefined };
  }

  async expose(shutter: Shutter): Promise<Exposure> {
    const exposure = await this.draw(shutter === "always");
    return shutter === "if-damaged" && exposure.hasDamage ? this.draw(true) : exposure;
  }

  /** The frame after a picture always reports damage. */
  async rest(): Promise<void> {
    await this.draw(false);
  }

  async pumpUntil<T>(work: Promise<T>): Promise<T> {
    const done = this.tab.guard(work).then((value) => ({ value }));
    for (;;) {
      const ended = await Promise.race([done, sleep(PUMP_EVERY_MS)]);
      if (ended) return ended.value;
      await this.draw(false);
    }
  }
}
