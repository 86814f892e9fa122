// How often the join of two clips is found as one cut. Cuts are a fact that checks rest on, not a check.
import { made } from "./files.mjs";
import { FOOTAGE, inFootage } from "./footage.mjs";
import { H264 } from "./picture.mjs";
import { isMajor, reviewsOf } from "./score.mjs";

const PART = "scale=480:270,setsar=1,format=yuv420p,fps=25,trim=end_frame=70";
const mix = (name, sec, second = "null") => ({
  graph: `[b]${second}[c];[a][c]xfade=${name}:duration=${sec}:offset=1.6`,
  atSec: 1.6 + sec / 2,
  slackSec: sec / 2,
});
const JOINS = {
  "Hard cut": { graph: "[a][b]concat", atSec: 2.8, slackSec: 0.01 },
  "Dissolve of 0.4 s": mix("fade", 0.4),
  "Dissolve of 1 s": mix("fade", 1),
  "Dissolve to a still": mix("fade", 1, "trim=end_frame=1,loop=80:1,setpts=N/25/TB,fps=25"),
  "Dip to black": mix("fadeblack", 1),
};

/** The table's head and rows. It has no rows where single checks are asked for. */
export async function cutsTable(prefix) {
  const rows = [["Join", "Found as one cut", "False majors"]];
  for (const [name, { graph, atSec, slackSec }] of prefix ? [] : Object.entries(JOINS)) {
    let [found, majors] = [0, 0];
    for (const [index, file] of FOOTAGE.entries()) {
      const inputs = [file, FOOTAGE[(index + 3) % FOOTAGE.length]].flatMap((it) => ["-i", inFootage(it)]);
      const path = made("mp4", inputs, `-filter_complex [0]${PART}[a];[1]${PART}[b];${graph} ${H264}`);
      const [{ facts, findings }] = await reviewsOf({ path }, ["picture"]);
      const isFound = facts.cutsSec.filter((sec) => Math.abs(sec - atSec) <= slackSec).length === 1;
      const major = findings.find(isMajor);
      found += Number(isFound);
      majors += Number(Boolean(major));
      if (!isFound || major) console.error(`${name}, ${file}: ${major?.message ?? "missed"}\n    ${path}`);
    }
    rows.push([name, `${found} of ${FOOTAGE.length}`, `${majors} of ${FOOTAGE.length}`]);
  }
  return rows;
}
