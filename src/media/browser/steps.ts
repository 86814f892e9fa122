// Doing what a user does. Input is sent raw, as Playwright's own actions wait for frames that never come.
import type { Locator } from "playwright-core";
import { messageOf, SecondlookError } from "../../core/errors.js";
import { describeStep, type Step, type Trigger } from "../../core/motion/flow.js";
import { excerpt } from "../../core/wording.js";
import { assertAdmitted, loginWall } from "./login-wall.js";
import { shownUrl } from "./network.js";
import { type Aim, PROBE_NAME, type Probe } from "./probe-api.js";
import { QUIET_AFTER_LOAD_MS, QUIET_AFTER_STEP_MS, STRIDE_MS, settle } from "./settle.js";
import type { Stage } from "./stage.js";

/** The page's time that an element is given to appear, and the real time, for what our clock does not drive. */
const PATIENCE = { pageMs: 8000, realMs: 1500 };

function missing(message: string, hint: string): SecondlookError {
  return new SecondlookError("no-such-element", message, hint);
}

async function locate(stage: Stage, selector: string): Promise<Locator> {
  const { tab, camera } = stage;
  const all = tab.page.locator(selector);
  const shown = all.filter({ visible: true });
  const count = (locator: Locator) =>
    tab.guard(locator.count()).catch((error: unknown) => {
      if (error instanceof SecondlookError) throw error;
      if (!/selector|token|engine/i.test(messageOf(error))) return 0;
      throw missing(`"${selector}" is not a selector.`, "Write CSS, such as #open, or text=Open.");
    });
  const [fromMs, realMs] = [camera.nowMs, performance.now()];
  while ((await count(shown)) === 0) {
    const spentMs = performance.now() - realMs;
    const isPatient = camera.nowMs - fromMs < PATIENCE.pageMs || spentMs < PATIENCE.realMs;
    if (isPatient && spentMs < tab.timeoutSec * 1000) {
      await stage.tick(2 * STRIDE_MS, () => "never");
      continue;
    }
    const where = shownUrl(tab.page.url());
    if (await tab.ask("hasPasswordField"))
      throw loginWall(`${where} asks for a password, and shows no "${selector}"`);
    if ((await count(all)) > 0)
      throw missing(`"${selector}" is on ${where}, but hidden.`, "Add a set-up step that shows it.");
    throw missing(
      `"${selector}" matches nothing on ${where}.`,
      "Correct the selector, or add a set-up step that brings it up.",
    );
  }
  if (camera.nowMs > fromMs) await settle(stage, QUIET_AFTER_STEP_MS);
  return shown.first();
}

function onElement<Name extends "aimAt" | "focus" | "submit">(stage: Stage, element: Locator, name: Name) {
  const call = (node: unknown, [probe, method]: readonly [string, string]) =>
    (globalThis as unknown as Record<string, Record<string, (node: unknown) => unknown>>)[probe]?.[method]?.(
      node,
    );
  return stage.tab.guard(element.evaluate(call, [PROBE_NAME, name] as const)) as Promise<
    ReturnType<Probe[Name]>
  >;
}

async function aim(stage: Stage, selector: string, element: Locator): Promise<Aim> {
  const aimed = await onElement(stage, element, "aimAt");
  if (aimed.coveredBy === null) return aimed;
  if (await stage.tab.ask("hasPasswordField")) throw loginWall(`a password prompt covers "${selector}"`);
  throw missing(`"${selector}" is covered by ${aimed.coveredBy}.`, "Add a set-up step that dismisses that.");
}

async function focus(stage: Stage, selector: string, element: Locator): Promise<void> {
  if (!(await onElement(stage, element, "focus")))
    throw missing(
      `"${selector}" cannot take focus.`,
      "Name a field, a button, a link, or an element with tabindex.",
    );
}

/** Gets ready for a trigger, up to its last act, which it gives. What the approach sets off, such as a hover, is not judged. */
export async function approach(stage: Stage, trigger: Trigger): Promise<() => Promise<unknown>> {
  const { tab, camera, navigation } = stage;
  const { mouse, keyboard } = tab.page;
  const moveTo = ({ x, y }: Pick<Aim, "x" | "y">) => camera.pumpUntil(mouse.move(x, y));
  if (trigger.kind === "navigate") return () => navigation.goTo(trigger.url);
  if (trigger.kind === "back") return () => navigation.goBack();

  const { selector = "" } = trigger;
  const element = selector ? await locate(stage, selector) : undefined;
  if (trigger.kind === "scroll") {
    const { width = 0, height = 0 } = tab.page.viewportSize() ?? {};
    await moveTo(element ? await aim(stage, selector, element) : { x: width / 2, y: height / 2 });
    return () => camera.pumpUntil(mouse.wheel(0, trigger.byPx));
  }
  if (trigger.kind === "key" || trigger.kind === "type") {
    if (element) await focus(stage, selector, element);
    if (trigger.kind === "type")
      return () => tab.guard(keyboard.type(process.env[trigger.env ?? ""] ?? trigger.text));
    return () =>
      tab.guard(keyboard.press(trigger.key)).catch((error: unknown) => {
        if (!/Unknown key/.test(messageOf(error))) throw error;
        throw new SecondlookError(
          "bad-config",
          `There is no key "${excerpt(trigger.key)}".`,
          "Write it as Escape, ArrowRight or Control+K.",
        );
      });
  }

  if (!element) throw missing("The step names no element.", "Give it a selector.");
  if (trigger.kind === "focus" || trigger.kind === "submit") {
    await onElement(stage, element, "aimAt");
    if (trigger.kind === "focus") return () => focus(stage, selector, element);
    return async () => {
      if (!(await onElement(stage, element, "submit")))
        throw missing(`"${selector}" is in no form.`, "Name the form, or use a click on its button.");
    };
  }

  const aimed = await aim(stage, selector, element);
  if (trigger.kind === "hover") return () => moveTo(aimed);
  if (aimed.isDisabled) throw missing(`"${selector}" is disabled.`, "Add the set-up steps that enable it.");
  await moveTo(aimed);
  return async () => {
    await tab.guard(mouse.down());
    await tab.guard(mouse.up());
  };
}

export async function openPage(stage: Stage, url: string): Promise<void> {
  stage.tab.doing = `loading ${shownUrl(url)}`;
  await stage.navigation.goTo(url);
  if (stage.navigation.landed.status < 400) await settle(stage, QUIET_AFTER_LOAD_MS);
}

/** Does steps that are not judged. Gives how far each address had been scrolled when it was left. */
export async function perform(stage: Stage, steps: readonly Step[]): Promise<Record<string, number>> {
  const scrollByUrl: Record<string, number> = {};
  for (const step of steps) {
    stage.tab.doing = `doing the step "${describeStep(step)}"`;
    if (step.kind === "waitFor") await locate(stage, step.selector);
    else if (step.kind === "wait") {
      for (let leftMs = step.ms; leftMs > 0; leftMs -= STRIDE_MS) await stage.tick(STRIDE_MS, () => "never");
    } else {
      const act = await approach(stage, step);
      const { sample } = await stage.tick(STRIDE_MS, () => "never");
      if (sample) scrollByUrl[sample.url] = sample.scroll.yPx;
      await act();
      await settle(stage, QUIET_AFTER_LOAD_MS);
      if (step.kind === "navigate") await assertAdmitted(stage, step.url);
    }
  }
  return scrollByUrl;
}
