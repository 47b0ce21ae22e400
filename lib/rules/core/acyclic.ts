import * as z from "zod";
import { plural, quote } from "../../values/text.ts";
import { colon, type Cypher, cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { nodes, rels } from "../../graph/population.ts";
import { identifier } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { degree } from "../../graph/conditions/links.ts";
import { someLink } from "../shared/needs.ts";

/** The ids in each group of nodes that reach each other, from rows of a node and its targets. */
async function findCycles(graph: Graph, query: Cypher, cost: number): Promise<bigint[][]> {
  const { Digraph } = await import("../../graph/algorithms/digraph.ts");
  const digraph = new Digraph();
  await graph.stream(
    query,
    ([id, targets]) => digraph.add(id as bigint, targets as bigint[]),
    cost,
  );
  return digraph.cycles();
}

export const acyclic: Rule = defineRule({
  name: "acyclic",
  description: "No node can reach itself along relationships of a type. Every node on a cycle " +
    "counts, and a self-loop is one. `label` and `where` narrow the nodes that a cycle may pass " +
    "through. Offenders that reach each other have the same `cycle` number.",
  options: () =>
    z.strictObject({
      rel_type: identifier.describe("Relationship type to follow"),
      label: identifier.nullish().describe("Follows it only between nodes with this label"),
    }),
  example: "{ rel_type: SUBCATEGORY_OF, label: Category }",
  title: ({ rel_type }) => `${rel_type} relationships form no cycle`,
  expected: () => ({ cycles: 0 }),
  complaint: ({ rel_type }) => `lie on a cycle of ${quote(rel_type)} relationships`,
  population: ({ label }) => nodes(label),
  requires: ({ label, rel_type }) => [nodes(label), rels(rel_type)],
  needs: ({ label, rel_type }) =>
    label == null ? [] : [someLink(label, { direction: "out", rel_type, to_label: label })],
  async measure({ label, rel_type }, graph) {
    const population = nodes(label);
    const leadsOn = cypher`${degree({ direction: "out", rel_type })} > 0`;
    const having = (ids: bigint[]): Cypher => graph.membersAmong(population, ids, leadsOn);
    // Targets need no filter: a node that gets no row of its own has no way out, and so no cycle.
    const withTargets = (members: Cypher): Cypher =>
      cypher`${members}
RETURN id(n) AS node, [(n)-[${colon(rel_type)}]->(next) | id(next)] AS targets`;
    const query = withTargets(graph.members(population, leadsOn));
    const [examined, size] = await Promise.all([
      graph.scan({ population }),
      graph.count(rels(rel_type)),
    ]);
    let cycles = await findCycles(graph, query, size);
    // A read is no snapshot. If a relationship is turned round during it, it may be seen both ways.
    if (cycles.length > 0 && !graph.unchanged()) {
      const suspects = cycles.flat();
      cycles = await findCycles(graph, withTargets(having(suspects)), suspects.length);
    }
    cycles.sort((a, b) => a.length - b.length);
    const found = cycles.flatMap((ids, index) => {
      const value = { cycle: BigInt(index + 1), nodes: BigInt(ids.length) };
      return ids.map((id) => ({ id, value }));
    });
    return {
      population: Math.max(examined.population, found.length),
      offenders: [{
        population,
        count: found.length,
        found,
        among: (ids) => cypher`${having(ids)}\nWITH n, null AS value`,
      }],
      query,
      queryReturns: "all nodes that have the relationship",
      measured: { cycles: cycles.length },
      note: `They form ${plural(cycles.length, "group")}`,
    };
  },
});
