import type { ItemFile } from "../../core/gate/checklist.js";

/** One sentence of someone's checklist, before it is bound. */
export interface Entry {
  text: string;
  id?: string;
  /** It describes a failure. */
  rejects?: boolean;
  /** Its list says that a person does it. */
  isForPerson?: boolean;
  /** Its list says that code does it, so no judge stands in where no measure is found. */
  isForCode?: boolean;
  /** Further words on it that may be easier to bind, such as a threshold. */
  detail?: string;
  /** Set where the source itself says how it is settled. */
  binding?: Omit<ItemFile, "text">;
}

export interface Source {
  title?: string;
  stages: { name: string; note?: string; entries: Entry[] }[];
  /** What became no item, and why. */
  notes: string[];
}

/** What a stage's name says of its sentences. */
export function markedBy(stage: string): Pick<Entry, "rejects" | "isForPerson"> {
  const words = stage.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return {
    rejects:
      /^(auto(matic)?[ -]?)?(reject(s|ions?)?|fail(s|ures?)?|blockers?|red flags?)( (if|when|criteria|conditions))?:?$/.test(
        words,
      ) || undefined,
    isForPerson: /\b(human|manual|sign[ -]?off|approvals?)\b/.test(words) || undefined,
  };
}

export function addEntry({ stages }: Source, name: string, entry: Entry): void {
  const key = (text: string) => text.toLowerCase().replace(/[\s_-]+/g, "");
  const stage = stages.find((it) => key(it.name) === key(name));
  if (stage) stage.entries.push(entry);
  else stages.push({ name, entries: [entry] });
}
