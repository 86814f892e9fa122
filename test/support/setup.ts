import { afterAll } from "vitest";
import { removeScratch } from "./scratch.js";

// No test may reach a real provider or follow the developer's own settings.
const KEPT = /^SECONDLOOK_(CACHE_DIR|CORPUS|FFMPEG|FFPROBE|CHROMIUM)$/;
const SCRUBBED =
  /^(SECONDLOOK|OPENAI|ANTHROPIC|GOOGLE|GEMINI|OPENROUTER|OLLAMA|CODEX|CLAUDE|OPENCODE|RALPHY)|_API_KEY$/;
for (const name of Object.keys(process.env)) {
  if (SCRUBBED.test(name) && !KEPT.test(name)) delete process.env[name];
}
// Whether a speech model is installed must not change a test. Those that want one name it.
process.env.SECONDLOOK_SPEECH_MODEL = "none";
// A scripted judge would fail calibration. Tests of calibration turn it on.
process.env.SECONDLOOK_CALIBRATE = "0";

afterAll(removeScratch);
