import * as z from "zod";
import { float } from "../../values/json.ts";
import { DerivedText, type UnshownMap } from "../../evidence/derived.ts";
import { plural, quote } from "../../values/text.ts";
import { nodes, readFrom } from "../../graph/population.ts";
import { numeric, whole } from "../options.ts";
import { defineRule, MAX_FINDINGS, type Rule } from "../rule.ts";
import { unbreakable } from "../shared/needs.ts";
import { drawn } from "../../graph/measure/sampling.ts";
import { modelOptions, PACK } from "./model.ts";
import {
  type EntityGroup,
  findNearDuplicates,
  MAX_NAME_LENGTH,
} from "../../graph/measure/near_duplicates.ts";

/** The rule's own options, which graphcheck.yml also takes for the implicit suite. */
export const NEAR_DUPLICATE_OPTIONS = {
  threshold: numeric(z.number().gt(0).max(1)).default(0.9)
    .describe("Names match if their Dice score over pairs of characters is above this"),
  sample_size: whole(1).nullish().describe("Compares only this many names. By default, all"),
};

function findingOf({ keys, members }: EntityGroup, property: string): UnshownMap {
  const names = members.map(([, , name]) => name);
  const nodeIds = [...new Set(members.map(([, elementId]) => elementId))];
  return {
    normalized_key: new DerivedText(keys[0], property, names),
    normalized_keys: new DerivedText(keys.slice(0, MAX_FINDINGS), property, names),
    node_ids: nodeIds.sort().slice(0, MAX_FINDINGS),
    count: nodeIds.length,
  };
}

export const nearDuplicateEntities: Rule = defineRule({
  name: "near_duplicate_entities",
  pack: PACK,
  description: "No two entities have nearly the same name, apart from case, spaces and " +
    `punctuation. Every member of a group counts. Names over ${MAX_NAME_LENGTH} characters ` +
    "must be the same, apart from those. Each item of a list is a name.",
  options: () =>
    modelOptions(["entity_label", "name_property", "partition_property"], NEAR_DUPLICATE_OPTIONS),
  example: "{ entity_label: __Entity__, threshold: 0.85 }",
  title: () => "Sampled entity names have no near duplicates",
  expected: ({ threshold, sample_size = null }) => ({
    threshold: float(threshold),
    sample_size,
    max_name_length: MAX_NAME_LENGTH,
    similarity: "character-bigram Dice",
    grouping: "connected components",
  }),
  complaint: ({ name_property }) => `have nearly the same ${quote(name_property)} as another`,
  population: ({ entity_label }) => nodes(entity_label),
  properties: ({ name_property }) => [name_property],
  samples: ({ sample_size }) => sample_size != null,
  needs: ({ sample_size }) =>
    sample_size === 1 ? [unbreakable("a sample of 1 holds no pair", 'Raise "sample_size".')] : [],
  async measure(options, graph, { seed }) {
    const { entity_label, name_property: property, threshold, sample_size } = options;
    const population = nodes(entity_label);
    const total = sample_size == null
      ? await graph.count(population)
      : (await graph.scan({ population, needs: [property] })).population;
    const conditions = [readFrom(population).has(property)];
    const draw = { population, conditions, total, size: sample_size ?? total };
    const members = drawn(graph, draw, seed);
    const partition = options.partition_property;
    const search = { population, property, partition, threshold, members };
    const { examined, groups, offenders, query } = await findNearDuplicates(graph, search);
    const sampled = draw.size < total;
    return {
      population: sampled ? total : examined,
      offenders: [offenders],
      query,
      queryReturns: "all names that are compared",
      estimate: sampled
        ? { sample_size: examined, population: total, confidence: 0.95, ci: null }
        : undefined,
      measured: {
        sample_size: examined,
        duplicate_groups: groups.length,
        findings: groups.slice(0, MAX_FINDINGS)
          .map((group) => findingOf(group, property)),
        findings_truncated: groups.length > MAX_FINDINGS,
        completeness_notice: `All pairs of ${sampled ? "sampled " : ""}names were compared.`,
      },
      note: `They form ${plural(groups.length, "group")}`,
    };
  },
});
