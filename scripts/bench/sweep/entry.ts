import type { Site } from "./site.ts";

/** One line of the sweep. It depends on no other, so that any of them can run alone. */
export interface Entry {
  /** In Markdown. */
  name: string;
  /** Does the work once, and returns its milliseconds without those of any preparation. */
  time(site: Site): Promise<number>;
}

/** The milliseconds that `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
