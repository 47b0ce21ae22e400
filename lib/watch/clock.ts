/** The time, as a watch knows it. A test gives its own, and never waits. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Calls `tick` about once a second, until the result is disposed of. */
  everySecond(tick: () => void): Disposable;
}

/** The system's clock. */
export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  everySecond(tick) {
    const timer = setInterval(tick, 1000);
    return { [Symbol.dispose]: () => clearInterval(timer) };
  },
};
