/** The thresholds for pilots, seeks, counting passes and slices. They change only speed. */
export interface Tuning {
  /** A scan of fewer property reads than this is over too soon to gain from a split. */
  minSplit: number;
  /** The same, for a pilot. */
  minPilot: number;
  /** A population with fewer members is read sooner than the server says whether an index helps. */
  minSeek: number;
  /** A `where` that an index answers gets a scan of its own if less than this share passes it. */
  narrow: number;
  /** A flag that this share of the members raise is cheaper to count than to list. */
  common: number;
  /** Each slice walks every id, which adds this part of the whole scan's cost. */
  sliceCost: number;
  /** Slices share out each run of this many ids, so that workers read different pages. */
  period: number;
}

/** The defaults, chosen by measuring. */
export const TUNING: Tuning = {
  minSplit: 200_000,
  minPilot: 1_000_000,
  minSeek: 5000,
  narrow: 0.25,
  common: 0.08,
  sliceCost: 0.03,
  period: 4096,
};
