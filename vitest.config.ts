import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/support/longest-first.js";

const DIST = fileURLToPath(new URL("dist/", import.meta.url));

export default defineConfig({
  // Tests run the build, as users do. Node loads it several times faster than Vitest loads the source.
  resolve: { alias: [{ find: /^(?:\.\.\/)+src\/(?=.*\.js$)/, replacement: DIST }] },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/shared-folder.ts"],
    setupFiles: ["test/support/fresh-start.ts", "test/support/setup.ts"],
    sequence: { setupFiles: "list", sequencer: LongestFirst },
    // A process for each file would load and compile the build again. See fresh-start.ts.
    isolate: false,
    // From a small heap, the buffers of each decode set off a full collection.
    execArgv: ["--initial-heap-size=400"],
    server: { deps: { external: [/\/dist\//] } },
    // The default leaves a core free, and tests spend part of their time waiting. A percentage stops at 100.
    maxWorkers: Math.ceil(availableParallelism() * 1.5),
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
