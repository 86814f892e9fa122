// Stepping hides slow code: a heavy page and a light one give the same pictures. A trace still shows it.
import type { PageTask } from "../../core/motion/capture.js";
import { round } from "../../core/wording.js";
import { STAMP_PREFIX } from "./probe-api.js";
import type { Tab } from "./tab.js";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds, as are `dur` and the thread's own `tdur`. */
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { data?: { message?: string } };
}

interface Profile {
  nodes: {
    id: number;
    callFrame: { functionName: string; url: string; lineNumber: number };
    children?: number[];
  }[];
  startTime: number;
  samples?: number[];
  timeDeltas?: number[];
}

/** A shorter task fits in a frame. */
const LEAST_TASK_MS = 16;
const SAMPLE_EVERY_US = 4000;

/** For each of a profile's samples, its time and the innermost function of the page's own. */
function samplesOf({
  nodes,
  startTime,
  samples = [],
  timeDeltas = [],
}: Profile): { atUs: number; script?: string }[] {
  const scripts = new Map<number, string | undefined>();
  // A parent is listed before its children, who inherit its name unless they have a file of their own.
  for (const { id, callFrame, children = [] } of nodes) {
    const { functionName, url, lineNumber } = callFrame;
    if (/^https?:/.test(url)) {
      const file = new URL(url).pathname.split("/").at(-1) || "the page";
      scripts.set(id, `${functionName || "a function"} (${file}:${lineNumber + 1})`);
    }
    for (const child of children) scripts.set(child, scripts.get(id));
  }
  let atUs = startTime;
  return samples.map((id, index) => {
    atUs += timeDeltas[index] ?? 0;
    return { atUs, script: scripts.get(id) };
  });
}

function commonest(scripts: readonly string[]): string | null {
  const counts = new Map<string, number>();
  for (const script of scripts) counts.set(script, (counts.get(script) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

function tasksIn(events: readonly TraceEvent[], profile: Profile | undefined): PageTask[] | null {
  const stamps = events
    .filter(({ args }) => args?.data?.message?.startsWith(STAMP_PREFIX))
    .sort((a, b) => a.ts - b.ts);
  const threads = new Set(stamps.map(({ pid, tid }) => `${pid}/${tid}`));
  const tasks = events.filter(
    ({ name, pid, tid, tdur }) => name === "RunTask" && tdur !== undefined && threads.has(`${pid}/${tid}`),
  );
  if (tasks.length === 0) return null;
  const samples = profile ? samplesOf(profile) : [];
  return tasks.flatMap(({ ts, dur = 0, tdur = 0 }) => {
    const next = tdur >= LEAST_TASK_MS * 1000 ? stamps.find((stamp) => stamp.ts >= ts) : undefined;
    const atMs = Number(next?.args?.data?.message?.slice(STAMP_PREFIX.length));
    // A task that holds a stamp is the probe's own, and one at 0 came before the trigger.
    if (!next || next.ts <= ts + dur || atMs === 0) return [];
    return {
      atMs,
      cpuMs: round(tdur / 1000),
      script: commonest(
        samples.flatMap(({ atUs, script }) => (script && atUs >= ts && atUs <= ts + dur ? script : [])),
      ),
    };
  });
}

/** Starts to time the page's tasks. The function that it gives ends that, and lists the long ones. */
export async function timeTasks({ cdp, send, guard }: Tab): Promise<() => Promise<PageTask[] | null>> {
  const events: TraceEvent[] = [];
  cdp.on("Tracing.dataCollected", ({ value }) => {
    for (const event of value as unknown as TraceEvent[])
      if (event.name === "RunTask" || event.name === "TimeStamp") events.push(event);
  });
  const includedCategories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  await send("Tracing.start", { traceConfig: { includedCategories, excludedCategories: ["*"] } });
  await send("Profiler.enable");
  await send("Profiler.setSamplingInterval", { interval: SAMPLE_EVERY_US });
  await send("Profiler.start");

  return async () => {
    // A page load into another process ends the profile. The tasks then go unnamed.
    const stopped = await guard(cdp.send("Profiler.stop").catch(() => undefined));
    const complete = new Promise<{ dataLossOccurred: boolean }>((resolve) =>
      cdp.once("Tracing.tracingComplete", resolve),
    );
    await send("Tracing.end");
    return (await guard(complete)).dataLossOccurred ? null : tasksIn(events, stopped?.profile);
  };
}
