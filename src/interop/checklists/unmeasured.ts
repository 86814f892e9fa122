// Who settles a sentence that code cannot measure, and on what evidence.
import type { ItemFile, Judged, Person } from "../../core/gate/checklist.js";
import {
  assetsOf,
  choiceOf,
  elementsOf,
  type Layout,
  type List,
  listNamed,
  picturesOf,
  scriptOf,
  step,
  wholeScriptOf,
} from "./layout.js";
import { plainSentence } from "./quantity.js";
import type { Entry } from "./source.js";

export type Binding = Omit<ItemFile, "text"> & {
  /** No rule recognised the sentence. */
  isDefault?: boolean;
};

export interface Setting {
  stage: string;
  /** Every stage's name, in order. */
  stages: readonly string[];
  layout: Layout;
}

const SOMEONE =
  "(?:users?|humans?|persons?|owner|client|reviewer|editor|producer|director|legal|lead|manager)";
const PICKS = new RegExp(`\\b${SOMEONE} (?:\\w+ )?(?:chooses?|picks?|selects?)\\b`);
const SEES = new RegExp(
  `\\b${SOMEONE} (?:\\w+ )?(?:sees?|reads?|reviews?|is shown|hears?|listens?|checks?|confirms?)\\b`,
);
const APPROVES = new RegExp(
  `\\b${SOMEONE} (?:\\w+ ){0,3}?(?:approve[sd]?|signs? off|signed off|watch(?:es|ed)|inspect(?:s|ed))\\b|\\bapproved by\\b|\\b(?:final|explicit|human) approval\\b|\\bsign-?off\\b|--approve|\\b(?:image|output|video) is viewed\\b`,
);
const WANTS_NOTES = /\bnotes? (?:is|are) (?:stored|recorded|saved|required)/;
const OF_THE_GATE = /^(?:all )?(?:automatic|automated) checks pass\W*$/;
const TASTE = /\b(funny|memorable|delightful|tasteful|catchy|charming|likeness|sounds? like)\b/;
const PROCESS =
  /\b(retry|retries|fallback|voice ids?|renderer|render ?surface|\w+rendersurface|api (?:key|call)s?|paid|credits?|attempts?|providers?|pipeline|licen[cs]ed?|consent|backed up|uploaded)\b|\b(?:the|an?) agent\b|\bnever (?:as )?instructions\b|\bgeneration is\b|\bpreview and export\b|\b(?:music bed|theme) plays\b|\bonly music bed\b/;
const SOUND =
  /\b(audio|audible|sounds?|music|song|voices?|spoken|narration|dialogue|beeps?|muted|heard|pronunciation|intelligible)\b/;
const MOTION =
  /\b(moves?|moving|movement|motion|animat\w+|pans?|jumps?|smooth\w*|transitions?|pacing|lip|synchroni[sz]ed|frozen)\b/;
const ABOUT_PICTURES = /\b(images?|visuals?|pictures?|photos?|screenshots?|logos?)\b/;
const ABOUT_INPUT = /\b(source|input|original|same person|identity|recogni[sz]abl[ey]|preserved)\b/;

const FIGURE =
  /\d ?(db|lufs|dbfs|dbtp|hz|khz|kbps|mbps|fps|[kmg]i?b|px|ssim|words|hashtags|(audio|video) streams?)\b|\d ?x ?\d|\d{3}p\b|\d\d characters\b|\b(sha-?256|aspect ratio|bit ?rate|word count|stereo)\b|\b(duration|runtime|length|lasts?|long|longer|shorter|under)\b.*\d ?(s|sec|seconds?|minutes?)\b|\d ?(seconds?|minutes?) long\b|\b(least|most|than) \d+(\.\d+)? (seconds?|minutes?)\b/;
const IS_SOUND_FILE = /\.(mp3|wav|m4a|ogg|opus|flac)$/i;

type Evidence = Pick<Judged, "each" | "text" | "images" | "video" | "references" | "needs" | "source">;

function workOf(plain: string, { layout }: Setting): Evidence {
  if (layout.medium === "text") return { text: scriptOf(layout) };
  if (layout.medium === "image")
    return {
      images: layout.images,
      ...(layout.input && ABOUT_INPUT.test(plain) && { references: layout.input }),
    };
  const needs = SOUND.test(plain) ? "sound" : MOTION.test(plain) ? "motion" : undefined;
  return {
    video: layout.video,
    ...(needs && { needs }),
    ...(/\b(beats?|script)\b/.test(plain) && { text: scriptOf(layout) }),
  };
}

