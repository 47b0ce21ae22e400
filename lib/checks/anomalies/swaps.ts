// Columns that changed places. Two that look alike leave every distribution as it was, but the
// values that one lost are the very ones that the other gained, and their sketches show that.
import type { Anomaly } from "../../results/outcome/anomalies.ts";
import { escapeControls } from "../../values/text.ts";
import { changeOf, overlapOf } from "../drift/sample/sketch.ts";
import { formatOwner } from "./figures.ts";
import type { Deviation } from "./limits.ts";
import type { Observation, Owner } from "./observation.ts";
import type { Scope } from "./scope.ts";

/** How a property's values changed. */
interface Change {
  property: string;
  counters: number[];
  /** About how many came or went. */
  size: number;
}

/** Two changes are opposite from this correlation down. Chance gives it once in a million pairs. */
const OPPOSITE = -0.8;
/** A change in fewer counters than this may be the opposite of another by chance. */
const FEWEST_COUNTERS = 8;
/** The values that came or went must be this share of all, which is a swap in half as many. */
const LEAST_SHARE = 0.1;

/** A swap has no size. This ranks it among figures that moved. */
const EXCESS = 2;

/** A finding for each swap, within a scope, of which no deviation tells. */
export function unseenSwaps(
  deviations: Deviation[],
  before: Observation,
  now: Observation,
  scope: Scope,
): Anomaly[] {
  // By name alone, since labels that share nodes show the same swap.
  const told = new Set(deviations.map(({ figure }) => figure.subject.property));
  const findings: Anomaly[] = [];
  for (const { kind, name } of before.baseline.samples ?? []) {
    const owner = { kind, name };
    const changes = changesOf(owner, before, now).filter((it) => scope.watches(owner, it.property));
    for (const first of changes) {
      const second = changes.find((it) => areOpposite(first, it));
      if (!second || told.has(first.property) || told.has(second.property)) continue;
      told.add(first.property).add(second.property);
      findings.push(findingOf(owner, first.property, second.property));
    }
  }
  return findings;
}

function findingOf(owner: Owner, first: string, second: string): Anomaly {
  const id = escapeControls(`${formatOwner(owner)}.${first}`);
  const text = `${id}: it has values that ${
    escapeControls(second)
  } had, and the reverse, so they look swapped`;
  return { id, figure: "swap", text, excess: EXCESS, related: [], chart: null };
}

function changesOf(owner: Owner, before: Observation, now: Observation): Change[] {
  return before.sample(owner)!.whole.properties.flatMap(({ name, sketch, count }) => {
    const current = sketch && now.values(owner, name);
    if (!sketch || !current?.sketch) return [];
    const counters = changeOf(sketch, current.sketch);
    const size = overlapOf(counters, counters);
    // Values that only leave, or only arrive, are for the coverage to judge.
    const exchanged = size - Math.abs(current.count - count);
    const isWide = counters.filter((it) => it !== 0).length >= FEWEST_COUNTERS;
    return isWide && exchanged >= LEAST_SHARE * count ? { property: name, counters, size } : [];
  });
}

// A value that many members share, such as "none", is one large counter. That alone would make two
// changes opposite, so the counter that says most is left out.
function areOpposite(a: Change, b: Change): boolean {
  const products = a.counters.map((counter, at) => counter * b.counters[at]);
  const loudest = products.indexOf(Math.min(...products));
  const first = a.counters.toSpliced(loudest, 1);
  const second = b.counters.toSpliced(loudest, 1);
  const sizes = overlapOf(first, first) * overlapOf(second, second);
  return overlapOf(first, second) < OPPOSITE * Math.sqrt(sizes);
}
