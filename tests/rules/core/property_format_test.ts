import { holding } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere("property_format", "{ label: T, property: x, regex: '[A-Z]\\d' }", [
  { name: "passes whole matches", rows: [{ x: "A1" }, {}], bad: 0, population: 1 },
  {
    name: "fails partial matches and other types",
    rows: holding("A12", 7n, ["A1", "A"]),
    bad: 3,
    values: ["A12", 7, ["A1", "A"]],
  },
  {
    name: "speaks the server's dialect",
    rows: holding("É"),
    with: "{ label: T, property: x, regex: '(?<first>\\p{Lu})' }",
    bad: 0,
  },
  {
    name: "errors on a regex that the server rejects",
    rows: holding("a"),
    with: "{ label: T, property: x, regex: '\\p{IsNoSuchScript}' }",
    error: "neo4j.query_failed",
    onlyOnGraph: "the regex is refused before it is sent",
  },
]);
