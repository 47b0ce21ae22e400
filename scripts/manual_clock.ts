import type { Clock } from "../lib/watch/clock.ts";

/** A clock that stands still until it is moved. */
export interface ManualClock extends Clock {
  /** Moves it on, or back, and ticks once. */
  advance(ms: number): void;
}

/** Such a clock, for tests and the soak. */
export function manualClock(start = Date.now()): ManualClock {
  let now = start;
  const ticks = new Set<() => void>();
  return {
    now: () => now,
    everySecond(tick) {
      ticks.add(tick);
      return { [Symbol.dispose]: () => void ticks.delete(tick) };
    },
    advance(ms) {
      now += ms;
      for (const tick of ticks) tick();
    },
  };
}
