import type { Browser } from "playwright-core";
import { round } from "../../core/wording.js";

/** Arithmetic, strings, objects and the DOM, as a page's own work has. */
const WORKLOAD = `(() => {
  let sum = 0;
  for (let i = 0; i < 1500000; i++) sum += Math.sqrt(i);
  const rows = Array.from({ length: 12000 }, (_, i) => ({ id: (i * 7919) % 10007, name: "row " + i }));
  rows.sort((a, b) => a.id - b.id);
  const list = document.createElement("ul");
  for (const { name } of rows.slice(0, 2500)) list.appendChild(document.createElement("li")).textContent = name;
  return sum + JSON.parse(JSON.stringify(rows)).length;
})()`;
/** The reference machine is one on which the workload takes this long. */
const REFERENCE_MS = 20;
const ROUNDS = 4;
const LIMITS = { least: 0.25, most: 8 };

/** How much slower this machine is than the reference. Thread time leaves out what other processes take. */
export async function measureSlowness(browser: Browser): Promise<number> {
  const context = await browser.newContext();
  try {
    const cdp = await context.newCDPSession(await context.newPage());
    await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
    const usedMs = async () =>
      1000 *
      ((await cdp.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ??
        0);
    let fastestMs = Number.POSITIVE_INFINITY;
    for (let turn = 0; turn < ROUNDS; turn++) {
      const startMs = await usedMs();
      await cdp.send("Runtime.evaluate", { expression: WORKLOAD });
      fastestMs = Math.min(fastestMs, (await usedMs()) - startMs);
    }
    return round(Math.min(LIMITS.most, Math.max(LIMITS.least, fastestMs / REFERENCE_MS)), 2);
  } finally {
    await context.close();
  }
}
