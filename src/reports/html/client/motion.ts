import { all, onClick, one, spanOf } from "./dom.js";
import { connectEasel } from "./easel.js";

const slider = one<HTMLInputElement>("#scrubber");
const replay = one("#replay");
const pictures = all("img.frame");
const [frameMs, lengthMs] = [Number(slider.step), Number(slider.max)];
let playing: number | undefined;

function show(wantedMs: number): void {
  slider.valueAsNumber = wantedMs;
  const atMs = slider.valueAsNumber;
  const current = pictures.findLast(({ dataset }) => Number(dataset.fromMs) <= atMs);
  for (const picture of pictures) picture.hidden = picture !== current;
  const words = atMs === 0 ? "before" : `+${atMs} ms`;
  one("#moment").textContent = words;
  slider.setAttribute("aria-valuetext", words);
  for (const box of all("[data-box-of]")) {
    const span = spanOf(one(`#${box.dataset.boxOf}`));
    box.hidden = !span || atMs < Math.round(span.startSec * 1000) || atMs > Math.round(span.endSec * 1000);
  }
}

function pause(): void {
  clearTimeout(playing);
  playing = undefined;
  replay.setAttribute("aria-pressed", "false");
}

/** By frames and not by the clock, so that a slow machine skips none: the one that matters may be a single frame. */
function play(): void {
  replay.setAttribute("aria-pressed", "true");
  playing = window.setTimeout(
    () => {
      show(slider.valueAsNumber + frameMs);
      if (slider.valueAsNumber < lengthMs) play();
      else pause();
    },
    frameMs / Number(one<HTMLSelectElement>("#speed").value),
  );
}

function goTo(atMs: number): void {
  pause();
  show(atMs);
}

slider.addEventListener("input", () => goTo(slider.valueAsNumber));
onClick('[data-action="previous-frame"]', () => goTo(slider.valueAsNumber - frameMs));
onClick('[data-action="next-frame"]', () => goTo(slider.valueAsNumber + frameMs));
onClick("#replay", () => {
  if (playing !== undefined) return pause();
  if (slider.valueAsNumber >= lengthMs) show(0);
  play();
});
show(0);
connectEasel((card) => {
  const span = spanOf(card);
  if (span) goTo(span.startSec * 1000);
});
