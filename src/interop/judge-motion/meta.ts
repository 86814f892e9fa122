import { createRequire } from "node:module";
import { arch, availableParallelism, platform, release } from "node:os";
import { JPEG_QUALITY } from "../../media/browser/cameras/camera.js";
import { VERSION } from "../../records/version.js";
import { playbackRateOf } from "./signals.js";
import type { Transition } from "./transition.js";

export function machineOf(): Record<string, string | number> {
  return {
    platform: platform(),
    release: release(),
    arch: arch(),
    node: process.version,
    cpuCount: availableParallelism(),
  };
}

/** meta.json. */
export function metaOf(transition: Transition): Record<string, unknown> {
  const { scene, flow, examination } = transition;
  const { browser, viewport, contextMode, startedAt, frames } = examination.take.capture;
  return {
    harnessVersion: `secondlook ${VERSION}`,
    playwrightVersion: createRequire(import.meta.url)("playwright-core/package.json").version,
    captureMode: browser.method,
    spec: { file: flow.file, flow: flow.name, transition: scene.spec },
    url: scene.url,
    viewport,
    jpegQuality: JPEG_QUALITY,
    playbackRate: playbackRateOf(transition),
    contextMode,
    latencyMs: scene.latencyMs,
    budget: { baseMs: scene.budgetMs, effectiveMs: frames.at(-1)?.atMs },
    startedUtc: startedAt,
    chromiumExecutable: browser.executable,
    chromiumVersion: browser.version,
    videoPath: null,
    machine: { ...machineOf(), slowness: browser.slowness },
  };
}
