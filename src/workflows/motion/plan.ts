// What a flow, its adapter and the options come to. It drives nothing.
import { resolve } from "node:path";
import { SecondlookError } from "../../core/errors.js";
import {
  type Adapter,
  adapterSchema,
  type Flow,
  flowSchema,
  motionRubricSchema,
  readbackSchema,
  type Step,
  type TransitionSpec,
  transitionSpecSchema,
} from "../../core/motion/flow.js";
import type { Scene } from "../../core/motion/scene.js";
import type { Input } from "../../core/review.js";
import { didYouMean } from "../../core/wording.js";
import { screenOf } from "../../media/browser/devices.js";
import { scrollIntentOf } from "../../subjects/motion/intent.js";
import type { MotionOptions } from "./options.js";
import { type FlowSource, readFlow } from "./read-flow.js";
import { stepOf, triggerOf } from "./read-steps.js";
import { checked, SEE_DOCS, slipsIn, type Written, within } from "./written.js";

/** The latency is longer than a loader should wait, so that it shows. */
const DEFAULTS = { latencyMs: 400, budgetMs: 1500, timeoutSec: 15, readyTimeoutSec: 60 };
/** Stands for a served folder's address until it has one. */
export const SERVED_URL = "http://127.0.0.1/";

export interface App {
  baseUrl: string | undefined;
  /** A folder. */
  serve: string | undefined;
  start: string | undefined;
  stop: string | undefined;
  cwd: string;
  ready: string | undefined;
  readyTimeoutSec: number;
  /** A file. */
  storageState: string | undefined;
}

export interface FlowPlan {
  name: string;
  adapter: string | null;
  /** As written. */
  flow: Flow;
  inputs: Input[];
  warnings: string[];
  app: App;
  /** `baseUrl` is where the app turned out to be. */
  at(baseUrl: string | undefined): { scenes: Scene[]; login: Step[] };
}

/** The options, the flow and the adapter, in the order in which they count. */
type Layers = readonly Written<Adapter>[];

function appOf(layers: Layers, cwd: string): App {
  const from = (...keys: (keyof Adapter)[]) =>
    layers.find(({ value }) => keys.some((key) => value[key] !== undefined));
  const pathIn = (layer: Layers[number] | undefined, key: "serve" | "storageState") =>
    layer?.value[key] && resolve(layer.dir, layer.value[key]);
  const [address, runner] = [from("baseUrl", "serve"), from("start")];
  if (address?.value.serve && address.value.baseUrl)
    throw address.errorAt(["serve"], "it has a baseUrl too", "Keep one of the two.");
  const baseUrl = address?.value.baseUrl;
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl)))
    throw address.errorAt(["baseUrl"], `"${baseUrl}" is no URL`, "Write it as http://localhost:3000.");
  return {
    baseUrl,
    serve: pathIn(address, "serve"),
    start: runner?.value.start,
    stop: runner?.value.stop,
    cwd: resolve(runner?.dir ?? cwd, runner?.value.cwd ?? "."),
    ready: from("ready")?.value.ready,
    readyTimeoutSec: from("readyTimeoutSec")?.value.readyTimeoutSec ?? DEFAULTS.readyTimeoutSec,
    storageState: pathIn(from("storageState"), "storageState"),
  };
}

function resolverFor({ errorAt }: Written<unknown>, base: string | undefined): (url: string) => string {
  return (url) => {
    const resolved = URL.canParse(url, base) ? new URL(url, base).href : "";
    if (/^(https?|file):/.test(resolved)) return resolved;
    throw errorAt(
      [],
      url ? `"${url}" is no full URL` : "it has no url",
      "Start it with http://, or give the flow a baseUrl or a folder to serve.",
    );
  };
}

function readbackOf(transition: Written<TransitionSpec>): Scene["readback"] {
  const { readback } = transition.value;
  if (!readback) return null;
  const { kind = /^([A-Z]+ )?(\/|https?:)/.test(readback.handle) ? "http" : "in-page-expression" } = readback;
  if (/^(https?|api)\b/i.test(kind)) return { ...readback, kind: "http" };
  if (/expression|^(js|page)$/i.test(kind)) return { ...readback, kind: "in-page-expression" };
  throw transition.errorAt(
    ["readback", "kind"],
    `there is no kind "${kind}"`,
    "Write in-page-expression or http.",
  );
}

function rubricOf(transition: Written<TransitionSpec>): Scene["rubric"] {
  const { rubric } = transition.value;
  if (!rubric) return null;
  const [slip] = slipsIn(within(transition, ["rubric"], rubric), motionRubricSchema);
  // Left alone, a mistyped key would switch its check off.
  if (slip) throw transition.errorAt(["rubric", slip.key], "unknown key", `Did you mean "${slip.meant}"?`);
  if (rubric.scrollIntent && !scrollIntentOf(rubric.scrollIntent))
    throw transition.errorAt(
      ["rubric", "scrollIntent"],
      "it is not understood",
      "Write preserve, top, restore, moves or any.",
    );
  return rubric.expectedDurationMs || rubric.easing?.trim() || rubric.loadingStateIntent?.trim()
    ? rubric
    : null;
}

