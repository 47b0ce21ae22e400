import { sensors } from "./generated/sensors.ts";
import { shop } from "./generated/shop.ts";
import { team } from "./generated/team.ts";
import { trips } from "./generated/trips.ts";
import type { History, Version } from "./history.ts";
import { Random } from "./random.ts";

interface Generated extends Pick<History, "goodLoads" | "faultsInNewest"> {
  /** Never ends. */
  versions(random: Random): Generator<Version>;
}

/** The benchmark's own histories, each with its usual number of loads. */
export const GENERATED: Record<string, Generated> = {
  growth: {
    goodLoads: 20,
    versions: (random) => shop(random, { customers: 100, rate: 0.08, daysBetweenLoads: 7 }),
  },
  weekly: { goodLoads: 35, versions: trips },
  timestamps: { goodLoads: 20, versions: sensors },
  tiny: { goodLoads: 20, versions: team },
  newest: {
    goodLoads: 8,
    faultsInNewest: true,
    versions: (random) => shop(random, { customers: 6000, rate: 0.02, daysBetweenLoads: 1 }),
  },
};

/** One of {@linkcode GENERATED}, with data drawn from the seed. */
export function generatedHistory(name: string, seed: string, loads?: number): History {
  const generated = GENERATED[name];
  const goodLoads = loads ?? generated.goodLoads;
  const versions = () => generated.versions(new Random(seed, name)).take(goodLoads + 1);
  return { ...generated, name, goodLoads, versions };
}
