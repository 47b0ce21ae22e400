import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";
import { suiteJsonSchema } from "../../../lib/project/suite/json_schema.ts";
import { parseSuite, validSuite } from "../../../lib/project/suite/load.ts";
import { assertSnapshot } from "../../support/snapshot.ts";

const validate = new Ajv2020({ allowUnionTypes: true }).compile(JSON.parse(suiteJsonSchema()));

/** The checks of a sound model by id. The editor schema must accept it too. */
function expand(text) {
  const { checks } = validSuite(parseSuite(text, "m.yml"));
  assert.ok(validate(parse(text, { merge: true })), JSON.stringify(validate.errors));
  return Object.fromEntries(checks.map((check) => [check.id, check]));
}

const problemsOf = (text) =>
  parseSuite(text, "m.yml").problems.map((it) =>
    `${it.at.line}:${it.at.column} ${it.message} | ${it.fix}`
  );

Deno.test("each line of a model becomes a check that points at it", () => {
  const checks = expand(`model:
  closed: true
  nodes:
    Customer:
      key: [id]
      count: { min: 1000 }
      properties:
        id: Integer
        email:
          type: string
          unique: yes
          format: '.+@.+'
        tags: { type: LIST<String>?, in: [a, "NO"], not_in: [N/A] }
        age: { type: integer?, min: 0 }
        note: any?
      assert:
        adult: n.age >= 18
    Order:
  relationships:
    PLACED: { from: Customer, to: Order, per_to: 1, per_from: { max: 9 }, unique: true }
`);
  assert.deepEqual(
    Object.values(checks).map((it) => `${it.source.line} ${it.id} ${it.rule.name}`),
    [
      "5 Customer.key key",
      "6 Customer.count count",
      "8 Customer.id.type property_type",
      "10 Customer.email.present completeness",
      "10 Customer.email.type property_type",
      "11 Customer.email.unique uniqueness",
      "12 Customer.email.format property_format",
      "13 Customer.tags.type property_type",
      "13 Customer.tags.in value_in_set",
      "13 Customer.tags.not_in value_not_in_set",
      "14 Customer.age.type property_type",
      "14 Customer.age.range value_range",
      "17 Customer.adult assert",
      "20 PLACED.ends rel_endpoints",
      "20 PLACED.per_from cardinality",
      "20 PLACED.per_to cardinality",
      "20 PLACED.unique no_duplicate_rels",
      "4 Customer.closed closed",
      "18 Order.closed closed",
      "20 PLACED.closed closed",
      "2 model.closed closed_graph",
    ],
  );
  assert.equal(checks["Customer.tags.type"].options.type, "list<string>");
  assert.deepEqual(checks["PLACED.per_from"].show, ["id"]);
});

Deno.test("settings pass down, and pass by a check that cannot take them", () => {
  const checks = expand(`defaults: { tags: [all] }
model:
  owner: data
  where: n.live
  tolerance: { max_count: 1 }
  nodes:
    A:
      severity: warn
      tags: [a]
      where: "n.x > 0 // why"
      waive: [{ key: { id: 1 }, reason: old }]
      count: 3
      properties:
        p: { type: any, severity: error, tags: [p], waive: [{ key: { id: 2 }, reason: new }] }
        q: { type: any, generated: true, tolerance: { max_pct: 5 } }
  relationships:
    R: { from: A, to: A, per_to: 1, owner: links, show: [since] }
`);
  const { "A.p.present": p, "A.q.present": q, "A.count": count } = checks;
  assert.deepEqual([p.severity, p.tags, p.owner], ["error", ["all", "a", "p"], "data"]);
  assert.equal(p.where, "(n.live) AND (n.x > 0 // why\n)");
  assert.deepEqual(p.waive.map(({ reason }) => reason), ["old", "new"]);
  assert.deepEqual([q.severity, q.generated, p.generated], ["warn", true, false]);
  assert.deepEqual(q.tolerance, { maxCount: undefined, maxPct: 5 });
  assert.deepEqual([count.tolerance, count.waive], [undefined, []]);
  const { "R.ends": ends, "R.per_to": degree } = checks;
  assert.deepEqual([ends.where, ends.show], [undefined, ["since"]]);
  assert.deepEqual([degree.where, degree.show, degree.owner], ["n.live", undefined, "links"]);
});

Deno.test("a name may be any of the model's own words", () => {
  const checks = expand(`model:
  nodes:
    key:
    where:
      properties:
        key: { type: any, unique: yes }
        in: { unique: on }
        severity: any
        properties: { type: any }
        __proto__: any
      assert: { show: n.x }
`);
  assert.deepEqual(Object.keys(checks), [
    "where.key.present",
    "where.key.unique",
    "where.in.unique",
    "where.severity.present",
    "where.properties.present",
    "where.__proto__.present",
    "where.show",
  ]);
});

