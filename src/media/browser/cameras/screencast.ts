import { setTimeout as sleep } from "node:timers/promises";
import { FRAME_MS } from "../../../core/motion/capture.js";
import { type Exposure, JPEG_QUALITY, type Shutter } from "./camera.js";
import { SteppedClock } from "./stepped-clock.js";

export const SCREENCAST_RATE = 0.1;

/** From the trigger on, the page plays by itself at a tenth of its speed, scripts too, and the browser sends what it paints. */
export class Screencast extends SteppedClock {
  private rolled: { realMs: number; pageMs: number } | undefined;
  private latest: Buffer | undefined;

  override async roll(): Promise<void> {
    const { cdp, send } = this.tab;
    cdp.on("Page.screencastFrame", ({ data, sessionId }) => {
      this.latest = Buffer.from(data, "base64");
      cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
    });
    await send("Page.startScreencast", { format: "jpeg", quality: JPEG_QUALITY });
    // Its pictures differ slightly from a screenshot, so the one before the trigger must be its own.
    await this.tab.guard(
      new Promise((resolve) => (this.latest ? resolve(0) : cdp.once("Page.screencastFrame", resolve))),
    );
    await send("Animation.setPlaybackRate", { playbackRate: SCREENCAST_RATE });
    this.rolled = { realMs: performance.now(), pageMs: this.nowMs };
  }

  /** A busy machine makes a step longer, by whole frames. */
  override async advance(ms: number): Promise<void> {
    const { rolled } = this;
    if (!rolled) return super.advance(ms);
    const aheadMs = () =>
      (performance.now() - rolled.realMs) * SCREENCAST_RATE - (this.nowMs - rolled.pageMs);
    await this.tab.guard(sleep(Math.max(0, (ms - aheadMs()) / SCREENCAST_RATE)));
    await this.runScripts(Math.max(ms, Math.floor(aheadMs() / FRAME_MS) * FRAME_MS));
  }

  override async expose(shutter: Shutter): Promise<Exposure> {
    if (!this.rolled) return super.expose(shutter);
    await this.tab.ask("painted");
    // The picture of what was just painted is still on its way.
    await sleep(FRAME_MS / SCREENCAST_RATE / 3);
    return { picture: this.latest, hasDamage: true };
  }
}
