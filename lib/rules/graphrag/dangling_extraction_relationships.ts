import { colon, type Cypher, cypher, id, join, raw } from "../cypher.ts";
import { type Graph, matchIds, rels } from "../graph.ts";
import { defineRule, type Rule } from "../rule.ts";
import { isLinked } from "../shared/degree.ts";
import { chunkToEntity, endsOf, ENTITY_LINK, pathOf, reversed } from "./links.ts";
import { modelOptions, PACK } from "./model.ts";

const [START, END] = [raw("startNode(r)"), raw("endNode(r)")];

/** `r`, or `r:A|B`. */
function typed(types?: string[] | null): Cypher {
  return types ? cypher`r:${join(types.map(id), "|")}` : raw("r");
}

// With `r` already bound, this is a filter and no scan.
function withinWhere(graph: Graph, clauses: Cypher): Cypher {
  return graph.filtered ? cypher`${clauses}\n${graph.members(rels())}` : clauses;
}

export const danglingExtractionRelationships: Rule = defineRule({
  name: "dangling_extraction_relationships",
  pack: PACK,
  description: "Both ends of every relationship between entities are linked from a chunk. It " +
    "passes if there is no such relationship, but errors if a type in `extraction_rel_types` has " +
    "no members.",
  options: () => modelOptions([...ENTITY_LINK, "extraction_rel_types"], {}),
  example: "{ chunk_label: Chunk, entity_label: __Entity__, chunk_entity_rel: HAS_ENTITY }",
  title: () => "Extraction relationship endpoints have chunk provenance",
  expected: () => ({ relationships_without_provenance: 0 }),
  complaint: () => "between entities have an end that no chunk is linked to",
  subject: () => rels(),
  requires: (model) => endsOf(chunkToEntity(model)),
  mentions: (model) => (model.extraction_rel_types ?? []).map((type) => rels(type)),
  passesOnNothing: true,
  async measure(model, graph, { evidenceCap }) {
    const link = reversed(chunkToEntity(model));
    const [entity, r] = [colon(link.label), typed(model.extraction_rel_types)];
    const all = withinWhere(graph, cypher`MATCH (${entity})-[${r}]->(${entity}) WITH r`);
    // Starting from the few unlinked entities tests each once, however many relationships it has.
    const dangling = withinWhere(
      graph,
      cypher`MATCH (n${entity}) WHERE NOT ${isLinked(raw("n"), link)}
WITH DISTINCT n MATCH (n)-[${r}]-(${entity})
WITH DISTINCT r`,
    );
    const ends = cypher`WITH r, [n IN [${START}, ${END}] | ${isLinked(raw("n"), link)}] AS linked
WITH r, CASE WHEN linked[0] THEN 'end' WHEN linked[1] THEN 'start' ELSE 'both' END AS value`;
    const cost = await graph.count(endsOf(link)[0]) * 4;
    const [[[population]], [[count, ids]]] = await Promise.all([
      graph.query(cypher`${all}\nRETURN count(r)`, cost),
      graph.query(
        cypher`${dangling}\nRETURN count(r), collect(id(r))[..${BigInt(evidenceCap)}]`,
        cost,
      ),
    ]);
    const [start, end] = [cypher`elementId(${START})`, cypher`elementId(${END})`];
    return {
      population: Number(population),
      offenders: [{
        population: rels(),
        count: Number(count),
        query: cypher`${dangling}\n${ends}`,
        found: (ids as bigint[]).map((id) => ({ id })),
        among: (ids) => cypher`${matchIds(rels(), ids)} ${ends}`,
        finding: cypher`{rel_id: elementId(r), source_id: ${start}, target_id: ${end},
  missing_node_ids: CASE value WHEN 'start' THEN [${start}] WHEN 'end' THEN [${end}] ELSE [${start}, ${end}] END,
  missing_path: ${pathOf(link, "entity", "")}}`,
      }],
    };
  },
});