Deno.test("a parent that nodes have is checked once, and an abstract one for each child", () => {
  const checks = expand(`model:
  nodes:
    Record: { abstract: true, key: id, properties: { at: any, gone: any } }
    Person: { extends: Record, closed: true, properties: { name: string, gone: any? } }
    Employee: { extends: Person, properties: { name: string, pay: any } }
    Place: { extends: Record }
  relationships:
    TAGS: { from: Tag, to: Record, per_to: { max: 3 } }
`);
  assert.deepEqual(Object.keys(checks), [
    "Person.key",
    "Person.at.present",
    "Person.name.present",
    "Person.name.type",
    "Employee.extends",
    "Employee.pay.present",
    "Place.key",
    "Place.at.present",
    "Place.gone.present",
    "TAGS.ends",
    "TAGS.per_to.Person",
    "TAGS.per_to.Place",
    "Person.closed",
  ]);
  assert.equal(checks["Place.at.present"].source.line, 3);
  assert.deepEqual(checks["Employee.pay.present"].show, ["id"]);
});

Deno.test("all the mistakes of a model are reported at once, in its own words", () => {
  const problems = problemsOf(`model:
  tables: { a: {} }
  nodes:
    A:
      extends: B
      count: { min: 1, tolerance: { max_count: 1 } }
      propertes: {}
      properties:
        a: int
        b:
        c: { type: strng, format: '(', min: 2, max: 1 }
        d: { type: string, in: [NO, 1], severity: bad }
      assert: { count: n.x }
    B: { extends: A }
    C: { extends: Bb, key: [id], properties: { id: string? } }
    D: { abstract: true }
  relationships:
    R: { from: A, per_to: {} }
    S: { from: A, to: B, where: r.x, per_to: 1 }
conformance: [{ id: S.ends, check: no_orphans, with: { label: A } }]
`);
  assertSnapshot(import.meta, "mistakes", `${problems.join("\n")}\n`);
});

Deno.test("variables work at any level, and an unknown one is reported once, where it stands", () => {
  const model = (where) =>
    `vars: { top: 9, slack: 2, region: eu }
model:
  nodes:
    A:
      where: ${where}
      tolerance: { max_count: { var: slack } }
      properties: { p: { type: integer, max: { var: top } } }
`;
  const { "A.p.range": range } = expand(model("n.region = $region"));
  assert.deepEqual(range.vars, { top: 9n, slack: 2n, region: "eu" });
  assert.deepEqual([range.options.max, range.tolerance.maxCount], [9n, 2]);
  const problems = problemsOf(model("n.region = $regoin"));
  assert.equal(problems.length, 1);
  assert.match(problems[0], /^5:14 .*no variable is named "regoin"/);
});

Deno.test("a model with 3,000 properties expands whole", () => {
  const lines = Array.from({ length: 3000 }, (_, i) => `        p${i}: string\n`);
  const text = `model:\n  closed: true\n  nodes:\n    A:\n      properties:\n${lines.join("")}`;
  const { checks } = validSuite(parseSuite(text, "m.yml"));
  assert.equal(checks.length, 6002);
  assert.deepEqual([checks[5999].id, checks[5999].source.line], ["A.p2999.type", 3005]);
});

Deno.test("a model's placeholders are forbidden in all text that has no list of its own", () => {
  const checks = expand(`model:
  placeholders: [N/A]
  nodes:
    A:
      properties:
        plain: string?
        own: { type: string?, not_in: [x], text: [trimmed, email] }
        exempt: { type: string?, not_in: [] }
        size: { type: integer?, not_in: [unknown] }`);
  const forbidden = Object.values(checks).filter(({ id }) => id.endsWith(".not_in"));
  assert.deepEqual(
    forbidden.map(({ id, options, source }) => [id, options.values, source.line]),
    [["A.plain.not_in", ["N/A"], 6], ["A.own.not_in", ["x"], 7], ["A.size.not_in", ["unknown"], 9]],
  );
  assert.deepEqual(checks["A.size.type"].options.except, ["unknown"]);
  assert.equal(checks["A.own.email"].options.may_be_padded, true);
  assert.equal(
    problemsOf("model: { nodes: { A: { properties: { a: { not_in: [] } } } } }").length,
    1,
  );
});

Deno.test("a relationship type extends only an abstract one", () => {
  const model = (abstract) =>
    `model:
  relationships:
    Dated: { abstract: ${abstract}, from: A, to: B, properties: { at: date? } }
    LIKES: { extends: Dated, unique: { properties: [at] } }`;
  assert.deepEqual(Object.keys(expand(model(true))), [
    "LIKES.ends",
    "LIKES.unique",
    "LIKES.at.type",
  ]);
  assert.match(problemsOf(model(false)).join(), /one type, so "Dated" must be abstract/);
});
