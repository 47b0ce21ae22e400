import assert from "node:assert/strict";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { TimeValue } from "../../lib/values/value.ts";

const load = (text) => parseSuite(text, "checks/shop.v2.yml");
const valid = (text) => {
  const { suite, problems } = load(text);
  assert.deepEqual(problems, []);
  return suite;
};
const CHECK = "{ id: a, check: completeness, with: { label: L, property: p } }";
const rule = (check, options, also = "") =>
  `conformance:\n  - { id: a, check: ${check}, with: { ${options} }, ${also} }`;
const query = (rest) => `competency:\n  - { id: a, question: q, query: RETURN 1, ${rest} }`;

Deno.test("a suite takes its id from its file, and may be empty", () => {
  for (
    const text of ["", "# nothing", "suite:\ndrift:\ndefaults: { tags: }", "---\nsuite: ''\n---\n"]
  ) {
    assert.deepEqual([valid(text).id, valid(text).checks], ["shop.v2", []]);
  }
});

Deno.test("defaults apply, and a check cannot undo its file's generated mark", () => {
  const { checks } = valid(`
generated: yes
defaults: { severity: warn, tags: [a, b] }
competency:
  - { id: q, question: q, query: RETURN 1, expect: { equals: [1] }, severity: error, tags: [c, a], generated: false }
conformance: [${CHECK}]`);
  assert.deepEqual(
    checks.map((it) => [it.id, it.pattern, it.severity, it.tags, it.generated, it.source.line]),
    [
      ["a", "conformance", "warn", ["a", "b"], true, 6],
      ["q", "competency-regression", "error", ["a", "b", "c"], true, 5],
    ],
  );
});

