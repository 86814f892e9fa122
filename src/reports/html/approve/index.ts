import { type Docket, type Served, shownIn } from "../../../core/approval/docket.js";
import { plural } from "../../../core/wording.js";
import { gateFacts } from "../../gate/words.js";
import { capitalised } from "../../summary.js";
import { renderDocument } from "../document.js";
import { stageSections } from "../gate/checklist.js";
import { icon } from "../icons.js";
import { bullets, outcomeBadge } from "../parts.js";
import { masthead } from "../sections/masthead.js";
import { type Content, html, type Markup } from "../template.js";
import { createPassages, type Lookup } from "./exhibits.js";
import { workSection } from "./work.js";

export interface ApprovalPage {
  docket: Docket;
  /** By SHA-256. */
  served: ReadonlyMap<string, Served>;
  /** What the name field starts with. */
  name: string;
  isSigned: boolean;
  base: string;
  formToken: string;
}

function titleOf({ about, works }: Docket): string {
  return works.length > 1 ? plural(works.length, "work") : (works[0]?.title ?? about.name);
}

function heading(docket: Docket): Markup {
  const { about, works, gate } = docket;
  const only = works.length === 1 ? works[0] : undefined;
  const isPartial = gate?.gate.stages.some(({ status }) => status === "skipped");
  return html`<header class="summons">
<p class="eyebrow">For your decision${isPartial && html`, up to the stage ${about.stage}`}</p>
<h1><bdi>${titleOf(docket)}</bdi></h1>
${only && html`<p>${outcomeBadge(only.verdict)} ${capitalised(only.reason)}.</p>`}
${gate && html`<ul class="facts" aria-label="Facts">${gateFacts(gate).map((fact) => html`<li>${fact}</li>`)}</ul>`}
</header>`;
}

function checklistSection({ gate }: Docket): Content {
  if (!gate) return undefined;
  return html`<section class="stages" aria-labelledby="checklist-title">
<div class="section-head"><h2 id="checklist-title">The whole checklist</h2><p class="quiet">What is "stated" is the pipeline's own word.</p></div>
${stageSections(gate, () => true)}
</section>`;
}

function decisionSection({ docket, name, isSigned }: ApprovalPage): Markup {
  const isMany = docket.works.length > 1;
  const cautions = isMany ? [] : (docket.works[0]?.cautions ?? []);
  const shown = shownIn(docket);
  return html`<section id="decision" class="decision panel" aria-labelledby="decision-title">
<h2 id="decision-title">Your decision</h2>
${cautions.length > 0 && bullets(cautions)}
<label>Your name<input id="name" name="name" value="${name}" autocomplete="name" maxlength="200"></label>
<label><span>Note <span class="quiet">${docket.needsNote ? "(needed)" : "(needed to reject)"}</span></span><textarea id="note" name="note" rows="3" maxlength="10000"></textarea></label>
<p id="problem" class="caution tone-reject" role="alert" hidden></p>
<div class="verbs">
<button type="submit" class="verb tone-pass" value="approved">${icon("tick")}${isMany ? "Approve all" : "Approve"}</button>
<button type="submit" class="verb tone-reject" value="rejected">${icon("cross")}${isMany ? "Reject those marked, or all" : "Reject"}</button>
</div>
<details><summary class="quiet">It records your name, the time, what you played, and the hashes of ${plural(shown.length, "file")}${isSigned && ", and signs that with your SSH key"}</summary>
${shown.map((file) => html`<p class="hash"><bdi>${file.name}</bdi><br><code class="quiet">${file.sha256}</code></p>`)}
</details>
</section>`;
}

/** The page on which a person decides. It can reach its own server, and nothing else. */
export function renderApprovalHtml(page: ApprovalPage): Promise<string> {
  const { docket, base, formToken } = page;
  const lookup: Lookup = ({ sha256 }) => {
    const served = page.served.get(sha256);
    return (
      served && {
        ...served,
        url: base + served.url,
        frames: served.frames.map((it) => ({ ...it, url: base + it.url })),
      }
    );
  };
  const drawing = { lookup, passages: createPassages(), isOneOfMany: docket.works.length > 1 };
  return renderDocument({
    assets: "approve",
    title: `Approve: ${titleOf(docket)}`,
    sources: ["img-src 'self' data:", "media-src 'self'", "connect-src 'self'"],
    body: html`${masthead({ createdAt: undefined, skipTo: "decision" })}
<main>
${heading(docket)}
<noscript><p class="caution tone-reject">This page needs JavaScript to record a decision.</p></noscript>
<form data-base="${base}" data-token="${formToken}" ${page.isSigned && html`data-signed`} novalidate>
${docket.works.map((work, at) => workSection(work, at, drawing))}
${checklistSection(docket)}
${decisionSection(page)}
</form>
<section id="done" class="done panel" tabindex="-1" hidden><h2></h2><p></p><p class="quiet">You can close this page.</p></section>
</main>`,
  });
}