/** The list that a stage is about, such as the concepts of the stage "concepts". */
function listOfStage({ stage, layout }: Setting): List | undefined {
  const list = listNamed(layout, stage.trim().split(/\s+/).at(-1) ?? "");
  return list?.fields.length && !/caption|asset/i.test(list.name) ? list : undefined;
}

function evidenceFor(plain: string, setting: Setting): Evidence {
  const { stage, layout } = setting;
  if (layout.post && /^the post\b/.test(plain)) return { text: layout.post };
  if (layout.thumbnail && /^the thumbnail\b/.test(plain)) return { images: layout.thumbnail };
  const list = listOfStage(setting);
  if (list) {
    const images = ABOUT_PICTURES.test(plain) ? picturesOf(list, layout) : undefined;
    const moves = list.lists.find((name) => /moves|steps|beats/i.test(name));
    return {
      each: elementsOf(list),
      ...(images ? { images, ...(moves && { text: `@${step(moves)}[*]` }) } : { text: "@" }),
    };
  }
  if (/research|sourc/i.test(stage)) {
    const found =
      ABOUT_PICTURES.test(plain) && !/\b(come|comes|credit\w*)\b/.test(plain) ? assetsOf(layout) : undefined;
    return found
      ? { images: elementsOf(found.assets) + step(found.field) }
      : { text: layout.source ?? "research.json" };
  }
  return /script|copy|dialogue|writing|lyrics/i.test(stage)
    ? { text: wholeScriptOf(layout) }
    : workOf(plain, setting);
}

function experimentIn(plain: string, setting: Setting): Judged[] | undefined {
  const { layout } = setting;
  const { each, text, images, video } = evidenceFor(plain, setting);
  const parts = video || text === "@" ? { text: scriptOf(layout) } : { each, text, images };
  if (/\bshuffle|\b(swapping|reordering)\b/.test(plain)) return [{ test: "shuffle", ...parts }];
  if (/^(removing|dropping|cutting) /.test(plain)) {
    const drop = [...plain.matchAll(/\b\d+\b/g)].map(Number).filter(Boolean);
    return [{ test: "removal", ...parts, ...(drop.length > 0 && { drop }) }];
  }
  if (/\b(cold|first-time|nontechnical|new) (viewer|reader)|\bwithout (prior |any )?context\b/.test(plain)) {
    const choice =
      !video && /\bbefore the (final |last )?(joke|punchline)/.test(plain) ? choiceOf(layout) : undefined;
    const without = choice?.options.fields.includes("punchline")
      ? { lookUp: choice.chosen, in: elementsOf(choice.options), take: "punchline" }
      : undefined;
    return [{ test: "cold-viewer", each, text, images, video, without }];
  }
  if (/\b(phone|mobile)[- ](size|screen)|\bon a phone\b/.test(plain)) {
    const seen =
      images || video
        ? { each, images, video }
        : layout.medium === "video"
          ? { video: layout.video }
          : { images: layout.images };
    return [{ test: "phone-size", ...seen }];
  }
  if (
    /\b(unsupported|invented|made-up|fabricated)\b|\bclaims? (?:is |are )?(?:supported|match(?:es)?|backed)\b/.test(
      plain,
    )
  ) {
    const source = layout.source ?? "research.json";
    if (layout.medium === "image" && !layout.text) return [{ images: layout.images, source }];
    const held = { text: wholeScriptOf(layout), source };
    // The sentence may ban more than false claims, such as a sales pitch.
    return [{ test: "claims", ...held }, ...(plain.includes(",") ? [held] : [])];
  }
  return undefined;
}

/** What a person is shown for a sentence, by the things that it names. */
function showingFor(plain: string, setting: Setting): Person {
  const { layout } = setting;
  const options = /\b(concept|option|idea)s\b/.test(plain) ? choiceOf(layout)?.options : undefined;
  const named = /^the post\b/.test(plain)
    ? layout.post
    : /^the thumbnail\b/.test(plain)
      ? layout.thumbnail
      : undefined;
  if (named) return { show: named };
  if (options) return { show: elementsOf(options) };
  const estimate = /\b(estimate|cost)\b/.test(plain) && layout.estimate ? [layout.estimate] : [];
  if (/\b(script|jokes?|copy|quotes?)\b/.test(plain) && layout.medium !== "image")
    return { show: [scriptOf(layout), ...estimate] };
  if (layout.medium === "video") return { watch: layout.video };
  const input = layout.input && ABOUT_INPUT.test(plain) ? [layout.input] : [];
  return {
    show: layout.medium === "image" ? [layout.images, input].flat() : [scriptOf(layout), ...estimate],
  };
}

