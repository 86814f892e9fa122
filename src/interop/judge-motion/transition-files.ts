import { toJson } from "../../records/atomic.js";
import { filmstripFileOf } from "./filmstrip-file.js";
import { gatesOf } from "./gates.js";
import { metaOf } from "./meta.js";
import { signalsOf } from "./signals.js";
import type { Transition } from "./transition.js";

/** Of a run's files, those that judge-motion has in a transition's folder. */
export const TRANSITION_FILE = /^(frames\/|filmstrip\/|(signals|meta|filmstrip|gates)\.json$)/;

export function transitionFiles(transition: Transition): [string, string][] {
  const signals = signalsOf(transition);
  return [
    ["signals.json", toJson(signals)],
    ["meta.json", toJson(metaOf(transition))],
    ["filmstrip.json", toJson(filmstripFileOf(transition))],
    ["gates.json", toJson(gatesOf(transition, signals))],
  ];
}
