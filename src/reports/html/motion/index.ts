import type { Capture } from "../../../core/motion/capture.js";
import type { Review } from "../../../core/review.js";
import { motionRowsOf } from "../../motion/words.js";
import { OUTCOME_WORDS, outcomeOf } from "../../outcome.js";
import { capitalised } from "../../summary.js";
import { renderDocument } from "../document.js";
import { createEmbed } from "../embedding.js";
import { row } from "../parts.js";
import { checksSection } from "../sections/checks.js";
import { lightbox } from "../sections/dialogs.js";
import { findingsSection } from "../sections/findings.js";
import { judgesSection } from "../sections/judges.js";
import { masthead } from "../sections/masthead.js";
import { recordSection } from "../sections/record.js";
import { shippingSection } from "../sections/shipping.js";
import { verdictSection } from "../sections/verdict.js";
import { html } from "../template.js";
import { scrubber } from "./scrubber.js";

export interface MotionPage {
  review: Review;
  capture: Capture;
  /** How much each new picture differs from the last, by its frame's index. */
  curve: readonly { index: number; mse: number }[];
  /** Frames, filmstrip and evidence, by their paths in the run folder. */
  pictures: ReadonlyMap<string, Uint8Array>;
}

/** The text of report.html for a UI transition. */
export function renderMotionHtml(page: MotionPage): Promise<string> {
  const { review, pictures } = page;
  const embed = createEmbed(pictures);
  return renderDocument({
    assets: "motion",
    title: `${capitalised(OUTCOME_WORDS[outcomeOf(review)])}: ${review.subject.name}`,
    sources: ["img-src 'self' file: data:"],
    body: html`${masthead({ ...review, skipTo: "findings" })}
<main>
${verdictSection(review)}
<div class="easel wide">
${scrubber(page)}
<div class="reading">
${findingsSection(review, embed, { hasSteps: false })}
${judgesSection(review)}
<section id="transition" aria-labelledby="transition-title">
<div class="section-head"><h2 id="transition-title">The transition</h2></div>
<div class="panel about">
<dl>${motionRowsOf(review).map(([label, text]) => row(label, text))}</dl>
<button type="button" class="evidence" data-enlarge title="Enlarge">${embed("filmstrip/grid.jpg", "The filmstrip: the frames that tell most")}</button>
</div>
</section>
${shippingSection(review)}
</div>
</div>
${checksSection(review)}
${recordSection(review)}
</main>
${lightbox()}`,
  });
}
