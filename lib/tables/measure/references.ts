import type { Column, Reading } from "../dialect.ts";
import { readsNumbers } from "../numbers.ts";
import { badValueOf, selectFrom, type Selection, type TableOffenders } from "../offenders.ts";
import type { Relation } from "../relation.ts";
import { countOf, type Rows } from "../rows.ts";
import { every, type Sql, sql } from "../sql.ts";
import { identityOf, isComparable } from "./duplicates.ts";

/** The rows whose value names no row of another table. */
export interface BrokenRowReferences {
  offenders: TableOffenders;
  /** The two columns' types, if no value of the one can equal a value of the other. */
  mismatch?: { held: string; wanted: string };
}

/** Finds them in one join. A foreign key is not trusted, since a bulk load may switch it off. */
export async function findDanglingRows(
  rows: Rows,
  property: string,
  target: Relation,
  targetProperty: string,
): Promise<BrokenRowReferences> {
  const table = rows.relation;
  const held = table.column(property);
  const wanted = target.column(targetProperty);
  if (held.readings[0]?.type === "list") table.refuseType(held, "and lists are not followed");
  const pair = comparedAs(
    held,
    identityOf(table, property),
    wanted,
    identityOf(target, wanted.name),
  );
  const scope = every(rows.where, table.has(property));
  let all: Selection = { from: table.from, filter: scope };
  if (pair) {
    const keys = selectFrom([sql`DISTINCT ${pair[1]} AS graphcheck_key`], {
      from: target.from,
      filter: isComparable(target, targetProperty),
    });
    all = {
      from: sql`${table.from}\nLEFT JOIN (${keys}) AS graphcheck_target ON ${
        pair[0]
      } = graphcheck_key`,
      filter: every(scope, sql`graphcheck_key IS NULL`),
    };
  }
  const [[count]] = await rows.query(selectFrom([sql`count(*)`], all));
  const value = badValueOf({ kind: "value", property }, table);
  return {
    offenders: { count: countOf(count), all, value },
    mismatch: pair ? undefined : { held: held.declared, wanted: wanted.declared },
  };
}

// What to compare, if anything. Left to itself, MySQL would take the text '7' for the number 7.
function comparedAs(held: Column, own: Sql, wanted: Column, theirs: Sql): [Sql, Sql] | undefined {
  if (held.declared === wanted.declared) return [own, theirs];
  const [a] = held.readings;
  const [b] = wanted.readings;
  if (!a && !b) return [own, theirs];
  return a && b && areOfOneKind(a, b) ? [a.value, b.value] : undefined;
}

function areOfOneKind(a: Reading, b: Reading): boolean {
  return a.type === b.type || (readsNumbers(a) && readsNumbers(b));
}
