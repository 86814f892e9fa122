// Whether the next frame may differ from the last. A picture costs several times as much as a frame without one.
import type { Stirring } from "../probe-api.js";

const wanted = new Set<number>();
let hasMutated = true;

const observer = new MutationObserver(() => (hasMutated = true));

export function watchStirring(): void {
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const [request, cancel] = [requestAnimationFrame.bind(window), cancelAnimationFrame.bind(window)];
  window.requestAnimationFrame = (callback) => {
    const id = request((atMs) => {
      wanted.delete(id);
      callback(atMs);
    });
    wanted.add(id);
    return id;
  };
  for (const type of ["focusin", "focusout"]) addEventListener(type, () => (hasMutated = true), true);
  window.cancelAnimationFrame = (id) => {
    wanted.delete(id);
    cancel(id);
  };
}

/** Since the last call. */
export function takeStirring(): Stirring {
  const stirring = {
    hasMutated: observer.takeRecords().length > 0 || hasMutated,
    wantsFrame: wanted.size > 0,
  };
  hasMutated = false;
  return stirring;
}
