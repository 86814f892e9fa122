import pLimit from "p-limit";
import type { Scene } from "../../../core/motion/scene.js";
import { once } from "../../../core/promises.js";
import { type Film, filmScene } from "../../../media/browser/film.js";
import { Studio } from "../../../media/browser/studio.js";
import { FIXTURE_FOLDER, fixtureTransition } from "../../motion/calibration/fixtures.js";
import { planFlow } from "../../motion/plan.js";
import { serveFolder } from "../../motion/serve-folder.js";

/** The fixture page fits, and its defects are over by then. */
const SMALL = { viewport: "840x600", budgetMs: 500 };

/** Films the fixture page in each of its looks, once. The browser starts on first use. */
export class Films {
  private readonly films = new Map<string, Promise<{ scene: Scene; film: Film }>>();
  private readonly oneAtATime = pLimit(1);
  private readonly closers: (() => unknown)[] = [];

  constructor(private readonly signal?: AbortSignal) {}

  private readonly open = once(async () => {
    const studio = await Studio.open();
    this.closers.push(() => studio.close());
    const site = await serveFolder(FIXTURE_FOLDER);
    this.closers.push(site.close);
    return { studio, baseUrl: site.url };
  });

  private async shoot(query: string): Promise<{ scene: Scene; film: Film }> {
    const { studio, baseUrl } = await this.open();
    const plan = await planFlow(
      { ...SMALL, baseUrl, transitions: [fixtureTransition("case", query)] },
      {},
      FIXTURE_FOLDER,
    );
    const scene = plan.at(baseUrl).scenes[0] as Scene;
    return { scene, film: await filmScene(studio, scene, { signal: this.signal }) };
  }

  of(query: string): Promise<{ scene: Scene; film: Film }> {
    const film = this.films.get(query) ?? this.oneAtATime(() => this.shoot(query));
    this.films.set(query, film);
    return film;
  }

  async close(): Promise<void> {
    for (const close of this.closers.splice(0)) await close();
  }
}
