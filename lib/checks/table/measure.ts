import { secretsOfPath } from "../../evidence/views.ts";
import { forColumns, type ShowOptions } from "../../evidence/show.ts";
import type { Secrets } from "../../evidence/secrets.ts";
import type { TableCheck } from "../../project/definitions.ts";
import type { TableMeasurement } from "../../rules/rule.ts";
import type { NotedQuery, TablePlanner, UserSql } from "../../tables/planner.ts";
import type { Relation } from "../../tables/relation.ts";
import { Rows } from "../../tables/rows.ts";
import { negated } from "../../tables/sql.ts";
import { Table } from "../../tables/table.ts";
import { writtenSql } from "../../tables/written.ts";
import type { CheckContext } from "../judgement.ts";
import { sqlConditionsOf } from "./conditions.ts";
import { tablePlannerOf } from "./planners.ts";

/** A check whose table has been found. */
export interface OpenedTable {
  check: TableCheck;
  table: Table;
  conditions: UserSql[];
  /** Ends once the check's secrets know what its view has renamed. Nothing is shown before that. */
  viewFollowed: Promise<void>;
}

/** The same, once its rule has measured. */
export interface MeasuredTable extends OpenedTable {
  found: TableMeasurement;
}

const viewSecrets = new WeakMap<Relation, Promise<Secrets | undefined>>();

/** Finds a check's table, makes sure that its columns exist, and guards its conditions. */
export async function openTable(
  check: TableCheck,
  context: CheckContext,
  rehearsal?: NotedQuery[],
): Promise<OpenedTable> {
  const planner = await tablePlannerOf(context.session, check.profile, rehearsal);
  const relation = await planner.open(check.table);
  const viewFollowed = followView(check, relation, context);
  // It runs beside the pass, and is awaited after that.
  viewFollowed.catch(() => {});
  try {
    const { table, conditions } = tableFor(check, planner, relation, context);
    if (!rehearsal) await Promise.all(conditions.filter(mayEndElsewhere).map(({ vet }) => vet()));
    return { check, table, conditions, viewFollowed };
  } catch (error) {
    await viewFollowed;
    throw error;
  }
}

// Whether a backslash escapes a quote depends on MySQL's sql_mode. A condition that the server reads
// otherwise than we do could change other checks' tests, so it is tried alone before it joins them.
function mayEndElsewhere({ sql }: UserSql): boolean {
  return /\\['"]/.test(sql.compile().text);
}

function tableFor(
  check: TableCheck,
  planner: TablePlanner,
  relation: Relation,
  context: CheckContext,
): Pick<OpenedTable, "table" | "conditions"> {
  const { rule, options, where, vars = {}, timeoutMs } = check;
  const waived = check.waive.filter((it) => !it.passedDown).flatMap(({ key }) => Object.keys(key));
  for (const name of [...rule.properties?.(options) ?? [], ...waived]) relation.column(name);
  for (const name of check.show ?? []) relation.column(name);
  const texts = sqlConditionsOf(check);
  const written = new Map(texts.map(({ text }) => [text, writtenSql(text, vars, relation)]));
  // An assertion could have failed if a filter for its offenders could have matched.
  const conditions = texts.map(({ text, role }) => {
    const { sql } = written.get(text)!;
    return planner.userSql(relation, role === "filter" ? sql : negated(sql));
  });
  const asker = {
    name: `${check.suiteId}/${check.id}`,
    timeoutMs,
    mayBeSlow: conditions.length > 0 || "regex" in options || "form" in options,
    conditions,
    onStart: context.onStart,
  };
  const rows = new Rows(
    planner,
    asker,
    relation,
    where === undefined ? undefined : conditions[0].sql,
  );
  return { table: new Table(rows, written), conditions };
}

/** Has a check's rule measure. */
export async function measureTable(
  opened: OpenedTable,
  context: CheckContext,
): Promise<MeasuredTable> {
  const { check, table, viewFollowed } = opened;
  const origins = async (): Promise<ShowOptions["origins"]> => {
    await viewFollowed;
    return forColumns(context.show, check.rule.properties?.(check.options) ?? []).origins;
  };
  try {
    const found = await check.rule.measureTable!(check.options, table, {
      now: context.now,
      evidenceCap: context.session.settings.evidenceCap,
      reveal: !!context.show.reveal,
      origins,
      hasWaivers: check.waive.length > 0 || context.recorded !== undefined,
    });
    return { ...opened, found };
  } finally {
    // An error is masked by what the view has renamed too.
    await viewFollowed;
  }
}

// Even a check that passes is stored with its values, which may be of what a view has renamed.
async function followView(
  check: TableCheck,
  relation: Relation,
  { session, show }: CheckContext,
): Promise<void> {
  if (!relation.shape.mayBeView || show.reveal) return;
  const look = async (): Promise<Secrets | undefined> =>
    await secretsOfPath(relation.path, await session.link(check.profile), session.limits());
  const secrets = await viewSecrets.getOrInsertComputed(
    relation,
    () => session.scheduler.run(look),
  );
  if (secrets) show.secrets?.noteQuery(secrets.queryOf("query")!);
}
