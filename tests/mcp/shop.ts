import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";

/** Twenty customers with three orders each. Four orders came from one bad import. */
export const SHOP = [
  "CREATE CONSTRAINT FOR (o:Order) REQUIRE o.number IS UNIQUE",
  `UNWIND range(1, 20) AS i
   CREATE (c:Customer {id: i, name: 'Customer ' + i, email: 'c' + i + '@example.com'})
   WITH c, i UNWIND range(3 * i - 2, 3 * i) AS k
   CREATE (c)-[:PLACED {channel: 'web'}]->(:Order {
     number: 'O-' + k, total: k * 1.0, currency: 'EUR',
     status: CASE WHEN k % 15 = 0 THEN 'Shipped' ELSE 'shipped' END,
     batch: CASE WHEN k % 15 = 0 THEN 'legacy' ELSE 'nightly' END })`,
];

/** Fails on the four. */
export const STATUS = {
  id: "status",
  check: "value_in_set",
  with: { label: "Order", property: "status", values: ["new", "shipped"] },
};

/** Passes. */
export const NAMED = {
  id: "named",
  check: "completeness",
  with: { label: "Customer", property: "name" },
};

/** A competency check. */
export function asks(id: string, query: string, expect: unknown = { empty: true }, more = {}) {
  return { id, question: id, query, expect, ...more };
}

/** The text of a suite of conformance and competency checks. */
export function suite(checks: Record<string, unknown>[], head = {}): string {
  const groups = Object.groupBy(checks, (it) => it.query ? "competency" : "conformance");
  return stringify({ ...head, ...groups }, { aliasDuplicateObjects: false });
}

/** The ids of the stored runs of a project. */
export function storedRuns(root: string): string[] {
  return globSync("*/results.json", { cwd: join(root, ".graphcheck/runs") }).map(dirname)
    .filter((id) => id !== "latest");
}
