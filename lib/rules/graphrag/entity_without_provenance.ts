import { nodes } from "../../graph/population.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";
import { formatLinks, linkTypes } from "../../graph/conditions/links.ts";
import {
  chunkToEntity,
  endsOf,
  ENTITY_LINK,
  findUnlinked,
  needsOfLink,
  notingReversedMentions,
  reversedLink,
} from "./links.ts";
import { modelOptions, PACK } from "./model.ts";

export const entityWithoutProvenance: Rule = defineRule({
  name: "entity_without_provenance",
  pack: PACK,
  description: "Every entity is linked from a chunk.",
  options: () => modelOptions(ENTITY_LINK, {}),
  example: "{ chunk_label: Chunk, entity_label: __Entity__, chunk_entity_rel: HAS_ENTITY }",
  title: ({ entity_label }) => `${entity_label} nodes are connected`,
  expected: () => ({ orphans: 0 }),
  complaint: (model) =>
    `have no ${formatLinks(reversedLink(chunkToEntity(model)), "relationship")}`,
  population: ({ entity_label }) => nodes(entity_label),
  requires: (model) => endsOf(chunkToEntity(model)),
  mentions: (model) => linkTypes(chunkToEntity(model)),
  needs: (model, tally) => needsOfLink(reversedLink(chunkToEntity(model)), tally),
  async measure(model, graph) {
    const found = await measureRows(findUnlinked(graph, reversedLink(chunkToEntity(model))));
    return await notingReversedMentions(found, graph, model);
  },
});
