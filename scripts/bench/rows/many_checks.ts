import type { Files } from "../../project.ts";
import { type Row, suiteOf } from "../row.ts";

const NODES_PER_LABEL = 100;

const TEN_CHECKS: [string, Record<string, unknown>][] = [
  ["completeness", { property: "id" }],
  ["completeness", { property: "name" }],
  ["completeness", { property: "code" }],
  ["completeness", { property: "state" }],
  ["property_type", { property: "id", type: "integer" }],
  ["property_type", { property: "name", type: "string" }],
  ["property_format", { property: "code", regex: "T[0-9]+" }],
  ["property_format", { property: "name", regex: "Thing .+" }],
  ["value_in_set", { property: "state", values: ["on-hand", "sold"] }],
  ["uniqueness", { property: "id" }],
];

function checksOf(label: string): unknown[] {
  return TEN_CHECKS.map(([check, options], index) => ({
    id: `${label}-${index}`,
    check,
    with: { label, ...options },
  }));
}

/** A suite of ten checks on each of this many labels. */
export function manyChecks(labels: number): Files {
  return suiteOf({
    conformance: Array.from({ length: labels }, (_, i) => `Kind${i}`).flatMap(checksOf),
  });
}

/** Ten checks on each label, at two sizes to show that time grows linearly. */
export const manyChecksRows: Row[] = [20, 200].map((labels) => ({
  name: `checks-${labels * TEN_CHECKS.length}`,
  graph: { name: "labels", nodes: labels * NODES_PER_LABEL },
  files: (nodes) => manyChecks(nodes / NODES_PER_LABEL),
  offenders: (nodes) => Math.ceil(nodes / 1000),
}));
