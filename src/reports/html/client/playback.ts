import { all, onClick, one } from "./dom.js";

/** Any faster is not watching. The server holds to the same. */
const FASTEST_RATE = 2;
const END_SLACK_SEC = 0.25;

export type Played = Record<string, { playedSec: number; wasMuted: boolean }>;

/** The browser's own count of what has played, which leaves out whatever was skipped. */
function playedSecOf({ played }: HTMLMediaElement): number {
  return Array.from({ length: played.length }, (_, at) => played.end(at) - played.start(at)).reduce(
    (a, b) => a + b,
    0,
  );
}

function follow(figure: HTMLElement, played: Played): void {
  const player = one<HTMLMediaElement>("video, audio", figure);
  const label = one(".played", figure);
  const { sha = "", durationSec } = figure.dataset;
  const update = () => {
    const before = played[sha];
    const playedSec = Math.max(before?.playedSec ?? 0, playedSecOf(player));
    const isSilent = !player.paused && (player.muted || player.volume === 0);
    played[sha] = { playedSec, wasMuted: (before?.wasMuted ?? false) || isSilent };
    if (playedSec === 0) return;
    const isThrough = Number(durationSec) - playedSec <= END_SLACK_SEC;
    label.className = `played tone-${isThrough ? "pass" : "info"}`;
    label.textContent = isThrough
      ? "Played through"
      : `Played ${Math.floor((100 * playedSec) / Number(durationSec))}%`;
  };
  for (const event of ["timeupdate", "ended", "pause"]) player.addEventListener(event, update);
  player.addEventListener("ratechange", () => {
    if (player.playbackRate > FASTEST_RATE) player.playbackRate = FASTEST_RATE;
  });
  player.addEventListener("error", () => {
    label.className = "played tone-reject";
    label.textContent = "This browser cannot play it";
  });
}

function seek(button: HTMLElement): void {
  const players = all<HTMLMediaElement>("video, audio", button.closest(".exhibit, .work") ?? document);
  const name = button.dataset.of?.split("/").at(-1);
  const player = players.find((it) => it.getAttribute("aria-label") === name) ?? players[0];
  if (!player) return;
  player.currentTime = Number(button.dataset.seek);
  player.scrollIntoView({ block: "nearest" });
}

/** Keeps count of what has been played, by each file's hash. */
export function connectPlayback(): Played {
  const played: Played = {};
  for (const figure of all(".exhibit[data-sha]")) follow(figure, played);
  onClick("[data-seek]", seek);
  onClick("[data-flash-warning] button", (button) => {
    const figure = button.closest(".exhibit") ?? document;
    one<HTMLMediaElement>("video", figure).controls = true;
    one("[data-flash-warning]", figure).hidden = true;
  });
  return played;
}
