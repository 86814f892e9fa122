import type { Ask, Comparison, Pair, Place } from "../../../core/comparison.js";
import { askLine, headlineOf, IN_A_CYCLE, judgeLines, pairTitle, tallyOf } from "../../comparison.js";
import { capitalised, factsOf, groupsWorstFirst, placeOf, standingLabel } from "../../summary.js";
import { renderDocument } from "../document.js";
import { createEmbed, type Embed } from "../embedding.js";
import { icon } from "../icons.js";
import { bullets, row, titled } from "../parts.js";
import { lightbox } from "../sections/dialogs.js";
import { masthead } from "../sections/masthead.js";
import { awaited } from "../sections/verdict.js";
import { type Content, html, type Markup } from "../template.js";

export interface ComparisonPage {
  comparison: Comparison;
  /** Previews by their paths in the run folder. */
  pictures: ReadonlyMap<string, Uint8Array>;
  /** For each candidate: a link to its file, and its words if it is copy. */
  works: readonly { href: string; text?: string }[];
}

const PAIR_TONES = { win: "pass", tie: "minor", undecided: "escalate" } as const;
/** Up to this many pairs stand open. */
const PAIRS_OPEN = 3;

function banner(comparison: Comparison): Markup {
  const { word, tone, title, reason } = headlineOf(comparison);
  const { next, brief } = comparison;
  return html`<section class="verdict tone-${tone}" aria-label="Result">
<div class="outcome">
<span class="seal">${icon(tone === "pass" ? "tick" : tone === "minor" ? "dash" : "question")}</span>
<h1><span class="word">${capitalised(word)}</span> <bdi class="name">${title}</bdi></h1>
<p class="reason">${reason}.</p>
</div>
<div class="first-step">
<h2 class="eyebrow">${next ? "Do this first" : "The brief"}</h2>
${next ? awaited(next) : html`<p class="brief" tabindex="0">${brief}</p>`}
</div>
</section>`;
}

function card(
  { comparison, works }: ComparisonPage,
  { rank, shared }: Place,
  index: number,
  embed: Embed,
): Content {
  const [candidate, work] = [comparison.candidates[index], works[index]];
  if (!candidate || !work) return undefined;
  const { name, path, preview, facts, findings, isBlocked } = candidate;
  const picture = preview && embed(preview, name);
  const shown =
    work.text !== undefined
      ? html`<p class="words" dir="auto" tabindex="0">${work.text}</p>`
      : comparison.kind === "video" && preview
        ? html`<video controls preload="none" src="${work.href}" poster="${preview}" aria-label="${name}"></video>`
        : picture
          ? html`<button type="button" class="shown" data-enlarge title="Enlarge">${picture}</button>`
          : html`<p class="words quiet">It could not be shown.</p>`;
  const found = groupsWorstFirst(findings).map(
    ({ standing, check, findings: [first, ...more] }) =>
      html`<li class="tone-${standing}"><span class="badge">${standingLabel(standing)}</span> <strong>${check}</strong> <span class="quiet">${placeOf(first)}${more.length > 0 && `, and ${more.length} more`}</span><br>${first.message}</li>`,
  );
  const tone = isBlocked ? "reject" : path === comparison.winner ? "pass" : "info";
  return html`<li class="entrant panel tone-${tone}">
<h3><span class="rank">${rank}${shared && "="}</span> <bdi>${name}</bdi></h3>
${shown}
<p><strong>${tallyOf(comparison, index)}</strong>${shared === "cycle" && ` · ${IN_A_CYCLE}`}</p>
<p class="quiet">${factsOf({ facts, subject: comparison }).join(" · ")}</p>
${found.length > 0 && html`<ul class="found">${found}</ul>`}
</li>`;
}

function askPanel(comparison: Comparison, ask: Ask): Markup {
  const about = ask.about?.map(
    (text, at) => html`<p class="quiet"><strong>${at ? "B" : "A"}:</strong> ${text}</p>`,
  );
  return html`<div><p><strong>${askLine(comparison, ask)}</strong></p><p>${ask.reason}</p>${about}</div>`;
}

function pairPanel(comparison: Comparison, pair: Pair): Markup {
  const title = html`<span class="badge tone-${PAIR_TONES[pair.outcome]}">${pair.outcome}</span> ${pairTitle(comparison, pair)} <span class="quiet">${pair.why}</span>`;
  if (pair.asks.length === 0) return html`<div class="panel judge"><p>${title}</p></div>`;
  return html`<div class="panel judge"><details ${comparison.pairs.length <= PAIRS_OPEN && html`open`}><summary>${title}</summary>
<div class="beside">${pair.asks.map((ask) => askPanel(comparison, ask))}</div></details></div>`;
}

/** The text of a comparison's report.html. A video is linked, and all else is in the page. */
export function renderComparisonHtml(page: ComparisonPage): Promise<string> {
  const { comparison } = page;
  const { createdAt, ranking, pairs, unchecked, inputs, policySha256 } = comparison;
  const { word, title } = headlineOf(comparison);
  const embed = createEmbed(page.pictures);
  const cards = ranking.flatMap((place) => place.candidates.map((index) => card(page, place, index, embed)));
  const listed = inputs.map(
    ({ role, path, sha256 }) =>
      html`<p class="input">${capitalised(role)}: <bdi>${path}</bdi><br><code class="quiet">SHA-256 ${sha256}</code></p>`,
  );
  const record = html`<dl class="panel rows">
${row(
  "Judges",
  judgeLines(comparison).map((line) => html`<p>${line}</p>`),
)}
${row("Unchecked", bullets(unchecked))}
${row("Inputs", listed)}
${row("Policy SHA-256", html`<code class="quiet">${policySha256}</code>`)}
</dl>`;
  return renderDocument({
    assets: "still",
    title: `${capitalised(word)}: ${title}`,
    sources:
      comparison.kind === "video"
        ? ["img-src 'self' file: data:", "media-src 'self' file:"]
        : ["img-src data:"],
    body: html`${masthead({ createdAt, skipTo: "ranking" })}
<main>
${banner(comparison)}
${titled("ranking", "Ranking", html`<ol class="entrants">${cards}</ol>`)}
${titled("pairs", "Pairs", html`<div class="duels">${pairs.map((pair) => pairPanel(comparison, pair))}</div>`)}
${titled("record", "Record", record)}
</main>
${lightbox()}`,
  });
}
