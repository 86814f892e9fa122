// The page's clock stands still while a script runs, so a loop that waits on it would never end.
import type { Sample } from "../../../core/motion/capture.js";

/** Ordinary code reads the clock less often than this in one task. */
const FREE_READS = 2000;
const MS_PER_READ = 0.01;

const readClock = performance.now.bind(performance);
const readDate = Date.now.bind(Date);
const afterTask = queueMicrotask.bind(globalThis);

let reads = 0;
let reachedMs = 0;
let longest: Sample["busyWait"];
let script = "";

/** The first line of a stack that is the page's own. */
function callerOf(stack = ""): string {
  const [, name, url = "", line] = /at (?:(?:\S+\.)?(\S+) \()?(https?:\S+?):(\d+):\d+/.exec(stack) ?? [];
  return url && `${name ?? "a function"} (${new URL(url).pathname.split("/").at(-1) || "the page"}:${line})`;
}

function endTask(): void {
  const ms = Math.round((reads - FREE_READS) * MS_PER_READ);
  if (ms > (longest?.ms ?? 0)) longest = { ms, script };
  reads = 0;
}

/** In whole milliseconds, as the browser's jitter would start a spring in another frame on each run. */
function now(): number {
  if (reads++ === 0) afterTask(endTask);
  if (reads === FREE_READS) script = callerOf(new Error().stack);
  reachedMs = Math.max(reachedMs, Math.round(readClock())) + (reads > FREE_READS ? MS_PER_READ : 0);
  return Math.floor(reachedMs);
}

export function steadyClock(): void {
  const date = () => readDate() + now() - Math.round(readClock());
  Object.defineProperty(performance, "now", { value: now, configurable: true, writable: true });
  Date.now = date;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [date()], newTarget),
  });
}

export function hasBusyWait(): boolean {
  return longest !== undefined;
}

export function takeBusyWait(): Sample["busyWait"] {
  const taken = longest;
  longest = undefined;
  return taken;
}
