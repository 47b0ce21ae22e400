import * as z from "zod";
import type { JsonMap } from "../../values/json.ts";
import { scanDegrees } from "../../graph/measure/scan_degrees.ts";
import { degreeWithin, type Interval } from "../../graph/conditions/condition.ts";
import { nodes } from "../../graph/population.ts";
import { broken, direction, identifier, whole } from "../options.ts";
import { defineRule, measureRows, type Need, type Rule } from "../rule.ts";
import { CROSSED, formatBounds, leavesRoom } from "../shared/bounds.ts";
import {
  type DegreeOptions,
  formatLinks,
  linkLabels,
  linkTypes,
} from "../../graph/conditions/links.ts";
import { someLink, unbreakable, unlessOneIsGood } from "../shared/needs.ts";
import { farConditions, farFilter } from "../shared/paths.ts";
import {
  type FilteredLinks,
  hasFilteredLink,
  scanFilteredDegrees,
} from "../../graph/measure/filtered_degrees.ts";

function boundsOf({ exactly, min, max }: Interval & { exactly?: number | null }): Interval {
  if (min != null || max != null) return { min, max };
  return { min: exactly ?? 1, max: exactly ?? 1 };
}

/** What an offender has: `have no outgoing "CONTAINS" relationship`. */
function formatMiscount(links: DegreeOptions, { min, max }: Interval): string {
  const noun = (count?: number | null): string =>
    formatLinks(links, count === 1 ? "relationship" : "relationships");
  if (max === 0) return `have ${noun(0)}, and should have none`;
  if (max == null) return min === 1 ? `have no ${noun(1)}` : `have fewer than ${min} ${noun(min)}`;
  if (!min) return `have more than ${max} ${noun(max)}`;
  return `do not have ${formatBounds({ min, max })} ${noun(max)}`;
}

function someFilteredLink(label: string, filtered: FilteredLinks): Need {
  return async (graph) => {
    if (await hasFilteredLink(graph, label, filtered)) return undefined;
    return {
      reason: `none of the ${formatLinks(filtered.links, "relationships")} has a far end that ` +
        'matches "to_where"',
      fix: "Correct the check, or load the missing data.",
    };
  };
}

export const cardinality: Rule = defineRule({
  name: "cardinality",
  description: "Each node has the right number of relationships of a type. Parallel " +
    "relationships each count, and a self-loop counts once.",
  options: () =>
    z.strictObject({
      from_label: identifier.describe("Label to inspect"),
      rel_type: identifier.describe("Type of the relationships to count"),
      to_label: identifier.nullish().describe("Counts only those whose far end has this label"),
      to_where: farFilter(
        "Counts only those whose far end meets this Cypher condition. In it, `n` is the far end",
      ),
      direction: direction("out"),
      exactly: whole(0).nullish().describe("The number required: 1 if no bound is given"),
      min: whole(0).nullish().describe("The fewest allowed, in place of `exactly`"),
      max: whole(0).nullish().describe("The most allowed, in place of `exactly`"),
    }).refine(
      ({ exactly, min, max }) => exactly == null || (min == null && max == null),
      broken('has "exactly" as well as "min" or "max"', "Keep one or the other."),
    ).refine(leavesRoom, CROSSED),
  example: "{ from_label: Order, rel_type: PLACED, to_label: Customer, direction: in, exactly: 1 }",
  title: (options) =>
    `${options.from_label} has ${formatBounds(boundsOf(options))} ${options.rel_type} ` +
    `relationship(s)${options.to_label == null ? "" : ` to ${options.to_label}`}` +
    (options.to_where == null ? "" : " with a matching far end"),
  expected: ({ exactly, min = null, max = null }): JsonMap =>
    min === null && max === null ? { exactly: exactly ?? 1 } : { min, max },
  complaint: (options) =>
    formatMiscount(options, boundsOf(options)) +
    (options.to_where == null ? "" : ' whose far end matches "to_where"'),
  population: ({ from_label }) => nodes(from_label),
  requires: (options) => linkLabels(options.from_label, options),
  mentions: linkTypes,
  links: (options) => options,
  conditions: ({ to_label, to_where }) => farConditions(nodes(to_label), to_where),
  needs(options, tally) {
    const { min, max } = boundsOf(options);
    // With a maximum of 0, that there is no such relationship is the very assertion.
    if (max === 0) return [];
    const linked = someLink(options.from_label, options);
    if (min) return unlessOneIsGood(tally, linked);
    if (max != null) return [linked];
    return [unbreakable("every node has at least 0 relationships", 'Raise "min", or add "max".')];
  },
  async measure(options, graph) {
    const { from_label, to_where } = options;
    const bounds = boundsOf(options);
    if (to_where == null) {
      return await measureRows(scanDegrees(graph, from_label, degreeWithin(options, bounds)));
    }
    const filtered = { links: options, filter: to_where };
    const found = await measureRows(scanFilteredDegrees(graph, from_label, filtered, bounds));
    return { ...found, needs: bounds.max === 0 ? [] : [someFilteredLink(from_label, filtered)] };
  },
});
