// Small pieces that several sections use.
import type { Box, Finding, Span } from "../../core/finding.js";
import type { Facts } from "../../core/review.js";
import { round } from "../../core/wording.js";
import { OUTCOME_WORDS, type Outcome } from "../outcome.js";
import { isPrintable, WITHHELD_COMMAND } from "../plain-text.js";
import { countsOf } from "../summary.js";
import { type IconName, icon } from "./icons.js";
import { type Content, html, type Markup } from "./template.js";

export function anchorOf(finding: Finding): string {
  return `finding-${finding.id}`;
}

export function percent(part: number, whole: number): string {
  return `${round(Math.min(1, Math.max(0, part / whole)) * 100, 3)}%`;
}

/** A rectangle over the player's picture; nothing where the picture's size is unknown. */
export function boxOverPicture(box: Box, { widthPx, heightPx }: Facts): Content {
  if (!widthPx || !heightPx) return undefined;
  return html`<rect x="${percent(box.x, widthPx)}" y="${percent(box.y, heightPx)}"
    width="${percent(box.width, widthPx)}" height="${percent(box.height, heightPx)}"/>`;
}

/** A button that shows an icon only. The script knows `action`; `key` is its shortcut. */
export function iconButton(action: string, name: IconName, label: string, key?: string): Markup {
  return html`<button type="button" class="icon-button" data-action="${action}" aria-label="${label}"
    title="${label}${key && ` (${key})`}">${icon(name)}</button>`;
}

/** Copies the text of the `data-copy-text` element in the same `data-copy-scope`. */
export function copyButton(label: string): Markup {
  return html`<button type="button" class="button copy needs-script" data-copy>${icon("copy")}${icon("tick")}<span>${label}</span></button>`;
}

export function commandBox(command: string): Markup {
  if (!isPrintable(command)) return html`<p class="quiet">${WITHHELD_COMMAND}</p>`;
  return html`<pre class="command" tabindex="0"><code data-copy-text>${command}</code></pre>`;
}

export function row(label: string, content: Content): Markup {
  return html`<div class="row"><dt>${label}</dt><dd>${content}</dd></div>`;
}

export function titled(id: string, title: string, body: Content): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title"><div class="section-head"><h2 id="${id}-title">${title}</h2></div>${body}</section>`;
}

export function countsList(findings: readonly Finding[]): Content {
  const counts = countsOf(findings).map(
    ({ standing, text }) => html`<li class="tone-${standing}">${text}</li>`,
  );
  return counts.length > 0 && html`<ul class="counts">${counts}</ul>`;
}

export function outcomeBadge(outcome: Outcome): Markup {
  return html`<span class="badge tone-${outcome}">${OUTCOME_WORDS[outcome]}</span>`;
}

export function bullets(items: readonly string[]): Markup {
  return html`<ul class="bullets">${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** Places a stretch of time in a lane. */
export function spanStyle({ startSec, endSec }: Span, lengthSec: number): string {
  const shownSec = Math.min(endSec, lengthSec) - Math.max(0, startSec);
  return `--left:${percent(startSec, lengthSec)};--width:${percent(shownSec, lengthSec)}`;
}