function sceneOf(
  transition: Written<TransitionSpec>,
  [options, ...outer]: Layers,
  baseUrl: string | undefined,
): Scene {
  const spec = transition.value;
  const layers = [options?.value ?? {}, spec as Adapter, ...outer.map(({ value }) => value)];
  const nearest = <Key extends keyof Adapter>(key: Key) => layers.find((it) => it[key] !== undefined)?.[key];
  const all = (key: "ignore" | "longPolls") => layers.flatMap((it) => it[key] ?? []);
  // A base without its last slash still means that folder.
  const url = resolverFor(
    within(transition, spec.url ? ["url"] : [], spec),
    baseUrl?.replace(/(?<!\/|\.\w+|[?#].*)$/, "/"),
  )(spec.url ?? "");
  const { viewport, device } = layers.find((it) => it.viewport ?? it.device) ?? {};
  const [width = 0, height = 0] =
    typeof viewport === "string" ? viewport.split(/[x×]/i).map(Number) : [viewport?.width, viewport?.height];
  const resolveUrl = resolverFor(transition, url);
  return {
    name: spec.name,
    url,
    setup: (spec.setup ?? []).map((step, at) => stepOf(within(transition, ["setup", at], step), resolveUrl)),
    trigger: triggerOf(within(transition, ["trigger"], spec.trigger), resolveUrl),
    loading: [...new Set([spec.loading ?? [], spec.loadingSelectors ?? []].flat())],
    rubric: rubricOf(transition),
    readback: readbackOf(transition),
    viewport: viewport ? { width, height } : null,
    device: device ?? null,
    colorScheme: nearest("colorScheme") ?? "light",
    latencyMs: nearest("latencyMs") ?? DEFAULTS.latencyMs,
    isLatencyStated: nearest("latencyMs") !== undefined,
    budgetMs: nearest("budgetMs") ?? DEFAULTS.budgetMs,
    timeoutSec: nearest("timeoutSec") ?? DEFAULTS.timeoutSec,
    ignore: all("ignore"),
    longPolls: all("longPolls"),
    spec,
  };
}

function chosenOf(flow: Written<Flow>, asked: MotionOptions["transition"]): Written<TransitionSpec>[] {
  const all = flow.value.transitions.map((spec, at) => within(flow, ["transitions", at], spec));
  const names = all.map(({ value }) => value.name);
  const twice = all.find(({ value }, at) => names.indexOf(value.name) < at);
  if (twice)
    throw twice.errorAt(
      ["name"],
      `"${twice.value.name}" names an earlier transition too`,
      `Each needs its own. ${SEE_DOCS}`,
    );
  const wanted = [asked ?? []].flat().flatMap((it) => it.split(",").map((name) => name.trim()));
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new SecondlookError(
      "usage",
      `The flow has no transition "${unknown}".`,
      `${didYouMean(unknown, names)}It has ${names.join(", ")}.`,
    );
  return all.filter(({ value }) => wanted.length === 0 || wanted.includes(value.name));
}

/** Reads and checks everything, so that a fault in a file stops the run before anything is started. */
export async function planFlow(source: FlowSource, options: MotionOptions, cwd: string): Promise<FlowPlan> {
  const { name, flow, adapter, inputs } = await readFlow(source, options, cwd);
  const { baseUrl, storageState, viewport, device, latencyMs, timeoutSec } = options;
  const value = { baseUrl, storageState, viewport, device, latencyMs, timeoutSec };
  const layers = [
    checked(adapterSchema, { value, placeOf: () => "The options" }, cwd, "options"),
    flow as Layers[number],
    ...(adapter ? [adapter] : []),
  ];
  const app = appOf(layers, cwd);
  const chosen = chosenOf(flow, options.transition);
  const at = (base: string | undefined) => {
    const scenes = chosen.map((it) => sceneOf(it, layers, base));
    const signer = layers.find((it) => it.value.login);
    const login = signer?.value.login?.map((step, index) =>
      stepOf(within(signer, ["login", index], step), resolverFor(signer, base ?? scenes[0]?.url)),
    );
    return { scenes, login: login ?? [] };
  };
  for (const scene of at(app.serve ? SERVED_URL : app.baseUrl).scenes) await screenOf(scene);

  const slips = [
    ...slipsIn(flow, flowSchema),
    ...(adapter ? slipsIn(adapter, adapterSchema) : []),
    ...chosen.flatMap((it) => [
      ...slipsIn(it, transitionSpecSchema),
      ...slipsIn(within(it, ["readback"], it.value.readback ?? {}), readbackSchema),
    ]),
  ];
  const isAdapterLost = !adapter && typeof flow.value.adapter === "string";
  const warnings = [
    ...slips.map(({ text }) => text),
    ...(isAdapterLost
      ? [`There is no file for the adapter "${flow.value.adapter}", so the app must be running already.`]
      : []),
  ];
  return { name, adapter: adapter?.name ?? null, flow: flow.value, inputs, warnings, app, at };
}

export function refusalOf(scene: Scene): SecondlookError {
  return new SecondlookError(
    "no-rubric",
    `${scene.name} has no motion rubric, and is refused: without its intent, deliberate motion would be flagged.`,
    "Add a rubric with expectedDurationMs (for a quick look, --duration 200-400), or draft one with --suggest.",
  );
}
