import * as z from "zod";
import { float } from "../../values/json.ts";
import { nodes } from "../../graph/population.ts";
import { numeric } from "../options.ts";
import { conformingShare, defineRule, measureRows, type Rule } from "../rule.ts";
import { formatLinks, linkTypes } from "../../graph/conditions/links.ts";
import { unbreakable } from "../shared/needs.ts";
import { realChunks } from "./chunks.ts";
import {
  chunkToEntity,
  endsOf,
  ENTITY_LINK,
  needsOfLink,
  notingReversedMentions,
  scanUnlinked,
} from "./links.ts";
import { modelOptions, PACK } from "./model.ts";

export const chunkCoverage: Rule = defineRule({
  name: "chunk_coverage",
  pack: PACK,
  description: "Enough chunks are linked to an entity.",
  options: () =>
    modelOptions([...ENTITY_LINK, "chunk_source_rel"], {
      threshold: numeric(z.number().min(0).max(1)).default(0.95).describe(
        "Share that must be linked",
      ),
    }),
  example: "{ chunk_label: Chunk, entity_label: __Entity__, chunk_entity_rel: HAS_ENTITY, " +
    "threshold: 0.9 }",
  title: () => "Chunks mention at least one entity",
  expected: ({ threshold }) => ({ threshold: float(threshold) }),
  complaint: (options) =>
    `have no ${formatLinks(chunkToEntity(options), "relationship")}, ` +
    `and the threshold is ${options.threshold}`,
  population: ({ chunk_label }) => nodes(chunk_label),
  requires: (model) => endsOf(chunkToEntity(model)),
  mentions: (model) => linkTypes(chunkToEntity(model)),
  needs: (options, tally) =>
    options.threshold === 0
      ? [unbreakable("its threshold is 0", 'Raise "threshold".')]
      : needsOfLink(chunkToEntity(options), tally),
  async measure(model, graph) {
    const found = await measureRows(scanUnlinked(graph, chunkToEntity(model), realChunks(model)));
    return await notingReversedMentions(found, graph, model);
  },
  holds: (tally, { threshold }) => conformingShare(tally) >= threshold,
  derived: (tally) => ({
    coverage: float(conformingShare(tally)),
    conforming_count: tally.population - tally.violations,
    violation_count: tally.violations,
  }),
});
