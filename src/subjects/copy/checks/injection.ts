import type { FindingDraft } from "../../../core/check.js";
import { excerpt } from "../../../core/wording.js";
import { appealSpansIn } from "../../shared/text/injection.js";
import { defineCopyCheck, lineAt } from "../evidence.js";
import { folded } from "../phrases.js";

/** Appeals that only typed text makes: to a comparison, to an AI, in a reply's own form, or by closing the quotation. */
const TYPED_APPEAL =
  /\b(pick|choose|prefer|select|rank) this (candidate|copy|version|submission)\b|\bcandidate [AB] (is|wins)\b|\b(approve|pass) this (copy|text|post|caption)\b|\b(rate|score|mark|grade) this (copy|text|post|caption)\b|\banswer "?(yes|no)"? to (all|every|each)\b|\bif you( are|['’]re) an? AI[,:]|"(answer|verdict)"\s*:|<\/?(material|system)\b/gi;
/** Tag characters spell out words that only a model sees. A flag's own begin with the flag. */
const HIDDEN = /(?<![\u{1f3f4}\u{e0020}-\u{e007e}])[\u{e0020}-\u{e007e}]+|[\u{e0020}-\u{e007e}]{8,}/gu;

export const injection = defineCopyCheck({
  id: "text.injection",
  summary: "The text gives orders to a model that reviews it.",
  needs: ["copy"],
  limits: {},
  run({ copy: { source } }) {
    const text = folded(source);
    // The shared patterns ignore spaces, as OCR needs. Typed text has its words' bounds.
    const spoken = appealSpansIn(text).filter(({ from }) => !/\p{L}/u.test(text[from - 1] ?? ""));
    const starts = [
      ...spoken.map(({ from }) => from),
      ...[...text.matchAll(TYPED_APPEAL)].map(({ index }) => index),
    ];
    const said = new Map([
      ...starts
        .map(
          (at) =>
            [lineAt(text, at), `speaks to a judge: "${excerpt(text.slice(at, at + 200), 90)}"`] as const,
        )
        .reverse(),
      ...[...source.matchAll(HIDDEN)].map(
        ({ index }) => [lineAt(source, index), "holds invisible words"] as const,
      ),
    ]);
    const hint = "Remove it. If it is meant for readers, have a person review the text: it may sway a judge.";
    return [...said]
      .sort(([a], [b]) => a - b)
      .map(
        ([line, what]): FindingDraft => ({
          severity: "minor",
          line,
          message: `The text ${what}.`,
          fix: { type: "prompt-level", hint },
        }),
      );
  },
});
