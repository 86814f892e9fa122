import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { SecondlookError } from "../../core/errors.js";

export interface Browsers {
  /** The headless shell, which alone can be driven frame by frame. */
  shell?: string;
  chromium?: string;
}

const SHELLS = ["chromium-headless-shell", "chrome-headless-shell"];
const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"];
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

export const INSTALL_SHELL =
  'Install it with "sudo apt-get install chromium-headless-shell" or "npx playwright-core install --only-shell chromium"';

function onPath(names: readonly string[]): string[] {
  const dirs = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) =>
    dirs.map((dir) => join(dir, process.platform === "win32" ? `${name}.exe` : name)),
  );
}

function inside(dir: string, pattern: RegExp): string[] {
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => pattern.test(name)) : [];
  return names.sort((a, b) => b.localeCompare(a, "en", { numeric: true })).map((name) => join(dir, name));
}

/** Those that Playwright has downloaded for the user's own tests, the newest first. */
function playwrightShells(): string[] {
  const { PLAYWRIGHT_BROWSERS_PATH, LOCALAPPDATA } = process.env;
  const caches = [join(homedir(), ".cache"), join(homedir(), "Library/Caches"), LOCALAPPDATA ?? []].flat();
  const homes = PLAYWRIGHT_BROWSERS_PATH
    ? [PLAYWRIGHT_BROWSERS_PATH]
    : caches.map((it) => join(it, "ms-playwright"));
  return homes
    .flatMap((home) => inside(home, /^chromium_headless_shell-/))
    .flatMap((dir) => inside(dir, /^chrome-/))
    .flatMap((dir) => inside(dir, /^(chrome-headless-shell|headless_shell)(\.exe)?$/));
}

function installedApps(): string[] {
  const { ProgramFiles, LOCALAPPDATA, "ProgramFiles(x86)": older } = process.env;
  return [
    ...["/Applications", join(homedir(), "Applications")].flatMap((dir) =>
      MAC_APPS.map((name) => join(dir, `${name}.app/Contents/MacOS`, name)),
    ),
    ...[ProgramFiles, older, LOCALAPPDATA].flatMap((dir) =>
      dir ? WINDOWS_APPS.map((it) => join(dir, it)) : [],
    ),
  ];
}

/** SECONDLOOK_CHROMIUM alone if it is set, else what this machine has. */
export function findBrowsers(): Browsers {
  const named = process.env.SECONDLOOK_CHROMIUM;
  if (!named) {
    return {
      shell: [...onPath(SHELLS), ...playwrightShells()].find(existsSync),
      chromium: [...onPath(COMMANDS), ...installedApps()].find(existsSync),
    };
  }
  const path = [named, ...onPath([named])].find(existsSync);
  if (path) return /headless.shell/i.test(basename(path)) ? { shell: path } : { chromium: path };
  throw new SecondlookError(
    "missing-tool",
    `SECONDLOOK_CHROMIUM names ${named}, which does not exist.`,
    "Correct it, or unset it to use the Chromium on PATH.",
  );
}
