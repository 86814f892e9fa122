import { connectCopyButtons } from "./copy.js";
import { all, onClick, one } from "./dom.js";
import { connectPictures } from "./pictures.js";
import { connectTheme } from "./theme.js";

let onSelect: (card: HTMLElement) => void = () => undefined;

/** Makes a finding's card and its box stand out from the others, and gives the card. */
function select(id: string | undefined): HTMLElement | undefined {
  for (const box of all("[data-box-of]")) box.classList.toggle("current", box.dataset.boxOf === id);
  const cards = all(".finding");
  for (const card of cards) card.setAttribute("aria-current", String(card.id === id));
  const card = cards.find((it) => it.id === id);
  if (card) onSelect(card);
  return card;
}

function goTo(id: string | undefined): void {
  const card = select(id);
  for (const fold of all<HTMLDetailsElement>("details")) fold.open ||= fold.contains(card ?? null);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

/** Wires a page that has a picture beside its findings. `showFinding` is told of each that is chosen. */
export function connectEasel(showFinding = onSelect): void {
  onSelect = showFinding;
  document.documentElement.classList.add("scripted");
  connectPictures();
  connectCopyButtons();
  onClick('[data-action="theme"]', connectTheme());
  onClick('[data-action="close"]', () => one<HTMLDialogElement>("dialog[open]").close());
  onClick("[data-finding]", (link, event) => {
    event.preventDefault();
    goTo(link.dataset.finding);
  });
  onClick("[data-show]", ({ dataset }) => {
    select(dataset.show);
    for (const boxes of all<HTMLInputElement>("#show-boxes")) boxes.checked = true;
    document.querySelector("#viewer")?.scrollIntoView({ block: "nearest" });
  });
  onClick("#viewer img", () => select(undefined));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && select(undefined));
  // The contact sheet links straight to a finding.
  if (location.hash) goTo(location.hash.slice(1));
}
