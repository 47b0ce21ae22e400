import * as z from "zod";
import { coveragePercent } from "../../results/baseline/baseline.ts";
import { quote } from "../../values/text.ts";
import { present } from "../../graph/conditions/condition.ts";
import { cypher } from "../../graph/cypher.ts";
import { formatMembers, member } from "../../graph/population.ts";
import { broken, identifier } from "../options.ts";
import { defineMetric, type DriftMetric, namedBy, storedPopulation } from "./metric.ts";
import { optionalName } from "./target.ts";

export const propertyCoverage: DriftMetric = defineMetric({
  name: "property_coverage",
  description: "The percentage of members that have a property. `max_delta` is in points, and " +
    "the `_pct` limits are relative to the baseline.",
  target: z.strictObject({
    label: optionalName("Label to inspect"),
    type: optionalName("Relationship type to inspect, in place of `label`"),
    property: identifier.describe("Property to look for"),
  }).refine(
    (target) => namedBy(target).length === 1,
    broken(
      'needs exactly one of "label" and "type"',
      'Give "label" for nodes, or "type" for relationships.',
    ),
  ),
  percent: true,
  requires: namedBy,
  filters: (target) => namedBy(target)[0],
  stored(target, baseline) {
    const population = storedPopulation(baseline, namedBy(target)[0]);
    const property = population?.properties.find(({ name }) => name === target.property);
    return property && coveragePercent(property.count, population!.count, baseline.rounded);
  },
  async measure(target, graph, baseline) {
    const [members] = namedBy(target);
    const { population, offenders } = await graph.scan({
      population: members,
      ok: present(target.property),
    });
    const having = population - offenders.count;
    const message = `None of ${formatMembers(population, members)} has ${quote(target.property)}`;
    return {
      value: coveragePercent(having, population, !!baseline?.rounded),
      exact: coveragePercent(having, population, false),
      absence: having === 0 ? { message } : undefined,
      query: cypher`${offenders.query!}\nRETURN ${member(members)}`,
      offenders,
    };
  },
});
