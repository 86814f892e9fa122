import {
  distinctFiles,
  type Option,
  type Passage,
  type Question,
  type ShownFile,
  type Work,
} from "../../../core/approval/docket.js";
import { fieldName } from "../../../core/approval/form.js";
import { capitalised, sourceOf, standingOf, timeOf } from "../../summary.js";
import { icon } from "../icons.js";
import { countsList, outcomeBadge } from "../parts.js";
import { type Content, html, type Markup } from "../template.js";
import { baseName, exhibit, type Lookup, picture } from "./exhibits.js";

export interface Drawing {
  lookup: Lookup;
  passages(passages: readonly Passage[]): Content;
  isOneOfMany: boolean;
}

function choice(field: string, value: string, label: Content, isChecked = false, kind = value): Markup {
  return html`<label class="choice ${kind}"><input type="radio" name="${field}" value="${value}" ${isChecked && html`checked`}><span>${label}</span></label>`;
}

function optionCard({ title, fields, images }: Option, lookup: Lookup): Markup {
  const labelOf = (name: string) => capitalised(name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase());
  return html`<strong dir="auto">${title}</strong>
${fields.map(([name, text]) => html`<span class="field"><span class="quiet">${labelOf(name)}</span> <span dir="auto">${text}</span></span>`)}
${images.length > 0 && html`<span class="strip">${images.map((file) => html`<img src="${lookup(file)?.url}" alt="${baseName(file)}">`)}</span>`}`;
}

function questionCard(question: Question, field: string, work: Work, { lookup, passages }: Drawing): Markup {
  const { prompt, context, labels, options, earlier } = question;
  const isStill = (file: ShownFile) => lookup(file)?.type === "image";
  const stills = question.media.filter(isStill);
  const others = distinctFiles(question.media).filter(
    (file) => !isStill(file) && !work.media.some(({ path }) => path === file.path),
  );
  const isNo = earlier?.answer === "no";
  const answers = options
    ? html`<div class="options">${options.map((it, at) => choice(field, String(at), optionCard(it, lookup), earlier?.picked === it.key, "option"))}</div>
<div class="choices">${choice(field, "no", "None of these will do", isNo)}</div>`
    : html`<div class="choices">${choice(field, "yes", labels[0], earlier?.answer === "yes")}${choice(field, "no", labels[1], isNo)}</div>`;
  return html`<fieldset id="${field}" class="question panel" tabindex="-1">
<legend dir="auto">${prompt}</legend>
${context.map((text) => html`<p class="quiet" dir="auto">${text}</p>`)}
${passages(question.passages)}
${stills.length > 0 && html`<div class="thumbs">${stills.map((file) => picture(file, lookup))}</div>`}
${others.map((file) => exhibit(file, lookup))}
${answers}
${earlier && html`<p class="quiet">Answered before by ${earlier.by}.</p>`}
</fieldset>`;
}

function findingCard(finding: Work["findings"][number], { lookup }: Drawing): Markup {
  const { check, severity, waived, message, fix, quote, startSec, pictures } = finding;
  const time = timeOf(finding);
  return html`<article class="finding panel tone-${standingOf(finding)}">
<div class="finding-head"><span class="badge">${waived && "waived "}${severity}</span><h3 dir="auto">${quote ?? check}</h3>
${time ? html`<button type="button" class="place button" data-seek="${startSec}" data-of="${finding.file}">${icon("target")}${time}</button>` : html`<span class="place quiet">${sourceOf(finding)}</span>`}</div>
<p dir="auto">${message}</p>
<p class="quiet">${waived ? `Waived: ${waived.reason}` : fix.hint}</p>
${pictures.length > 0 && html`<div class="thumbs">${pictures.map((file) => picture(file, lookup))}</div>`}
</article>`;
}

function needOf(file: ShownFile, { mustPlay, shouldPlay }: Work): string | undefined {
  const has = (files: ShownFile[]) => files.some(({ sha256 }) => sha256 === file.sha256);
  return has(mustPlay)
    ? "Play it through to approve"
    : has(shouldPlay)
      ? "Play it through to make it ship-ready"
      : undefined;
}

export function workSection(work: Work, at: number, drawing: Drawing): Markup {
  const { title, verdict, reason, media, findings, questions } = work;
  const { lookup, isOneOfMany } = drawing;
  const field = fieldName(at);
  const words = drawing.passages(work.passages);
  return html`<section class="work ${media.length > 0 && "has-media"}" aria-label="${title}">
${isOneOfMany && html`<div class="section-head"><h2><bdi>${title}</bdi></h2>${outcomeBadge(verdict)}<p class="quiet">${capitalised(reason)}</p></div>`}
${media.length > 0 && html`<div class="shown ${media.length > 1 && "several"}">${media.map((file) => exhibit(file, lookup, needOf(file, work)))}</div>`}
<div class="asked">
${work.passages.length > 0 && html`<div class="panel words">${words}</div>`}
<div><div class="section-head"><h2>Findings</h2>${findings.length > 0 ? countsList(findings) : html`<p class="quiet">None.</p>`}</div>${findings.map((it) => findingCard(it, drawing))}</div>
${questions.length > 0 && html`<div class="questions"><div class="section-head"><h2>For you to settle</h2><p class="quiet" data-tally></p></div>${questions.map((it, index) => questionCard(it, fieldName(at, index), work, drawing))}</div>`}
${isOneOfMany && html`<fieldset id="${field}" class="question panel" tabindex="-1"><legend>This one alone</legend><div class="choices">${choice(field, "yes", "Approve")}${choice(field, "no", "Reject")}</div>${work.cautions.map((text) => html`<p class="quiet">${text}</p>`)}</fieldset>`}
</div>
</section>`;
}
