import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { type OutgoingHttpHeaders, request } from "node:http";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as library from "../../src/index.js";
import {
  finalizeGate,
  initLoop,
  loopRound,
  loopStatus,
  review,
  reviewMany,
  verify,
} from "../../src/index.js";
import { examinee } from "../calibration/examinee.js";
import { BRIEF, critic, pictureBytes, QUICK } from "../loop/support.js";
import { cliInProcess } from "../support/in-process.js";
import { AAC, H264, lavfi, make, shared } from "../support/media.js";
import { scratchDir } from "../support/scratch.js";
import { decided, EXAMPLE, edit, gateOf, opened, serving, writeAll } from "./support.js";

const SIGNED = {
  all: [{ text: "A person signs it off.", person: { signOff: true, show: ["copy.txt", "a.png"] } }],
};
const picture = (name: string) => readFileSync(join(EXAMPLE, `run/pictures/${name}.png`));
const FILES = { "copy.txt": "The tide is out.", "a.png": picture("ebb"), "secret.txt": "hidden" };

/** `fetch` will not send another Host, nor a path with dots in it. */
function statusOf(origin: string, path: string, headers: OutgoingHttpHeaders = {}, method = "GET") {
  return new Promise<number | undefined>((resolve, reject) => {
    const body =
      method === "GET"
        ? undefined
        : JSON.stringify({ outcome: "approved", name: "Eve", note: "", answers: {}, playback: {} });
    request(origin, { path, headers, method }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}

describe("the server", () => {
  it("opens its page once, for its token at its own address", async () => {
    const { cwd } = gateOf(SIGNED, FILES);
    const { url, stop } = await serving("checklist.yaml", { cwd });
    const { origin, hostname, port, search } = new URL(url);
    expect(hostname).toBe("127.0.0.1");
    const statuses = [
      await statusOf(origin, "/"),
      await statusOf(origin, "/?token=guess"),
      await statusOf(origin, `/${search}`, { host: `example.com:${port}` }),
      await statusOf(origin, `/${search}`, { origin: "https://example.com" }),
      await statusOf(origin, `/${search}`),
      await statusOf(origin, `/${search}`),
    ];
    expect(statuses).toEqual([403, 403, 403, 403, 200, 403]);
    await stop();
  });

  it("refuses a decision without the session, from another origin or without the form's token, and serves no other path", async () => {
    const { cwd, check } = gateOf(SIGNED, FILES);
    const { origin, base, cookie, token, stop } = await opened("checklist.yaml", { cwd });
    const all = { cookie, origin, "x-form-token": token };
    const post = (headers: OutgoingHttpHeaders) => statusOf(origin, `${base}decision`, headers, "POST");
    for (const name of Object.keys(all)) {
      expect(await post(Object.fromEntries(Object.entries(all).filter(([key]) => key !== name)))).toBe(403);
      expect(await post({ ...all, [name]: name === "origin" ? "http://127.0.0.1:1" : "guess" })).toBe(403);
    }
    expect([
      await statusOf(origin, `${base}files/1`, { cookie }),
      await statusOf(origin, `${base}files/1`),
    ]).toEqual([200, 403]);
    for (const path of [
      "files/2",
      "secret.txt",
      "files/../secret.txt",
      "files/..%2fsecret.txt",
      `..${cwd}/secret.txt`,
      "decision",
    ])
      expect([path, await statusOf(origin, base + path, { cookie })]).toEqual([path, 404]);
    expect(await statusOf(origin, `${cwd}/secret.txt`, { cookie })).toBe(403);
    await stop();
    expect((await check()).verdict).toBe("escalate");
  });

  it("shows the bytes that it hashed, and takes no approval once they have changed", async () => {
    const { cwd } = gateOf(SIGNED, FILES);
    const { origin, base, cookie, send, stop } = await opened("checklist.yaml", { cwd });
    writeAll(cwd, { "a.png": picture("life") });
    const served = await fetch(`${origin}${base}files/1`, { headers: { cookie, range: "bytes=100-" } });
    expect(Buffer.from(await served.arrayBuffer())).toEqual(FILES["a.png"].subarray(100));
    expect(await send()).toMatchObject({
      status: 422,
      problem: expect.stringContaining("a.png has changed"),
    });
    await stop();
  });

  it("wants a name, every answer, and a note with a rejection; and records each answer as a label", async () => {
    const { cwd } = gateOf({ all: [{ text: "It is <b>funny</b>.", person: { show: "copy.txt" } }] }, FILES);
    const { page, send, result } = await opened("checklist.yaml", { cwd });
    expect(page).not.toContain("<b>");
    const no = { "work-0-question-0": "no" };
    for (const form of [{ name: " " }, { answers: {} }, { answers: no }, { outcome: "rejected" }])
      expect((await send(form)).status).toBe(422);
    expect((await send({ outcome: "rejected", note: "It is not.", answers: no })).status).toBe(200);
    const files = [{ path: "copy.txt", sha256: expect.stringMatching(/^\w{64}$/) }];
    expect((await result).decision).toMatchObject({
      by: { name: "Ada" },
      shown: files,
      answers: [
        { prompt: "It is <b>funny</b>.", files, answer: "no" },
        { kind: "sign-off", answer: "no" },
      ],
    });
  });

  it("is the only way to approve", async () => {
    expect(Object.keys(library).filter((name) => /approv|decision|sign/i.test(name))).toEqual([]);
    const { cwd } = gateOf(SIGNED, FILES);
    expect(
      await cliInProcess(["approve", "checklist.yaml", "--no-open", "--timeout", "0.01"], { cwd, env: {} }),
    ).toMatchObject({ code: 2, outcome: null, verdict: "escalate" });
  });
});

describe("a gate's approval", () => {
  it("settles a question on a video only for someone who played it", async () => {
    const clip = readFileSync(make("a.mp4", ...lavfi("testsrc2=s=160x90:r=10:d=1"), ...H264));
    const { cwd, check } = gateOf(
      { all: [{ text: "It moves.", judged: { video: "a.mp4" } }] },
      { "a.mp4": clip },
    );
    await expect(decided("checklist.yaml", { cwd }, { playback: {} })).rejects.toThrow("Play a.mp4");
    await decided("checklist.yaml", { cwd }, { outcome: "rejected", note: "No.", playback: {} });
    const rejected = await check();
    expect(rejected.checks[0]?.status).toBe("not-judged");
    expect((await decided("checklist.yaml", { cwd })).shipReady).toBe(true);
  });

  it("is of some file, or ships nothing", async () => {
    const signed = gateOf({ all: [{ text: "It is signed off.", person: { signOff: true } }] }, FILES);
    expect((await decided("checklist.yaml", { cwd: signed.cwd })).verdict).toBe("escalate");
    const { cwd } = gateOf({ all: [{ text: "It is fine.", person: true }] }, FILES);
    expect(await decided("checklist.yaml", { cwd })).toMatchObject({ verdict: "pass", shipReady: false });
    expect((await finalizeGate("checklist.yaml", { cwd, requireShipReady: true })).gate.manifest).toBeNull();
  });

  it("when refused, fails its stage though every item has passed", async () => {
    const there = [{ text: "It is there.", measured: { check: "exists", of: "copy.txt" } }];
    const { cwd, check } = gateOf({ first: there, second: there }, FILES);
    await decided("checklist.yaml", { cwd, stage: "first" }, { outcome: "rejected", note: "No." });
    expect((await check()).gate.stages.map(({ status }) => status)).toEqual(["failed", "waiting"]);
  });
});

describe("signed approvals", () => {
  const keys = scratchDir();
  const keyOf = (name: string) => {
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", join(keys, name)]);
    return join(keys, name);
  };
  const [ada, eve] = [keyOf("ada"), keyOf("eve")];
  const allowedSigners = join(
    writeAll(keys, { signers: `\ufeffada@example.com ${readFileSync(`${ada}.pub`, "utf8").trim()}\r\n` }),
    "signers",
  );
  const config = { allowedSigners };

  it("count only from an allowed signer, and only as they were signed", async () => {
    const { cwd, check } = gateOf(SIGNED, FILES);
    await expect(decided("checklist.yaml", { cwd, config })).rejects.toMatchObject({
      hint: expect.stringContaining("--sign"),
    });
    await expect(decided("checklist.yaml", { cwd, config, sign: eve })).rejects.toThrow("would not count");
    for (const [sign, why] of [
      [undefined, "not signed"],
      [eve, "not an allowed signer's"],
    ]) {
      await decided("checklist.yaml", { cwd, sign });
      expect((await check({ config })).checks[0]).toMatchObject({
        status: "not-judged",
        reason: expect.stringContaining(why ?? ""),
      });
      expect((await finalizeGate("checklist.yaml", { cwd })).verdict).toBe("pass");
      expect([(await verify(cwd)).ok, (await verify(cwd, { allowedSigners })).ok]).toEqual([true, false]);
    }

    const { record } = await decided("checklist.yaml", { cwd, config, sign: ada });
    expect(await finalizeGate("checklist.yaml", { cwd, config })).toMatchObject({
      shipReady: true,
      approval: { signer: "ada@example.com" },
    });
    expect(await verify(cwd, { allowedSigners })).toMatchObject({
      ok: true,
      approvals: [{ signer: "ada@example.com" }],
    });
    edit(cwd, record ?? "", '"note": ""', '"note": "Forged."');
    expect((await check({ config })).verdict).toBe("escalate");
  });

  it("cannot be dodged by taking the person out of the checklist", async () => {
    const { cwd } = gateOf(
      { all: [{ text: "It is there.", measured: { check: "exists", of: "copy.txt" } }] },
      FILES,
    );
    expect((await finalizeGate("checklist.yaml", { cwd, config })).verdict).toBe("escalate");
    expect((await finalizeGate("checklist.yaml", { cwd })).verdict).toBe("pass");
    expect((await verify(cwd, { allowedSigners })).ok).toBe(false);
  });

  it("hold for a review too", async () => {
    const cwd = writeAll(scratchDir(), FILES);
    const { dir } = await review("copy.txt", { cwd });
    await decided(dir, { cwd });
    expect([
      (await review("copy.txt", { cwd, config })).shipReady,
      (await verify(dir, { cwd, allowedSigners })).ok,
    ]).toEqual([false, false]);
    await decided(dir, { cwd, sign: ada });
    expect([
      (await review("copy.txt", { cwd, config })).shipReady,
      (await verify(dir, { cwd, allowedSigners })).ok,
    ]).toEqual([true, true]);
  });
});

describe("a review", () => {
  const stored = (cwd: string, dir: string, name = "review.json") =>
    readFileSync(join(cwd, dir, name), "utf8");

  it("becomes ship-ready when a person has played it through and approved, for those bytes and rules alone", async () => {
    // Browsers do not play Matroska, so the page has to make a copy.
    const clip = shared("approve.mkv", () =>
      make(
        "a.mkv",
        ...lavfi("testsrc2=s=160x90:r=24:d=1.5"),
        ...lavfi("sine=d=1.5,volume=2"),
        ...H264,
        ...AAC,
      ),
    );
    const cwd = writeAll(scratchDir(), { "a.mkv": readFileSync(clip) });
    const first = await review("a.mkv", { cwd });
    expect([first.verdict, first.shipReady]).toEqual(["pass", false]);

    const hurried = await opened(undefined, { cwd });
    await hurried.send({
      playback: Object.fromEntries(
        Object.entries(await hurried.play()).map(([sha]) => [sha, { playedSec: 0.5, wasMuted: false }]),
      ),
    });
    expect(await hurried.result).toMatchObject({
      outcome: "approved",
      shipReady: false,
      notShipReady: expect.arrayContaining([expect.stringContaining("without playing")]),
    });

    expect(await decided(first.dir, { cwd })).toMatchObject({
      shipReady: true,
      decision: { playback: [{ playedThrough: true, wasCopy: true }] },
    });
    expect(JSON.parse(stored(cwd, first.dir))).toMatchObject({
      shipReady: true,
      approval: { by: "Ada", playedThrough: true },
    });
    expect(stored(cwd, first.dir, "report.html")).toContain("This file is ready to ship.");
    expect(await verify(first.dir, { cwd })).toMatchObject({ ok: true, approvals: [{ holds: true }] });
    expect((await review("a.mkv", { cwd })).shipReady).toBe(true);
    expect((await review("a.mkv", { cwd, skip: ["audio"] })).approval).toBeUndefined();

    rmSync(join(cwd, ".secondlook/runs/approvals"), { recursive: true });
    expect((await verify(first.dir, { cwd })).ok).toBe(false);
  });

  it("counts no playing that there has been no time for", async () => {
    const { cwd } = gateOf(
      { all: [{ text: "Heard.", person: { watch: "long.wav" } }] },
      { "long.wav": readFileSync(make("a.wav", ...lavfi("sine=r=1000:d=900"))) },
    );
    const { play, send, stop } = await opened("checklist.yaml", { cwd });
    expect(await send({ playback: await play({ takesTime: false }) })).toMatchObject({
      status: 422,
      problem: "Play long.wav from start to end first.",
    });
    await stop();
  });

  it("has its escalated questions settled, and a rejection sticks to the bytes under any name or rules", async () => {
    const cwd = writeAll(scratchDir(), FILES);
    const waiting = await review("copy.txt", { cwd, judge: "handoff", brief: "About the tide" });
    const page = await opened(waiting.dir, { cwd });
    expect([waiting.verdict, page.page.includes("Is it free of this fault?")]).toEqual(["escalate", true]);
    expect((await page.send({ answers: {} })).status).toBe(422);
    await page.send();
    expect(await page.result).toMatchObject({ verdict: "pass", shipReady: true, next: null });

    expect(await decided(waiting.dir, { cwd }, { outcome: "rejected", note: "Flat." })).toMatchObject({
      verdict: "revise",
      shipReady: false,
    });
    expect((await verify(waiting.dir, { cwd })).ok).toBe(true);
    writeAll(cwd, { "again.txt": FILES["copy.txt"] });
    expect(await review("again.txt", { cwd, maxWords: 9 })).toMatchObject({
      verdict: "revise",
      findings: [{ check: "approval.rejected", source: "person" }],
    });
  });

  it("shows a brief that a hand-off holds back, keeps it with the answers, and is approved for that brief alone", async () => {
    const cwd = writeAll(scratchDir(), FILES);
    const against = (brief?: string) => review("copy.txt", { cwd, judge: "handoff", brief });
    const page = await opened((await against("About the ebb")).dir, { cwd });
    expect(page.page).toContain("About the ebb");
    await page.send();
    expect((await page.result).decision?.answers.at(-1)).toMatchObject({
      kind: "sign-off",
      files: [{ path: join(cwd, "copy.txt") }],
      brief: "About the ebb",
      answer: "yes",
    });
    const later = [await against("About the ebb"), await against("About taxes"), await against()];
    expect(later.map(({ shipReady }) => shipReady)).toEqual([true, false, false]);
  });

  it("of a transition is shown as a replay, which must be played for its judged checks to be settled", async () => {
    const cwd = writeAll(scratchDir(), {
      "index.html": `<style>p{opacity:0;transition:opacity .25s}.on p{opacity:1}</style><button onclick="document.body.className='on'">Go</button><p>The tide is out.</p>`,
      "flow.json": {
        flow: "tide",
        serve: ".",
        viewport: { width: 320, height: 240 },
        transitions: [
          {
            name: "show",
            url: "index.html",
            trigger: { click: "button" },
            rubric: { expectedDurationMs: [150, 350] },
          },
        ],
      },
    });
    const { dir, verdict } = await library.motion("flow.json", { cwd });
    expect([verdict, (await decided(dir, { cwd }, { playback: {} })).shipReady]).toEqual(["pass", false]);
    expect(await decided(dir, { cwd })).toMatchObject({
      shipReady: true,
      decision: { playback: [{ playedThrough: true }] },
    });
    await decided(dir, { cwd }, { outcome: "rejected", note: "Too plain." });
    expect(JSON.parse(stored(cwd, dir, "batch.json")).verdict).toBe("revise");
    expect(stored(cwd, dir, "report.md")).toContain("approval.rejected");
    expect((await verify(dir, { cwd })).problems).toEqual([]);
  });

  it("keeps a major finding whoever approves, and needs the person for a waived one", async () => {
    const cwd = writeAll(scratchDir(), FILES);
    expect(await decided((await review("copy.txt", { cwd, maxWords: 2 })).dir, { cwd })).toMatchObject({
      verdict: "revise",
      shipReady: false,
    });
    const waived = await review("copy.txt", {
      cwd,
      maxWords: 2,
      config: { waivers: [{ check: "copy.length", reason: "Fine here." }] },
    });
    expect([waived.verdict, waived.shipReady]).toEqual(["pass", false]);
    expect((await decided(waived.dir, { cwd })).shipReady).toBe(true);
    edit(cwd, "copy.txt", "out", "in");
    await expect(decided(waived.dir, { cwd })).rejects.toMatchObject({ code: "input-changed" });
  });

  it("of several files can have some approved and some rejected", async () => {
    const cwd = writeAll(scratchDir(), { "set/a.png": picture("ebb"), "set/b.png": picture("life") });
    const { dir } = await reviewMany(["set"], { cwd });
    await decided(
      dir,
      { cwd },
      { outcome: "rejected", note: "Not b.", answers: { "work-0": "yes", "work-1": "no" } },
    );
    expect(JSON.parse(stored(cwd, dir, "batch.json"))).toMatchObject({
      verdict: "revise",
      reviews: [{ shipReady: true }, { verdict: "revise" }],
    });
    expect(await library.exportLabels("labels.csv", { cwd })).toMatchObject({ count: 2, leftOut: [] });
    expect(stored(cwd, ".", "labels.csv")).toMatch(
      /file,prompt,label,check.*\nset\/a.png,,yes,all.*\nset\/b.png,,no,all/,
    );
    await expect(library.exportLabels("labels.csv", { cwd })).rejects.toThrow("is there already");
    const { options } = await examinee(() => "clean");
    const { agreement } = await library.calibrate({ ...options, cwd, labels: "labels.csv" });
    expect(agreement).toMatchObject({ count: 2, accuracy: 0.5, falsePasses: 1 });
    expect((await verify(dir, { cwd })).problems).toEqual([]);
  });
});

it("settles a loop that has stopped short and asks its owner, and a rejection takes that back", async () => {
  const { named } = await critic("compatible", { scores: [0] });
  const cwd = writeAll(scratchDir(), { "a.png": await pictureBytes(1) });
  await initLoop("cover", { cwd, brief: BRIEF, maxRounds: 1, threshold: 10, ...QUICK });
  await loopRound("cover", ["a.png"], { cwd, ...named, cache: false });
  await library.disposeLoop("cover", { cwd, declineRest: "It will do." });
  expect(await loopStatus("cover", { cwd })).toMatchObject({ verdict: "escalate", state: "round-limit" });

  expect(await decided("cover", { cwd })).toMatchObject({ verdict: "pass", next: null });
  expect(await verify("cover", { cwd })).toMatchObject({ ok: true, approvals: [{ by: "Ada" }] });
  await decided("cover", { cwd }, { outcome: "rejected", note: "No." });
  expect(await loopStatus("cover", { cwd })).toMatchObject({
    verdict: "revise",
    items: [{ approval: { outcome: "rejected" } }],
  });
  expect(readdirSync(join(cwd, "reviews/critic/cover/approvals"))).toHaveLength(2);
});
