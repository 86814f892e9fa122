import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { attestGate, checkGate, finalizeGate, verify } from "../../src/index.js";
import { launchBrowser } from "../support/browser.js";
import { CLI } from "../support/product.js";
import { gateJudge, materialIn } from "./judge.js";
import { example, flipByte, rowWith } from "./support.js";

it("takes the example through a judge and a person in a browser to its manifest, which one changed byte undoes", async () => {
  const cwd = example();
  const options = { cwd, facts: { mode: "guided" } };
  // The original has all four steps, and as its second picture the one that the phone-size test showed second.
  const judge = await gateJudge((seen, id) => {
    if (id !== "better") return undefined;
    const [second, third] = seen.images.slice(1).map(({ length }) => length);
    const isFirst = second && third ? second > third : materialIn(seen, "candidate A")?.includes("4. ");
    return { answer: isFirst ? "A" : "B" };
  });
  await attestGate("checklist.yaml", "licensed-voice", { ...options, note: "A synthetic voice." });
  const judged = await checkGate("checklist.yaml", { ...options, ...judge.options });
  const clauses = judged.checks.flatMap((row) => row.clauses);
  expect(clauses.filter(({ status }) => status !== "passed").map(({ name }) => name)).toEqual([
    "pick",
    "person",
    "sign-off",
  ]);
  expect(
    [...new Set(clauses.filter(({ kind }) => kind !== "measured").map(({ name }) => name))].sort(),
  ).toEqual([
    "attested",
    "claims",
    "cold-viewer",
    "person",
    "phone-size",
    "pick",
    "question",
    "removal",
    "shuffle",
    "sign-off",
  ]);

  const command = spawn(process.execPath, [CLI, "approve", judged.dir, "--no-open", "--json"], { cwd });
  onTestFinished(() => void command.kill());
  const [output, exited] = [text(command.stdout), once(command, "exit")];
  const url = await new Promise<string>((resolve, reject) => {
    command.stderr.on("data", (chunk) => /http\S+/.exec(String(chunk))?.map(resolve));
    command.once("exit", () => output.then(reject));
  });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 700 } });
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url);
  await page.reload();
  expect(page.url()).not.toContain("token");
  expect(await page.getByText("estimatedCost: $0.004").isVisible()).toBe(true);
  expect(
    await page
      .locator(".contact-sheet img")
      .evaluateAll((all) => all.filter((it) => (it as HTMLImageElement).naturalWidth > 0).length),
  ).toBe(12);

  const approve = async () => {
    const replied = page.waitForResponse(/decision$/);
    await page.getByRole("button", { name: "Approve" }).click();
    return (await (await replied).json()).problem;
  };
  await page.getByLabel("Your name").fill("Ada Lovelace");
  await page.getByText("The sea leaves its pockets behind").click();
  await page.getByLabel("Met", { exact: true }).check();
  const playFrom = (sec: number) =>
    page.locator("video").evaluate(async (video: HTMLVideoElement, from) => {
      Object.assign(video, { currentTime: from, playbackRate: 2 });
      await video.play();
      await new Promise((ended) => video.addEventListener("ended", ended));
    }, sec);
  await playFrom(17);
  expect(await approve()).toBe("Play final.mp4 from start to end first.");
  await playFrom(0);
  expect(await approve()).toBeUndefined();
  await page.getByText("Your approval is on record").waitFor();
  expect((await exited)[0]).toBe(0);
  const { decision } = JSON.parse(await output);
  const video = rowWith(judged, "360x640").clauses[0]?.files[0];
  expect(decision).toMatchObject({
    by: { name: "Ada Lovelace" },
    playback: [{ ...video, playedThrough: true }],
  });
  expect(decision.shown).toContainEqual(video);

  const final = await finalizeGate("checklist.yaml", options);
  const manifest = join(cwd, "run/gate-manifest.json");
  expect([final.verdict, final.shipReady, (await verify(manifest)).ok]).toEqual(["pass", true, true]);
  expect(JSON.parse(readFileSync(manifest, "utf8")).files).toContainEqual(video);
  await page.goto(pathToFileURL(join(cwd, final.dir, "report.html")).href);
  expect([
    await page.locator(".item").count(),
    await page.locator(".state", { hasText: "stated" }).count(),
    errors,
  ]).toEqual([20, 1, []]);

  flipByte(join(cwd, "run/final.mp4"));
  expect((await verify(manifest)).problems).toMatchObject([
    { problem: "changed", path: join(cwd, "run/final.mp4") },
  ]);
  rmSync(manifest);
  const refused = await finalizeGate("checklist.yaml", options);
  expect([refused.verdict, existsSync(manifest)]).toEqual(["escalate", false]);
  expect(refused.checks.filter(({ status }) => status !== "passed").map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringContaining("final.mp4 has changed")),
  );
});
