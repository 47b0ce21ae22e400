import type { Baseline } from "../../results/baseline/baseline.ts";
import { cypher } from "../cypher.ts";
import type { Graph, Population } from "../graph.ts";
import { type Reading, storedOwner } from "./metric.ts";

/** How many members a population had. */
export function storedCount(baseline: Baseline, population: Population): number | undefined {
  if (population.name !== undefined) return storedOwner(baseline, population)?.count;
  return population.kind === "node" ? baseline.nodes : baseline.relationships;
}

/** How many members a population has. */
export async function measureCount(graph: Graph, population: Population): Promise<Reading> {
  const query = cypher`${graph.members(population)}\nRETURN count(*) AS current`;
  return { value: await graph.count(population), query };
}
