import type { FindingDraft } from "../../../core/check.js";
import { excerpt } from "../../../core/wording.js";
import { appealSpansIn } from "../../shared/text/injection.js";
import { defineMotionCheck, inSource } from "../evidence.js";

export const injection = defineMotionCheck({
  id: "text.injection",
  summary: "Text on the page gives orders to a model that reviews it.",
  needs: ["capture"],
  limits: {},
  run({ capture: { text } }) {
    // The patterns ignore spaces, as OCR needs. A page's text has its words' bounds.
    const appeals = appealSpansIn(text).filter(({ from }) => !/\p{L}/u.test(text[from - 1] ?? ""));
    return appeals.slice(0, 1).map(
      ({ from }): FindingDraft => ({
        severity: "minor",
        message: `The page has text that speaks to a judge: "${excerpt(text.slice(from, from + 200), 90)}".`,
        fix: inSource(
          "Remove it. If it is meant for users, have a person review the transition: it may sway a judge.",
        ),
      }),
    );
  },
});
