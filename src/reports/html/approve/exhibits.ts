import type { Passage, Served, ShownFile } from "../../../core/approval/docket.js";
import { clock } from "../../../core/wording.js";
import { icon } from "../icons.js";
import { type Content, html, type Markup } from "../template.js";

/** Gives a file as the page gets it, with a URL that holds before and after the address has lost its token. */
export type Lookup = (file: ShownFile) => Served | undefined;

export function baseName({ name, replay }: ShownFile): string {
  if (replay) return "Replay";
  return name.split(/[\\/]/).at(-1) ?? name;
}

function unshown(file: ShownFile): Markup {
  return html`<p class="caution tone-major">${icon("warning")}<span><bdi>${baseName(file)}</bdi> cannot be shown: it is damaged, or is no picture, video or sound.</span></p>`;
}

export function picture(file: ShownFile, lookup: Lookup): Markup {
  const url = lookup(file)?.url;
  if (!url) return unshown(file);
  return html`<a class="thumb" href="${url}" target="_blank" rel="noopener" title="Open ${baseName(file)} at full size"><img src="${url}" alt="${baseName(file)}"></a>`;
}

function contactSheet({ frames }: Served): Content {
  const cells = frames.map(
    ({ atSec, url }) =>
      html`<li><button type="button" data-seek="${atSec}" aria-label="Go to ${clock(atSec)}"><img src="${url}" alt=""><span>${clock(atSec).slice(0, -1)}</span></button></li>`,
  );
  return cells.length > 0 && html`<ol class="contact-sheet" aria-label="Contact sheet">${cells}</ol>`;
}

/** `need` says what hangs on playing it. */
export function exhibit(file: ShownFile, lookup: Lookup, need?: string): Markup {
  const served = lookup(file);
  if (!served) return unshown(file);
  const { type, url, flashes, durationSec } = served;
  if (type === "image")
    return html`<figure class="exhibit panel">${picture(file, lookup)}<figcaption><bdi>${baseName(file)}</bdi></figcaption></figure>`;
  const attributes = html`src="${url}" preload="auto" aria-label="${baseName(file)}" ${!flashes && html`controls`}`;
  return html`<figure class="exhibit panel" data-sha="${file.sha256}" data-duration-sec="${durationSec}">
${flashes && html`<p class="caution tone-blocking" data-flash-warning>${icon("warning")}<span>This video flashes, and could cause a seizure.</span><button type="button" class="button">Show it anyway</button></p>`}
${type === "video" ? html`<video ${attributes} playsinline disablepictureinpicture></video>` : html`<audio ${attributes}></audio>`}
<figcaption><bdi>${baseName(file)}</bdi><span class="played tone-info" data-need="${need}">${need ?? "Not played"}</span></figcaption>
${contactSheet(served)}
</figure>`;
}

/** What has been shown once is folded away the next time. */
export function createPassages(): (passages: readonly Passage[]) => Content {
  const seen = new Set<string>();
  return (passages) =>
    passages.map(({ title, paragraphs, isToRead }) => {
      const key = JSON.stringify([title, paragraphs]);
      const isOpen = isToRead || !seen.has(key);
      seen.add(key);
      const parts = paragraphs.map((text) => html`<li dir="auto">${text}</li>`);
      return (
        parts.length > 0 &&
        html`<details class="passage" ${isOpen && html`open`}><summary><bdi>${title}</bdi></summary><ol tabindex="0" class="${parts.length > 1 ? "numbered" : "single"}">${parts}</ol></details>`
      );
    });
}
