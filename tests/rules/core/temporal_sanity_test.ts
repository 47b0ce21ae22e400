import { TimeValue } from "../../../lib/values/value.ts";
import { date, datetime } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

const pair = (start, end) => ({ s: start, e: end });
const time = (text) => new TimeValue("time", text);

testRuleEverywhere("temporal_sanity", "{ label: T, start_property: s, end_property: e }", [
  {
    name: "passes equal and later ends",
    rows: [pair(1n, 1n), pair(1n, 2.5), { s: 1n }],
    bad: 0,
    population: 2,
  },
  {
    name: "fails an earlier end, showing both",
    rows: [pair(date("2024-01-02"), date("2024-01-01"))],
    bad: 1,
    values: [{ s: "2024-01-02", e: "2024-01-01" }],
  },
  {
    name: "takes one instant in two zones as equal",
    rows: [
      pair(datetime("2024-01-01T02:00+02:00"), datetime("2024-01-01T00:00Z")),
      pair(time("02:00+02:00"), time("00:00Z")),
    ],
    bad: 0,
  },
  {
    name: "sees one nanosecond",
    rows: [pair(datetime("2024-01-01T02:00:00.000000001+02:00"), datetime("2024-01-01T00:00Z"))],
    bad: 1,
  },
  {
    name: "fails pairs that cannot be compared",
    rows: [
      pair(date("2025-01-01"), datetime("2020-01-01T00:00Z")),
      pair(date("2020-01-01"), "soon"),
      pair(NaN, 1n),
    ],
    bad: 3,
  },
]);
