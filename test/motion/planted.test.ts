import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { type Batch, verify } from "../../src/index.js";
import { useReports } from "../reports/open-report.js";
import { findingsOf, majorsOf } from "../support/product.js";
import { DEFECTS, plantedCase } from "./site/cases.mjs";
import { jsonIn, lastLineOf, named, textIn, useSite } from "./support.js";

const { run } = useSite();
const open = useReports();
let batch: Batch;

beforeAll(async () => {
  const dark = [undefined, "flash"].map((it) => ({
    ...plantedCase(it, "&theme=dark&scrolled"),
    name: `dark-${it ?? "clean"}`,
  }));
  batch = await run(
    [...[undefined, ...DEFECTS].map((it) => plantedCase(it)), ...dark, { ...plantedCase(), name: "again" }],
    {},
    { flow: "planted" },
  );
}, 400_000);

describe("each defect, planted alone", () => {
  test.each(DEFECTS)("%s is found by its own check and no other", (defect: string) => {
    const review = named(batch, defect);
    expect(majorsOf(review)).toEqual([`motion.${defect}`]);
    expect(review.verdict).toBe("revise");
    const [finding] = findingsOf(review, `motion.${defect}`);
    expect(finding?.startSec).toBeGreaterThan(0);
    expect(existsSync(join(review.dir, finding?.evidence[0] ?? "none"))).toBe(true);
  });

  test.each([
    ["flash", "main#stage"],
    ["layout-shift", "div#notice"],
    ["focus", "button#open"],
    ["loader", "div#spinner"],
    ["stepped", "section#"],
    ["pop-in", "aside#extra"],
    ["font-swap", "h1#title"],
    ["long-task", "crunchNumbers (fixture.html:"],
  ])("the %s finding names %s", (defect, name) => {
    expect(findingsOf(named(batch, defect), `motion.${defect}`)[0]?.message).toContain(name);
  });

  test("a flash of one frame is found on a dark page too", () => {
    expect(named(batch, "dark-flash").findings).toMatchObject([
      { check: "motion.flash", severity: "major", startSec: 0.176, endSec: 0.176 },
    ]);
  });

  test.each(["clean", "dark-clean"])("the twin %s passes, and says that no judge looked", (name) => {
    const review = named(batch, name);
    expect(review).toMatchObject({
      verdict: "pass",
      findings: [],
      shipReady: false,
      subject: { kind: "motion" },
    });
    expect(Math.abs((review.motion?.durationMs ?? 0) - 300)).toBeLessThanOrEqual(16);
    expect(review.unchecked.join()).toContain("rests on the measured checks alone");
  });

  test("two runs give the same bytes in every frame", () => {
    const [first, second] = ["clean", "again"].map(
      (name) => jsonIn(named(batch, name).dir, "capture.json").pictures,
    );
    expect(Object.keys(first).length).toBeGreaterThan(17);
    expect(second).toEqual(first);
  });
});

