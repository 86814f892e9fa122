import { idsOf, judging, readDigits } from "../judging/scripted.js";
import type { Seen } from "../support/provider-server.js";

export type Script = (seen: Seen, id: string) => object | string | undefined;

export function materialIn({ text }: Pick<Seen, "text">, title: string) {
  return new RegExp(`<material title="${title}">\\n(.*?)\\n</material>`, "s").exec(text)?.[1];
}

/** Whether the steps of a candidate are those of `story`, whole and in order. */
export function isTold(seen: Seen, letter: string, story: readonly string[]) {
  return materialIn(seen, `candidate ${letter}`) === story.map((step, at) => `${at + 1}. ${step}`).join("\n");
}

/** A judge that can see, and answers each closed question in the work's favour unless `script` says otherwise. */
export async function gateJudge(script: Script = () => undefined) {
  const judge = await judging("compatible", async (seen) => {
    const answerTo = async (id: string) => {
      const change = script(seen, id);
      if (id === "number") return readDigits(seen.images.at(-1) ?? Buffer.alloc(0));
      if (!id.startsWith("q_") && id !== "better") return change ?? `Retold: ${id}.`;
      const asked = seen.text.split("\n").find((line) => line.startsWith(`${id} (`)) ?? "";
      const isFault =
        /state as fact|describes a fault/.test(asked) ||
        /turns away/.test(materialIn(seen, `rule ${id}`) ?? "");
      const evidence = {
        frames: seen.images.length > 0 ? [1] : [],
        times_sec: [],
        boxes: [],
        quote: "",
        missing: "",
        fix: "",
      };
      return {
        observation: "Looked.",
        answer: isFault ? "NO" : "YES",
        confidence: "high",
        ...evidence,
        ...(change as object),
      };
    };
    const answers = await Promise.all(idsOf(seen.schema).map(async (id) => [id, await answerTo(id)]));
    return { text: JSON.stringify(Object.fromEntries(answers)) };
  });
  return { ...judge, options: { judge: judge.spec, judgeUrl: judge.url, cache: false, text: false } };
}

/** Picks the candidate whose pictures and words are in the order that `isOriginal` knows. */
export function preferring(isOriginal: (seen: Seen, letter: "A" | "B") => boolean): Script {
  return (seen, id) => (id === "better" ? { answer: isOriginal(seen, "A") ? "A" : "B" } : undefined);
}
