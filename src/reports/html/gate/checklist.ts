import type { Finding } from "../../../core/finding.js";
import type { ClauseResult, GateReview, ItemResult, StageResult } from "../../../core/gate/result.js";
import { clauseLabel, itemsIn, itemText, itemWord, STAGE_WORDS, tallyOf } from "../../gate/words.js";
import { capitalised, sourceOf, timeOf } from "../../summary.js";
import { type IconName, icon } from "../icons.js";
import { type Content, html, type Markup } from "../template.js";

const LOOKS: Readonly<
  Record<ItemResult["status"] | StageResult["status"], { icon: IconName; tone: string }>
> = {
  passed: { icon: "tick", tone: "pass" },
  failed: { icon: "cross", tone: "reject" },
  "not-judged": { icon: "question", tone: "escalate" },
  open: { icon: "question", tone: "escalate" },
  waiting: { icon: "pause", tone: "minor" },
  skipped: { icon: "dash", tone: "info" },
  "not-applicable": { icon: "dash", tone: "info" },
};

function faultLine(finding: Finding): Markup {
  const place = [timeOf(finding), finding.line !== undefined && sourceOf(finding)].filter(Boolean).join(", ");
  return html`<li><p dir="auto">${finding.message}${place && html` <span class="quiet">(${place})</span>`}</p><p class="quiet">${finding.fix.hint}</p></li>`;
}

function clauseLine(clause: ClauseResult): Markup {
  return html`<li class="tone-${LOOKS[clause.status].tone}"><span class="how">${clauseLabel(clause)}</span> <span dir="auto">${clause.status === "failed" ? "failed" : clause.detail}</span></li>`;
}

function itemRow(item: ItemResult, { findings }: GateReview): Markup {
  const word = itemWord(item);
  const look = word === "stated" ? ({ icon: "pencil", tone: "minor" } as const) : LOOKS[item.status];
  const faults = findings.filter(({ check }) => check === item.id);
  return html`<li class="item tone-${look.tone}">
<span class="state">${icon(look.icon)}${word}</span>
<div>
<p class="sentence" dir="auto">${itemText(item)}</p>
${item.clauses.length > 0 ? html`<ul class="clauses">${item.clauses.map(clauseLine)}</ul>` : html`<p class="quiet why">${capitalised(item.reason ?? "")}.</p>`}
${faults.length > 0 && html`<ul class="faults">${faults.map(faultLine)}</ul>`}
<p class="quiet id"><code>${item.id}</code>${item.dueBy && html` · due by ${item.dueBy}`}</p>
</div>
</li>`;
}

export function stageTrack({ gate }: GateReview): Markup {
  const steps = gate.stages.map(
    ({ name, status }, at) =>
      html`<li class="tone-${LOOKS[status].tone}"><a href="#stage-${at + 1}">${icon(LOOKS[status].icon)}<span><strong><bdi>${name}</bdi></strong> <span class="quiet">${STAGE_WORDS[status]}</span></span></a></li>`,
  );
  return html`<nav aria-label="Stages"><ol class="track">${steps}</ol></nav>`;
}

/** Every item by its stage. A stage for which `isFolded` holds starts closed. */
export function stageSections(review: GateReview, isFolded: (stage: StageResult) => boolean): Content {
  return review.gate.stages.map((stage, at) => {
    const items = itemsIn(review, stage);
    return html`<details id="stage-${at + 1}" class="stage-list panel" ${!isFolded(stage) && html`open`}>
<summary><strong><bdi>${stage.name}</bdi></strong> <span class="badge tone-${LOOKS[stage.status].tone}">${STAGE_WORDS[stage.status]}</span> <span class="quiet">${tallyOf(items)}</span></summary>
<ul>${items.map((item) => itemRow(item, review))}</ul>
</details>`;
  });
}
