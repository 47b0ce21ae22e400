// Random dirty graphs, and checks of every kind that the planner treats specially.
import fc from "fast-check";

const VALUES = [
  "null",
  "null",
  "1",
  "1.0",
  "2",
  "-0.0",
  "0",
  "0.0 / 0.0",
  "'a'",
  "'A'",
  "'a7'",
  "'a٧'",
  "''",
  "true",
  "[1]",
  "[1.0]",
  "['a']",
  "date('2024-01-01')",
  "datetime('2024-01-01T02:00+02:00')",
  "datetime('2024-01-01T00:00Z')",
];
const value = fc.nat(VALUES.length - 1);
const node = fc.record({
  labels: fc.constantFrom(["A"], ["A"], ["B"], ["B"], ["A", "B"], ["C"], []),
  x: value,
  y: value,
});
export const dirtyGraph = fc.record({
  nodes: fc.array(node, { minLength: 4, maxLength: 30, size: "max" }),
  rels: fc.array(
    fc.record({ type: fc.constantFrom("R", "R", "S"), from: fc.nat(), to: fc.nat(), x: value }),
    { maxLength: 40, size: "max" },
  ),
  // The count store settles most on tidy graphs, and a few strays are searched for. So in most
  // graphs R is made to join A to B, apart from this many that are reversed or left as drawn.
  strays: fc.option(fc.record({ reversed: fc.nat(2), drawn: fc.nat(2) }), { freq: 3 }),
});

const propertyRules = [
  ["completeness", {}, false],
  ["property_type", { type: "number" }],
  ["property_type", { type: "integer" }],
  ["property_format", { regex: "[a-z]" }],
  ["property_format", { regex: "a[0-9]*" }],
  ["value_in_set", { values: [1, "a"] }],
  ["value_in_set", { values: ["a", "b c"] }],
  ["value_in_set", { values: ["a", "true", "NaN"] }],
  ["value_not_in_set", { values: [0, ""] }],
  ["value_range", { min: 0, max: 1 }],
  ["uniqueness", {}],
];
const A = "MATCH (n:A) WHERE true";
const R = "MATCH (a)-[r:R]->(b) WHERE true";

// Each is a rule, its options, and a plain query for its population.
const rules = [
  ...[[{ label: "A" }, A, "n"], [{ rel_type: "R" }, R, "r"]].flatMap(([owner, match, it]) =>
    propertyRules.map((
      [rule, rest, needs = true],
    ) => [
      rule,
      { ...owner, property: "x", ...rest },
      match + (needs ? ` AND ${it}.x IS NOT NULL` : ""),
    ])
  ),
  [
    "uniqueness",
    { label: "A", properties: ["x", "y"] },
    `${A} AND n.x IS NOT NULL AND n.y IS NOT NULL`,
  ],
  ["uniqueness", { label: "A", property: "id" }, A],
  ["key", { label: "A", properties: ["x", "y"] }, A],
  ["assert", { label: "A", condition: "n.x IS NULL OR n.y >= n.x" }, A],
  ["assert", { label: "A", condition: "EXISTS { (n)-[w0:R]->(v) WHERE v.x = n.x }" }, A],
  ["assert", { rel_type: "R", condition: "r.x <> 'a'" }, R],
  ["closed", { label: "A", properties: ["id", "x"], other_labels: { B: ["y"] } }, A],
  ["value_range", { label: "A", property: "x", max: "now" }, `${A} AND n.x IS NOT NULL`],
  [
    "value_range",
    { label: "A", property: "x", min: 1, of_type: "number" },
    `${A} AND n.x IS :: INTEGER NOT NULL | FLOAT NOT NULL`,
  ],
  [
    "temporal_sanity",
    { label: "A", start_property: "x", end_property: "y" },
    `${A} AND n.x IS NOT NULL AND n.y IS NOT NULL`,
  ],
  ...["out", "in", "any"].flatMap((direction) => [
    ["cardinality", { from_label: "A", rel_type: "R", to_label: "B", direction }, A],
    [
      "cardinality",
      { from_label: "B", rel_type: "R", to_label: "A", direction, max: 1 },
      "MATCH (n:B) WHERE true",
    ],
    ["no_orphans", { label: "A", to_label: "B", direction }, A],
    [
      "no_orphans",
      { label: "B", rel_type: "R", to_label: "A", direction },
      "MATCH (n:B) WHERE true",
    ],
    ["hub_outlier", { label: "A", direction, z_threshold: 1 }, A],
  ]),
  ["label_cooccurrence", { label_a: "A", label_b: "B" }, "MATCH (n:A|B) WHERE true"],
  ...[["A", "B"], ["B", "A"]].map((
    [from_label, to_label],
  ) => [
    "rel_direction",
    { from_label, rel_type: "R", to_label },
    `${R} AND (a:A AND b:B OR a:B AND b:A)`,
  ]),
  [
    "rel_endpoints",
    { rel_type: "R", allowed: [{ from: "A", to: "B" }, { from: "C", to: "C" }] },
    R,
  ],
  ["rel_endpoints", { rel_type: "R", allowed: [{ from: "A", to: "B" }] }, R],
  ["no_duplicate_rels", { rel_type: "R" }, R],
  ["no_duplicate_rels", { rel_type: "R", properties: ["x"] }, R],
];

