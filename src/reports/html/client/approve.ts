import { all, onClick, one } from "./dom.js";
import { connectPlayback } from "./playback.js";
import { connectTheme } from "./theme.js";

interface Reply {
  problem?: string;
  field?: string;
  outcome?: string;
  reason?: string;
  shipReady?: boolean;
}

const GONE =
  "The command that served this page has ended, so nothing was recorded. Run secondlook approve again.";

const form = one<HTMLFormElement>("form");
const { base = "", token = "", signed } = form.dataset;
const problem = one("#problem");
const played = connectPlayback();

function tally(): void {
  for (const group of all(".questions")) {
    const count = all(".question", group).length;
    one("[data-tally]", group).textContent = `${all("input:checked", group).length} of ${count} answered`;
  }
}

function say(text: string, field?: string): void {
  problem.hidden = text === "";
  problem.textContent = text;
  const target = field && document.getElementById(field);
  if (!target) return;
  const link = Object.assign(document.createElement("a"), { href: `#${field}`, textContent: "Go to it" });
  if (target.matches("fieldset")) problem.append(link);
  else target.focus();
}

function finish({ outcome, reason = "", shipReady }: Reply): void {
  for (const player of all<HTMLMediaElement>("video, audio")) player.pause();
  const done = one("#done");
  done.classList.add(outcome === "approved" ? "tone-pass" : "tone-reject");
  one("h2", done).textContent =
    outcome === "approved" ? "Your approval is on record" : "Your rejection is on record";
  one("p", done).textContent =
    `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.${shipReady ? " It is ship-ready." : ""}`;
  form.hidden = true;
  for (const stale of all(".summons > :not(h1)")) stale.hidden = true;
  done.hidden = false;
  done.focus();
}

async function send(outcome: string): Promise<Reply> {
  const { name, note, ...answers } = Object.fromEntries(new FormData(form));
  const body = JSON.stringify({ outcome, name, note, answers, playback: played });
  const headers = { "Content-Type": "application/json", "X-Form-Token": token };
  return fetch(`${base}decision`, { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ problem: GONE }));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const buttons = all<HTMLButtonElement>(".verb");
  for (const button of buttons) button.disabled = true;
  say(signed === undefined ? "" : "If your key asks for a passphrase or a touch, give it at the terminal.");
  const reply = await send((event.submitter as HTMLButtonElement).value);
  for (const button of buttons) button.disabled = false;
  if (reply.outcome) finish(reply);
  else say(reply.problem ?? GONE, reply.field);
});
// Enter in a field would press the first button, which approves.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
form.addEventListener("change", tally);

// The token is spent, and the page can be loaded again from here.
history.replaceState(null, "", base);
document.documentElement.classList.add("scripted");
onClick('[data-action="theme"]', connectTheme());
tally();
