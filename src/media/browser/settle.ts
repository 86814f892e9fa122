// Waiting for the page to come to rest before a step, so that nothing earlier is blamed on the transition.
import type { Stage } from "./stage.js";

/** Nobody looks at these frames, so time moves in strides. */
export const STRIDE_MS = 96;
/** Banners and entrances often wait this long after a load. */
export const QUIET_AFTER_LOAD_MS = 1000;
export const QUIET_AFTER_STEP_MS = 300;
/** A page that is not loading and still changes after this long never rests. */
const MOST_RESTLESS_MS = 2500;
const MOST_BUSY_MS = 6000;

/** Tells whether the page came to rest. */
export async function settle(stage: Stage, quietMs: number): Promise<boolean> {
  let [stillMs, freeMs] = [0, 0];
  for (let waitedMs = 0; waitedMs < MOST_BUSY_MS && freeMs < MOST_RESTLESS_MS; waitedMs += STRIDE_MS) {
    const { sample, hasDamage, hasNews } = await stage.tick(STRIDE_MS, () => "never");
    if (sample?.loops.length) await stage.tab.ask("calm", 0);
    const isBusy =
      !sample || sample.animations.length + sample.loaders.length > 0 || !(await stage.tab.ask("isLoaded"));
    freeMs += isBusy ? 0 : STRIDE_MS;
    stillMs = isBusy || hasDamage || hasNews || sample.changes.length > 0 ? 0 : stillMs + STRIDE_MS;
    if (stillMs >= quietMs) return true;
  }
  return false;
}
