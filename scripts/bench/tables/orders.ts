// One table of orders with planted defects, and the same 16 checks of it for graphcheck and Soda Core.
import { stringify } from "yaml";

const STATUSES = ["new", "paid", "shipped", "returned"];
const COUNTRIES = ["DE", "FR", "GB", "IT", "NL", "US"];
const EMAIL = "[^@ ]+@[^@ ]+";

/** The statements that make the table. Six of the checks fail, four of them on a few rows only. */
export function ordersSql(rows: number): string[] {
  const oneOf = (values: string[]): string =>
    `(ARRAY['${values.join("', '")}'])[i % ${values.length} + 1]`;
  const few = (seed: number): string => `i % ${Math.ceil(rows / 10)} = ${seed}`;
  return [
    "DROP TABLE IF EXISTS orders",
    `CREATE TABLE orders AS SELECT i::bigint AS id,
      'O-' || CASE WHEN ${few(7)} THEN i - 1 ELSE i END AS number,
      i * 7919::bigint % 100000 AS customer_id,
      CASE WHEN i % 200 = 3 THEN NULL WHEN i % 500 = 4 THEN 'unknown'
        ELSE 'c' || i % 100000 || '@example.com' END AS email,
      CASE WHEN ${few(11)} THEN 'Paid' ELSE ${oneOf(STATUSES)} END AS status,
      ${oneOf(COUNTRIES)} AS country,
      (CASE WHEN ${few(13)} THEN -1 ELSE i % 100000 / 100.0 END)::numeric(10, 2) AS total,
      i % 9 + 1 AS quantity,
      now() - (${rows} - i) * interval '1 second' AS placed_at,
      now() - (${rows} - i + CASE WHEN ${
      few(17)
    } THEN 60 ELSE 0 END) * interval '1 second' AS paid_at
    FROM generate_series(1, ${rows}) i`,
    "ALTER TABLE orders ADD PRIMARY KEY (id)",
    "VACUUM ANALYZE orders",
  ];
}

/** One check, as each tool spells it. */
export interface PairedCheck {
  id: string;
  /** Our rule, and its options but for the table. */
  rule: [name: string, options: object];
  /** Soda's kind of check, and its options. */
  soda: [kind: string, options?: object];
  column?: string;
  /** The figure of Soda's diagnostics that must equal our violations. Without one, the rows examined must agree. */
  figure?: string;
}

function onColumn(
  column: string,
  [rule, options]: PairedCheck["rule"],
  soda: PairedCheck["soda"],
): PairedCheck {
  const figure = `${soda[0]}_count`;
  return {
    id: `${column}-${rule}`,
    column,
    rule: [rule, { property: column, ...options }],
    soda,
    figure,
  };
}

const present = (column: string) => onColumn(column, ["completeness", {}], ["missing"]);
const unique = (column: string) => onColumn(column, ["uniqueness", {}], ["duplicate"]);
const among = (column: string, values: string[]) =>
  onColumn(column, ["value_in_set", { values }], ["invalid", { valid_values: values }]);
const between = (column: string, min: number, max: number) =>
  onColumn(column, ["value_range", { min, max }], ["invalid", { valid_min: min, valid_max: max }]);

/** The 16 checks. */
export const CHECKS: PairedCheck[] = [
  { id: "count", rule: ["count", { min: 1 }], soda: ["row_count"] },
  {
    id: "fresh",
    rule: ["freshness", { property: "placed_at", max_age: "24h" }],
    soda: ["freshness", {
      column: "placed_at",
      threshold: { unit: "hour", must_be_less_than: 24 },
    }],
  },
  {
    id: "paid-after-placed",
    rule: ["assert", { condition: "paid_at >= placed_at" }],
    soda: ["failed_rows", { expression: "paid_at < placed_at" }],
    figure: "failed_rows_count",
  },
  ...["id", "number", "customer_id", "email", "status", "total"].map(present),
  unique("id"),
  unique("number"),
  onColumn("email", ["property_format", { regex: EMAIL }], ["invalid", {
    valid_format: { name: "email", regex: `^${EMAIL}$` },
  }]),
  among("status", STATUSES),
  among("country", COUNTRIES),
  between("total", 0, 100000),
  between("quantity", 1, 99),
];

/** Our suite. */
export function ordersSuite(): Record<string, unknown> {
  const conformance = CHECKS.map(({ id, rule: [check, options] }) => (
    { id, check, with: { table: "orders", ...options } }
  ));
  return { conformance };
}

/** Soda's contract, for a data source named `shop`. */
export function ordersContract(): string {
  const checksOf = (checks: PairedCheck[]): object[] =>
    checks.map(({ id, soda: [kind, options] }) => ({ [kind]: { name: id, ...options } }));
  const byColumn = Map.groupBy(CHECKS.filter((it) => it.column), (it) => it.column);
  return stringify({
    dataset: "shop/postgres/public/orders",
    checks: checksOf(CHECKS.filter((it) => !it.column)),
    columns: [...byColumn].map(([name, checks]) => ({ name, checks: checksOf(checks) })),
  }, { aliasDuplicateObjects: false });
}
