import { date, datetime, holding } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere("value_range", "{ label: T, property: x, min: 0, max: 1 }", [
  { name: "includes its bounds", rows: holding(0n, 1.0, 0.5), bad: 0 },
  {
    name: "fails NaN and infinity",
    rows: holding(NaN, NaN, Infinity),
    bad: 3,
    values: ["NaN", "NaN", "Infinity"],
  },
  {
    name: "fails what cannot be compared",
    rows: holding("0.5", true, -1n),
    bad: 3,
  },
  {
    name: "fails a zoned time in a far year",
    seed: "(:T {x: datetime({year: 300000, timezone: 'Europe/Paris'})})",
    values: ["+300000-01-01T00:00:00+01:00[Europe/Paris]"],
    bad: 1,
  },
  {
    name: "takes dates",
    rows: holding(date("2023-12-31"), date("2024-01-01"), datetime("2024-06-01T00:00:00Z")),
    with: "{ label: T, property: x, min: 2024-01-01 }",
    bad: 2,
  },
  {
    name: "compares zoned values as instants, to the nanosecond",
    rows: holding(
      datetime("2024-01-01T02:00+02:00"),
      datetime("2023-12-31T22:00-02:00"),
      datetime("2024-01-01T00:00:00.000000001Z"),
    ),
    with: "{ label: T, property: x, min: 2024-01-01T00:00:00Z, max: 2024-01-01T00:00:00Z }",
    bad: 1,
  },
]);
