import { colon, type Cypher, cypher, id, join, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { BUCKETS } from "../../graph/offenders.ts";
import { rels } from "../../graph/population.ts";
import { defineRule, type Rule } from "../rule.ts";
import { confirmed } from "../../graph/measure/confirm.ts";
import { isLinked } from "../../graph/conditions/links.ts";
import { someLink, unbreakable } from "../shared/needs.ts";
import {
  chunkToEntity,
  endsOf,
  ENTITY_LINK,
  notingReversedMentions,
  pathOf,
  reversedLink,
} from "./links.ts";
import { modelOptions, PACK } from "./model.ts";

const START = raw("startNode(r)");
const END = raw("endNode(r)");

const COST_OF_ENTITY = 4;

/** `r`, or `r:A|B`. */
function typed(types?: string[] | null): Cypher {
  return types ? cypher`r:${join(types.map(id), "|")}` : raw("r");
}

// With `r` already bound, this is a filter and no scan.
function withinWhere(graph: Graph, clauses: Cypher): Cypher {
  return graph.filtered ? cypher`${clauses}\n${graph.members(rels())}` : clauses;
}

const NOTHING_MATCHES = unbreakable(
  'no relationship between entities matches "where"',
  "Correct the check, or load the missing data.",
);

export const danglingExtractionRelationships: Rule = defineRule({
  name: "dangling_extraction_relationships",
  pack: PACK,
  description: "Both ends of every relationship between entities are linked from a chunk. It " +
    "passes if there is no such relationship, unless `where` or `extraction_rel_types` asks for " +
    "some.",
  options: () => modelOptions([...ENTITY_LINK, "extraction_rel_types"], {}),
  example: "{ chunk_label: Chunk, entity_label: __Entity__, chunk_entity_rel: HAS_ENTITY }",
  title: () => "Extraction relationship endpoints have chunk provenance",
  expected: () => ({ relationships_without_provenance: 0 }),
  complaint: () => "between entities have an end that no chunk is linked to",
  population: () => rels(),
  requires: (model) => endsOf(chunkToEntity(model)),
  mentions: (model) => (model.extraction_rel_types ?? []).map((type) => rels(type)),
  needs: ({ entity_label, extraction_rel_types }) =>
    (extraction_rel_types ?? []).map((rel_type) =>
      someLink(entity_label, { direction: "out", rel_type, to_label: entity_label })
    ),
  passesOnNothing: true,
  async measure(model, graph, { evidenceCap }) {
    const link = reversedLink(chunkToEntity(model));
    const entity = colon(link.label);
    const r = typed(model.extraction_rel_types);
    const all = withinWhere(graph, cypher`MATCH (${entity})-[${r}]->(${entity}) WITH r`);
    const hasChunk = (node: Cypher): Cypher => isLinked(node, link);
    // Starting from the few unlinked entities tests each once, however many relationships it has:
    // SKIP keeps the server to that order. One between two of them is taken from its start only.
    const dangling = withinWhere(
      graph,
      cypher`MATCH (n${entity}) WHERE NOT ${hasChunk(raw("n"))}
WITH n SKIP 0 MATCH (n)-[${r}]-(other${entity})
WHERE CASE WHEN ${START} = n THEN true ELSE ${hasChunk(raw("other"))} END
WITH r`,
    );
    const stillDangling = (ids: bigint[]): Cypher =>
      withinWhere(
        graph,
        cypher`MATCH (n${entity})-[${r}]->(other${entity})
WHERE id(r) IN ${ids} AND NOT (${hasChunk(raw("n"))} AND ${hasChunk(raw("other"))})
WITH r`,
      );
    const ends = cypher`WITH r, [n IN [${START}, ${END}] | ${hasChunk(raw("n"))}] AS linked
WITH r, CASE WHEN linked[0] THEN 'end' WHEN linked[1] THEN 'start' ELSE 'both' END AS value`;
    const cost = await graph.count(endsOf(link)[0]) * COST_OF_ENTITY;
    const [[[population]], [[count, pairs]]] = await Promise.all([
      graph.query(cypher`${all}\nRETURN count(r)`, cost),
      graph.query(
        cypher`${dangling}
WITH id(r) % ${raw(BUCKETS)} AS bucket, count(*) AS members, min(id(r)) AS first, max(id(r)) AS last
RETURN sum(members), collect([first, last])[..${BigInt(evidenceCap)}]`,
        cost,
      ),
    ]);
    const start = cypher`elementId(${START})`;
    const end = cypher`elementId(${END})`;
    const offenders = await confirmed(graph, {
      population: rels(),
      count: Number(count),
      query: cypher`${dangling}\n${ends}`,
      found: [...new Set((pairs as bigint[][]).flat())].map((id) => ({ id })),
      among: (ids) => cypher`${stillDangling(ids)}\n${ends}`,
      finding: cypher`{rel_id: elementId(r), source_id: ${start}, target_id: ${end},
  missing_node_ids: CASE value WHEN 'start' THEN [${start}] WHEN 'end' THEN [${end}] ELSE [${start}, ${end}] END,
  missing_path: ${pathOf(link, "entity", "")}}`,
    });
    const found = {
      // Relationships written between the two reads may be among the violations.
      population: Math.max(Number(population), offenders.count),
      needs: graph.filtered && population === 0n ? [NOTHING_MATCHES] : [],
      offenders: [offenders],
    };
    return await notingReversedMentions(found, graph, model);
  },
});
