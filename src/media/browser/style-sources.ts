import type { Capture } from "../../core/motion/capture.js";
import { shownUrl } from "./network.js";
import type { Stage } from "./stage.js";

/** Every style sheet in force, imported and foreign ones too, and the scripts: does each ask for reduced motion? */
export async function reducedMotionSources(stage: Stage): Promise<Capture["reducedMotionSources"]> {
  const { cdp, send } = stage.tab;
  stage.tab.doing = "reading its style sheets";
  const names = new Map<string, string>();
  cdp.on(
    "CSS.styleSheetAdded",
    ({ header: { styleSheetId, sourceURL, isInline, isConstructed, startLine } }) => {
      const name = isInline
        ? `<style> on line ${startLine + 1}`
        : shownUrl(sourceURL) || "a style sheet made by script";
      if (!isConstructed) names.set(styleSheetId, name);
    },
  );
  await send("DOM.enable");
  await stage.runUntil(cdp.send("CSS.enable"));
  const asking = (await send("CSS.getMediaQueries")).medias.filter(({ text }) =>
    /prefers-reduced-motion/i.test(text),
  );
  const others = asking.filter(({ styleSheetId = "" }) => !names.has(styleSheetId));
  return [
    ...[...names].map(([id, source]) => ({
      source,
      isReferenced: asking.some((it) => it.styleSheetId === id),
    })),
    ...others.map(({ sourceURL = "" }) => ({
      source: shownUrl(sourceURL) || "a style sheet made by script",
      isReferenced: true,
    })),
    {
      source: "matchMedia in scripts",
      isReferenced: (await stage.tab.ask("hasAskedForReducedMotion")) ?? false,
    },
  ];
}
