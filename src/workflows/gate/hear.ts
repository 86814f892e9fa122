import type { Judgement } from "../../core/gate/statement.js";
import type { JudgeRecord } from "../../core/judge-record.js";
import { judgeMatters } from "../../engine/gate/judged/index.js";
import { pending } from "../../engine/gate/measures/index.js";
import type { Panel } from "../../engine/judging/panel.js";
import type { Assessed } from "./assess.js";
import type { Gate } from "./gate.js";
import { judgingConfig, panelKey } from "./settle.js";

export interface Heard {
  clauses: Assessed[];
  judges: JudgeRecord[];
  /** New, and still to be put on record. */
  judgements: Judgement[];
}

/** No tokens go to an item that has failed already, nor to a stage behind one that has. */
function holdUp({ item }: Assessed, all: readonly Assessed[]): string | undefined {
  const fallen = all.find(
    (it) => it.outcome.status === "failed" && (it.item === item || it.item.due < item.due),
  );
  return fallen && `no tokens are spent while ${fallen.item.id} fails; mend it, or add --judge-anyway`;
}

/** Puts to the panel each judged clause that nothing on record settles. */
export async function hear(
  clauses: readonly Assessed[],
  gate: Gate,
  panel: Panel,
  run: string,
): Promise<Heard> {
  const key = panelKey(gate);
  if (key === undefined) return { clauses: [...clauses], judges: [], judgements: [] };
  const isOpen = ({ matter, settledBy }: Assessed) => matter !== undefined && settledBy === undefined;
  const heldUp = (it: Assessed) => (isOpen(it) && !panel.judgeAnyway ? holdUp(it, clauses) : undefined);
  const matters = clauses.flatMap((it) => (it.matter && isOpen(it) && !heldUp(it) ? it.matter : []));
  const { dryRun, options } = gate.command;
  const { rulings, judges } = await judgeMatters(matters, panel, options.text !== false && !dryRun);

  const judgements: Judgement[] = [];
  const heard = clauses.map((it): Assessed => {
    const ruling = it.matter && rulings.get(it.matter);
    const why = heldUp(it);
    if (!ruling) return why ? { ...it, outcome: pending(why) } : it;
    const { isFinal, ...outcome } = ruling;
    const { item, basis, files } = it;
    const about = { item: item.id, text: item.text, basis, files, at: new Date().toISOString() };
    if (isFinal)
      judgements.push({
        schema: "secondlook/judgement@1",
        ...about,
        panel: key,
        config: judgingConfig(gate),
        ...outcome,
        run,
      });
    return { ...it, outcome, settledBy: isFinal ? "judged" : undefined };
  });
  return { clauses: heard, judges, judgements };
}