describe("what is written", () => {
  test("verdict.md has its six sections and its last line", () => {
    const text = textIn(batch.dir, "verdict.md");
    expect(text.match(/^## \d\./gm)).toEqual([1, 2, 3, 4, 5, 6].map((n) => `## ${n}.`));
    expect(text).toMatch(/- clean: PASS\. .*measured checks alone/);
    expect(text).toMatch(/- flash: FAIL\. FAIL-mechanical/);
    expect(text).toContain("NOT REACHED — ");
    expect(lastLineOf(batch.dir, "verdict.md")).toBe("VERDICT: FAIL");
    expect(existsSync(join(batch.dir, "judge-clean.md"))).toBe(true);
  });

  test("each transition's folder has judge-motion's files", () => {
    const { gates, summary } = jsonIn(batch.dir, "loader/gates.json");
    expect(
      gates.slice(0, 5).map(({ name, verdict }: Record<string, string>) => `${name} ${verdict}`),
    ).toEqual([
      "cls PASS",
      "focus-retained PASS",
      "scroll-restored PASS",
      "spinner-timing FAIL",
      "duration-in-range PASS",
    ]);
    expect(summary).toMatchObject({ failCount: 1, verdict: "FAIL-mechanical" });
    expect(jsonIn(batch.dir, "loader/signals.json")).toMatchObject({
      focusBefore: "BODY",
      focusAfter: "H1#title",
      loadingSelectorTimings: {
        "#spinner": { showAtMs: 16, hideAtMs: 80, visibleForMs: 64, wasVisibleAtInstall: false },
      },
    });
    expect(jsonIn(batch.dir, "layout-shift/signals.json").layoutShiftEntriesInputExcluded).toHaveLength(1);
    expect(jsonIn(batch.dir, "clean/meta.json")).toMatchObject({
      viewport: { width: 1280, height: 720 },
      spec: { flow: "planted" },
    });
    for (const name of readdirSync(join(batch.dir, "clean/frames"))) expect(name).toMatch(/^\d{7}\.jpg$/);
  });

  test("the filmstrip is sparse where all is smooth, and holds the flash where there is one", async () => {
    const smooth = jsonIn(batch.dir, "clean/filmstrip.json");
    expect(smooth.params.flatCurve).toBe(true);
    expect(smooth.selected.length).toBeLessThanOrEqual(7);

    const { selected, spikes } = jsonIn(batch.dir, "flash/filmstrip.json");
    expect(selected.length).toBeGreaterThanOrEqual(5);
    expect(selected.length).toBeLessThanOrEqual(9);
    const peak = selected.find(({ elapsedMs }: { elapsedMs: number }) => elapsedMs === 176);
    expect(spikes[0].tripletFiles).toHaveLength(3);
    const cornerOf = async (file: string) =>
      (
        await sharp(join(batch.dir, "flash", file))
          .raw()
          .toBuffer()
      )[0];
    expect(await cornerOf(peak.sourceFrame)).toBeGreaterThan(200);
    expect(await cornerOf(peak.file)).toBeLessThan(60);
  });

  test("a loader is in the filmstrip", () => {
    expect(jsonIn(batch.dir, "loader/filmstrip.json").selected).toContainEqual(
      expect.objectContaining({ elapsedMs: 16, reason: "onset" }),
    );
  });

  test("the result fits the shipped schema", () => {
    const schema = JSON.parse(
      readFileSync(new URL("../../dist/schemas/batch.schema.json", import.meta.url), "utf8"),
    );
    const validate = new Ajv2020({ strict: false }).compile(schema);
    expect(validate(JSON.parse(JSON.stringify(batch))), JSON.stringify(validate.errors)).toBe(true);
  });

  test("the report scrubs, replays slowly, and goes to a finding's frame", async () => {
    const report = await open(named(batch, "flash"));
    const shown = () => report.locator("img.frame:visible").getAttribute("alt");
    expect(await shown()).toBe("The page at +0 ms");
    expect(await report.locator(".plot rect").count()).toBeGreaterThan(17);
    await report.locator(".pins a").click();
    expect(await shown()).toBe("The page at +176 ms");
    expect(await report.locator(".area").isVisible()).toBe(true);
    await report.getByRole("slider", { name: "Frame" }).press("ArrowRight");
    expect(await shown()).toBe("The page at +192 ms");
    expect(await report.locator(".area").isVisible()).toBe(false);
    await report.getByRole("button", { name: "Replay" }).click();
    await report
      .locator(
        'img.frame[data-from-ms="240"]:not([hidden]), img.frame[data-from-ms="240"] ~ img:not([hidden])',
      )
      .waitFor();

    await report.evaluate(
      readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"),
    );
    expect(await report.evaluate("axe.run().then((it) => it.violations.map(({ id }) => id))")).toEqual([]);
  });

  test("one changed byte of one frame fails verify", async () => {
    expect((await verify(batch.dir)).ok).toBe(true);
    const frame = join(named(batch, "again").dir, "frames/0000160.jpg");
    writeFileSync(frame, readFileSync(frame).fill(0, 900, 901).fill(1, 901, 902));
    expect((await verify(batch.dir)).problems).toMatchObject([{ path: frame, problem: "changed" }]);
  });
});
