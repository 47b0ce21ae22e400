import { formatMembers, nodes } from "../../graph/population.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";
import { formatLinks, linkTypes } from "../../graph/conditions/links.ts";
import {
  DOCUMENT_LINK,
  documentToChunk,
  endsOf,
  findUnlinked,
  needsOfLink,
  notingReversed,
  reversedLink,
} from "./links.ts";
import { modelOptions, PACK } from "./model.ts";

export const orphanChunks: Rule = defineRule({
  name: "orphan_chunks",
  pack: PACK,
  description: "Every chunk has a document, and every document a chunk. `where` narrows both.",
  options: () => modelOptions(DOCUMENT_LINK, {}),
  example: "{ document_label: Document, chunk_label: Chunk, document_chunk_rel: PART_OF }",
  title: () => "Chunks and documents have provenance links",
  expected: () => ({ orphans: 0 }),
  complaint: () => "are chunks with no document, or documents with no chunk",
  population: () => nodes(),
  requires: (model) => endsOf(documentToChunk(model)),
  mentions: (model) => linkTypes(documentToChunk(model)),
  needs: (model, tally) => needsOfLink(documentToChunk(model), tally),
  async measure(model, graph) {
    const links = [reversedLink(documentToChunk(model)), documentToChunk(model)];
    const found = await measureRows(...links.map((link) => findUnlinked(graph, link)));
    const sides = found.offenders.flatMap(({ count, population }, side) =>
      count > 0
        ? `${formatLinks(links[side], "relationship")} on ${formatMembers(count, population)}`
        : []
    );
    const noted = { ...found, note: `There is no ${sides.join(", and no ")}` };
    return await notingReversed(noted, graph, documentToChunk(model), "document_chunk_direction");
  },
});
