import { type Browser, chromium } from "playwright-core";
import { findBrowsers } from "../../src/media/browser/find-browser.js";

/** A whole Chromium, which plays H.264. */
export function findChromium() {
  const { chromium: whole, shell } = findBrowsers();
  const found = whole ?? shell;
  if (!found) throw new Error("No Chromium was found. Install it, or set SECONDLOOK_CHROMIUM to its path.");
  return found;
}

/** A browser that would let a page autoplay, so that a test can show that ours does not. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--autoplay-policy=no-user-gesture-required"],
  });
}
