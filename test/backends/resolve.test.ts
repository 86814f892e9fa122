import fc from "fast-check";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { familyOf } from "../../src/judges/family.ts";
import { listPriceOf } from "../../src/judges/prices.ts";
import { type ResolveOptions, resolveJudge } from "../../src/judges/resolve.ts";
import { redact } from "../../src/judges/secrets.ts";
import { scratchDir } from "../support/scratch.js";
import { judgeOn, PACKET, picture, video } from "./fixtures.js";

// Nothing here asks a judge, so no address below is ever reached. An SDK that loads fails the file.
// The imports above name the source, as a mock does not reach into the build.
vi.mock("ai", () => Promise.reject(new Error("resolving loaded the AI SDK")));
afterAll(() => vi.doUnmock("ai"));
vi.stubEnv("SECONDLOOK_CACHE_DIR", scratchDir());

const resolved = (spec: string, options: ResolveOptions = {}) => resolveJudge(spec, { env: {}, ...options });
const SEEDED = { seed: 3, numRuns: 100 };

describe("a spec", () => {
  it.each([
    ["openai", "openai:gpt-6.1-sol"],
    ["anthropic", "anthropic:claude-sonnet-5-5"],
    [" Google ", "google:gemini-3.8-flash"],
    ["openrouter", "openrouter:google/gemini-3.8-flash"],
  ])("%j has a default model with a known price", async (spec, full) => {
    expect(await resolved(spec)).toMatchObject({
      spec: full,
      price: { inputUsdPerMTok: expect.any(Number) },
    });
  });

  it("keeps any model's name whole", async () => {
    const names = fc.stringMatching(/^[A-Za-z0-9][\w.:/@-]{0,30}$/);
    const tools = fc.constantFrom("openai", "openrouter", "ollama", "opencode");
    const isKept = fc.asyncProperty(tools, names, async (tool, model) => {
      expect(await resolved(`${tool}:${model}`)).toMatchObject({ tool, model, spec: `${tool}:${model}` });
    });
    await fc.assert(isKept, SEEDED);
  });

  it("gives way to a model and a price that are set apart", async () => {
    const price = { inputUsdPerMTok: 1, outputUsdPerMTok: 2 };
    expect(await resolved("google:a", { modelOverride: "b", price })).toMatchObject({
      spec: "google:b",
      price,
    });
  });

  it("names the local judge, installed or not", async () => {
    expect(await resolved("local")).toMatchObject({ tool: "local", takes: { probabilities: true } });
  });

  it.each([
    ["antropic:x", {}, 'Did you mean "anthropic"?'],
    ["gemini", {}, 'Did you mean "google"?'],
    ["gpt-6-sol", {}, 'Did you mean "openai:gpt-6-sol"?'],
    ["hand-off", {}, 'Did you mean "handoff"?'],
    ["", {}, "none, auto, handoff"],
    ["openai:", {}, "openai:<model>"],
    ["claude:--verbose", {}, "claude:<model>"],
    ["ollama", {}, "ollama:<model>"],
    ["compatible:m", {}, "--judge-url"],
    ["compatible:m", { url: "me:hunter22@localhost:8080" }, "http://127.0.0.1:8080/v1"],
    ["auto", { url: "http://judge.test" }, "Name the judge"],
    ["auto", {}, "secondlook models install"],
  ])("%j with %j is a usage error", async (spec, options, hint) => {
    const error = await resolved(spec, options).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "usage", hint: expect.stringContaining(hint) });
    expect(error.message).not.toContain("hunter22");
  });

  it.each([
    ["openrouter:google/gemini-3.1-pro-preview", true],
    ["openrouter:anthropic/claude-sonnet-5.5", false],
    ["google:gemma-4-31b-it", false],
  ])("%s takes video: %s", async (spec, takesVideo) => {
    expect((await resolved(spec)).takes).toMatchObject({ video: takesVideo, sound: takesVideo });
  });
});

describe("the endpoint", () => {
  it.each([
    ["ollama:m", {}, "http://127.0.0.1:11434/v1"],
    ["ollama:m", { OLLAMA_HOST: "0.0.0.0" }, "http://127.0.0.1:11434/v1"],
    ["ollama:m", { OLLAMA_HOST: ":9000" }, "http://127.0.0.1:9000/v1"],
    ["ollama:m", { OLLAMA_HOST: "[::1]" }, "http://[::1]:11434/v1"],
    ["ollama:m", { OLLAMA_HOST: "https://gpu.test/v1/" }, "https://gpu.test/v1"],
    ["anthropic", { ANTHROPIC_BASE_URL: "https://proxy.test/claude" }, "https://proxy.test/claude/v1"],
    ["anthropic", { ANTHROPIC_BASE_URL: "https://proxy.test/v1" }, "https://proxy.test/v1"],
    ["google", { GOOGLE_GENERATIVE_AI_BASE_URL: "https://proxy.test/v1beta" }, "https://proxy.test/v1beta"],
    ["openai", { OPENAI_BASE_URL: "" }, "https://api.openai.com/v1"],
    ["codex", { OPENAI_BASE_URL: "https://proxy.test" }, null],
  ])("of %s with %j is %s", async (spec, env, endpoint) => {
    expect((await resolved(spec, { env })).endpoint).toBe(endpoint);
  });

  it("comes from the URL before the variable", async () => {
    const options = {
      url: "https://a.test/v1/chat/completions",
      env: { OPENAI_BASE_URL: "https://b.test/v1" },
    };
    expect((await resolved("openai", options)).endpoint).toBe("https://a.test/v1");
  });
});

