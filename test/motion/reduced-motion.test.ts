import { join } from "node:path";
import { expect, test } from "vitest";
import { cliInProcess } from "../support/in-process.js";
import { scratchDir, writeFile } from "../support/scratch.js";
import { BRIEF, FADE_IN, FADER, jsonIn, lastLineOf, page, useSite } from "./support.js";

const QUERY = "(prefers-reduced-motion: reduce)";
const { site } = useSite({
  "/imported": page(FADER, FADE_IN).replace("<style>", '<style>@import "/calm.css";'),
  "/calm.css": `@media ${QUERY} { * { transition: none !important } }`,
  "/scripted": page(FADER, `if (matchMedia("${QUERY}").matches) card.style.transition = "none"; ${FADE_IN}`),
  "/only-fades": page(
    FADER.replace("opacity .3s", ".3s"),
    `${FADE_IN} card.style.translate = 0`,
    `#card { translate: 90px } @media ${QUERY} { #card { translate: 0 } }`,
  ),
  "/ignores": page(FADER, FADE_IN, `/* @media ${QUERY} {} */`),
  "/pretends": page(FADER, FADE_IN, `@media ${QUERY} { h1 { color: gray } }`),
});

test.each([
  [["imported", "scripted", "only-fades"], "PASS", 0, "PASS"],
  [["ignores"], "FINDINGS", 2, "GAP"],
  [["pretends"], "FAIL", 1, "FAIL"],
])("%j: %s, exit %i", async (names, overall, exitCode, each) => {
  const cwd = scratchDir();
  const transitions = names.map((name) => ({ name, url: name, trigger: { selector: "#go" } }));
  writeFile(cwd, "flow.json", JSON.stringify({ baseUrl: site.url, ...BRIEF, transitions }));
  const { code, dir, reviews } = await cliInProcess(
    ["motion", "flow.json", "--reduced-motion", "--no-calibrate"],
    { cwd, env: {} },
  );
  expect(code).toBe(exitCode);
  expect(lastLineOf(join(cwd, dir), "reduced-motion-audit.md")).toBe(`REDUCED-MOTION AUDIT: ${overall}`);
  const audit = jsonIn(join(cwd, dir), "reduced-motion-audit.json");
  expect(audit).toMatchObject({
    overall,
    transitions: names.map(() => ({ verdict: each, referenced: each !== "GAP" })),
  });
  expect(reviews[0].findings).toMatchObject(each === "PASS" ? [] : [{ check: "motion.reduced-motion" }]);
  if (each === "PASS")
    expect(audit.transitions[0].sources).toContainEqual({ source: `${site.url}calm.css`, referenced: true });
});