Deno.test("a byte-order mark and any line ending give the same suite", () => {
  const text = `suite: s\nconformance:\n  - ${CHECK}\n`;
  for (
    const variant of [`\uFEFF${text}`, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")]
  ) {
    assert.deepEqual(valid(variant), valid(text));
  }
});

Deno.test("aliases and merge keys are expanded, the map's own keys winning", () => {
  const { checks } = valid(`conformance:
  - &base ${CHECK}
  - { id: b, <<: *base, severity: warn }`);
  assert.deepEqual(checks.map(({ id, severity, options }) => [id, severity, options.label]), [[
    "a",
    "error",
    "L",
  ], ["b", "warn", "L"]]);
});

Deno.test("data keeps its type and every digit", () => {
  const params =
    "{ i: 9007199254740993, f: 1.0, s: 'NO', y: y, t: !!str 010, d: 2024-01-02, z: 2024-01-02 3:04:05.000000006 +2 }";
  assert.deepEqual(
    Object.entries(valid(query(`expect: { empty: no }, params: ${params}`)).checks[0].params),
    [
      ["i", 9007199254740993n],
      ["f", 1],
      ["s", "NO"],
      ["y", "y"],
      ["t", "010"],
      ["d", new TimeValue("date", "2024-01-02")],
      ["z", new TimeValue("datetime", "2024-01-02T03:04:05.000000006+02:00")],
    ],
  );
});

Deno.test("every problem is reported at once, with its line and column", () => {
  const { problems } = load(`conformance:
  - id: 7
    check: completness
    with: {}
  - id: b
    check: completeness
    with: { label: L, proprety: p, threshold: 2 }
competency:
  - { id: b, question: q, query: " ", expect: {} }
extra: 1
`);
  assert.deepEqual(problems.map(({ code, at }) => `${at.line}:${at.column} ${code}`), [
    "2:9 suite.invalid_value",
    "3:12 suite.unknown_check",
    "7:23 suite.unknown_key",
    "7:47 suite.invalid_value",
    "9:11 suite.duplicate_id",
    "9:34 suite.invalid_value",
    "9:47 suite.invalid_value",
    "10:1 suite.unknown_key",
  ]);
  assert.deepEqual(problems.slice(0, 3).map(({ fix }) => fix), [
    "Put it in quotes to make it text.",
    'Replace it with "completeness".',
    'Replace it with "property".',
  ]);
});

const set = (value) => rule("value_in_set", `label: L, property: p, values: [${value}]`);
const bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" +
  Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join(
    "\n",
  );

for (
  const [name, text, code, pattern] of [
    ["a list at the top", "- a", "invalid_value", /must be a map/],
    ["two documents", "suite: a\n---\nsuite: b", "syntax", /more than one/],
    ["a repeated key", "suite: a\nsuite: b", "duplicate_key", /twice/],
    ["a tab as indent", "defaults:\n\tseverity: warn", "syntax", /spaces/],
    [
      "a regex in double quotes",
      rule("property_format", 'label: L, property: p, regex: "\\d+"'),
      "syntax",
      /single quotes/,
    ],
    ["an alias bomb", bomb, "too_large", /Aliases/],
    ["an alias that refers to itself", "a: &a [*a]", "too_large", /itself/],
    ["deep nesting", `a: ${"[".repeat(1_000_000)}`, "too_large", /nest/],
    ["a huge text", "#".repeat(5_000_000), "too_large", /4 MiB/],
    ["NO as data", set("DE, NO"), "ambiguous_value", /"NO" for text, or false/],
    ["010 as data", set("010"), "ambiguous_value", /"010" for text, or 10 or 8/],
    [
      "12:30 as data",
      query("expect: { equals: [12:30] }"),
      "ambiguous_value",
      /"12:30" for text, or 750/,
    ],
    [
      "1e3 as data",
      query("expect: { empty: true }, params: { x: 1e3 }"),
      "ambiguous_value",
      /1\.0e\+3/,
    ],
    [
      "a timestamp without seconds",
      set("2024-01-01T02:00+02:00"),
      "ambiguous_value",
      /T02:00:00\+02:00 for/,
    ],
    [
      "an empty contains",
      "competency:\n- id: a\n  question: q\n  query: q\n  expect:\n    contains:\n",
      "invalid_value",
      /empty/,
    ],
    [
      "tolerance beside a threshold",
      rule("completeness", "label: L, property: p, threshold: 0.5", "tolerance: { max_count: 0 }"),
      "invalid_value",
      /threshold/,
    ],
    ["a day that does not exist", set("2023-02-29"), "invalid_value", /not a real date/],
    ["null in a set", set("NULL"), "invalid_value", /Quote it/],
    ["1 as a boolean", "generated: 1", "invalid_value", /true or false/],
    [
      "a quoted number",
      rule("cardinality", 'from_label: L, rel_type: R, exactly: "1"'),
      "invalid_value",
      /no quotes/,
    ],
    ["a missing option", rule("completeness", "label: L"), "missing_key", /"property"/],
    [
      "both label and rel_type",
      rule("completeness", "label: L, rel_type: R, property: p"),
      "invalid_value",
      /exactly one/,
    ],
    [
      "crossed bounds",
      rule("value_range", "label: L, property: p, min: 2, max: 1.5"),
      "invalid_value",
      /Swap/,
    ],
    [
      "a duration with no unit",
      rule("freshness", "label: L, property: p, max_age: 36"),
      "invalid_value",
      /unit/,
    ],
    [
      "an unknown time zone",
      rule("freshness", "label: L, property: p, max_age: 1h, timezone: Mars"),
      "invalid_value",
      /time zone/,
    ],
    [
      "tolerance on a sample",
      rule("hub_outlier", "label: L, sample_size: 5", "tolerance: { max_count: 1 }"),
      "invalid_value",
      /sampled/,
    ],
    [
      "tolerance on a count",
      rule("count", "label: L, min: 1", "tolerance: { max_count: 1 }"),
      "invalid_value",
      /does not apply/,
    ],
    [
      "a waiver with no key",
      rule("completeness", "label: L, property: p", "waive: [{ key: {}, reason: r }]"),
      "invalid_value",
      /at least one/,
    ],
    [
      "contradictory bounds",
      query("expect: { rows: { min: 2 }, equals: [1] }"),
      "contradiction",
      /"rows.min" needs 2/,
    ],
    [
      "contains against empty",
      query("expect: { contains: [1], empty: true }"),
      "contradiction",
      /"empty" allows 0/,
    ],
    [
      "contains against equals",
      query("expect: { contains: [2], equals: [1] }"),
      "contradiction",
      /lacks/,
    ],
    [
      "a parameter token",
      query("expect: { empty: true }, params: { c: $first-active-customer }"),
      "invalid_value",
      /Look the customer up/,
    ],
  ]
) {
  Deno.test(`a suite with ${name} is refused with the cause`, () => {
    const [problem] = load(text).problems;
    assert.equal(problem.code, `suite.${code}`);
    assert.match(`${problem.message} ${problem.fix}`, pattern);
  });
}
