import type { Loop, LoopItem } from "../../../core/loop/result.js";
import { approvalNote, loopFacts, loopStateText, stateText, tableOf } from "../../loop/words.js";
import { capitalised } from "../../summary.js";
import { renderDocument } from "../document.js";
import { icon } from "../icons.js";
import { bullets } from "../parts.js";
import { masthead } from "../sections/masthead.js";
import { awaited } from "../sections/verdict.js";
import { type Content, html, type Markup } from "../template.js";
import { scoreCurve } from "./curve.js";
import { roundColumn } from "./round.js";

const ICONS = { pass: "tick", revise: "pencil", escalate: "question" } as const;

const headline = (loop: Loop) => capitalised(loopStateText(loop).toLowerCase());

function banner(loop: Loop): Markup {
  const { verdict, id, reason, next } = loop;
  return html`<section class="verdict tone-${verdict}" aria-label="Verdict">
<div class="outcome">
<span class="seal">${icon(ICONS[verdict])}</span>
<h1><span class="word">${headline(loop)}</span> <bdi class="name">${id}</bdi></h1>
<p class="reason">${capitalised(reason)}</p>
<ul class="facts" aria-label="Facts">${loopFacts(loop).map((fact) => html`<li>${fact}</li>`)}</ul>
</div>
<div class="first-step"><h2 class="eyebrow">Next</h2>${next ? awaited(next) : html`<p class="step">Nothing is left to do.</p><p>${approvalNote(loop)}</p>`}</div>
</section>`;
}

function tableView(label: string, header: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  return html`<div class="grid panel" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;
}

function batchTable(loop: Loop): Content {
  const { header, rows } = tableOf(loop);
  const linked = rows.map(([id, ...rest], at) => [html`<a href="#item-${at + 1}">${id}</a>`, ...rest]);
  return loop.rubric.items.length > 0 && tableView("Items", header, linked);
}

function itemSection({ rubric }: Loop, item: LoopItem, at: number): Markup {
  const brief = rubric.items[at]?.brief ?? rubric.brief;
  const badge =
    item.id && html`<span class="badge tone-${item.verdict}">${stateText(item).toLowerCase()}</span>`;
  return html`<section id="item-${at + 1}" aria-labelledby="item-${at + 1}-title">
<div class="section-head"><h2 id="item-${at + 1}-title"><bdi>${item.id || "Rounds side by side"}</bdi></h2>${badge}</div>
<div class="course">
<div class="aside">${item.rounds.length > 0 && scoreCurve(rubric, item)}
<div class="panel brief"><p class="eyebrow">Brief</p><p dir="auto">${brief}</p></div>
${item.failures.length > 0 && html`<div class="panel brief"><p class="eyebrow">Did not run</p>${bullets(item.failures)}</div>`}</div>
${item.rounds.length > 0 ? html`<ol class="rounds" tabindex="0" aria-label="Rounds">${item.rounds.map((round) => roundColumn(rubric, item, round))}</ol>` : html`<p class="quiet">No round has been scored yet.</p>`}
</div></section>`;
}

function rubricSection({ rubric, rubricSha256 }: Loop): Markup {
  const notes = [
    ...(rubric.items.length > 0 && rubric.brief ? [`Brief: ${rubric.brief}`] : []),
    `Viewing: ${rubric.viewing}`,
    ...(rubric.taste ? [`The owner's taste: ${rubric.taste}`] : []),
    ...rubric.blocking.map((condition) => `Blocks: ${condition}`),
    ...rubric.refs.map(({ name }) => `Reference: ${name}`),
  ];
  return html`<section class="rubric" aria-labelledby="rubric-title">
<div class="section-head"><h2 id="rubric-title">Rubric</h2><p class="quiet">Fixed before round 1 as <code>${rubricSha256.slice(0, 12)}</code></p></div>
${tableView(
  "Categories",
  ["Category", "Max", "Full marks"],
  rubric.categories.map(({ name, max, fullMarks }) => [name, max, fullMarks]),
)}
${bullets(notes)}
</section>`;
}

/** The text of a loop's report.html. It asks nothing of the network, and links to the pictures in its folder. */
export function renderLoopHtml(loop: Loop): Promise<string> {
  return renderDocument({
    assets: "loop",
    title: `${headline(loop)}: ${loop.id}`,
    sources: ["img-src 'self' file: data:"],
    body: html`${masthead({ createdAt: loop.updatedAt, skipTo: "rounds" })}
<main>
${banner(loop)}
${batchTable(loop)}
<div id="rounds" class="items">${loop.items.map((item, at) => itemSection(loop, item, at))}</div>
${rubricSection(loop)}
</main>`,
  });
}
