import { icon } from "../icons.js";
import { iconButton } from "../parts.js";
import { html, type Markup } from "../template.js";

interface Masthead {
  createdAt: string | undefined;
  /** The id of the page's main part. */
  skipTo: "checklist" | "decision" | "findings" | "ranking" | "record" | "rounds" | "sheet" | "summary";
  hasShortcuts?: boolean;
  /** The name of the batch's folder, beside the page's own. */
  batch?: string;
}

export function masthead({ createdAt, skipTo, hasShortcuts, batch }: Masthead): Markup {
  return html`<header class="masthead">
<a class="skip button" href="#${skipTo}">Skip to the ${skipTo}</a>
<span class="brand">${icon("logo")}secondlook</span>
${createdAt && html`<time class="quiet" datetime="${createdAt}">${createdAt.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC")}</time>`}
${batch && html`<a class="up" href="../${encodeURIComponent(batch)}/report.html">Contact sheet</a>`}
<span class="tools needs-script">
${hasShortcuts && iconButton("shortcuts", "keyboard", "Keyboard shortcuts", "?")}
${iconButton("theme", "moon", "Dark theme", hasShortcuts ? "T" : undefined)}
</span>
</header>`;
}
