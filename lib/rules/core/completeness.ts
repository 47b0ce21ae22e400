import * as z from "zod";
import { float } from "../../values/json.ts";
import { quote } from "../../values/text.ts";
import {
  dotted,
  identifier,
  numeric,
  populationOf,
  type PopulationOptions,
  withPopulation,
} from "../options.ts";
import { conformingShare, defineRule, type Rule } from "../rule.ts";
import { measuredBy } from "../shared/row_rule.ts";
import { someValue, unlessOneIsGood } from "../shared/needs.ts";
import { present } from "../../graph/conditions/condition.ts";

export const completeness: Rule = defineRule({
  name: "completeness",
  description: "Members have a value for a property. Empty text counts as a value.",
  options: () =>
    withPopulation({
      property: identifier.describe("Property that must be set"),
      threshold: numeric(z.number().gt(0).max(1)).default(1).describe("Share that must have it"),
    }),
  example: "{ label: Customer, property: email, threshold: 0.5 }",
  title: (options) => `${dotted(options, options.property)} is present`,
  expected: ({ threshold }) => ({ threshold: float(threshold) }),
  complaint: ({ property, threshold }) =>
    `have no ${quote(property)}${threshold < 1 ? `, and the threshold is ${threshold}` : ""}`,
  population: populationOf,
  properties: ({ property }) => [property],
  needs: (options, tally) =>
    unlessOneIsGood(tally, someValue(populationOf(options), options.property)),
  ...measuredBy(({ property }: PopulationOptions & { property: string }) => ({
    ok: present(property),
    shows: { kind: "value", property },
  })),
  holds: (tally, { threshold }) => conformingShare(tally) >= threshold,
  derived: (tally) => ({
    coverage: float(conformingShare(tally)),
    conforming: tally.population - tally.violations,
  }),
});
