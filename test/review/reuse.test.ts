// What one review leaves for the next in the same process must never change a result.
import { execFile } from "node:child_process";
import { chmodSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, describe, expect, it, vi } from "vitest";
import { lavfi, make } from "../support/media.js";
import { reviewed } from "../support/product.js";
import { scratchDir, writeFile } from "../support/scratch.js";
import { drawn, emptyCache } from "../text/support.js";

afterEach(() => vi.unstubAllEnvs());

describe("a file's headers", () => {
  it("are read once, and again after a rewrite that keeps its size and date", async () => {
    const log = join(scratchDir(), "calls");
    const body = `#!/bin/sh\necho call >> ${log}\nexec ${process.env.SECONDLOOK_FFPROBE ?? "ffprobe"} "$@"\n`;
    const counting = writeFile(scratchDir(), "ffprobe", body);
    chmodSync(counting, 0o755);
    vi.stubEnv("SECONDLOOK_FFPROBE", counting);
    const path = make("a.wav", ...lavfi("sine=r=8000:d=2"));
    const faster = readFileSync(make("b.wav", ...lavfi("sine=r=16000:d=1")));
    const lengthSec = async () => (await reviewed(path, { only: ["format.streams"] })).facts.durationSec;

    utimesSync(path, 1, 1);
    expect([await lengthSec(), await lengthSec()]).toEqual([2, 2]);
    expect(readFileSync(log, "utf8")).toBe("call\n");

    expect(faster).toHaveLength(statSync(path).size);
    writeFileSync(path, faster);
    utimesSync(path, 1, 1);
    expect(await lengthSec()).toBe(1);
  });
});

describe("Tesseract's worker", () => {
  it("reads the same when it is taken over by the next review", async () => {
    const still = (words: string) =>
      make("a.png", ...lavfi(`color=navy:s=360x200,${drawn(words, { y: 80 })}`), "-frames:v", "1");
    const [wrong, right] = [still("SUMMER SELE"), still("SUMMER SALE")];
    const script = `
      const { review } = await import(process.argv[2]);
      for (const path of process.argv.slice(3)) {
        const { findings } = await review(path, { only: ["text.mismatch"], expectText: "Summer sale" });
        console.log(JSON.stringify(findings));
      }`;
    const main = writeFile(scratchDir(), "main.mjs", script);
    const library = new URL("../../dist/index.js", import.meta.url).href;
    const { stdout } = await promisify(execFile)(process.execPath, [main, library, wrong, right, wrong], {
      cwd: scratchDir(),
      env: { ...process.env, SECONDLOOK_CACHE_DIR: emptyCache() },
    });
    const [first, between, again] = stdout.trim().split("\n");
    expect(first).toContain("SUMMER SELE");
    expect([between, again]).toEqual(["[]", first]);
  });
});
