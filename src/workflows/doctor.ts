import { toErrorReport } from "../core/errors.js";
import { INSTALL_SHELL } from "../media/browser/find-browser.js";
import { Studio } from "../media/browser/studio.js";
import { ffmpegOutput, installCommand, runTool, type Tool } from "../media/ffmpeg/tools.js";
import { drawText, loadSharp } from "../media/illustrate/draw.js";
import { findSpeechModel } from "../media/speech/whisper/model.js";
import { isRuntimeInstalled } from "../models/runtime/location.js";
import { installedModels } from "../models/store.js";
import { resolveSettings, type SettingsOptions } from "./config/settings.js";

export interface DoctorItem {
  name: string;
  /** `warning`: reviews run, but something else does not. */
  status: "ok" | "warning" | "problem";
  detail: string;
  hint?: string;
}

export interface Diagnosis {
  schema: "secondlook/doctor@1";
  ok: boolean;
  items: DoctorItem[];
}

type Answer = Omit<DoctorItem, "name">;

const SCAN_FILTERS = "scale select metadata settb crop showinfo ebur128 ametadata aresample apad".split(" ");
const FIX_ENCODERS = ["libx264", "aac"];

async function versionOf(tool: Tool): Promise<Answer> {
  const { stdout } = await runTool(tool, ["-version"], { stallSec: 20 });
  const version = /version (\S+)/.exec(stdout.toString())?.[1];
  return version
    ? { status: "ok", detail: version }
    : {
        status: "problem",
        detail: "it does not print a version",
        hint: `Install it with "${installCommand()}".`,
      };
}

async function listed(
  list: "filters" | "encoders",
  names: string[],
  ifMissing: Answer["status"],
): Promise<Answer> {
  const words = new Set((await ffmpegOutput([`-${list}`], `list its ${list}`)).toString().split(/\s+/));
  const missing = names.filter((name) => !words.has(name));
  return missing.length === 0
    ? { status: "ok", detail: "all present" }
    : {
        status: ifMissing,
        detail: `missing ${missing.join(", ")}`,
        hint: `Install a full ffmpeg with "${installCommand()}".`,
      };
}

async function localModels(): Promise<Answer> {
  const names = (await installedModels()).map(({ name }) => name).join(", ");
  if (!names)
    return { status: "ok", detail: 'none; "secondlook models install" adds a judge, speech or ocr' };
  if (await isRuntimeInstalled()) return { status: "ok", detail: names };
  return {
    status: "warning",
    detail: `${names}, but no runtime`,
    hint: 'Run "secondlook models install runtime".',
  };
}

async function speech(): Promise<Answer> {
  const model = await findSpeechModel(process.env.SECONDLOOK_SPEECH_MODEL || undefined);
  if (typeof model === "object") return { status: "ok", detail: `heard by ${model.name}` };
  return { status: "ok", detail: `captions are timed by pauses alone: ${model}` };
}

async function fonts(): Promise<Answer> {
  const [one, other] = await Promise.all([drawText(["1111"]), drawText(["8888"])]);
  // Without a font, every character is drawn as the same box, or not at all.
  if (!one.equals(other)) return { status: "ok", detail: "labels can be drawn" };
  const hint = 'Install one, as with "sudo apt-get install fonts-dejavu-core".';
  return {
    status: "warning",
    detail: "none found: evidence has no labels, and no judge can read its canary",
    hint,
  };
}

async function browser(): Promise<Answer> {
  try {
    const studio = await Studio.open();
    await studio.close();
    const { executable, version, method } = studio.info;
    const detail = `${executable} ${version}, by ${method}`;
    if (method === "virtual-time" || process.platform === "darwin") return { status: "ok", detail };
    return {
      status: "warning",
      detail: `${detail}; the headless shell is faster and exact`,
      hint: `${INSTALL_SHELL}.`,
    };
  } catch (error) {
    const { message, hint } = toErrorReport(error);
    return { status: "warning", detail: message, hint };
  }
}

async function item(name: string, ask: () => Promise<Answer>): Promise<DoctorItem> {
  try {
    return { name, ...(await ask()) };
  } catch (error) {
    const { message, hint } = toErrorReport(error);
    return { name, status: "problem", detail: message, hint };
  }
}

/** Whether this machine can run reviews. It installs nothing; each problem names the command that does. */
export async function doctor(options: SettingsOptions = {}): Promise<Diagnosis> {
  const ffmpeg = await item("ffmpeg", () => versionOf("ffmpeg"));
  const items = await Promise.all([
    item("node", async () => ({ status: "ok", detail: process.versions.node })),
    ffmpeg,
    item("ffprobe", () => versionOf("ffprobe")),
    ...(ffmpeg.status === "ok"
      ? [
          item("filters for scanning", () => listed("filters", SCAN_FILTERS, "problem")),
          item("encoders for fixes", () => listed("encoders", FIX_ENCODERS, "warning")),
        ]
      : []),
    item("pictures", async () => ({ status: "ok", detail: `sharp ${(await loadSharp()).versions.sharp}` })),
    item("local models", localModels),
    item("speech", speech),
    item("fonts", fonts),
    item("browser for motion", browser),
    item("config", async () => ({
      status: "ok",
      detail: (await resolveSettings(options)).files[0]?.path ?? "none; using the defaults",
    })),
  ]);
  return { schema: "secondlook/doctor@1", ok: items.every((it) => it.status !== "problem"), items };
}
