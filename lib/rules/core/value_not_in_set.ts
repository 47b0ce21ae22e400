import { toJson } from "../../values/json.ts";
import { quote } from "../../values/text.ts";
import { dotted, identifier, populationOf, withPopulation } from "../options.ts";
import type { Rule } from "../rule.ts";
import { definePropertyRule, SCOPE_OPTIONS } from "../shared/property_rule.ts";
import { formatSet, noneComparable, someComparable, valueSet } from "../shared/value_set.ts";
import { eachItem, isIn, not } from "../../graph/conditions/condition.ts";

export const valueNotInSet: Rule = definePropertyRule({
  name: "value_not_in_set",
  description: "A property has none of some values, such as placeholders. `.nan` stands for NaN.",
  options: () =>
    withPopulation({
      property: identifier.describe("Property to inspect"),
      values: valueSet.describe("The values forbidden"),
      ...SCOPE_OPTIONS,
    }),
  example: `{ label: Customer, property: name, values: ["NULL", N/A, ""] }`,
  title: (options) => `${dotted(options, options.property)} has no forbidden value`,
  expected: ({ values }) => ({ values: toJson(values) }),
  complaint: ({ property, values }) => `have ${quote(property)} values among ${formatSet(values)}`,
  needs: (options, { population }) =>
    population > 0 ? [someComparable(populationOf(options), options.property, options.values)] : [],
  unmetOnTable: async ({ property, values }, table, { population }) =>
    population > 0 ? await noneComparable(table, property, values) : undefined,
  ok: ({ property, values }) => eachItem(property, not(isIn(property, values))),
});
