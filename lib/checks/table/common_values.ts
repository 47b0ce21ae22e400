// Counts the bad values of a check that has already failed, over all of its offending rows.

import { excerptOf } from "../../evidence/excerpt.ts";
import {
  COMMON_VALUES,
  type CommonValue,
  commonValuesOf,
} from "../../results/outcome/common_values.ts";
import { selectFrom, type TableOffenders } from "../../tables/offenders.ts";
import { countOf, type Rows } from "../../tables/rows.ts";
import { rawSql, sql } from "../../tables/sql.ts";
import { namesSetting, type RowNamer } from "./row_namer.ts";

/** Some groups will be masked, so more are fetched than are kept. */
const GROUPS = rawSql(4 * COMMON_VALUES);

/** The commonest values of some offenders. Undefined if they have none that can be counted. */
export async function countCommonValues(
  rows: Rows,
  { all, value: { property } }: TableOffenders,
  namer: RowNamer,
): Promise<CommonValue[] | undefined> {
  if (property === undefined) return undefined;
  const { identity } = rows.relation.column(property);
  // Without its row, nothing would tell a setting that is secret from one that is not.
  if (!identity || namer.settingNames.some((it) => namesSetting(it, property))) return undefined;
  // The column alone would be grouped by its collation, which may take "null" for "NULL".
  const cells = [rows.relation.selected(property), sql`count(*)`, identity];
  const groups = await rows.query(sql`${selectFrom(cells, all)}
GROUP BY 3, 1 HAVING count(*) > 1 ORDER BY 2 DESC, 3 LIMIT ${GROUPS}`);
  const fetched = groups.map(([value]) => ({ columns: {}, value: excerptOf(value), property }));
  const show = namer.showerOf(fetched);
  return commonValuesOf(
    fetched.map((row, at) => ({ offender: show(row), count: countOf(groups[at][1]) })),
  );
}
