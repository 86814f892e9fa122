import { createElement as h, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Link, Route, Routes } from "react-router";

const Page = ({ title, lines }) =>
  h("article", { className: "route" }, h("h1", null, title), ...lines.map((line) => h("p", null, line)));

/** The spinner waits 300 ms, and then stays for 500. */
function Birds() {
  const [birds, setBirds] = useState();
  const [isSpinning, setSpinning] = useState(false);
  useEffect(() => {
    let held;
    const timer = setTimeout(() => {
      setSpinning(true);
      held = new Promise((resolve) => setTimeout(resolve, 500));
    }, 300);
    fetch("/birds.json").then(async (response) => {
      const names = await response.json();
      clearTimeout(timer);
      await held;
      setBirds(names);
    });
  }, []);
  if (!birds) return isSpinning && h("div", { className: "spinner" });
  return h("ul", { className: "route", id: "birds" }, ...birds.map((name) => h("li", null, name)));
}

const links = ["home", "about", "birds"].map((name) =>
  h(Link, { id: `to-${name}`, to: `/app/${name}` }, name),
);
const routes = {
  home: h(Page, {
    key: "home",
    title: "Home",
    lines: ["We count birds.", "Anyone can join.", "It is free."],
  }),
  about: h(Page, {
    key: "about",
    title: "About us",
    lines: ["Founded by three neighbours.", "Run by forty."],
  }),
  birds: h(Birds),
};
createRoot(document.getElementById("root")).render(
  h(
    BrowserRouter,
    null,
    h("nav", null, ...links),
    h(
      "main",
      null,
      h(
        Routes,
        null,
        ...Object.entries(routes).map(([name, element]) => h(Route, { path: `/app/${name}`, element })),
      ),
    ),
  ),
);
