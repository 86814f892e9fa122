import type { ClassId } from "../../../core/calibration/classes.js";
import { Dice } from "../../../core/random.js";
import { COPY_PLANTS } from "./copy.js";
import { PICTURE_PLANTS } from "./pictures.js";
import type { Plant, Twins } from "./planted.js";

export const DEFAULT_SEED = 1;

/** The page of `motion --calibrate` in varied looks. They follow the pair's number, so that classes share their clean films. */
function transitions(defect: string): Plant {
  return (dice, index) => {
    const look = `theme=${index % 3 === 1 ? "dark" : "light"}&hue=${(index * 67) % 360}`;
    const isOrder = defect === "order";
    const query = isOrder ? look : `${look}&defects=${defect}&at=${16 * dice.between(4, 15) + 10}`;
    return {
      defect: { kind: "motion", query, order: isOrder ? "shuffled" : "ordered" },
      twin: { kind: "motion", query: look, order: isOrder ? "singles" : "ordered" },
    };
  };
}

const PLANTS: Readonly<Record<ClassId, Plant>> = {
  ...PICTURE_PLANTS,
  ...COPY_PLANTS,
  "motion.flash": transitions("flash"),
  "motion.jump": transitions("layout-shift"),
  "motion.order": transitions("order"),
};

export function twinsOf(id: ClassId, index: number, seed: number): Twins {
  return PLANTS[id](new Dice(`${seed} ${id} ${index}`), index);
}
