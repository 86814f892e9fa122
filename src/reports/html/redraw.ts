import type { Review } from "../../core/review.js";
import { OUTCOME_WORDS, outcomeOf } from "../outcome.js";
import { capitalised } from "../summary.js";
import { checksSection } from "./sections/checks.js";
import { shippingSection } from "./sections/shipping.js";
import { verdictSection } from "./sections/verdict.js";

/**
 * A report of any kind of work with the parts redrawn that a person's decision changes. The rest holds the work
 * and its evidence, which only the review itself had at hand. No one else's text can hold these tags.
 */
export function withStandingRedrawn(page: string, review: Review): string {
  const parts = [
    [/<section class="verdict .*?<\/section>/s, verdictSection(review)],
    [/<section id="shipping".*?<\/section>/s, shippingSection(review)],
    [/<section id="checks".*?<\/section>/s, checksSection(review)],
  ] as const;
  const titled = page.replace(/<title>[^:<]*:/, `<title>${capitalised(OUTCOME_WORDS[outcomeOf(review)])}:`);
  return parts.reduce((text, [pattern, { source }]) => text.replace(pattern, () => source), titled);
}
