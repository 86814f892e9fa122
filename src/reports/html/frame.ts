// A still with what is drawn over it: planned text, safe zones and the findings' boxes.
import type { Box, Finding } from "../../core/finding.js";
import type { Facts, Review } from "../../core/review.js";
import type { OverlayPreview } from "../../core/still.js";
import { round } from "../../core/wording.js";
import { standingOf } from "../summary.js";
import { anchorOf, percent } from "./parts.js";
import { type Content, html, type Markup } from "./template.js";

interface Size {
  widthPx: number;
  heightPx: number;
}

/** In shares of the frame: tags nearer to each other than this would overlap on a small picture. */
const TAG_REACH = { x: 0.14, y: 0.1 };
const PLAIN_COLOR = /^(#[\da-f]{3,8}|[a-z]+|(rgb|hsl)a?\([\d.,%/ ]+\))$/i;
const LINE_HEIGHT_EM = 1.15;
const PLATE_PADDING_EM = 0.3;
const ANCHORS = { left: ["start", 0], center: ["middle", 0.5], right: ["end", 1] } as const;

function sizeOf({ widthPx, heightPx }: Facts): Size | undefined {
  return widthPx && heightPx ? { widthPx, heightPx } : undefined;
}

export function aspectOfStill({ facts }: Review): number | undefined {
  const size = sizeOf(facts);
  return size && round(size.widthPx / size.heightPx, 4);
}

function placed({ x, y, width, height }: Box, { widthPx, heightPx }: Size): string {
  return [
    `left:${percent(x, widthPx)}`,
    `top:${percent(y, heightPx)}`,
    `right:${percent(widthPx - x - width, widthPx)}`,
    `bottom:${percent(heightPx - y - height, heightPx)}`,
  ].join(";");
}

function plannedText({ lines, box, fontPx, weight, align, color, plate }: OverlayPreview): Markup {
  const paint = (given: string) => (PLAIN_COLOR.test(given) ? given : "gray");
  const [anchor, share] = ANCHORS[align];
  const insetPx = plate ? PLATE_PADDING_EM * fontPx : 0;
  const x = round(box.x + insetPx + (box.width - 2 * insetPx) * share);
  const rows = lines.map((line, index) => {
    const y = box.y + box.height / 2 + (index - (lines.length - 1) / 2) * LINE_HEIGHT_EM * fontPx;
    return html`<text x="${x}" y="${round(y)}">${line}</text>`;
  });
  return html`${plate && html`<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" fill="${paint(plate)}"/>`}
<g fill="${paint(color)}" font-size="${fontPx}" font-weight="${weight}" text-anchor="${anchor}">${rows}</g>`;
}

export function overlaysOn({ still, facts }: Review): Content {
  const size = sizeOf(facts);
  if (!size || !still?.overlays.length) return undefined;
  return html`<svg class="planned" viewBox="0 0 ${size.widthPx} ${size.heightPx}" aria-hidden="true">${still.overlays.map(plannedText)}</svg>`;
}

export function zonesOn({ facts }: Review, covered: readonly Box[]): Content {
  const size = sizeOf(facts);
  if (!size || covered.length === 0) return undefined;
  return html`<div class="covered">${covered.map((box) => html`<span style="${placed(box, size)}"></span>`)}</div>`;
}

export function boxedFindings({ findings }: Review): (Finding & { box: Box })[] {
  return findings.flatMap((finding) => (finding.box ? { ...finding, box: finding.box } : []));
}

/** A tag stands on its box. A low box at the top would be hidden by it, so there it hangs below. */
function tagFootOf({ y, height }: Box, { heightPx }: Size): string {
  const hasNoRoom = Math.max(y, height) < TAG_REACH.y * heightPx;
  return hasNoRoom ? `calc(${percent(y + height, heightPx)} + var(--high))` : percent(y, heightPx);
}

/** Each finding's box and its numbered tag. With `isLinked`, a tag leads to the finding's card. */
export function boxesOn(review: Review, { isLinked }: { isLinked: boolean }): Content {
  const size = sizeOf(review.facts);
  const findings = boxedFindings(review);
  if (!size || findings.length === 0) return undefined;
  const areNear = (a: Box, b: Box) =>
    Math.abs(a.x - b.x) < TAG_REACH.x * size.widthPx && Math.abs(a.y - b.y) < TAG_REACH.y * size.heightPx;
  const marks = findings.map((finding, index) => {
    const { id, box, check } = finding;
    // Tags that would cover each other line up beside the first of them.
    const neighbours = findings.filter((other) => areNear(box, other.box));
    const first = (neighbours[0] ?? finding).box;
    const before = neighbours.filter((other) => findings.indexOf(other) < index).length;
    const at = `--x:${percent(first.x, size.widthPx)};--y:${tagFootOf(first, size)};--before:${before};--of:${neighbours.length}`;
    const tag = isLinked
      ? html`<a class="tag" style="${at}" href="#${anchorOf(finding)}" data-finding="${anchorOf(finding)}" aria-label="${id}: ${check}">${id}</a>`
      : html`<span class="tag" style="${at}" aria-hidden="true">${id}</span>`;
    return html`<div class="marked tone-${standingOf(finding)}" data-box-of="${anchorOf(finding)}"><span class="area" style="${placed(box, size)}"></span>${tag}</div>`;
  });
  return html`<div class="boxes">${marks}</div>`;
}

/** Exactly the picture's shape, so that what lies over it lands where it was measured. */
export function frame(review: Review, picture: Content, ...layers: Content[]): Markup {
  return html`<div class="canvas" style="--aspect:${aspectOfStill(review) ?? 1}">${picture}${layers}</div>`;
}

/** The styles obey these by their ids, so they work without script. */
export function viewSwitch(id: "boxes" | "overlays" | "zones" | "phone", label: string): Markup {
  return html`<label class="switch"><input id="show-${id}" type="checkbox" autocomplete="off" ${id !== "phone" && html`checked`}>${label}</label>`;
}
