import { testRule } from "../../support/rules.ts";

testRule("value_range", "{ label: T, property: x, min: 0, max: 1 }", [
  { name: "includes its bounds", seed: "(:T {x: 0}), (:T {x: 1.0}), (:T {x: 0.5})", bad: 0 },
  {
    name: "fails NaN and infinity",
    seed: "(:T {x: 0.0 / 0.0}), (:T {x: 0.0 / 0.0}), (:T {x: 1.0 / 0.0})",
    bad: 3,
    values: ["NaN", "NaN", "Infinity"],
  },
  {
    name: "fails what cannot be compared",
    seed: "(:T {x: '0.5'}), (:T {x: true}), (:T {x: -1})",
    bad: 3,
  },
  {
    name: "fails a time that the driver cannot decode",
    seed: "(:T {x: datetime({year: 300000, timezone: 'Europe/Paris'})})",
    values: ["<a value that the driver cannot decode>"],
    bad: 1,
  },
  {
    name: "takes dates",
    seed: "(:T {x: date('2023-12-31')}), (:T {x: date('2024-01-01')}), (:T {x: datetime()})",
    with: "{ label: T, property: x, min: 2024-01-01 }",
    bad: 2,
  },
  {
    name: "compares zoned values as instants, to the nanosecond",
    seed:
      "(:T {x: datetime('2024-01-01T02:00+02:00')}), (:T {x: datetime('2023-12-31T22:00-02:00')}), (:T {x: datetime('2024-01-01T00:00:00.000000001Z')})",
    with: "{ label: T, property: x, min: 2024-01-01T00:00:00Z, max: 2024-01-01T00:00:00Z }",
    bad: 1,
  },
]);
