import { findPartialNames } from "../../graph/measure/partial_names.ts";
import { nodes } from "../../graph/population.ts";
import { quote } from "../../values/text.ts";
import { defineRule, MAX_FINDINGS, type Rule } from "../rule.ts";
import { someLink } from "../shared/needs.ts";
import { modelOptions, PACK } from "./model.ts";

export const partialNameDuplicates: Rule = defineRule({
  name: "partial_name_duplicates",
  pack: PACK,
  description: "No entity goes by a part of the name of another that has the same neighbours, as " +
    "`RIVERA` beside `SAM RIVERA`. The one with the shorter name counts. It is a guess, so give " +
    "it `severity: warn`.",
  options: () => modelOptions(["entity_label", "name_property"], {}),
  example: "{ entity_label: __Entity__ }",
  title: () => "No entity repeats another under a part of its name",
  expected: () => ({ partial_names: 0 }),
  complaint: ({ name_property }) =>
    `have a part of the ${quote(name_property)} of another with the same neighbours`,
  population: ({ entity_label }) => nodes(entity_label),
  properties: ({ name_property }) => [name_property],
  needs: ({ entity_label: label }) => [someLink(label, { direction: "out", to_label: label })],
  async measure({ entity_label, name_property }, graph) {
    const found = await findPartialNames(graph, entity_label, name_property);
    const findings = found.pairs.slice(0, MAX_FINDINGS).map(({ short, full, shared }) => ({
      node_id: short.elementId,
      full_name_node_id: full.elementId,
      shared_neighbours: shared,
    }));
    return {
      population: found.population,
      offenders: [found.offenders],
      query: found.query,
      queryReturns: "all names that are compared",
      measured: findings.length > 0 ? { findings } : undefined,
    };
  },
});
