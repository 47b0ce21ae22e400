import type { Value } from "../../values/value.ts";
import { isNotNaN } from "../numbers.ts";
import {
  badValueOf,
  keyDisplayed,
  selectFrom,
  type Selection,
  type TableOffenders,
} from "../offenders.ts";
import type { Relation } from "../relation.ts";
import { countOf, type Rows } from "../rows.ts";
import { every, joinSql, rawSql, type Sql, sql, textValue, TRUE } from "../sql.ts";

/** The rows that share a key with another. `cap` is how many of them a report lists. */
export async function findSharedKeys(
  rows: Rows,
  key: string[],
  cap: number,
): Promise<TableOffenders> {
  const table = rows.relation;
  const identities = key.map((name) => identityOf(table, name));
  const scope = every(rows.where, ...key.map((name) => isComparable(table, name)));
  const value = badValueOf(keyDisplayed(key), table);
  const all = sharing(table, identities, scope);
  if (table.isUnique(key)) return { count: 0, all, value };
  // One grouping gives the total and some of the keys, by which offenders are then looked up.
  const total = sql`sum(count(*)) OVER ()`;
  const groups = await rows.query(
    sql`${repeated([...identities, total], identities, table, scope)} LIMIT ${rawSql(cap)}`,
    "grouping",
  );
  if (groups.length === 0) return { count: 0, all, value };
  const found = identities.map((it, at) => mayBeAmong(it, groups.map((group) => group[at])));
  const filter = every(scope, ...found);
  // The parts of a composite key may also meet in rows that share nothing.
  const isExact = key.length === 1 && found[0] !== TRUE;
  const first = isExact ? { from: table.from, filter } : sharing(table, identities, filter);
  return { count: countOf(groups[0].at(-1)!), all, first, value };
}

/** What is equal for two rows exactly when their values are. It errors the check if nothing is. */
export function identityOf(table: Relation, name: string): Sql {
  const column = table.column(name);
  return column.identity ?? table.refuseType(column, "whose values cannot be compared");
}

/** The row has a value that can equal another. NaN equals nothing. */
export function isComparable(table: Relation, name: string): Sql {
  const [reading] = table.column(name).readings;
  return every(table.has(name), reading && isNotNaN(reading));
}

function repeated(cells: Sql[], identities: Sql[], { from }: Relation, filter: Sql): Sql {
  const positions = rawSql(identities.map((_, at) => at + 1).join(", "));
  return sql`${selectFrom(cells, { from, filter })}\nGROUP BY ${positions} HAVING count(*) > 1`;
}

// A join, since MySQL would run the subquery of an `IN` again for each row if the key is long text.
function sharing(table: Relation, identities: Sql[], scope: Sql): Selection {
  const aliases = identities.map((_, at) => rawSql(`graphcheck_key${at}`));
  const cells = identities.map((it, at) => sql`${it} AS ${aliases[at]}`);
  const matches = every(...identities.map((it, at) => sql`${it} = ${aliases[at]}`));
  const keys = repeated(cells, identities, table, scope);
  return {
    from: sql`${table.from}\nJOIN (${keys}) AS graphcheck_shared ON ${matches}`,
    filter: scope,
  };
}

// Only integers and text are sure to be the same values when they are sent back.
function mayBeAmong(identity: Sql, values: Value[]): Sql {
  if (!values.every((it) => typeof it === "bigint" || typeof it === "string")) return TRUE;
  const literals = [...new Set(values)]
    .map((it) => typeof it === "string" ? textValue(it) : rawSql(String(it)));
  return sql`${identity} IN (${joinSql(literals)})`;
}
