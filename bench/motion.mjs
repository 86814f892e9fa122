// One part of the motion benchmark: `node bench/motion.mjs [speed] [idle] [busy] [libraries]`.
import { libraries, repeats, speed } from "./motion-runs.mjs";

const PARTS = { speed, idle: () => repeats(false), busy: () => repeats(true), libraries };
const asked = process.argv.slice(2);
for (const [name, part] of Object.entries(PARTS))
  if (asked.length === 0 || asked.includes(name)) await part();
