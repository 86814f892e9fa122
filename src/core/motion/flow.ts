// What people write. Unknown keys are kept, as judge-motion echoes them.
import * as z from "zod";

const TRIGGER_KINDS = [
  "click",
  "hover",
  "focus",
  "key",
  "type",
  "submit",
  "scroll",
  "navigate",
  "back",
] as const;
export const STEP_KINDS = [...TRIGGER_KINDS, "wait", "waitFor"] as const;

export const captureMethodSchema = z.enum(["virtual-time", "stepped-clock", "screencast"]);
export type CaptureMethod = z.infer<typeof captureMethodSchema>;

const words = z.string().trim().min(1);
const oneOrMore = z.union([words, z.array(words)]);
/** YAML reads `text: 1234` and `key: 1` as numbers. */
const typed = z.union([z.string(), z.number()]);

export const writtenStepSchema = z.looseObject({
  kind: words.optional().describe(`One of ${STEP_KINDS.join(", ")}. With only a selector, click.`),
  action: words.optional().describe("The same as kind."),
  selector: words.optional().describe("CSS, or any Playwright selector."),
  click: words.optional(),
  hover: words.optional(),
  focus: words.optional(),
  submit: words.optional().describe("A form, or a field of it."),
  key: typed.optional().describe("Such as Escape, ArrowRight or Control+K."),
  type: words.optional().describe("The field to type in; or, as kind, what to do."),
  text: typed.optional(),
  env: words.optional().describe("The environment variable that holds the text to type."),
  scroll: z.number().optional().describe("Pixels down, or up if below zero."),
  y: z.number().optional().describe("The same as scroll."),
  navigate: words.optional(),
  url: words.optional().describe("The same as navigate."),
  back: z.literal(true).optional(),
  wait: z.number().min(0).max(60_000).optional().describe("Milliseconds of the page's time."),
  waitFor: words.optional().describe("A selector that must become visible."),
});
export type WrittenStep = z.infer<typeof writtenStepSchema>;
const writtenStep = z.union([z.literal("back"), writtenStepSchema]);

export type Trigger =
  | { kind: "click" | "hover" | "focus" | "submit"; selector: string }
  | { kind: "key"; key: string; selector?: string }
  | { kind: "type"; selector: string; text: string; env?: string }
  | { kind: "scroll"; byPx: number; selector?: string }
  | { kind: "navigate"; url: string }
  | { kind: "back" };
export type Step = Trigger | { kind: "wait"; ms: number } | { kind: "waitFor"; selector: string };

export const motionRubricSchema = z.looseObject({
  expectedDurationMs: z
    .tuple([z.number().min(0), z.number().min(0).max(60_000)], "expected [shortest, longest] in milliseconds")
    .refine(([least, most]) => least <= most, "the shortest comes first")
    .optional()
    .describe("From the trigger until the page has settled."),
  easing: z.string().optional().describe("How it is meant to move, in words."),
  loadingStateIntent: z.string().optional().describe("Whether and when a loader may show, in words."),
  focusIntent: z.string().optional().describe("none, or the CSS selector of where focus must end."),
  scrollIntent: z.string().optional().describe("preserve, top, restore, moves or any."),
  layoutIntent: z.string().optional().describe("stable, or shifts if content may jump as a direct response."),
});
export type MotionRubric = z.infer<typeof motionRubricSchema>;

export const readbackSchema = z.looseObject({
  kind: words.optional().describe("in-page-expression or http."),
  handle: words.describe("A JavaScript expression, or a URL with an optional method before it."),
  path: words.optional().describe("The part of the value to take, such as items.0.name."),
  expect: z.unknown().optional().describe("The value that it must have."),
  shownIn: words.optional().describe("The CSS selector of the element that must show the value."),
});
export type WrittenReadback = z.infer<typeof readbackSchema>;

const sidePx = z.number().int().min(100).max(4096);

