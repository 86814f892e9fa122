import { classNamed } from "../../../core/calibration/classes.js";
import type { CalibratedJudge, Calibration, Mistake } from "../../../core/calibration/result.js";
import { type ClassResult, LEAST_RECALL, MOST_FALSE_ALARMS } from "../../../core/calibration/score.js";
import type { Interval } from "../../../core/calibration/statistics.js";
import {
  AGREEMENT_KEY,
  agreementRows,
  alarmsText,
  headlineOf,
  judgeTable,
  noteLines,
  notRunLines,
  PASS_MARK,
  recallText,
  UNMEASURED_WHY,
} from "../../calibration/words.js";
import { capitalised } from "../../summary.js";
import { renderDocument } from "../document.js";
import { createEmbed, type Embed } from "../embedding.js";
import { icon } from "../icons.js";
import { bullets, percent, row, titled } from "../parts.js";
import { lightbox } from "../sections/dialogs.js";
import { masthead } from "../sections/masthead.js";
import { awaited } from "../sections/verdict.js";
import { type Content, html, type Markup } from "../template.js";

const ICONS = { pass: "tick", reject: "cross", escalate: "question", minor: "dash" } as const;

function banner(calibration: Calibration): Markup {
  const { word, tone, title, reason } = headlineOf(calibration);
  const { next, labels } = calibration;
  return html`<section class="verdict tone-${tone}" aria-label="Result">
<div class="outcome">
<span class="seal">${icon(ICONS[tone])}</span>
<h1><span class="word">${capitalised(word)}</span> <bdi class="name">${title}</bdi></h1>
<p class="reason">${reason}</p>
</div>
<div class="first-step">
<h2 class="eyebrow">${next ? "Do this first" : "How to read it"}</h2>
${next ? awaited(next) : html`<p>${labels ? AGREEMENT_KEY : PASS_MARK}</p>`}
</div>
</section>`;
}

function table(label: string, [header = [], ...rows]: readonly (readonly Content[])[]): Markup {
  const line = ([first, ...rest]: readonly Content[]) =>
    html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="panel figures" role="region" aria-label="${label}" tabindex="0"><table>
<thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead><tbody>${rows.map(line)}</tbody></table></div>`;
}

/** A figure's interval on a scale from 0 to 1, beside the mark that it must meet. */
function gauge(
  text: string,
  figure: number | null,
  interval: Interval | null,
  mark: number,
  isMet: boolean,
): Content {
  if (figure === null || !interval) return text;
  const places = `--low:${percent(interval[0], 1)};--high:${percent(interval[1], 1)};--at:${percent(figure, 1)};--mark:${percent(mark, 1)}`;
  return html`<span class="gauge tone-${isMet ? "pass" : "reject"}" style="${places}" aria-hidden="true"><i></i></span>${text}`;
}

function classRow(sat: ClassResult): Content[] {
  const { id, status, recall, falseAlarms } = sat;
  return [
    html`${id}<br><span class="quiet">${classNamed(id)?.summary}</span>`,
    html`<span class="badge tone-${status === "passed" ? "pass" : "reject"}">${status}</span>`,
    gauge(recallText(sat), recall, sat.recallInterval, LEAST_RECALL, (recall ?? 0) >= LEAST_RECALL),
    gauge(
      alarmsText(sat),
      falseAlarms,
      sat.falseAlarmsInterval,
      MOST_FALSE_ALARMS,
      (falseAlarms ?? 1) <= MOST_FALSE_ALARMS,
    ),
    sat.unsettled,
  ];
}

function card(
  { title, expected, got, prompt, said, text, pictures }: Mistake,
  isLabelled: boolean,
  embed: Embed,
): Markup {
  const isFalsePass = got === "pass" || got === "clean";
  const shown = pictures.map(
    (path) =>
      html`<button type="button" class="shown" data-enlarge title="Enlarge">${embed(path, title)}</button>`,
  );
  return html`<li class="entrant mistake panel tone-${isFalsePass ? "reject" : "revise"}">
${shown.length > 0 && html`<div class="shots">${shown}</div>`}
${text !== undefined && html`<p class="words" dir="auto" tabindex="0">${text}</p>`}
<p><span class="badge">${isLabelled ? "People" : "Truth"}: ${expected} · Judge: ${got}</span></p>
${prompt && html`<p dir="auto"><strong>${prompt}</strong></p>`}
<p dir="auto">${said}</p>
<p class="quiet"><bdi>${title}</bdi></p>
</li>`;
}

function judgeSection(
  judge: CalibratedJudge,
  at: number,
  { judges, labels }: Calibration,
  embed: Embed,
): Markup {
  const isLabelled = labels !== null;
  const sat = judge.classes.filter(({ status }) => status !== "not-run");
  const [figures, notRun] = [agreementRows(judge), notRunLines(judge)];
  const cards = judge.mistakes.map((mistake) => card(mistake, isLabelled, embed));
  const body = html`<div class="standing">${judges.length > 1 && html`<p>${judge.reason}</p>`}
${sat.length > 0 && table(`Classes of ${judge.spec}`, [["Class", "Result", "Recall", "False alarms", "Undecided"], ...sat.map(classRow)])}
${figures.length > 0 && html`<dl class="agreement">${figures.map(([name, figure]) => html`<div class="panel"><dt class="quiet">${name}</dt><dd>${figure}</dd></div>`)}</dl>`}
${notRun.length > 0 && html`<dl class="panel rows">${row("Not run", bullets(notRun))}</dl>`}
${cards.length > 0 && html`<h3 class="eyebrow">${isLabelled ? "Disagreements" : "Its first mistakes in each class"}</h3><ol class="entrants mistakes">${cards}</ol>`}
</div>`;
  return titled(`judge-${at + 1}`, judge.spec, body);
}

/** The text of a calibration's report.html, with its pictures inside. */
export function renderCalibrationHtml(
  calibration: Calibration,
  pictures: ReadonlyMap<string, Uint8Array>,
): Promise<string> {
  const { createdAt, judges, labels, from, seed, version, unmeasured, next } = calibration;
  const { word, title } = headlineOf(calibration);
  const embed = createEmbed(pictures);
  const notes = noteLines(calibration);
  const record = html`<dl class="panel rows">
${unmeasured.length > 0 && row("Unmeasured", `${UNMEASURED_WHY} ${unmeasured.join(", ")}.`)}
${notes.length > 0 && row("Notes", bullets(notes))}
${row("Cases", html`<p><bdi>${labels ?? (from ? `Planted in ${from}` : "Built in")}</bdi>, seed ${seed}, secondlook ${version}</p>`)}
</dl>`;
  return renderDocument({
    assets: "still",
    title: `${capitalised(word)}: ${title}`,
    sources: ["img-src data:"],
    body: html`${masthead({ createdAt, skipTo: next ? "record" : "summary" })}
<main>
${banner(calibration)}
${!next && titled("summary", "Accuracy, time and cost", table("Judges", judgeTable(calibration)))}
${!next && judges.map((judge, at) => judgeSection(judge, at, calibration, embed))}
${titled("record", "Record", record)}
</main>
${lightbox()}`,
  });
}
