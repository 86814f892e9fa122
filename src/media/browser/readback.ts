import { messageOf, SecondlookError } from "../../core/errors.js";
import type { ReadbackResult } from "../../core/motion/capture.js";
import type { Scene } from "../../core/motion/scene.js";
import { excerpt } from "../../core/wording.js";
import type { Stage } from "./stage.js";

const MOST_VALUE_CHARS = 100_000;

async function evaluated(stage: Stage, expression: string): Promise<unknown> {
  const asked = stage.tab.cdp.send("Runtime.evaluate", {
    expression,
    returnByValue: true,
    awaitPromise: true,
  });
  const { result, exceptionDetails: thrown } = await stage.runUntil(asked);
  if (thrown) throw new Error(thrown.exception?.description?.split("\n")[0] ?? thrown.text);
  return result.value;
}

/** With the page's cookies, and around the page's own scripts and cache. */
async function fetched({ context, scene }: Stage, handle: string): Promise<unknown> {
  const [, method = "GET", address = ""] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(handle) ?? [];
  const response = await context.request.fetch(new URL(address, scene.url).href, {
    method,
    timeout: scene.timeoutSec * 1000,
  });
  if (!response.ok()) throw new Error(`it answered ${response.status()}`);
  return response.json().catch(() => response.text());
}

function partAt(value: unknown, path = ""): unknown {
  const keys = path
    .replace(/^\$/, "")
    .split(/[.[\]]+/)
    .filter(Boolean);
  return keys.reduce((whole, key) => (whole as Record<string, unknown> | undefined)?.[key], value);
}

/** Asks for the ground truth once the page has settled. */
export async function readBack(stage: Stage, asked: NonNullable<Scene["readback"]>): Promise<ReadbackResult> {
  const { kind, handle, path, shownIn } = asked;
  stage.tab.doing = "evaluating the read-back handle";
  const shown = shownIn === undefined ? undefined : ((await stage.tab.ask("textOf", shownIn)) ?? null);
  try {
    const value = partAt(await (kind === "http" ? fetched : evaluated)(stage, handle), path);
    if ((JSON.stringify(value)?.length ?? 0) > MOST_VALUE_CHARS)
      throw new Error("its value is too large; narrow it with path");
    return { kind, handle, value, shown };
  } catch (error) {
    if (error instanceof SecondlookError) throw error;
    return { kind, handle, error: excerpt(messageOf(error).split("\n")[0] ?? "", 200) };
  }
}
