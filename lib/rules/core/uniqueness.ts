import * as z from "zod";
import { quote } from "../../values/text.ts";
import { isUnique } from "../../graph/catalog.ts";
import {
  broken,
  dottedKey,
  identifier,
  mayBeAbsent,
  populationOf,
  withPopulation,
} from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { findDuplicates, noDuplicates } from "../../graph/measure/duplicates.ts";
import { sameKey } from "../../graph/measure/duplicate_queries.ts";

/** The properties that a `uniqueness` check takes as the key. */
function uniqueKey(
  { property, properties }: { property?: string | null; properties?: string[] | null },
): string[] {
  return [...new Set(properties ?? [property!])];
}

export const uniqueness: Rule = defineRule({
  name: "uniqueness",
  description: "No two members share a value, or a combination of values. Every member of a " +
    "group counts, so one pair is 2. `1` equals `1.0`, and NaN equals nothing.",
  options: () =>
    withPopulation({
      property: identifier.nullish().describe("Property that must be unique"),
      properties: z.array(identifier).min(1).nullish()
        .describe(
          "A composite key, in place of `property`. Only members with all of it are examined",
        ),
      optional: mayBeAbsent,
    }).refine(
      ({ property, properties }) => (property == null) !== (properties == null),
      broken('needs exactly one of "property" and "properties"', "Give one of them."),
    ),
  example: "{ label: Order, property: number }",
  title: (options) => `${dottedKey(options, uniqueKey(options))} is unique`,
  expected: () => ({ unique: true }),
  complaint: (options) => `share their ${uniqueKey(options).map(quote).join(" and ")} with another`,
  population: populationOf,
  properties: uniqueKey,
  optionalProperties: (options) => options.optional ? uniqueKey(options) : [],
  key: uniqueKey,
  isEnforced: (options, catalog) => isUnique(catalog, populationOf(options), uniqueKey(options)),
  async measure(options, graph, { evidenceCap }) {
    const population = populationOf(options);
    const key = uniqueKey(options);
    const grouping = sameKey(population, key);
    const enforced = isUnique(graph.catalog, population, key);
    if (!enforced) return await findDuplicates(graph, grouping, evidenceCap);
    const counted = await graph.scan({ population, needs: key });
    return { population: counted.population, offenders: [noDuplicates(graph, grouping)] };
  },
  async measureTable(options, table, { evidenceCap }) {
    const key = uniqueKey(options);
    const [{ count }, shared] = await Promise.all([
      table.count(key),
      table.sharedKeys(key, evidenceCap),
    ]);
    // Rows written since they were counted may be among the offenders.
    return { population: Math.max(count, shared.count), offenders: [shared] };
  },
});
