import type { Estimate } from "../../results/results.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { nodes, type Population } from "../population.ts";
import { type Draw, estimateOf, MANY_POPULATIONS } from "./sampling.ts";
import { hasAny } from "./members.ts";
import { totalsByName } from "./sizes.ts";

const COST_OF_LABEL_TEST = 0.1;

/** What is sampled: some populations, and of those only members with one of `properties`. */
export interface Frame {
  scope: Population[];
  properties?: string[] | null;
  /** The size of each draw. */
  size: number;
}

/**
 * A draw for each label and type that has members, smallest first, and the size of the whole. Nodes
 * with no label have a draw of their own; one with several labels is in the draw of each.
 */
export async function stratify(
  graph: Graph,
  { scope, properties, size }: Frame,
): Promise<{ draws: Draw[]; total: number }> {
  const drawFrom = async (population: Population, ...narrowing: Cypher[]): Promise<Draw> => {
    const own = properties ? [...narrowing, hasAny(population, properties)] : narrowing;
    const count = (slice: Cypher): Cypher =>
      cypher`${graph.members(population, slice, ...own)}\nRETURN count(*)`;
    const total = own.length === 0
      ? (await graph.scan({ population })).population
      : (await graph.sliced(population, count, properties?.length ?? COST_OF_LABEL_TEST))
        .reduce((sum, [count]) => sum + Number(count), 0);
    return { population, conditions: own, total, size: Math.min(size, total) };
  };
  const { labels, types } = graph.catalog;
  const drawFromEach = async (kind: Population["kind"], names: string[]): Promise<Draw[]> => {
    if (names.length <= MANY_POPULATIONS) {
      return await Promise.all(names.map((name) => drawFrom({ kind, name })));
    }
    const conditions = properties ? [hasAny({ kind }, properties)] : [];
    const totals = await totalsByName(graph, { kind }, conditions);
    return names.map((name) => {
      const total = totals.get(name) ?? 0;
      return { population: { kind, name }, conditions, total, size: Math.min(size, total) };
    });
  };
  const within = ({ kind }: Population): Promise<Draw | Draw[]>[] =>
    kind === "rel"
      ? [drawFromEach(kind, types)]
      : [drawFromEach(kind, labels), drawFrom(nodes(), raw("n:!%"))];
  const wholes = scope.map((population) => drawFrom(population));
  const parts = scope.flatMap((it, index) => it.name === undefined ? within(it) : [wholes[index]]);
  const [all, draws] = await Promise.all([Promise.all(wholes), Promise.all(parts)]);
  return {
    draws: draws.flat().filter(({ total }) => total > 0).sort((a, b) => a.total - b.total),
    total: all.reduce((sum, { total }) => sum + total, 0),
  };
}

/**
 * The share of all members that are hits, from the hits that each draw answers for. Pooling the
 * draws would give a small label the weight of a large one, so each has its own interval.
 */
export function stratifiedEstimate(
  hits: Map<Draw, number>,
  sampleSize: number,
  population: number,
): Estimate | undefined {
  if (sampleSize >= population) return undefined;
  const bound = (end: 0 | 1): number =>
    hits.entries().reduce((share, [{ size, total }, count]) => {
      const own = estimateOf(Math.min(count, size), size, total)?.ci?.[end] ?? count / total;
      return Math.min(1, share + own * (total / population));
    }, 0);
  return { sample_size: sampleSize, population, confidence: 0.95, ci: [bound(0), bound(1)] };
}
