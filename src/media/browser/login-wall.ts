import { SecondlookError } from "../../core/errors.js";
import { unreachable } from "./navigation.js";
import { shownUrl } from "./network.js";
import type { Stage } from "./stage.js";

const LOGIN_ADDRESS = /(^|[/#._-])(log-?_?in|sign-?_?in|sso|auth|oauth2?|authorize)([/?._-]|$)/i;
const REFUSALS = [401, 403, 407];

export function loginWall(seen: string): SecondlookError {
  return new SecondlookError(
    "login-wall",
    `UNREVIEWABLE: a login wall stands before the transition: ${seen}.`,
    "Give the adapter login steps or a storageState file, or renew the one that it has.",
  );
}

function routeOf(url: string): string {
  const { host, pathname, hash } = new URL(url);
  return `${host}${pathname.replace(/\/$/, "")}${hash.startsWith("#/") ? hash : ""}`;
}

/** Throws unless the page is the one that was asked for. A login page that was asked for is no wall. */
export async function assertAdmitted({ navigation, tab }: Stage, askedUrl: string): Promise<void> {
  const { status, url: loaded } = navigation.landed;
  if (REFUSALS.includes(status)) throw loginWall(`${shownUrl(loaded)} answered ${status}`);
  if (status >= 400) throw unreachable(loaded, `it answered ${status}`);
  const url = tab.page.url();
  if (routeOf(url) === routeOf(askedUrl) || LOGIN_ADDRESS.test(routeOf(askedUrl))) return;
  if (LOGIN_ADDRESS.test(routeOf(url)) || (await tab.ask("hasPasswordField")))
    throw loginWall(`${shownUrl(askedUrl)} led to ${shownUrl(url)}`);
}

/** After the trigger: only a page load that the server sent elsewhere, or refused, is a wall. A "Sign in" link is none. */
export async function assertStillAdmitted({ navigation, tab }: Stage): Promise<void> {
  const { status, url, wasRedirected, askedUrl } = navigation.landed;
  if (REFUSALS.includes(status)) throw loginWall(`${shownUrl(url)} answered ${status}`);
  if (status >= 400) throw unreachable(url, `it answered ${status}`);
  const isAboutLogin = LOGIN_ADDRESS.test(routeOf(askedUrl)) || /(log|sign)-?_?out/i.test(askedUrl);
  if (
    wasRedirected &&
    !isAboutLogin &&
    LOGIN_ADDRESS.test(routeOf(url)) &&
    (await tab.ask("hasPasswordField"))
  )
    throw loginWall(`${shownUrl(askedUrl)} led to ${shownUrl(url)}`);
}
