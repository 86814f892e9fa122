import { SecondlookError } from "../../core/errors.js";
import { type Item, nameKey } from "../../core/gate/checklist.js";
import type { Attestation, Statement } from "../../core/gate/statement.js";
import { didYouMean } from "../../core/wording.js";
import { addToLedger, timeAfter } from "../../records/ledger.js";
import { accountName } from "../approval/signers.js";
import { assess } from "./assess.js";
import { withGate } from "./check.js";
import { excuseOf } from "./facts.js";
import { ledgerOf } from "./gate.js";
import type { AttestOptions } from "./options.js";

const isAttested = ({ clauses, proposed }: Item) =>
  !proposed && clauses.some(({ kind }) => kind === "attested");

/** By its id or its sentence, or by words that only one attested item has. */
function itemNamed(name: string, items: readonly Item[]): Item {
  const wanted = nameKey(name).replace(/\.$/, "");
  const whole = items.filter(({ id, text }) =>
    [id, text].some((it) => nameKey(it).replace(/\.$/, "") === wanted),
  );
  const attested = items.filter(isAttested);
  const partly = attested.filter(
    ({ id, text }) => wanted && [id, text].some((it) => nameKey(it).includes(wanted)),
  );
  const found = whole.length > 0 ? whole : partly;
  const ids = attested.map(({ id }) => id);
  const list =
    ids.length > 0 ? `The attested items are ${ids.join(", ")}.` : "The checklist has no attested item.";
  const [item] = found;
  if (!item || found.length > 1)
    throw new SecondlookError(
      "usage",
      `"${name}" names ${found.length || "no"} items.`,
      `${didYouMean(name, ids)}${list}`,
    );
  if (isAttested(item)) return item;
  throw new SecondlookError("usage", `${item.id} is not an attested item, so no statement settles it.`, list);
}

/** Records the pipeline's own word on facts of its process. It holds until the files that it is about change. */
export function attestGate(
  checklist: string,
  names: string | readonly string[],
  options: AttestOptions = {},
): Promise<Attestation> {
  return withGate(checklist, { ...options, judge: "none" }, async (gate) => {
    const items = [...new Set([names].flat().map((name) => itemNamed(name, gate.checklist.items)))];
    const { clauses } = await assess({ ...gate, through: Math.max(0, ...items.map(({ due }) => due)) });
    const statements = items.map((item): Statement => {
      const found = clauses.find((it) => it.item === item && it.clause.kind === "attested");
      if (!found?.isReady) {
        const why = found?.outcome.detail ?? excuseOf(item, gate.facts);
        throw new SecondlookError(
          "usage",
          `${item.id} cannot be stated now: ${why}.`,
          "Nothing was recorded. State it once the step is done.",
        );
      }
      return {
        schema: "secondlook/statement@1",
        ...{ item: item.id, text: item.text, basis: found.basis, files: found.files },
        at: timeAfter(gate.statements.at(-1)?.at),
        holds: options.holds ?? true,
        by: options.by?.trim() || accountName(),
        note: options.note?.trim() ?? "",
      };
    });
    await gate.folder.assertUnchanged();
    for (const it of statements) await addToLedger(ledgerOf(gate.folder.dir, "statements"), it, it.at);
    return { schema: "secondlook/attestation@1", statements };
  });
}
