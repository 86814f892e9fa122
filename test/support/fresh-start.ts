// Test files take turns in one process, where the build stays loaded and compiled. This undoes what a file leaves behind.
import { afterAll, vi } from "vitest";

const before = { cwd: process.cwd(), env: { ...process.env } };

// The first hook to be set is the last to run.
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  // Helpers keep paths in scratch folders and set hooks as they load, so each file needs its own.
  vi.resetModules();
  process.chdir(before.cwd);
  for (const name of Object.keys(process.env)) if (!(name in before.env)) delete process.env[name];
  Object.assign(process.env, before.env);
});
