import { holding, testRule } from "../../support/rules.ts";

const SAMPLES = {
  string: "'1'",
  integer: "1",
  float: "1.0",
  boolean: "true",
  date: "date()",
  datetime: "datetime()",
  time: "localtime()",
  duration: "duration('P1D')",
  point: "point({x: 1, y: 2})",
  list: "[1]",
};
const everyType = Object.values(SAMPLES).map((value) => `(:T {x: ${value}})`).join(", ");
const of = (type) => `{ label: T, property: x, type: ${type} }`;

testRule("property_type", of("float"), [
  ...Object.keys(SAMPLES).map((type) => ({
    name: `accepts only its own of ten types as ${type}`,
    seed: everyType,
    with: of(type),
    bad: 9,
    population: 10,
  })),
  {
    name: "takes NaN as a float, and skips nodes without the property",
    rows: [{ x: NaN }, {}],
    bad: 0,
    population: 1,
  },
  {
    name: "shows the value",
    rows: holding(1n, ["a"]),
    bad: 2,
    values: [1, ["a"]],
  },
  {
    name: "takes both kinds of number",
    rows: holding(1n, 1.5, "1"),
    with: of("number"),
    bad: 1,
  },
  {
    name: "takes a local datetime as a datetime",
    seed: "(:T {x: localdatetime()})",
    with: of("datetime"),
    bad: 0,
  },
  {
    name: "looks inside lists",
    rows: holding(["a"], [], [1n], "a"),
    with: of("list<string>"),
    bad: 2,
  },
  {
    name: "takes lists of either kind of number",
    rows: holding([1n, 2n], [1.5], ["1"]),
    with: of("list<number>"),
    bad: 1,
  },
  {
    name: "errors when no member has the property",
    rows: [{ y: 1n }],
    error: "engine.nothing_examined",
  },
  { name: "passes then with allow_empty", rows: [{ y: 1n }], also: "allow_empty: true", bad: 0 },
]);
