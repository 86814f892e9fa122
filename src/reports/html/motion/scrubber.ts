// The frames, one at a time, over the curve of their change.
import type { Finding } from "../../../core/finding.js";
import type { Frame } from "../../../core/motion/capture.js";
import { round } from "../../../core/wording.js";
import { standingOf } from "../../summary.js";
import { base64 } from "../embedding.js";
import { boxesOn, frame } from "../frame.js";
import { icon } from "../icons.js";
import { anchorOf, iconButton, percent } from "../parts.js";
import { html, type Markup } from "../template.js";
import type { MotionPage } from "./index.js";

/** Up to this many bytes of frames travel inside the page. More are linked. */
const MOST_EMBEDDED_BYTES = 12e6;
/** Shown after the last thing that happened. */
const TAIL_MS = 100;
const CURVE_HEIGHT = 100;
/** Of the curve's width, on a phone. */
const PIN_SHARE = 0.12;
/** In levels of 255. A curve that stays under this is drawn flat, as it is. */
const LEAST_FULL_SCALE = 12;

function framesShown({ capture: { frames }, curve, review }: MotionPage): Frame[] {
  const lastMs = Math.max(
    frames[curve.at(-1)?.index ?? 0]?.atMs ?? 0,
    review.motion?.rubric?.expectedDurationMs?.[1] ?? 0,
    ...review.findings.map(({ startSec = 0 }) => startSec * 1000),
  );
  return frames.filter(({ atMs }) => atMs <= lastMs + TAIL_MS);
}

function picturesOf(shown: readonly Frame[], { pictures }: MotionPage): Markup[] {
  const firsts = shown.filter(({ picture }, at) => picture !== shown[at - 1]?.picture);
  const isEmbedded =
    firsts.reduce((sum, { picture }) => sum + (pictures.get(picture)?.length ?? 0), 0) <= MOST_EMBEDDED_BYTES;
  return firsts.map(({ picture, atMs }, at) => {
    const bytes = pictures.get(picture);
    const source = isEmbedded && bytes ? html`data:image/jpeg;base64,${base64(bytes)}` : picture;
    return html`<img class="frame" data-from-ms="${atMs}" alt="The page at +${atMs} ms" draggable="false" ${at > 0 && html`hidden`} src="${source}">`;
  });
}

/** Pins that would cover each other stand one above the other. */
function pins(findings: readonly Finding[], lengthMs: number): Markup {
  const timed = findings.flatMap((finding) =>
    finding.startSec === undefined ? [] : { finding, atMs: finding.startSec * 1000 },
  );
  const laneEndsMs: number[] = [];
  const marks = timed
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ finding, atMs }) => {
      const free = laneEndsMs.findIndex((endMs) => endMs <= atMs);
      const lane = free < 0 ? laneEndsMs.length : free;
      laneEndsMs[lane] = atMs + PIN_SHARE * lengthMs;
      const [{ id, check }, anchor] = [finding, anchorOf(finding)];
      return html`<a class="badge tone-${standingOf(finding)}" style="left:${percent(atMs, lengthMs)};--lane:${lane}" href="#${anchor}" data-finding="${anchor}" aria-label="${id}: ${check}">${id}</a>`;
    });
  return html`<div class="pins" style="--lanes:${laneEndsMs.length}">${marks}</div>`;
}

function diffCurve(shown: readonly Frame[], { curve, review }: MotionPage): Markup {
  const lengthMs = shown.at(-1)?.atMs || 1;
  const levels = curve.map(({ mse }) => Math.sqrt(mse));
  const fullScale = Math.max(LEAST_FULL_SCALE, ...levels);
  const bars = curve.map(({ index }, at) => {
    const height = round(Math.max(2, (CURVE_HEIGHT * (levels[at] ?? 0)) / fullScale), 1);
    return html`<rect x="${(shown[index]?.atMs ?? 0) - 6}" y="${round(CURVE_HEIGHT - height, 1)}" width="12" height="${height}"/>`;
  });
  const [leastMs, mostMs] = review.motion?.rubric?.expectedDurationMs ?? [];
  return html`<div class="curve">
${pins(review.findings, lengthMs)}
<div class="plot">
${leastMs !== undefined && mostMs !== undefined && html`<span class="expected" style="left:${percent(leastMs, lengthMs)};width:${percent(mostMs - leastMs, lengthMs)}"></span>`}
<svg viewBox="0 0 ${lengthMs} ${CURVE_HEIGHT}" preserveAspectRatio="none" role="img" aria-label="Diff curve: how much each frame differs from the one before">${bars}</svg>
<input id="scrubber" class="needs-script" type="range" min="0" max="${lengthMs}" step="16" value="0" autocomplete="off" aria-label="Frame">
</div>
<p class="legend quiet"><span>0 ms</span><span>Change in each frame${leastMs !== undefined && ". Shaded: where it should end"}</span><span>${lengthMs} ms</span></p>
</div>`;
}

export function scrubber(page: MotionPage): Markup {
  const { review } = page;
  const shown = framesShown(page);
  return html`<section id="viewer" class="viewer panel" aria-label="The frames">
<div class="mount">${frame(review, picturesOf(shown, page), boxesOn(review, { isLinked: true }))}</div>
<div class="replay needs-script">
${iconButton("previous-frame", "back", "Previous frame")}
<button type="button" id="replay" class="icon-button" aria-label="Replay" title="Replay" aria-pressed="false">${icon("play")}${icon("pause")}</button>
${iconButton("next-frame", "forward", "Next frame")}
<output id="moment" for="scrubber" aria-live="off">before</output>
<label class="quiet">Speed <select id="speed" autocomplete="off"><option value="0.1">0.1×</option><option value="0.25">0.25×</option><option value="1">1×</option></select></label>
</div>
${diffCurve(shown, page)}
</section>`;
}
