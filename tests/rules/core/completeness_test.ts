import assert from "node:assert/strict";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere("completeness", "{ label: T, property: name }", [
  {
    name: "passes when set, even to empty text",
    rows: [{ name: "a" }, { name: "" }],
    bad: 0,
    population: 2,
  },
  {
    name: "passes at its threshold",
    rows: [{}, { name: "a" }],
    with: "{ label: T, property: name, threshold: 0.5 }",
    bad: 1,
    verdict: "pass",
  },
]);

testRuleEverywhere("completeness", "{ label: User, property: name }", [
  {
    name: "counts gaps and ignores other labels",
    seed: "(:User), (:User {name: 'a'}), (:Bot)",
    bad: 1,
    population: 2,
    verify: ({ measured }) => assert.deepEqual([measured.coverage, measured.conforming], [0.5, 1]),
  },
  {
    name: "fails a property that was never loaded, and names it",
    seed: "(:User {nickname: 'a'})",
    with: "{ label: User, property: nicknmae }",
    bad: 1,
    verify: ({ evidence }) =>
      assert.match(evidence.message, /"nicknmae" \(did you mean "nickname"\?\)/),
  },
  {
    name: "errors on a label with no members, with the nearest name",
    seed: "(:Users {name: 'a'})",
    error: "engine.schema_reference_missing",
    verify: ({ error }) => assert.match(error.fix, /"Users"/),
  },
  { name: "errors on an empty graph", seed: [], error: "engine.schema_reference_missing" },
  {
    name: "errors on a label that only a constraint keeps listed",
    seed: ["CREATE CONSTRAINT FOR (u:User) REQUIRE u.id IS UNIQUE", "CREATE (:Bot)"],
    error: "engine.schema_reference_missing",
  },
  {
    name: "passes an empty label with allow_empty",
    seed: "(:Bot)",
    also: "allow_empty: true",
    bad: 0,
    population: 0,
  },
  {
    name: "inspects relationships",
    seed: "(a)-[:KNOWS {since: 1}]->(b), (a)-[:KNOWS]->(b)",
    with: "{ rel_type: KNOWS, property: since }",
    bad: 1,
    population: 2,
  },
  ...["Order Line", "客户", "C:\\users", "back`tick", "\\u0060", " padded ", "$p0", "line\nbreak"]
    .map((name) => {
      const quoted = `\`${name.replaceAll("`", "``").replaceAll("\\", "\\u005C")}\``;
      return {
        name: `reaches exactly the label and property ${JSON.stringify(name)}`,
        seed: `(:${quoted} {${quoted}: 1}), (:${quoted}), (:padded), (:\`\`\`\`)`,
        with: JSON.stringify({ label: name, property: name }),
        bad: 1,
        population: 2,
        verify: ({ evidence }) => assert.deepEqual(evidence.elements[0].labels, [name]),
      };
    }),
]);
