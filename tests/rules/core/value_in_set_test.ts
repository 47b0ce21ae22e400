import { date, holding } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere("value_in_set", "{ label: T, property: x, values: [a, 1, 2024-01-02] }", [
  {
    name: "takes 1.0 as 1, and a date as a date",
    rows: holding("a", 1.0, date("2024-01-02")),
    bad: 0,
  },
  {
    name: "keeps case, booleans and NaN apart",
    rows: holding("A", true, ["a", "b"], NaN, "2024-01-02"),
    bad: 5,
    values: ["A", true, ["a", "b"], "NaN", "2024-01-02"],
  },
  {
    name: "keeps every digit",
    rows: holding(9007199254740993n),
    with: "{ label: T, property: x, values: [9007199254740992] }",
    bad: 1,
    values: [9007199254740993n],
  },
  {
    name: "errors on an integer past 64 bits",
    rows: holding(-9223372036854775808n),
    with: "{ label: T, property: x, values: [9223372036854775808] }",
    error: "engine.invalid_check",
    onlyOnGraph: "a column can hold such an integer",
  },
]);
