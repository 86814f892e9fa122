// ?inject=<defect>&in=<selector>&moves=<selector> plants one defect in a page that we did not write.
{
  const query = new URLSearchParams(location.search);
  const [defect, moves] = [query.get("inject"), query.get("moves")];
  const subject = () => [...document.querySelectorAll(query.get("in"))].at(-1);
  const css = (text) => document.head.insertAdjacentHTML("beforeend", `<style>${text}</style>`);
  const add = (parent, where, html) => {
    const element = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
    return parent.insertAdjacentElement(where, element);
  };
  const over = (html, ms) => {
    const element = add(document.body, "beforeend", html);
    if (ms) setTimeout(() => element.remove(), ms);
  };
  function sortEverything() {
    let sum = 0;
    for (let turn = 0; turn < 1.2e7; turn++) sum += Math.sin(turn) * Math.cos(sum);
    return sum;
  }
  const TOP = "position:fixed;z-index:9999";
  const AT_MS = {
    flash: [
      200,
      () =>
        over(
          `<div id="veil" style="${TOP};inset:0;background:${getComputedStyle(document.body).backgroundColor}"></div>`,
          16,
        ),
    ],
    "layout-shift": [
      220,
      () =>
        add(subject(), "afterbegin", '<div id="late-banner" style="height:90px;background:gold">News</div>'),
    ],
    focus: [700, () => document.activeElement.blur()],
    scroll: [100, () => scrollTo({ top: 250, behavior: "instant" })],
    loader: [
      20,
      () =>
        over(
          `<div class="busy" style="${TOP};top:12px;right:12px;width:40px;height:40px;background:crimson"></div>`,
          80,
        ),
    ],
    "pop-in": [
      1000,
      () =>
        over(
          `<div id="offer" style="${TOP};right:20px;bottom:90px;padding:50px;background:teal;color:white">Ten per cent off</div>`,
        ),
    ],
    "font-swap": [
      0,
      () =>
        css(
          "@font-face { font-family: Late; src: url(/late.ttf); font-display: swap } body * { font-family: Late, sans-serif !important }",
        ),
    ],
    "long-task": [100, sortEverything],
  };
  if (defect === "duration")
    css(`${moves} { transition-duration: 1400ms !important; animation-duration: 1400ms !important }`);
  if (defect === "stepped")
    css(
      `${moves} { transition-timing-function: steps(4) !important; animation-timing-function: steps(4) !important }`,
    );
  const [ms, plant] = AT_MS[defect] ?? [];
  if (plant) addEventListener("click", () => setTimeout(plant, ms), { capture: true, once: true });
}
