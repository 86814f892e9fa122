import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { createLocalJudge } from "../../src/judges/backends/local.js";
import { isEveryCase } from "../support/every-case.js";
import { corpus } from "../support/media.js";
import { findingsOf, reviewed, statusOf } from "../support/product.js";

const JUDGE = "local:smolvlm-256m";
/** An installed model's name ends in the hash of its weights. */
const isInstalled = (await createLocalJudge("smolvlm-256m")).model?.includes("@");

function cases() {
  if (!corpus) {
    const path = fileURLToPath(new URL("../../examples/tide-pools.mp4", import.meta.url));
    return { path, own: "Yellow fish swim in blue water.", other: "A man paints a wall in a city street." };
  }
  const labels: { file: string; prompt: string }[] = JSON.parse(
    readFileSync(join(corpus, "footage/labels.json"), "utf8"),
  );
  const promptOf = (name: string) => labels.find(({ file }) => file.endsWith(name))?.prompt;
  const path = join(corpus, "footage/text-to-video/cogvideox_1.mp4");
  return { path, own: promptOf("cogvideox_1.mp4"), other: promptOf("cogvideox_3.mp4") };
}

describe.skipIf(!isInstalled || !isEveryCase)("a real local model", () => {
  it("passes a clip's blind read with its own brief, and fails it with another's", {
    timeout: 400_000,
  }, async () => {
    const { path, own, other } = cases();
    const options = { judge: JUDGE, only: ["brief.blind-read"], cache: false };
    const passed = await reviewed(path, { ...options, brief: own });
    expect([passed.verdict, statusOf(passed, "brief.blind-read")]).toEqual(["pass", "passed"]);
    expect(passed).toMatchObject({ shipReady: false, judges: [{ canary: "passed", mode: "keyframe" }] });

    const failed = await reviewed(path, { ...options, brief: other });
    expect(failed.verdict).toBe("reject");
    expect(findingsOf(failed, "brief.blind-read")).toMatchObject([{ severity: "blocking" }]);
  });
});