/** What an adapter, a flow and a transition can each set. The nearest wins. */
const stageShape = {
  viewport: z
    .union([
      z.string().regex(/^\d{3,4}\s*[x×]\s*\d{3,4}$/i, "expected width x height, such as 1280x720"),
      z.object({ width: sidePx, height: sidePx }),
    ])
    .optional(),
  device: words.optional().describe('A device that Playwright knows, such as "Pixel 7".'),
  colorScheme: z.enum(["light", "dark"]).optional(),
  latencyMs: z.number().min(0).max(10_000).optional().describe("How long each request takes."),
  budgetMs: z.number().positive().max(60_000).optional().describe("How long to watch, at least."),
  timeoutSec: z.number().positive().max(600).optional().describe("Real time allowed for each step."),
  ignore: oneOrMore.optional().describe("CSS selectors of what to hide, such as a ticker."),
  longPolls: oneOrMore.optional().describe("Parts of the URLs of requests that stay open."),
};

const appShape = {
  baseUrl: words.optional(),
  serve: words.optional().describe("A folder of static files to serve, in place of baseUrl."),
  start: words.optional().describe("The shell command that starts the app."),
  stop: words.optional().describe("A command to run afterwards, for what start leaves running."),
  cwd: words.optional().describe("Where start runs (default: this file's folder)."),
  ready: words.optional().describe("The URL that answers once the app is up (default: baseUrl)."),
  readyTimeoutSec: z.number().positive().max(3600).optional(),
  storageState: words.optional().describe("A Playwright storage state file."),
  login: z.array(writtenStep).optional().describe("Steps that sign in, run once."),
};

export const transitionSpecSchema = z.looseObject({
  name: z
    .string()
    .max(100)
    .regex(/^[a-z0-9][a-z0-9-]*$/, "expected lower-case letters, digits and hyphens"),
  url: words.optional().describe("Absolute, or relative to baseUrl."),
  setup: z.array(writtenStep).optional().describe("Steps before the trigger, which are not judged."),
  trigger: writtenStep,
  loading: oneOrMore.optional().describe("CSS selectors of spinners and skeletons."),
  loadingSelectors: oneOrMore.optional().describe("The same as loading."),
  rubric: motionRubricSchema.optional(),
  readback: readbackSchema.optional(),
  ...stageShape,
});
export type TransitionSpec = z.infer<typeof transitionSpecSchema>;

export const adapterSchema = z.looseObject({
  name: words.optional(),
  ...appShape,
  ...stageShape,
  flows: z
    .record(z.string(), z.union([words, z.looseObject({})]))
    .optional()
    .describe("By name: a flow file's path, or the flow itself."),
});
export type Adapter = z.infer<typeof adapterSchema>;

export const flowSchema = z.looseObject({
  flow: words.optional().describe("Its name."),
  adapter: z.union([words, adapterSchema]).optional().describe("An adapter's name or path, or the adapter."),
  ...appShape,
  ...stageShape,
  transitions: z.array(transitionSpecSchema, "expected a list of transitions").min(1, "it lists none"),
});
export type Flow = z.infer<typeof flowSchema>;

/** A step in words, for plans and reports. What is typed may be a password, and is left out. */
export function describeStep(step: Step): string {
  const on = "selector" in step && step.selector ? step.selector : undefined;
  switch (step.kind) {
    case "key":
      return `press ${step.key}${on ? ` in ${on}` : ""}`;
    case "type":
      return `type in ${on}`;
    case "scroll":
      return `scroll ${on ? `${on} ` : ""}${step.byPx < 0 ? "up" : "down"} ${Math.abs(step.byPx)} px`;
    case "navigate":
      return `navigate to ${step.url}`;
    case "back":
      return "go back";
    case "wait":
      return `wait ${step.ms} ms`;
    case "waitFor":
      return `wait for ${on}`;
    default:
      return `${step.kind} ${on}`;
  }
}
