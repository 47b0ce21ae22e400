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

/** The sketch of the values that came, less those that went. */
export function changeOf(before: number[], now: number[]): number[] {
  return now.map((counter, at) => counter - before[at]);
}

/**
 * About how many values two changes have in common. One that came in one change and went in the
 * other counts as -1. Of a change with itself, this is how many values came or went.
 */
export function overlapOf(a: number[], b: number[]): number {
  return a.reduce((sum, counter, at) => sum + counter * b[at], 0);
}

// FNV-1a, then mixed so that its low bits depend on all of the text.
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ hash >>> 15, 0x85ebca6b);
  return (hash ^ hash >>> 13) >>> 0;
}