/** "Before voice generation" is by the end of the stage before the one that makes the voice. */
function dueByOf(plain: string, { stage, stages }: Setting): string | undefined {
  const [, step = ""] = /\bbefore (?:the |any )?(?:final |paid )?(\w+)/.exec(plain) ?? [];
  const names = /^(voice|narration|audio|tts)/.test(step)
    ? /audio|voice|narrat/i
    : step && new RegExp(`^${step.replace(/(ing|s)$/, "")}`, "i");
  const index = names ? stages.findIndex((name) => names.test(name)) : -1;
  return index > 0 && index <= stages.indexOf(stage) ? stages[index - 1] : undefined;
}

function personFor(plain: string, entry: Entry, setting: Setting): Binding | undefined {
  const { layout } = setting;
  const choice = choiceOf(layout);
  if (PICKS.test(plain)) {
    if (choice)
      return {
        person: {
          pick: elementsOf(choice.options),
          images: picturesOf(choice.options, layout),
          matches: choice.chosen,
        },
      };
    return { person: true, guess: "Give it pick, with the options to choose among." };
  }
  const dueBy = dueByOf(plain, setting);
  // Someone outside the team answers for their own part.
  const isOfWhole = !dueBy && setting.stage === setting.stages.at(-1) && !/\b(legal|client)\b/.test(plain);
  if (OF_THE_GATE.test(plain))
    return { person: { signOff: true }, guess: "The gate enforces this by itself, so the item can go." };
  if (WANTS_NOTES.test(plain)) return { person: { signOff: true, needsNote: true } };
  const shown = showingFor(plain, setting);
  if (APPROVES.test(plain) && (isOfWhole || plain.includes("--approve")))
    return { person: { signOff: true, ...shown } };
  if (!APPROVES.test(plain) && !SEES.test(plain) && !TASTE.test(plain) && !entry.isForPerson)
    return undefined;
  const lacksEstimate = /\b(estimate|cost)\b/.test(plain) && !layout.estimate;
  return {
    ...{ dueBy, person: shown },
    ...(lacksEstimate && {
      attested: true,
      guess: "No file holds the cost estimate. Add one to show, or give the figure with gate attest --note.",
    }),
  };
}

/** `leftOver` is what no measure covers, where some of the sentence is measured already. */
export function unmeasuredBinding(entry: Entry, leftOver: string | undefined, setting: Setting): Binding {
  const plain = plainSentence(entry.text);
  const rest = leftOver !== undefined ? "Part of it is measured. The rest" : "It";
  const isOwnWork =
    /^(?:the|an?) agent\b/.test(plain) ||
    (PROCESS.test(plain) && ![PICKS, SEES, APPROVES].some((it) => it.test(plain)));
  if (isOwnWork)
    return { attested: true, guess: `${rest} is taken as a fact about the process, on the pipeline's word.` };
  const person = personFor(plain, entry, setting);
  if (person) return person;
  const experiment = entry.rejects ? undefined : experimentIn(plain, setting);
  if (experiment) return { judged: experiment };
  // Models are poor at arithmetic, and would turn a limit that nobody measured into a pass.
  const isFigure = FIGURE.test(leftOver ?? plain);
  const unbound = `${rest} looks measurable, but no rule binds it. Give it a measured clause; until then`;
  if (entry.isForCode)
    return { attested: true, guess: `${unbound} it rests on the pipeline's word.`, isDefault: true };
  if (isFigure)
    return { person: showingFor(plain, setting), guess: `${unbound} a person settles it.`, isDefault: true };
  const evidence = evidenceFor(plain, setting);
  if (IS_SOUND_FILE.test(String(evidence.video)))
    return {
      person: { watch: evidence.video },
      guess: "A judge takes no sound by itself, so a person listens.",
    };
  const turnsAway = /\b(?:are|is) (?:rejected|refused|banned)\b/.test(plain) && {
    ask: `Does any of it have a fault that this rule turns away? ${entry.text}`,
    passIf: "no" as const,
  };
  return {
    judged: { ...turnsAway, ...evidence },
    guess: `${rest} is put to a judge. Check that its evidence can show it.`,
    isDefault: true,
  };
}
