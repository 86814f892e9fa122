import { type ChildProcess, spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { messageOf, throwIfCancelled } from "../core/errors.js";

const IS_WINDOWS = process.platform === "win32";
const TAIL_CHARS = 2000;
/** How long the pipes may stay open after the command has ended, held by a process that left its group. */
const DRAIN_MS = 1000;
/** Pipe 3 closes when we end, even by SIGKILL. The watcher then ends the command's whole process group. */
const WATCHED = '{ read _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

export interface ShellOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutSec: number;
  /** Named when time runs out. */
  timeoutFlag?: string;
  signal?: AbortSignal;
}

function start(command: string, { cwd, env }: ShellOptions): ChildProcess {
  if (IS_WINDOWS) return spawn(command, { cwd, env, shell: true, stdio: ["ignore", "pipe", "pipe"] });
  return spawn("/bin/sh", ["-c", WATCHED, "sh", command], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
}

function stop(child: ChildProcess): void {
  if (!IS_WINDOWS) child.stdio[3]?.destroy();
  else if (child.exitCode === null)
    spawn("taskkill", ["/pid", String(child.pid), "/t", "/f"]).on("error", () => {});
}

/** Runs the user's command, and ends all that it started. Gives why it failed, if it did. */
export async function runShell(command: string, options: ShellOptions): Promise<string | undefined> {
  const { timeoutSec, timeoutFlag, signal } = options;
  throwIfCancelled(signal);
  const child = start(command, options);
  let [tail, failure] = ["", undefined as string | undefined];
  for (const pipe of [child.stdout, child.stderr])
    pipe?.setEncoding("utf8").on("data", (text: string) => {
      tail = (tail + text).slice(-TAIL_CHARS);
    });
  const end = () => stop(child);
  const timers = [
    setTimeout(() => {
      failure = `was stopped after ${timeoutSec} s${timeoutFlag ? ` (${timeoutFlag})` : ""}`;
      end();
    }, timeoutSec * 1000),
  ];
  signal?.addEventListener("abort", end);
  child.on("error", (error) => {
    failure = `could not be started (${messageOf(error)})`;
  });
  child.on("exit", (code, killedBy) => {
    if (code !== 0) failure ??= code === null ? `was ended by ${killedBy}` : `exited with code ${code}`;
    end();
    timers.push(setTimeout(() => child.stdio.map((pipe) => pipe?.destroy()), DRAIN_MS));
  });
  await new Promise((resolve) => child.on("close", resolve));
  for (const timer of timers) clearTimeout(timer);
  signal?.removeEventListener("abort", end);
  throwIfCancelled(signal);
  const said = stripVTControlCharacters(tail)
    .trim()
    .split("\n")
    .slice(-8)
    .join(" ")
    .replace(/\s+/g, " ")
    .slice(-400);
  return failure && `its command ${failure}${said && `: ${said}`}`;
}
