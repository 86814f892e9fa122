import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Review } from "../../src/index.js";
import { bansOf } from "../../src/subjects/copy/bans.js";
import { folded, patternOf } from "../../src/subjects/copy/phrases.js";
import { findingsOf, statusOf } from "../support/product.js";
import { CAT, reviewedText, saved } from "./support.js";

const placed = (result: Review, check: string) =>
  findingsOf(result, check).map(({ line, severity }) => `${line} ${severity}`);
const limits = (check: string, given: object) => ({ config: { limits: { [check]: given as never } } });

describe("copy.length", () => {
  it("counts characters as a reader does, and says where the limit is passed", async () => {
    const text = "👩‍👩‍👧 e\u0301\nab\n";
    expect(await reviewedText(text, { maxChars: 6 })).toMatchObject({
      verdict: "pass",
      facts: { characters: 6, words: 2 },
    });
    expect(placed(await reviewedText(text, { maxChars: 5 }), "copy.length")).toEqual(["2 major"]);
  });

  it("counts words without spaces, and holds a least", async () => {
    expect((await reviewedText("今日は天気がいいです", { maxWords: 2 })).verdict).toBe("revise");
    expect((await reviewedText("Too short.", limits("copy.length", { minWords: 3 }))).verdict).toBe("revise");
  });

  it("counts as X does", async () => {
    const verdictOf = async (text: string) => (await reviewedText(text, { platform: "x" })).verdict;
    const linked = `${"word ".repeat(51)}a https://example.com/${"a/".repeat(40)}`;
    expect([await verdictOf(linked), await verdictOf(`A${linked}`)]).toEqual(["pass", "revise"]);
    expect([await verdictOf("日本".repeat(70)), await verdictOf(`${"日本".repeat(70)}a`)]).toEqual([
      "pass",
      "revise",
    ]);
  });

  it("counts Markdown as it is read", async () => {
    const text = "---\nnote: draft two\n---\n# Hi\n\n<!-- aside -->\n**Buy** [now](https://example.com)\n";
    expect((await reviewedText(text, {}, "a.md")).facts).toMatchObject({ characters: 11, words: 3 });
  });

  it("finds art that would wrap", async () => {
    expect((await reviewedText(CAT, { maxColumns: 7 })).verdict).toBe("pass");
    expect(placed(await reviewedText(CAT, { maxColumns: 6 }), "copy.length")).toEqual(["2 major"]);
  });
});

describe("copy.banned", () => {
  it.each([
    ['never "seamless", "powerful" or “blazing”', "seamless powerful blazing"],
    ['never use hype words ("game-changing", "next-level")', "game-changing next-level"],
    ["don't say 'cheap'; say 'affordable'", "cheap"],
    ['say "members", not "users"', "users"],
    ['use "members" instead of "users"', "users"],
    ['never "users", always "members"', "users"],
    ['never call it "an app" — it is "a studio"', "an app"],
    ['prefer "operator" over "creator", "infrastructure" over "agency"', "creator? agency?"],
    ["no em dashes, emojis or exclamation points", "em dash emoji exclamation mark"],
    ["no exclamation points, anywhere", "exclamation mark"],
    ["no exclamation points in headlines", "exclamation mark@headlines"],
    ["no emojis in body copy", "emoji@body"],
    ['always sign off with "Stay warm"', ""],
    ['never omit "Terms apply"', ""],
    ['never say "free" unless it is', ""],
    ['never say "free" without a price', ""],
    ['never start a sentence with "So"', ""],
    ['write "iPhone", never "Iphone"', ""],
    ["no more than one exclamation mark", ""],
    ["emojis are welcome", ""],
    ["no hype words", ""],
  ])("reads the rule %s", (rule, expected) => {
    const read = bansOf({ never: [], voice: [rule] }).map(
      (ban) =>
        `${"word" in ban ? ban.word : ban.mark}${ban.isSoft ? "?" : ""}${ban.scope === "anywhere" ? "" : `@${ban.scope}`}`,
    );
    expect(read.join(" ")).toBe(expected);
  });

  it("holds copy to a brand lock", async () => {
    const rules =
      '## Never list\n- "game-changing"\n- never neon colours\n## Voice rules\n- no em dashes\n- no emojis in body copy\n- no exclamation points in headlines\n- prefer "operator" over "creator"\n';
    const brandLock = saved(rules, "lock.md");
    const bad = await reviewedText(
      "# Hi! 🎉\n\nA GAME\nchanging tool\nfor you — yes!\nEach creator 👍🏽\n",
      { brandLock },
      "a.md",
    );
    expect(placed(bad, "copy.banned")).toEqual(["1 major", "3 major", "5 major", "6 major", "6 minor"]);
    expect(bad.inputs.map(({ role }) => role)).toContain("brand-lock");
    const clean = await reviewedText(
      "# Hi 🎉\n\nFor each operator, 9–5! Acme® has --help.\n",
      { brandLock },
      "a.md",
    );
    expect(statusOf(clean, "copy.banned")).toBe("passed");
  });

  it("takes whole words only, in any case or styling", async () => {
    const options = limits("copy.banned", { words: ["art", "café", "最高"] });
    expect((await reviewedText("Start the party at cafés.", options)).verdict).toBe("pass");
    const found = await reviewedText("𝐀𝐑𝐓 is here\nthe a\u200brt\nCAFE\u0301 time\nこれは最高です", options);
    expect(placed(found, "copy.banned")).toEqual(["1 major", "2 major", "3 major", "4 major"]);
  });

  it("finds any phrase that stands in a text", () => {
    const phrase = fc.string({ unit: "grapheme", minLength: 1 }).filter((it) => folded(it).trim() !== "");
    fc.assert(
      fc.property(phrase, fc.boolean(), (it, isLoose) =>
        patternOf(it, { isLoose }).test(`so ${folded(it)} then`),
      ),
      { seed: 6, numRuns: 40 },
    );
  });

  it("does not pass over a mark that it does not know, or a lock without rules", async () => {
    expect((await reviewedText("Hello.", limits("copy.banned", { marks: ["tilde"] }))).verdict).toBe(
      "escalate",
    );
    await expect(reviewedText("Hello.", { brandLock: saved("# Lock\n", "l.md") })).rejects.toThrow(
      /Voice rules/,
    );
  });
});

