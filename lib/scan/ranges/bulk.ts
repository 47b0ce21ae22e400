import type { Side } from "./axis.ts";

/** The bound that keeps out the bad values at one end of a property's range. */
export interface Cut {
  kind: "impossible_value" | "default_value" | "far_out";
  bound: number;
  /** Set if the bound is the current day, and moves with it. */
  isToday?: boolean;
  doubtful?: boolean;
  /** What the values beyond it are, after "hold". It names no stored value but a common default. */
  complaint: string;
}

/** Where most of a property's values lie, as a sample shows. */
export interface Bulk {
  /** The least and greatest value, apart from a few at each end. */
  edges: Record<Side, number>;
  /** A value within these is never bad, so only those beyond need be read. */
  fences: Record<Side, number>;
  /** The cut just before a value, if it is bad. `inner` is the next value towards the bulk. */
  cutAt(side: Side, position: number, inner: number, count: number): Cut | undefined;
}

/** With fewer values than this, none can be called unusual. */
export const MIN_FOR_BULK = 20;
/** The share of values at each end that may be bad without moving the edges. */
const TRIMMED = 0.02;

/** The edges and the middle of some positions, of which there is at least one. */
export function spreadOf(positions: number[]): Record<Side | "median", number> {
  const sorted = positions.toSorted((a, b) => a - b);
  const few = sorted.length < MIN_FOR_BULK ? 0 : Math.ceil(TRIMMED * sorted.length);
  return { min: sorted[few], median: sorted[sorted.length >> 1], max: sorted.at(-1 - few)! };
}

/** The first cut on the way out from the bulk. `counts` has how many there are at each position. */
export function firstCut(bulk: Bulk, side: Side, counts: Map<number, number>): Cut | undefined {
  const outward = side === "min" ? -1 : 1;
  let inner = bulk.edges[side];
  const outer = [...counts].filter(([position]) => (position - inner) * outward > 0)
    .sort(([a], [b]) => (a - b) * outward);
  let doubtful: Cut | undefined;
  for (const [position, count] of outer) {
    const cut = bulk.cutAt(side, position, inner, count);
    if (cut && !cut.doubtful) return cut;
    doubtful ??= cut;
    inner = position;
  }
  return doubtful;
}
