import { type Cypher, cypher, type Direction, join, raw } from "../rules/cypher.ts";
import { type Graph, nodes } from "../rules/graph.ts";
import { degree } from "../rules/shared/degree.ts";
import type { Histogram } from "../rules/shared/histogram.ts";
import { inBatches, matchAny, type Sized, SMALL, totalOf } from "./batches.ts";
import { addTo, streamGroups } from "./grouped.ts";
import type { RelPatternCount } from "./patterns.ts";

/**
 * The degrees of a label's nodes, zeros included, over one type or all. With no label, of the nodes
 * that have such a relationship. A self-loop counts once in each direction, `both` too.
 */
export interface DegreeProfile {
  label: string | null;
  type: string | null;
  out: Histogram;
  in: Histogram;
  both: Histogram;
}

/** A node's relationships of one type. Null is 0, or for `both` the sum of the others. */
type Links = [type: string, out: bigint | null, into: bigint | null, both: bigint | null];

/** The directions in which degrees are counted. */
export const WAYS = ["out", "in", "both"] as const;

const MAX_STORED_TYPES = 12;

const WALKED = raw(`COLLECT {
  MATCH (n)-[r]-()
  WITH type(r) AS type, count(*) AS both, sum(toInteger(startNode(r) = n)) AS out,
    sum(toInteger(endNode(r) = n)) AS into
  RETURN [type, out, into, both] }`);

/** The exact degrees of every label, every type, and every pair of them that occurs. */
export async function profileDegrees(
  graph: Graph,
  labels: Sized[],
  patterns: RelPatternCount[],
): Promise<DegreeProfile[]> {
  const tally = new Tally();
  const read = (
    rows: Cypher,
    links: Cypher,
    names: (string | null)[],
    cost: number,
  ): Promise<void> =>
    streamGroups(
      graph,
      { rows, columns: cypher`labels(n), ${links}`, cost },
      ([own, links], count) => tally.add(own as string[], names, links as Links[], count),
    );
  const unlabelled = patterns.some(({ from, to }) => from === null || to === null);
  await Promise.all([
    unlabelled && read(raw("MATCH (n:!%)"), WALKED, [null], graph.catalog.nodes),
    ...inBatches(labels).flatMap((batch) => {
      const names = batch.map(({ name }) => name);
      const stored = batch[0].count >= SMALL && storedLinks(names[0], patterns);
      const cost = totalOf(batch) * (stored ? 3 : 20);
      return graph.slices(nodes(), cost).map((slice, _, { length }) =>
        read(
          cypher`${matchAny("node", batch)} WHERE ${slice}`,
          stored || WALKED,
          names,
          cost / length,
        )
      );
    }),
  ]);
  return tally.finish(labels);
}

// The store keeps each node's degrees, so asking for a few types is faster than walking them.
function storedLinks(label: string, patterns: RelPatternCount[]): Cypher | undefined {
  const own = patterns.filter(({ from, to }) => from === label || to === label);
  const byType = Map.groupBy(own, ({ type }) => type);
  if (byType.size > MAX_STORED_TYPES) return undefined;
  const links = [...byType].map(([type, patterns]) => {
    const count = (direction: Direction, occurs: (it: RelPatternCount) => boolean): Cypher =>
      patterns.some(occurs) ? degree({ direction, rel_type: type }) : raw("null");
    const out = count("out", ({ from }) => from === label);
    const into = count("in", ({ to }) => to === label);
    return cypher`[${type}, ${out}, ${into}, ${count("any", ({ from, to }) => from === to)}]`;
  });
  return cypher`[${join(links, ", ")}]`;
}

/** Counts the nodes of each degree above 0. The zeros are what is left of each label. */
class Tally {
  #profiles = new Map<string | null, Map<string | null, DegreeProfile>>();

  /** Adds nodes with the labels `own` to those of `names` that they have. */
  add(own: string[], names: (string | null)[], links: Links[], count: number): void {
    const labels = own.filter((label) => names.includes(label));
    // A node is read for each of its labels, but counts once for a type alone.
    const owners = names.includes(own[0] ?? null) ? [null, ...labels] : labels;
    const totals = [0, 0, 0];
    for (const [type, out, into, both] of links) {
      const degrees = [Number(out), Number(into), Number(both ?? Number(out) + Number(into))];
      degrees.forEach((degree, way) => totals[way] += degree);
      for (const label of owners) this.#count(label, type, degrees, count);
    }
    for (const label of labels) this.#count(label, null, totals, count);
  }

  finish(labels: Sized[]): DegreeProfile[] {
    for (const { name, count: size } of labels) {
      this.#profile(name, null);
      for (const profile of this.#profiles.get(name)!.values()) {
        for (const way of WAYS) {
          const zeros = profile[way].values().reduce((rest, count) => rest - count, size);
          if (zeros > 0) profile[way].set(0, zeros);
        }
      }
    }
    return [...this.#profiles.values()].flatMap((byType) => [...byType.values()]);
  }

  #count(label: string | null, type: string | null, degrees: number[], count: number): void {
    WAYS.forEach((way, index) => {
      if (degrees[index] > 0) addTo(this.#profile(label, type)[way], degrees[index], count);
    });
  }

  #profile(label: string | null, type: string | null): DegreeProfile {
    return this.#profiles.getOrInsertComputed(label, () => new Map()).getOrInsertComputed(
      type,
      () => ({ label, type, out: new Map(), in: new Map(), both: new Map() }),
    );
  }
}
