import { severityRank } from "../../../core/finding.js";
import { listOf } from "../../../core/gate/reference.js";
import { isNamed } from "../../../core/policy.js";
import { plural } from "../../../core/wording.js";
import { oneFile, textsIn, Unready } from "../evidence.js";
import { eachFile, type Measurers } from "./kit.js";

export const REVIEW_MEASURES: Measurers<"review"> = {
  review: (rule, read) =>
    eachFile(rule, read, async (file) => {
      const only = listOf(rule.only);
      const { findings, checks } = await read.review(file, {
        only,
        platform: rule.platform,
        captions: rule.captions && (await oneFile(rule.captions, read)).path,
        expectText: rule.expectText
          ? (await read.values(rule.expectText)).flatMap(({ value }) => textsIn(value))
          : undefined,
      });
      // Some checks are never more than minor, and could not fail even when asked for by their own name.
      const leastOf = (check: string) => (only.includes(check) ? "minor" : "major");
      const faults = findings
        .filter(
          ({ waived, severity, check }) => !waived && severityRank(severity) >= severityRank(leastOf(check)),
        )
        .map(({ check, message, startSec, endSec, box, line, fix, ...finding }) => ({
          message: `${file.name}, ${check}: ${message}`,
          ...{ file: finding.file ?? file.name, startSec, endSec, box, line, hint: fix.hint },
        }));
      const isDecided = ({ status }: { status: string }) => status === "passed" || status === "failed";
      const idle = only.find((selector) => !checks.some((it) => isDecided(it) && isNamed(it.id, [selector])));
      const open = checks.find(({ id, needed }) => needed || (idle && isNamed(id, [idle])));
      const decided = checks.filter(isDecided).length;
      if (faults.length === 0 && (open || idle || decided === 0))
        throw new Unready(
          `${open?.id ?? idle ?? "every check"} has no answer for ${file.name}: ${open?.reason ?? "it does not apply"}`,
        );
      const waived = findings.filter((it) => it.waived).length;
      return {
        seen: `${plural(decided, "check")}${waived > 0 ? `, ${waived} waived in config` : ""}`,
        faults,
      };
    }),
};
