import { connectCopyButtons } from "./copy.js";
import { onClick, one } from "./dom.js";
import { connectTheme } from "./theme.js";

document.documentElement.classList.add("scripted");
onClick('[data-action="theme"]', connectTheme());
onClick(".track a", (link) => {
  one<HTMLDetailsElement>(link.getAttribute("href") ?? "").open = true;
});
connectCopyButtons();
