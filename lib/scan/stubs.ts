// A `MERGE` that finds nothing leaves a node with only its key. Where there are many, each property
// looks merely optional, and only that they are all absent together shows the fault.

import type { Graph } from "../graph/graph.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import { quote } from "../values/text.ts";
import type { Value } from "../values/value.ts";
import { breachesOf, propertyText } from "./claim.ts";
import { ALMOST_ALWAYS } from "./habit.ts";
import type { LabelTree } from "./labels.ts";
import type { Observation } from "./observation.ts";
import { identityOf, type Sample } from "./sample.ts";

/** A stub has at most this many properties, such as an id and a name. */
const MAX_KEPT = 2;
/** It lacks at least this many that almost all other nodes have. */
const MIN_LACKED = 3;
/** Above this share, such nodes are a second sort, as the cited papers are beside those read. */
const MAX_STUBS = 0.25;
const MIN_NODES = 8;

/** The nodes of a label that have a key or name, and none of what almost all others have. */
export async function observeStubs(
  graph: Graph,
  sample: Sample,
  labels: LabelTree,
): Promise<Observation[]> {
  const { population, properties, columns, ids } = sample;
  if (population.kind !== "node" || population.count < MIN_NODES) return [];
  const kept = population.properties.filter(({ count }) => count === population.count);
  if (kept.length === 0 || kept.length > MAX_KEPT) return [];
  const others = properties.filter((it) => !kept.includes(it));
  const isStub = (at: number): boolean => others.every((it) => columns.get(it)![at] === null);
  const share = ids.filter((_, at) => isStub(at)).length / ids.length;
  // Fewer are found as the members that lack a property.
  if (share <= 1 - ALMOST_ALWAYS || share > MAX_STUBS) return [];
  const isUsual = ({ count }: PropertyProfile): boolean =>
    count >= ALMOST_ALWAYS * (1 - share) * population.count;
  const lacked = others.filter(isUsual).slice(0, MIN_LACKED).map(({ name }) => name);
  if (lacked.length < MIN_LACKED) return [];
  const lacksThem = (inner: PopulationProfile): boolean =>
    inner.properties.every(({ name }) => !lacked.includes(name));
  if (labels.explainsGap(population, share * population.count, lacksThem)) return [];
  if (kept.some((it) => marksSort(columns.get(it) ?? [], isStub))) return [];
  const claim = lacked.map((name) => `${propertyText(population, name)} IS NOT NULL`).join(" OR ");
  const { offenders, assertion } = await breachesOf(graph, population, claim);
  if (offenders.count === 0) return [];
  const complaint = `lack all of ${lacked.map(quote).join(", ")}, as a node does that a MERGE made`;
  return [{
    population,
    topic: "is-no-stub",
    assertion,
    basis: { kind: "missing", offenders, population: population.count, complaint },
  }];
}

// Whether all that look like stubs, and no others, have one value, such as the `kind` "guest".
function marksSort(column: Value[], isStub: (at: number) => boolean): boolean {
  const values = column.map(identityOf);
  const ofStubs = values.filter((_, at) => isStub(at));
  return ofStubs.length > 1 && values.every((value, at) => (value === ofStubs[0]) === isStub(at));
}
