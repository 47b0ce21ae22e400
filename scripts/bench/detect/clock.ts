/** In milliseconds. */
export const HOUR = 3_600_000;

/** In milliseconds. */
export const DAY = 24 * HOUR;

/**
 * Sets this process's clock, which runs on from there, until the result is disposed. A replay of
 * weeks takes seconds, and graphcheck must see each load on its own day.
 */
export function setClock(ms: number): Disposable {
  const RealDate = globalThis.Date;
  const offset = ms - RealDate.now();
  const now = (): number => RealDate.now() + offset;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [now()]),
    get: (target, key) => key === "now" ? now : Reflect.get(target, key),
  });
  return {
    [Symbol.dispose]() {
      globalThis.Date = RealDate;
    },
  };
}
