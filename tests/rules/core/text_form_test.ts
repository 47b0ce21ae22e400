import { holding } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

const form = (name: string) => `{ label: T, property: x, form: ${name} }`;

testRuleEverywhere("text_form", form("trimmed"), [
  { name: "passes inner spaces and lines", rows: holding("a b", "a\nb", ""), bad: 0 },
  {
    name: "fails spaces at either end, invisible ones too",
    rows: holding(" a", "a\u00a0", "\ufeffa", ["a", "b "], "a"),
    bad: 4,
  },
  {
    name: "fails other types",
    rows: holding("1,5", 1.5, "x"),
    with: form("number"),
    bad: 2,
  },
  {
    name: "leaves padding and listed values to other checks",
    rows: holding(" a@example.org", "N/A", "Paris"),
    with: "{ label: T, property: x, form: email, may_be_padded: true, except: [N/A] }",
    bad: 1,
  },
  {
    name: "tells words from numbers and dates",
    rows: holding("COVID-19", "Évry", "1917", "4 May 2020"),
    with: form("words"),
    bad: 2,
  },
]);
