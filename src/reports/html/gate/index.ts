import type { GateReview } from "../../../core/gate/result.js";
import { gateFacts } from "../../gate/words.js";
import { caveatsOf, judgeLine } from "../../judging.js";
import { capitalised } from "../../summary.js";
import { renderDocument } from "../document.js";
import { bullets } from "../parts.js";
import { masthead } from "../sections/masthead.js";
import { recordSection } from "../sections/record.js";
import { shippingSection } from "../sections/shipping.js";
import { awaited, verdictBanner } from "../sections/verdict.js";
import { type Content, html } from "../template.js";
import { stageSections, stageTrack } from "./checklist.js";

function firstStep({ next, findings: [finding], gate, notShipReady: [obstacle] }: GateReview): Content {
  if (finding) return html`<p class="step" dir="auto">${finding.message}</p><p>${finding.fix.hint}</p>`;
  if (next) return awaited(next);
  if (gate.manifest)
    return html`<p class="step">The work is finalized.</p><p><code>${gate.manifest}</code></p>`;
  const following = gate.stages.find(({ status }) => status === "skipped");
  return html`<p class="step">${following ? `Go on to the stage ${following.name}.` : (obstacle ?? "Write the manifest with gate finalize.")}</p>`;
}

function judgesSection(review: GateReview): Content {
  const lines = review.judges.flatMap((judge) => [judgeLine(judge, review), ...caveatsOf(judge)]);
  return (
    lines.length > 0 &&
    html`<section class="shipping" aria-labelledby="judges-title"><div class="section-head"><h2 id="judges-title">Judges</h2></div><div class="panel">${bullets(lines)}</div></section>`
  );
}

/** The text of a gate's report.html. */
export function renderGateHtml(review: GateReview): Promise<string> {
  const { verdict, reason, gate } = review;
  return renderDocument({
    assets: "gate",
    title: `${capitalised(verdict)}: ${gate.title}`,
    sources: ["img-src data:"],
    body: html`${masthead({ createdAt: review.createdAt, skipTo: "checklist" })}
<main>
${verdictBanner({ outcome: verdict, name: gate.title, reason, facts: gateFacts(review), firstStep: firstStep(review) })}
${stageTrack(review)}
<section id="checklist" class="stages" aria-label="Checklist">${stageSections(review, ({ status }) => status === "skipped")}</section>
${judgesSection(review)}
${shippingSection(review)}
${recordSection(review)}
</main>`,
  });
}
