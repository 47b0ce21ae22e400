import * as z from "zod";
import { plural, quote } from "../../values/text.ts";
import { colon, cypher, link } from "../cypher.ts";
import { nodes, rels } from "../graph.ts";
import { identifier } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";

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
  subject: ({ label }) => nodes(label),
  requires: ({ label, rel_type }) => [nodes(label), rels(rel_type)],
  async measure({ label, rel_type }, graph) {
    const population = nodes(label);
    // Targets need no filter: a node that gets no row of its own has no way out, and so no cycle.
    const query = cypher`${
      graph.members(population, cypher`COUNT { (n)${link("out", rel_type)} } > 0`)
    }
RETURN id(n) AS node, [(n)-[${colon(rel_type)}]->(next) | id(next)] AS targets`;
    const [examined, size, { Digraph }] = await Promise.all([
      graph.scan({ population }),
      graph.count(rels(rel_type)),
      import("../algorithms/digraph.ts"),
    ]);
    const digraph = new Digraph();
    await graph.stream(
      query,
      ([id, targets]) => digraph.add(id as bigint, targets as bigint[]),
      size,
    );
    const cycles = digraph.cycles().sort((a, b) => a.length - b.length);
    const found = cycles.flatMap((ids, index) => {
      const value = { cycle: BigInt(index + 1), nodes: BigInt(ids.length) };
      return ids.map((id) => ({ id, value }));
    });
    return {
      population: Math.max(examined.population, found.length),
      offenders: [{ population, count: found.length, found }],
      query,
      measured: { cycles: cycles.length },
      note: `They form ${plural(cycles.length, "group")}`,
    };
  },
});
