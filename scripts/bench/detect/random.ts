import { createHash } from "node:crypto";

// The constants of the Park-Miller generator, whose products stay exact in a float.
const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48_271;

/** Random draws that are the same whenever the seed is. */
export class Random {
  #state: number;

  /** The seed may have several parts, so that each use has a stream of its own. */
  constructor(...seed: (string | number)[]) {
    const hash = createHash("sha256").update(JSON.stringify(seed)).digest();
    this.#state = hash.readUInt32BE() % (MODULUS - 1) + 1;
  }

  /** A number between `low` and `high`, and never either of them. */
  between(low: number, high: number): number {
    this.#state = this.#state * MULTIPLIER % MODULUS;
    return low + (high - low) * this.#state / MODULUS;
  }

  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  /** True with this probability. */
  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  /** One of the items, each as likely as any other. */
  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }

  /** One of the keys, as likely as its weight. */
  weighted(weights: Record<string, number>): string {
    const entries = Object.entries(weights);
    let rest = this.between(0, entries.reduce((sum, [, weight]) => sum + weight, 0));
    for (const [key, weight] of entries) {
      rest -= weight;
      if (rest <= 0) return key;
    }
    return entries[0][0];
  }

  /** A positive number with a long tail, as prices and durations have. */
  skewed(median: number): number {
    const radius = Math.sqrt(-2 * Math.log(this.between(0, 1)));
    const normal = radius * Math.cos(this.between(0, 2 * Math.PI));
    return median * Math.exp(normal / 2);
  }

  /** The items in a random order. */
  shuffled<T>(items: readonly T[]): T[] {
    return items.map((item) => ({ item, rank: this.between(0, 1) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}
