/** One limit on how many queries run at once, for several runs that go on side by side. */
export class Slots {
  #taken = 0;
  #waiting: (() => void)[] = [];

  /**
   * `size` may be changed at any time. It takes effect as slots are given back. With `whole`, these
   * slots are a share of those.
   */
  constructor(public size: number, private readonly whole?: Slots) {}

  /** Does work once a slot is free. Whoever has waited longest goes first. */
  async use<T>(work: () => Promise<T>): Promise<T> {
    const turn = Promise.withResolvers<void>();
    this.#waiting.push(turn.resolve);
    this.#admit();
    await turn.promise;
    try {
      return await (this.whole ? this.whole.use(work) : work());
    } finally {
      this.#taken--;
      this.#admit();
    }
  }

  #admit(): void {
    while (this.#taken < this.size && this.#waiting.length > 0) {
      this.#taken++;
      this.#waiting.shift()!();
    }
  }
}
