// Bringing the app up, and down again.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SecondlookError, throwIfCancelled } from "../../core/errors.js";
import type { Job } from "../../core/progress.js";
import { shownUrl } from "../../media/browser/network.js";
import { runShell } from "../shell.js";
import type { App, FlowPlan } from "./plan.js";
import { serveFolder } from "./serve-folder.js";

const PROBE_TIMEOUT_MS = 3000;
const PROBE_EVERY_MS = 100;
const A_DAY_SEC = 86_400;
const STOP_TIMEOUT_SEC = 60;

/** A login page or a 404 shows that the app is up too. A named probe must succeed. */
async function answers(url: string, isNamed: boolean): Promise<boolean> {
  const response = await fetch(url, {
    redirect: "manual",
    signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
  }).catch(() => undefined);
  await response?.body?.cancel().catch(() => undefined);
  return response !== undefined && response.status < (isNamed ? 404 : 500);
}

async function untilReady(app: App, url: string, job: Job, whyNot: () => string | undefined): Promise<void> {
  const deadlineMs = performance.now() + app.readyTimeoutSec * 1000;
  while (!(await answers(url, app.ready !== undefined))) {
    throwIfCancelled(job.signal);
    const failure = whyNot();
    if (failure)
      throw new SecondlookError(
        "tool-failed",
        `The app did not start: ${failure}`,
        `Run "${app.start}" in ${app.cwd} yourself to see why.`,
      );
    if (performance.now() > deadlineMs) {
      const hint = "Check that ready or baseUrl is where the app listens, or raise readyTimeoutSec.";
      throw new SecondlookError(
        "unreachable",
        `The app was not ready at ${shownUrl(url)} after ${app.readyTimeoutSec} s.`,
        hint,
      );
    }
    await sleep(PROBE_EVERY_MS);
  }
}

async function withStarted<T>(
  { app, warnings }: FlowPlan,
  url: string,
  job: Job,
  work: () => Promise<T>,
): Promise<T> {
  const { start, stop, cwd } = app;
  if (start && (await answers(url, app.ready !== undefined))) {
    warnings.push(
      `${shownUrl(url)} was already answering, so the start command was not run, and that server was reviewed.`,
    );
    return work();
  }
  if (start && !existsSync(cwd))
    throw new SecondlookError("not-found", `There is no folder ${cwd} to start the app in.`, "Correct cwd.");
  const ending = new AbortController();
  const shell = { cwd, env: process.env };
  let failure: string | undefined;
  job.report?.("Starting the app");
  // What the command leaves in the background must live on after it.
  const command = process.platform === "win32" ? start : `{ ${start}\n} && exec sleep ${A_DAY_SEC}`;
  const running =
    start &&
    runShell(command ?? start, { ...shell, timeoutSec: A_DAY_SEC, signal: ending.signal }).then(
      (why) => (failure = why),
      () => undefined,
    );
  try {
    if (start || app.ready) await untilReady(app, url, job, () => failure);
    return await work();
  } finally {
    const stopFailure = start && stop && (await runShell(stop, { ...shell, timeoutSec: STOP_TIMEOUT_SEC }));
    if (stopFailure) warnings.push(`The app may still be running: in stopping it, ${stopFailure}`);
    ending.abort();
    await running;
  }
}

/** Gives `work` the app's address. What was started for it is stopped, however it ends. */
export async function withApp<T>(
  plan: FlowPlan,
  job: Job,
  work: (baseUrl: string | undefined) => Promise<T>,
): Promise<T> {
  const { app } = plan;
  const served = app.serve === undefined ? undefined : await serveFolder(app.serve);
  try {
    const baseUrl = served?.url ?? app.baseUrl;
    const home = baseUrl ?? plan.at(baseUrl).scenes[0]?.url;
    const probe = URL.canParse(app.ready ?? "", home) ? new URL(app.ready ?? "", home).href : "";
    return await withStarted(plan, probe, job, () => work(baseUrl));
  } finally {
    served?.close();
  }
}
