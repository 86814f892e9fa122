// Runs in every document before its own scripts.
import type { Sample } from "../../../core/motion/capture.js";
import { PROBE_NAME, type Probe, type ProbeOptions, STAMP_PREFIX } from "../probe-api.js";
import { advanceAnimations, animationsIn, stopEndless } from "./animations.js";
import { changesBetween, landmarksIn, largestOf } from "./changes.js";
import { hasBusyWait, steadyClock, takeBusyWait } from "./clock.js";
import { focusIn, forgetFocus } from "./focus.js";
import { fontSwapsBetween, newlyEndedFamilies } from "./fonts.js";
import { loadersIn } from "./loaders.js";
import { isInside, isVisible, type Looks, scanLooks } from "./looks.js";
import { partOf } from "./parts.js";
import { aimAt, focusOn, submitFormOf } from "./reach.js";
import { ScrollWatch } from "./scroll.js";
import { takeShifts } from "./shifts.js";
import { takeStirring, watchStirring } from "./stirring.js";

declare const OPTIONS: ProbeOptions;
/** The browser's own, saved before a stepped clock replaced it. */
declare const __secondlookFrame: ((callback: () => void) => void) | undefined;

const MOST_TEXT_CHARS = 20_000;
/** An element that changed in this many of the last samples before the trigger never rests. */
const RESTLESS = { samples: 12, changes: 3 };

function isCss(selector: string): boolean {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** A browser draws nothing of a new document until the style sheets in its head are in. */
function isRenderBlocked(): boolean {
  const links = document.head?.querySelectorAll<HTMLLinkElement>('link[rel="stylesheet" i][href]') ?? [];
  const isAwaited = (link: HTMLLinkElement) =>
    !link.sheet && !link.disabled && matchMedia(link.media).matches;
  return !document.body || (document.readyState !== "complete" && [...links].some(isAwaited));
}

function install(): Probe {
  const loading = OPTIONS.loading.filter(isCss);
  const focusTarget = OPTIONS.focusTarget && isCss(OPTIONS.focusTarget) ? OPTIONS.focusTarget : null;
  const stamp = console.timeStamp.bind(console);
  const documentId = String(Math.random());
  const sheet = new CSSStyleSheet();
  // A caret blinks for ever.
  const hidden = OPTIONS.ignore.map((it) => `:is(${it}), :is(${it}) * { visibility: hidden !important }`);
  sheet.replaceSync(["* { caret-color: transparent !important }", ...hidden].join("\n"));

  let hasAskedForReducedMotion = false;
  const match = matchMedia.bind(window);
  window.matchMedia = (query) => {
    hasAskedForReducedMotion ||= /prefers-reduced-motion/i.test(query);
    return match(query);
  };

  let looks: Looks = new Map();
  let loaders = loadersIn(looks, loading);
  let scroll: ScrollWatch | undefined;
  let trigger: Element | undefined;
  const recentlyChanged: Element[][] = [];
  const restless = new Set<Element>();
  const isRestless = (element: Element) =>
    restless.size > 0 && isInside(looks.get(element), (it) => restless.has(it));

  function rescan(): Pick<Sample, "changes" | "fontSwaps" | "landmarks"> {
    const [before, loaderParts] = [looks, loaders.members];
    looks = scanLooks();
    loaders = loadersIn(looks, loading);
    const changes = changesBetween(before, looks).filter(
      ({ look: { element } }) =>
        !isRestless(element) && !loaders.members.has(element) && !loaderParts.has(element),
    );
    recentlyChanged.push(changes.map(({ look }) => look.element));
    recentlyChanged.splice(0, recentlyChanged.length - RESTLESS.samples);
    const fontSwaps = fontSwapsBetween(before, looks, newlyEndedFamilies());
    return {
      changes: largestOf(changes),
      fontSwaps,
      ...(changes.length === 0 && { landmarks: landmarksIn(looks) }),
    };
  }

  return {
    stirring(atMs) {
      stamp(`${STAMP_PREFIX}${atMs}`);
      if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
      const stirring = takeStirring();
      return { ...stirring, hasMutated: stirring.hasMutated || hasBusyWait() };
    },
    sample(request) {
      stamp(`${STAMP_PREFIX}${request.stamp}`);
      const before = looks;
      const isDrawn = looks.size > 0 || !isRenderBlocked();
      const seen =
        isDrawn && (request.rescan || looks.size === 0) ? rescan() : { changes: [], fontSwaps: [] };
      const { animations, loops } = animationsIn(looks);
      for (const element of restless) {
        const look = looks.get(element);
        if (isVisible(look)) loops.push(partOf(element, look.seen));
      }
      return {
        ...{ documentId, url: location.href, loaders: loaders.loaders, animations, loops },
        ...seen,
        ...focusIn(looks, focusTarget),
        scroll: (scroll ?? new ScrollWatch(looks)).state(looks),
        shifts: takeShifts({ before, after: looks, trigger, isAside: isRestless }),
        isInViewTransition:
          isCss(":active-view-transition") && !!document.querySelector(":active-view-transition"),
        hasContent: [...looks.values()].some(
          (look) => look.text || look.element.matches("img, svg, canvas, video"),
        ),
        hasTarget: document.querySelector(":target") !== null,
        busyWait: takeBusyWait(),
      };
    },
    isLoaded: () => document.readyState === "complete" && document.fonts.status === "loaded",
    calm: (leastShare) => stopEndless(looks, loaders.members, leastShare),
    arm(isPageRestless) {
      scroll = new ScrollWatch(looks);
      forgetFocus();
      const changed = isPageRestless ? recentlyChanged.flat() : [];
      for (const element of new Set(changed))
        if (changed.filter((it) => it === element).length >= RESTLESS.changes) restless.add(element);
      const canvases = [...looks.values()].filter(
        (look) => look.element.localName === "canvas" && isVisible(look),
      );
      return canvases.map(({ element, seen }) => partOf(element, seen).box);
    },
    aimAt(element) {
      trigger = element as Element;
      return aimAt(trigger);
    },
    focus: (element) => focusOn(element as HTMLElement),
    submit: (element) => submitFormOf(element as Element),
    textOf(selector) {
      const element = isCss(selector) ? document.querySelector<HTMLElement>(selector) : null;
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count as shown.
      return element instanceof HTMLInputElement ? element.value : (element?.innerText ?? null);
    },
    advanceAnimations: (ms) => advanceAnimations(looks, ms),
    painted: () => new Promise((resolve) => __secondlookFrame?.(() => __secondlookFrame?.(resolve))),
    visibleText: () =>
      [...looks.values()]
        .flatMap((look) => (look.text && isVisible(look) ? look.text : []))
        .join("\n")
        .slice(0, MOST_TEXT_CHARS),
    hasPasswordField: () =>
      [...looks.values()].some(
        (look) =>
          look.element.matches('input[type="password" i], input[autocomplete="one-time-code" i]') &&
          isVisible(look),
      ),
    badSelector: () =>
      [...OPTIONS.loading, ...OPTIONS.ignore, OPTIONS.focusTarget ?? "a"].find((it) => !isCss(it)),
    hasAskedForReducedMotion: () => hasAskedForReducedMotion,
  };
}

steadyClock();
if (window === top) {
  watchStirring();
  Object.defineProperty(window, PROBE_NAME, { value: install() });
}
