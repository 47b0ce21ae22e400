import type { Files } from "../../project.ts";
import { type Row, suiteOf } from "../row.ts";

/** The nodes of one load in graphs/loads.cypher. */
export const LOAD_SIZE = 3000;

const ON_NODES = {
  "name-present": ["completeness", { label: "Customer", property: "name" }],
  "id-is-key": ["key", { label: "Customer", properties: ["id"] }],
  "no-hubs": ["hub_outlier", { label: "Customer" }],
  "orders-came": ["count", { label: "Order", min: 1000, max: 5000 }],
  "number-unique": ["uniqueness", { label: "Order", property: "number" }],
  "number-format": ["property_format", { label: "Order", property: "number", regex: "O[0-9]+" }],
  "total-type": ["property_type", { label: "Order", property: "total", type: "float" }],
  "channel-present": ["completeness", { label: "Order", property: "channel" }],
  "status-known": [
    "value_in_set",
    { label: "Order", property: "status", values: ["new", "paid", "shipped"] },
  ],
  "one-customer": [
    "cardinality",
    { from_label: "Order", rel_type: "PLACED", to_label: "Customer", direction: "in" },
  ],
} as const;

const ON_RELATIONSHIPS = {
  "share-range": ["value_range", { rel_type: "PLACED", property: "share", min: 1 }],
  "placed-once": ["no_duplicate_rels", { rel_type: "PLACED" }],
  "placed-direction": [
    "rel_direction",
    { from_label: "Customer", rel_type: "PLACED", to_label: "Order" },
  ],
} as const;

/** Checks of that graph. `whereOf` gives the `where` on `n` or on `r`, if they are to have one. */
export function loadChecks(
  whereOf: (member: string) => string | undefined,
): Record<string, unknown>[] {
  return Object.entries({ n: ON_NODES, r: ON_RELATIONSHIPS }).flatMap(([member, checks]) =>
    Object.entries(checks).map(([id, [check, options]]) => (
      { id, check, with: options, where: whereOf(member) }
    ))
  );
}

function ofLastLoad(): Files {
  const conformance = loadChecks((member) => `${member}.loaded_on >= date($since)`);
  return suiteOf({ vars: { since: "2030-01-31" }, conformance });
}

/** Every row counts the same offenders, since each checks the same members. */
const offenders = (): number => 121;

/** The checks of one day's load: in a graph that holds nothing else, and by `where` in large ones. */
export const lastLoadRows: Row[] = [
  {
    name: "last-load-alone",
    graph: { name: "loads", nodes: LOAD_SIZE },
    files: () => suiteOf({ conformance: loadChecks(() => undefined) }),
    offenders,
  },
  {
    name: "last-load-1m",
    graph: { name: "loads", nodes: 1_000_000 },
    files: ofLastLoad,
    offenders,
  },
  {
    name: "last-load-12m",
    graph: { name: "loads", nodes: 12_000_000 },
    files: ofLastLoad,
    offenders,
    onRequest: true,
  },
];