/** A check of each rule. A filter is a `where` in which `@` stands for the member. */
export const checksWithin = (filter) =>
  rules.map(([check, options, match]) => {
    const where = filter?.replaceAll("@", match.startsWith(R) ? "r" : "n");
    return {
      written: { check, with: options, where, allow_empty: true },
      population: `${match}${where ? ` AND (${where})` : ""} RETURN count(*) AS count`,
    };
  });
export const checks = [...checksWithin(), ...checksWithin("@.id % 3 <> 0")];

/** What lets the server seek the members that pass `SOUGHT`. */
export const INDEXES = [
  "CREATE CONSTRAINT FOR (n:A) REQUIRE n.id IS UNIQUE",
  "CREATE INDEX FOR (n:A) ON (n.x)",
  "CREATE INDEX FOR (n:B) ON (n.id)",
  "CREATE INDEX FOR (n:B) ON (n.x)",
  "CREATE INDEX FOR ()-[r:R]-() ON (r.id)",
  "CREATE INDEX FOR ()-[r:R]-() ON (r.x)",
];
export const SOUGHT = [
  "@.x IN [1, 2, 'a', [1]]",
  "@.id >= 3",
  "@.x = 1 OR @.id < 9",
  "@.x >= 0 AND @.id % 3 <> 0",
  "@.x IS NOT NULL",
];
export const suiteOf = (checks) =>
  JSON.stringify({ conformance: checks.map(({ written }, i) => ({ id: `c${i}`, ...written })) });

/** With these, scans are split, piloted and sought by index however small they are. */
export const EAGER = { minSplit: 0, minPilot: 0, minSeek: 0, narrow: 2, sliceCost: -1, period: 3 };

function tidied(edges, nodes, { reversed, drawn }) {
  const indexesOf = (test) => [...nodes.keys()].filter((index) => test(nodes[index].labels));
  const starts = indexesOf((labels) => labels.includes("A") && !labels.includes("B"));
  const ends = indexesOf((labels) => labels.includes("B"));
  if (starts.length === 0 || ends.length === 0) return edges;
  let place = 0;
  return edges.map((edge) => {
    if (edge.type !== "R" || ++place <= drawn) return edge;
    const from = starts[edge.from % starts.length];
    const to = ends[edge.to % ends.length];
    return place <= drawn + reversed ? { ...edge, from: to, to: from } : { ...edge, from, to };
  });
}

export async function load(db, { nodes, rels, strays }) {
  const drawn = rels.map((it, id) => ({
    ...it,
    id,
    from: it.from % nodes.length,
    to: it.to % nodes.length,
  }));
  const edges = strays ? tidied(drawn, nodes, strays) : drawn;
  const pick = (field) => `[${VALUES}][toInteger(it.${field})]`;
  await db.run("MATCH (n) DETACH DELETE n");
  await db.run(
    `UNWIND $nodes AS it CREATE (n:Any {id: toInteger(it.id), x: ${pick("x")}, y: ${
      pick("y")
    }}) SET n:$(it.labels)`,
    { nodes: nodes.map((it, id) => ({ ...it, id })) },
  );
  await db.run(
    `UNWIND $edges AS it MATCH (a:Any {id: it.from}), (b:Any {id: it.to}) CREATE (a)-[:$(it.type) {id: toInteger(it.id), x: ${
      pick("x")
    }}]->(b)`,
    { edges },
  );
}

/** The member in a row of a check's own query. A rule with several listings calls it `offender`. */
export function offenderId({ n, r, offender }) {
  return (n ?? r ?? offender).elementId;
}
