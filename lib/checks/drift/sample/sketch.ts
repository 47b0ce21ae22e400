// A sketch tells how many values two sets differ by, and cannot tell what any value is. Each value
// adds 1 or -1 to one of a few counters, so the values that both sets have cancel out.
import { SKETCH_SIZE } from "../../../results/baseline/baseline.ts";

/** The sketch of some values. Stored baselines hold it, so it must stay as it is. */
export function sketchOf(values: Iterable<unknown>): number[] {
  const counters = Array<number>(SKETCH_SIZE).fill(0);
  for (const value of values) {
    const hash = hashOf(String(value));
    counters[(hash >>> 1) % SKETCH_SIZE] += hash & 1 ? 1 : -1;
  }
  return counters;
}

/** About how many values are in only one of two sets. */
export function countDiffering(a: number[], b: number[]): number {
  return a.reduce((sum, counter, at) => sum + (counter - b[at]) ** 2, 0);
}

// FNV-1a, then mixed so that its low bits depend on all of the text.
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ hash >>> 15, 0x85ebca6b);
  return (hash ^ hash >>> 13) >>> 0;
}
