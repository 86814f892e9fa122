// Prints the tables of docs/accuracy.md: `node bench/accuracy.mjs [table...] [--check prefix]`.
// With no table, all that need no model. Each miss and false alarm is named on stderr.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { listChecks } from "../dist/index.js";
import { audio } from "./accuracy/audio.mjs";
import { captions } from "./accuracy/captions.mjs";
import { copy } from "./accuracy/copy.mjs";
import { cutsTable } from "./accuracy/cuts.mjs";
import { format } from "./accuracy/format.mjs";
import { picture } from "./accuracy/picture.mjs";
import { checksOf, scoredTable } from "./accuracy/score.mjs";
import { stillFormat } from "./accuracy/still-format.mjs";
import { stills } from "./accuracy/stills.mjs";
import { structure } from "./accuracy/structure.mjs";
import { CORPUS, fromRoot } from "./measure.mjs";
import { CHECKS as TEXT_CHECKS } from "./text-clips.mjs";

const TABLES = { format, picture, audio, structure, captions, copy, stills, "still-format": stillFormat };
/** These need a model, and have a script with options of its own: `bench/<table>-accuracy.mjs`. */
const WITH_MODEL = {
  text: TEXT_CHECKS.map((name) => `text.${name}`),
  speech: ["captions.sync", "speech.script-mismatch", "speech.cut-off"],
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

const covered = [...Object.values(TABLES).flatMap(checksOf), ...Object.values(WITH_MODEL).flat()];
// bench/motion.mjs covers the motion checks.
const uncovered = (await listChecks({ config: {} })).checks
  .filter(({ id, source }) => source === "measured" && !id.startsWith("motion.") && !covered.includes(id))
  .map(({ id }) => id);
if (uncovered.length > 0) fail(`No table plants a defect for ${uncovered.join(", ")}.`);
if (!CORPUS) fail("Set SECONDLOOK_CORPUS to the folder of public test files.");

const [first, ...rest] = process.argv.slice(2);
if (Object.hasOwn(WITH_MODEL, first)) {
  const script = fromRoot(`bench/${first}-accuracy.mjs`);
  process.exit(spawnSync(process.execPath, [script, ...rest], { stdio: "inherit" }).status ?? 1);
}

const { values, positionals } = parseArgs({
  options: { check: { type: "string", default: "" } },
  allowPositionals: true,
});
const known = [...Object.keys(TABLES), "cuts"];
if (positionals.some((name) => !known.includes(name)))
  fail(`Name any of ${known.join(", ")}; or ${Object.keys(WITH_MODEL).join(" or ")} alone.`);
if (!covered.some((id) => id.startsWith(values.check))) fail(`No check starts with ${values.check}.`);

for (const name of positionals.length > 0 ? positionals : known) {
  const rows =
    name === "cuts" ? await cutsTable(values.check) : await scoredTable(TABLES[name], values.check);
  if (rows.length === 1) continue;
  const [head, ...body] = rows.map((cells) => `| ${cells.join(" | ")} |`);
  console.log([`## ${name}`, "", head, `${"|---".repeat(rows[0].length)}|`, ...body, ""].join("\n"));
}
