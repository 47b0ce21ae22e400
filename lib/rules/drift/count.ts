import { isMisspelt } from "../shared/misspelt.ts";
import type { Baseline } from "../../results/baseline/baseline.ts";
import { nearest, quote } from "../../values/text.ts";
import { cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatMembers, type Population } from "../../graph/population.ts";
import { type MetricValue, storedPopulation } from "./metric.ts";

/** How many members a population had. */
export function storedCount(baseline: Baseline, population: Population): number | undefined {
  if (population.name !== undefined) return storedPopulation(baseline, population)?.count;
  return population.kind === "node" ? baseline.nodes : baseline.relationships;
}

/** How many members a population has. */
export async function measureCount(graph: Graph, population: Population): Promise<MetricValue> {
  const query = cypher`${graph.members(population)}\nRETURN count(*) AS current`;
  const value = (await graph.scan({ population })).population;
  if (value > 0) return { value, query };
  if (graph.filtered) {
    const message = `The graph has ${formatMembers(0, population)} that match "where"`;
    // Its names have been vetted.
    return { value, query, absence: { message, declared: true } };
  }
  const { kind, name } = population;
  const known = kind === "node" ? graph.catalog.labels : graph.catalog.types;
  const declared = name === undefined || known.includes(name);
  const near = declared ? undefined : nearest(name, known);
  const hint = near ? ` (did you mean ${quote(near)}?)` : "";
  const message = `The graph has ${formatMembers(0, population)}${hint}`;
  return {
    value,
    query,
    absence: { message, declared, isMisspelt: isMisspelt(population, graph.catalog) },
  };
}
