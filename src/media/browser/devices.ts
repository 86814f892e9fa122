import type { BrowserContextOptions } from "playwright-core";
import { SecondlookError } from "../../core/errors.js";
import type { Scene } from "../../core/motion/scene.js";
import { didYouMean } from "../../core/wording.js";

const DEFAULT_VIEWPORT = { width: 1280, height: 720 };

type Screen = BrowserContextOptions & { viewport: { width: number; height: number } };

/** A device lends its size, touch and user agent. Frames have one pixel for each CSS pixel, whatever its density. */
export async function screenOf({ device, viewport }: Pick<Scene, "device" | "viewport">): Promise<Screen> {
  if (device === null) return { viewport: viewport ?? DEFAULT_VIEWPORT };
  const { devices } = await import("playwright-core");
  const names = Object.keys(devices);
  const known = devices[names.find((name) => name.toLowerCase() === device.toLowerCase()) ?? ""];
  if (!known) {
    const hint = `${didYouMean(device, names)}Name one of Playwright's devices, such as "Pixel 7", or give a viewport.`;
    throw new SecondlookError("bad-config", `There is no device "${device}".`, hint);
  }
  const { userAgent, isMobile, hasTouch } = known;
  return { userAgent, isMobile, hasTouch, viewport: viewport ?? known.viewport };
}