describe("auto", () => {
  it("prefers video, then a hosted model, then an agent CLI, and starts nothing", async () => {
    const { env, seen } = await judgeOn("codex");
    const chosen = async (keys: object) => (await resolved("auto", { env: { ...env, ...keys } })).tool;
    expect(await chosen({ OPENAI_API_KEY: "k", GOOGLE_API_KEY: "k" })).toBe("google");
    expect(await chosen({ ANTHROPIC_API_KEY: "k", OPENROUTER_API_KEY: "k" })).toBe("openrouter");
    expect(await chosen({ OPENAI_API_KEY: "k", GEMINI_API_KEY: "" })).toBe("openai");
    expect(await chosen({ SECONDLOOK_JUDGE_API_KEY: "k" })).toBe("codex");
    expect(seen).toEqual([]);
  });

  it("never stands in for a named judge that is not set up", async () => {
    expect((await resolved("openai", { env: { GEMINI_API_KEY: "k" } })).tool).toBe("openai");
  });
});

describe("cost", () => {
  it.each([
    ["openai:gpt-6.1-sol-pro", undefined, null],
    ["claude:sonnet", undefined, null],
    ["compatible:gpt-4o", "https://localhost.example.test/v1", null],
    ["compatible:gpt-4o", "http://localhost:8080/v1", 0],
    ["ollama:qwen3-vl", undefined, 0],
  ])("of %s at %s is %s", async (spec, url, usd) => {
    const price = usd === null ? null : { inputUsdPerMTok: usd, outputUsdPerMTok: usd };
    expect((await resolved(spec, { url })).price).toEqual(price);
  });

  it("follows an announced change of price", () => {
    const inputOn = (day: string) => listPriceOf("google:gemini-3.8-flash", new Date(day))?.inputUsdPerMTok;
    expect([inputOn("2026-12-31"), inputOn("2027-01-01")]).toEqual([0.75, 1.5]);
  });

  // The counts follow each provider's published rule.
  it.each([
    ["openai:gpt-4o", 1024, 1024, 765],
    ["openai:gpt-4.1-mini", 1024, 1024, 1024 * 1.62],
    ["anthropic", 1000, 1000, 1334],
    ["google", 1080, 1920, 1120],
  ])("%s counts a %i by %i picture as at least %i tokens", async (spec, width, height, tokens) => {
    const judge = await resolved(spec);
    for (const format of ["jpeg", "png"] as const) {
      const media = [await picture(1, format, width, height)];
      const added =
        judge.inputTokensFor({ ...PACKET, media }) - judge.inputTokensFor({ ...PACKET, media: [] });
      expect(added).toBeGreaterThanOrEqual(tokens);
      expect(added).toBeLessThan(tokens * 1.7);
    }
  });

  it("counts every frame and second of a video", async () => {
    const packet = { ...PACKET, media: [{ ...video().media, durationSec: 60 }] };
    expect((await resolved("google")).inputTokensFor(packet)).toBeGreaterThan(60 * (5 * 280 + 32));
  });
});

it.each([
  ["openai:gpt-6.1-sol", "openai"],
  ["codex", "openai"],
  ["Sora 2 Pro", "openai"],
  ["gpt-image-2", "openai"],
  ["claude:opus", "anthropic"],
  ["opencode:amazon-bedrock/us.anthropic.claude-sonnet-5-5-v1:0", "anthropic"],
  ["fal-ai/veo3.1/fast", "google"],
  ["imagen-4", "google"],
  ["openai:Qwen/Qwen3-VL-8B", "qwen"],
  ["Wan2.2-T2V", "qwen"],
  ["ollama:llama3.2-vision:11b", "meta"],
  ["kling-o1", "kuaishou"],
  ["ollama:swan-metal", null],
  ["opencode", null],
])("%s is of the family %s", (name, family) => {
  expect(familyOf(name)).toBe(family);
});

describe("redact", () => {
  it.each([
    ["key sk-proj-a1B2c3D4e5F6g7H8i9J0 failed", "key [redacted] failed"],
    [
      "https://me:p@ss@host.test/v1?v=2&api_key=abc",
      "https://[redacted]@host.test/v1?v=2&api_key=[redacted]",
    ],
    ["Authorization: Bearer abcdefghij0123456789.x", "Authorization: Bearer [redacted]"],
  ])("hides what is secret in %s", (text, safe) => {
    expect(redact(text, {})).toBe(safe);
  });

  it("leaves ordinary text alone", () => {
    const text =
      "A task-oriented-walkthrough-of-2026 by ollama, me@host.test, https://video.test/watch?v=abc";
    expect(redact(text, { OLLAMA_API_KEY: "ollama", SSH_KEY_PATH: "walkthrough" })).toBe(text);
  });

  it("reads the process's own variables by default", () => {
    vi.stubEnv("SOME_TOKEN", "t0ken-of-ours");
    onTestFinished(() => void vi.stubEnv("SOME_TOKEN", undefined));
    expect(redact("use t0ken-of-ours")).toBe("use [redacted]");
  });

  it("hides a variable's value in JSON, which stays JSON", () => {
    const keys = fc.stringMatching(/^K[!-~]{8,40}Y$/);
    const staysJson = fc.property(keys, fc.string(), (key, around) => {
      const stored = JSON.stringify({ said: `${around} ${key} https://host.test/?token=${around}`, n: 1 });
      const { said, n } = JSON.parse(redact(stored, { OPENAI_API_KEY: key }));
      expect(said).not.toContain(key);
      expect(n).toBe(1);
    });
    fc.assert(staysJson, SEEDED);
  });
});
