// The transitions that the tests run once each, and the benchmark many times.
export const DEFECTS = [
  "flash",
  "layout-shift",
  "focus",
  "scroll",
  "loader",
  "duration",
  "stepped",
  "pop-in",
  "font-swap",
  "long-task",
];

/** Our own page, with one defect or none. */
export function plantedCase(defect, query = "") {
  return {
    name: defect ?? "clean",
    url: `fixture.html?defects=${defect ?? ""}${query}`,
    trigger: { selector: "#open" },
    loading: "#spinner",
    rubric: {
      expectedDurationMs: [250, 400],
      easing: "a cross-fade",
      loadingStateIntent: "a spinner only if it is slow",
    },
  };
}

/** `knownMs` is from each library's own style sheet or defaults. `in` holds the content, and `moves` is what is animated. */
export const LIBRARIES = {
  "bootstrap-modal": {
    url: "bootstrap.html",
    click: "#open-modal",
    knownMs: 450,
    in: ".modal-content",
    moves: ".modal, .modal-dialog",
    easing: "the backdrop fades, then the dialog slides down",
  },
  "bootstrap-collapse": {
    url: "bootstrap.html",
    click: "#open-collapse",
    knownMs: 350,
    in: "main",
    moves: ".collapsing",
    easing: "eases open",
  },
  "bootstrap-carousel": {
    url: "bootstrap.html",
    click: "#next",
    knownMs: 600,
    in: "main",
    moves: ".carousel-item",
    easing: "slides left",
  },
  "reveal-slide": {
    url: "reveal.html",
    click: ".navigate-right",
    knownMs: 800,
    in: "#second",
    moves: ".slides > section",
    easing: "slides and fades",
    cannot: ["scroll"],
  },
  "swiper-slide": {
    url: "swiper.html",
    click: ".swiper-button-next",
    knownMs: 300,
    in: "main",
    moves: ".swiper-wrapper",
    easing: "slides left",
  },
  "react-route": {
    url: "app/home",
    click: "#to-about",
    knownMs: 300,
    in: "main",
    moves: ".route",
    easing: "the new route fades in",
  },
  "react-fetch": {
    url: "app/home",
    click: "#to-birds",
    knownMs: 1100,
    in: "#root",
    moves: ".route",
    easing: "the list fades in",
    cannot: ["flash"],
  },
};

export function libraryCase(name, defect) {
  const { url, click, knownMs, easing, moves, in: within } = LIBRARIES[name];
  return {
    name: defect ? `${name}-${defect}` : name,
    url: defect ? `${url}?${new URLSearchParams({ inject: defect, in: within, moves })}` : url,
    trigger: { click },
    loading: [".spinner", ".busy"],
    latencyMs: 400,
    rubric: {
      expectedDurationMs: [knownMs - 80, knownMs + 80],
      easing,
      loadingStateIntent: "a spinner only if it is slow",
    },
  };
}
