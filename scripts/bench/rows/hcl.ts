import type { Row } from "../row.ts";

const ROWS = 5_000_000;

// SQLite makes the rows up, so an empty file will do, and the graph is never read.
const QUERY = `WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ${ROWS})
  SELECT n AS id, 'SKU-' || n AS sku, iif(n % 1000, 'open', 'lost') AS state, n % 997 / 4.0 AS total
  FROM c`;

function hclRow(name: string, body: string, offenders: number): Row {
  const config = `connection "sqlite" "made_up" { dsn = "sqlite:empty.db" }
    check "${name}" {
      query = <<SQL\n${QUERY}\nSQL
      timeout = "10m"
      ${body}
    }`;
  return {
    name,
    graph: { name: "pairs", nodes: 6_000 },
    files: () => ({ "config.hcl": config, "empty.db": "" }),
    args: ["run", "config.hcl"],
    offenders: () => offenders,
  };
}

function validate(...columns: [name: string, ...rules: string[]][]): string {
  const blocks = columns.map(([name, ...rules]) => `column "${name}" {\n${rules.join("\n")}\n}\n`);
  return `validate {\n${blocks.join("")}}`;
}

/** config.hcl over five million rows. The first two must not grow in memory; the rest remember. */
export const hclRows: Row[] = [
  hclRow("hcl-count-5m", `fail = rows.count != ${ROWS}`, 0),
  hclRow(
    "hcl-validate-5m",
    validate(
      ["id", 'type = "int"', "not_null = true"],
      ["sku", 'matches = "^SKU-[0-9]+$"', "null_rate = 0"],
      ["state", 'allowed = ["open"]'],
      ["total", "range = { min = 0, max = 250 }", 'distribution = "normal"'],
    ),
    ROWS / 1000,
  ),
  hclRow("hcl-outliers-5m", validate(["total", 'outliers = "iqr"']), 0),
  hclRow("hcl-unique-5m", validate(["sku", "unique = true"]), 0),
];