describe("copy.required", () => {
  it("wants the very words", async () => {
    const expectText = ["$19", "Don't wait"];
    expect((await reviewedText("Only $19. DON’T\nwait.", { expectText })).verdict).toBe("pass");
    expect(
      findingsOf(await reviewedText("Only $19.99. Don't wait.", { expectText }), "copy.required"),
    ).toHaveLength(1);
    expect((await reviewedText("Hi <!-- $19 -->", { expectText: "$19" }, "a.md")).verdict).toBe("revise");
  });

  it("leaves open what art may have drawn", async () => {
    expect((await reviewedText(CAT, { expectText: "MEOW" })).verdict).toBe("escalate");
  });
});

it.each([
  ["Don't be afraid to use emojis", []],
  ["Don't shy away from exclamation points or hashtags", []],
  ["No need to avoid semicolons", []],
  ["Don't be shy, but never use emojis", ["emoji"]],
  ["No hashtags, and do not hesitate to use emojis", ["hashtag"]],
])("a double negative is no ban: %s", (rule, marks) => {
  for (const lock of [
    { never: [], voice: [rule] },
    { never: [rule], voice: [] },
  ])
    expect(bansOf(lock).map((ban) => "mark" in ban && ban.mark)).toEqual(marks);
});

describe("copy.placeholder", () => {
  it("finds each leftover on its line", async () => {
    const text =
      "Sure! Here's a caption:\nHi {{ first_name }}, meet [Product Name].\nLorem ipsum\nJust $NaN today\n**Bold** claim";
    expect(placed(await reviewedText(text), "copy.placeholder").sort()).toEqual([
      "1 minor",
      "2 major",
      "2 major",
      "3 major",
      "4 major",
      "5 minor",
    ]);
  });

  it("leaves nested brackets, and words that only start like a verb, alone", async () => {
    const text = "Free delivery (orders over $50 (USD)).\n[Additional terms apply]\n[Entertainment]";
    expect((await reviewedText(text)).findings).toEqual([]);
  });

  it("finds a mail merge's field, a stand-in number and a chat model's sign-off", async () => {
    const text = [
      "Dear %FIRSTNAME%,",
      "Call (XXX) XXX-XXXX.",
      "Let me know if you'd like a shorter version!",
      "Get 20%OFFER%s at a.co/%C3%A9, up to size XXXL. Let me know if you'd like a loaf!",
    ].join("\n");
    expect(placed(await reviewedText(text), "copy.placeholder")).toEqual(["1 major", "2 minor", "3 minor"]);
  });

  it("does not fail copy in which undefined is an adjective", async () => {
    expect((await reviewedText("Her role was left undefined.")).verdict).toBe("pass");
    expect((await reviewedText("Welcome back, undefined!")).verdict).toBe("revise");
  });

  it("finds a colour code that came along from a terminal", async () => {
    expect(placed(await reviewedText("Fresh bread,\nevery \x1b[1mmorning."), "copy.placeholder")).toEqual([
      "2 major",
    ]);
  });

  it("leaves Markdown, code and buttons alone, unless a platform would show the markup", async () => {
    const text =
      "## Offer\n**Bold** and [your guide](https://example.com). Type `{{name}}`.\n[Add to cart] Else null and void.";
    expect((await reviewedText(text, {}, "a.md")).findings).toEqual([]);
    expect((await reviewedText("**Bold** claim", { platform: "x" }, "a.md")).verdict).toBe("revise");
    expect((await reviewedText("{{{ }}}\n( ** ** )\n[[__]] }}")).findings).toEqual([]);
  });
});

describe("copy.readability", () => {
  const HARD =
    "The implementation of our comprehensive organizational transformation methodology necessitates considerable interdepartmental collaboration and the systematic reconsideration of established administrative responsibilities, with particular attention to the operational characteristics of international telecommunications infrastructure.";

  it("notes hard English as minor, and passes plain English", async () => {
    const hard = await reviewedText(`Hello.\n${HARD}`);
    expect([hard.verdict, placed(hard, "copy.readability")]).toEqual(["pass", ["2 minor"]]);
    expect(
      statusOf(
        await reviewedText("We bake the bread at five and bring it to your door. ".repeat(3)),
        "copy.readability",
      ),
    ).toBe("passed");
  });

  it("does not apply to other languages", async () => {
    const german =
      "Die Durchführung unserer umfassenden Organisationsentwicklung erfordert abteilungsübergreifende Zusammenarbeit in allen Bereichen. ";
    expect(statusOf(await reviewedText(german.repeat(3)), "copy.readability")).toBe("not-applicable");
  });
});

it("keeps the copy as text in its report", async () => {
  const { dir } = await reviewedText("Hello <script>alert(1)</script> {{name}}");
  const page = readFileSync(join(dir, "report.html"), "utf8");
  expect(page).toContain("&lt;script&gt;alert(1)");
  expect(page).not.toContain("<script>alert");
});
