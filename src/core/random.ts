import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

/** The same draws from the same seed, on any machine. */
export class Dice {
  private readonly generator: ReturnType<typeof mersenne>;

  constructor(seed: string) {
    this.generator = mersenne(
      [...seed].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619), 1),
    );
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return uniformInt(this.generator, least, most);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  /** Two that differ. */
  pair<T>(items: readonly T[]): [T, T] {
    return this.shuffle(items).slice(0, 2) as [T, T];
  }
}
