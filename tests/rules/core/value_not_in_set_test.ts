import { holding } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere(
  "value_not_in_set",
  `{ label: T, property: x, values: ["NULL", "", -1, .nan] }`,
  [
    {
      name: "passes other values",
      rows: [{ x: "null" }, { x: 1n }, { x: ["a"] }, {}],
      bad: 0,
      population: 3,
    },
    {
      name: "finds each forbidden value",
      rows: holding("NULL", "", -1.0, NaN),
      bad: 4,
    },
  ],
);
