import { readFile } from "node:fs/promises";
import type { BrowserContext, BrowserContextOptions } from "playwright-core";
import { SecondlookError } from "../../core/errors.js";
import type { Sample } from "../../core/motion/capture.js";
import type { CaptureMethod } from "../../core/motion/flow.js";
import { focusTargetOf, type Scene } from "../../core/motion/scene.js";
import { PACKAGE_ROOT } from "../../core/package-root.js";
import { once } from "../../core/promises.js";
import type { Camera, Exposure, Shutter } from "./cameras/camera.js";
import { Screencast } from "./cameras/screencast.js";
import { SteppedClock } from "./cameras/stepped-clock.js";
import { VirtualTime } from "./cameras/virtual-time.js";
import { screenOf } from "./devices.js";
import { Navigation } from "./navigation.js";
import { Network } from "./network.js";
import type { ProbeOptions } from "./probe-api.js";
import type { Studio } from "./studio.js";
import { Tab } from "./tab.js";

export type StorageState = BrowserContextOptions["storageState"];

export interface StageOptions {
  storageState?: StorageState;
  reducedMotion?: boolean;
  signal?: AbortSignal;
}

export interface Tick extends Exposure {
  /** `undefined` between documents. */
  sample: Sample | undefined;
  /** Whether the document changed, or an answer came. */
  hasNews: boolean;
  /** That, or whether a script or an animation is at work. */
  hasStirred: boolean;
}

const CAMERAS: Readonly<Record<CaptureMethod, new () => Camera>> = {
  "virtual-time": VirtualTime,
  "stepped-clock": SteppedClock,
  screencast: Screencast,
};

const probeSource = once(() => readFile(new URL("dist/assets/probe.js", PACKAGE_ROOT), "utf8"));

/** A sample without what happened in its frame. */
export function standing(sample: Sample): Sample {
  return { ...sample, shifts: [], changes: [], fontSwaps: [], busyWait: undefined };
}

/** A fresh browser profile with one page, whose time moves only when we move it. */
export class Stage {
  readonly network: Network;
  readonly navigation: Navigation;
  last: Sample | undefined;
  /** The page's time at the trigger. */
  zeroMs = 0;

  private constructor(
    readonly context: BrowserContext,
    readonly tab: Tab,
    readonly camera: Camera,
    readonly scene: Scene,
  ) {
    this.network = new Network(tab, camera, scene.longPolls);
    this.navigation = new Navigation(tab);
  }

  static async open(studio: Studio, scene: Scene, options: StageOptions): Promise<Stage> {
    const context = await (await studio.browser()).newContext({
      ...(await screenOf(scene)),
      colorScheme: scene.colorScheme,
      reducedMotion: options.reducedMotion ? "reduce" : "no-preference",
      storageState: options.storageState,
      acceptDownloads: false,
    });
    const camera = new CAMERAS[studio.info.method]();
    await camera.prepare(context);
    const told: ProbeOptions = {
      loading: scene.loading,
      ignore: scene.ignore,
      focusTarget: focusTargetOf(scene.rubric),
    };
    await context.addInitScript(`{ const OPTIONS = ${JSON.stringify(told)}; ${await probeSource()} }`);
    const page = await context.newPage();
    const tab = new Tab(page, await context.newCDPSession(page), scene.timeoutSec, options.signal);
    const stage = new Stage(context, tab, camera, scene);
    await camera.attach(tab);
    await stage.network.start();
    await stage.navigation.start();
    return stage;
  }

  /** Lets all that is due reach the page. The call into the page also flushes what that has to tell us. */
  private async drain(): Promise<{ hasNews: boolean; wantsFrame: boolean }> {
    let hasNews = false;
    for (;;) {
      const stirring = await this.tab.ask("stirring", this.camera.nowMs - this.zeroMs);
      const hasArrived = (await this.navigation.arrived()) || (await this.network.deliver());
      hasNews ||= hasArrived || stirring?.hasMutated !== false;
      if (!hasArrived) return { hasNews, wantsFrame: stirring?.wantsFrame ?? false };
    }
  }

  /** Moves time on, and draws one frame. `shutterFor` is told whether the page has stirred. */
  async tick(ms: number, shutterFor: (hasStirred: boolean) => Shutter): Promise<Tick> {
    await this.navigation.arrived();
    if (ms > 0) await this.navigation.withQueuedForm(() => this.camera.advance(ms));
    const { hasNews, wantsFrame } = await this.drain();
    const hasStirred = hasNews || wantsFrame || Boolean(this.last?.animations.length);
    const shutter = shutterFor(hasStirred);
    const exposure = await this.camera.expose(shutter);
    const rescan = hasStirred || exposure.hasDamage === true || shutter !== "if-damaged";
    const isAsItWas = !rescan && exposure.hasDamage === false;
    const sample = isAsItWas
      ? this.last && standing(this.last)
      : await this.tab.ask("sample", { stamp: this.camera.nowMs - this.zeroMs, rescan });
    this.last = sample ?? this.last;
    return { ...exposure, sample, hasNews, hasStirred };
  }

  /** Moves time on until `work` is done, for what the page can finish only so. */
  async runUntil<T>(work: Promise<T>): Promise<T> {
    let isDone = false;
    const ended = this.tab.guard(work).finally(() => {
      isDone = true;
    });
    ended.catch(() => undefined);
    await this.tab.ask("isLoaded");
    while (!isDone) await this.tick(48, () => "never");
    return ended;
  }

  async assertSelectors(): Promise<void> {
    const bad = await this.tab.ask("badSelector");
    if (bad === undefined) return;
    throw new SecondlookError(
      "bad-config",
      `"${bad}" is not a CSS selector.`,
      "loading, ignore and focusIntent take plain CSS.",
    );
  }
}

/** After a hang or a crash the whole browser is closed, as its renderer may still be spinning. */
export async function withStage<T>(
  studio: Studio,
  scene: Scene,
  options: StageOptions,
  work: (stage: Stage) => Promise<T>,
): Promise<T> {
  let stage: Stage | undefined;
  try {
    stage = await Stage.open(studio, scene, options);
    const result = await work(stage);
    await stage.context.close();
    return result;
  } catch (error) {
    await studio.close();
    throw error;
  }
}
