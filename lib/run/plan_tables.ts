// The part of a run's plan that rules ask of tables.

import { measureTable, openTable } from "../checks/table/measure.ts";
import { showProblem } from "../evidence/errors.ts";
import type { TableCheck } from "../project/definitions.ts";
import type { PlannedQuery, PlannedScan } from "../report/plan/model.ts";
import { type NotedQuery, NotSent } from "../tables/planner.ts";
import type { Table } from "../tables/table.ts";
import { byCodePoint } from "../values/compare.ts";
import { type JsonMap, toJson } from "../values/json.ts";
import { type CheckToPlan, type PlannedReads, showQuery } from "./plan_graph.ts";

/** A check on a table, with that table if it was found, and the error that it is known to end in. */
interface Rehearsed extends CheckToPlan {
  check: TableCheck;
  table?: Table;
  error?: unknown;
}

/** Starts the checks on tables with a planner that sends nothing, and lists what they asked for. */
export async function planTableReads(all: CheckToPlan[]): Promise<PlannedReads> {
  const noted: NotedQuery[] = [];
  const onTables = all.filter((it): it is Rehearsed => it.check.kind === "table");
  const rehearsed = await Promise.all(onTables.map((it) => rehearse(it, noted)));
  const servedBy = ({ askers }: NotedQuery): Rehearsed[] =>
    rehearsed.filter(({ name }) => askers.some((asker) => asker.name === name));
  const isPass = ({ purpose }: NotedQuery): boolean => purpose === "pass";
  return {
    scans: noted.filter(isPass).map((pass) => planPass(pass, servedBy(pass))),
    settled: rehearsed.filter(isEnforced).map(({ name }) => ({ check: name, by: "constraint" })),
    rule_queries: noted.filter((it) => !isPass(it))
      .map((it) => ({ check: it.askers[0].name, ...shown(it, servedBy(it)) })),
    errors: rehearsed.filter(({ error }) => error !== undefined)
      .map(({ name, error, context }) => ({
        check: name,
        error: showProblem(error, context.show),
      })),
  };
}

async function rehearse(it: Rehearsed, noted: NotedQuery[]): Promise<Rehearsed> {
  let table: Table | undefined;
  try {
    const opened = await openTable(it.check, it.context, noted);
    table = opened.table;
    await measureTable(opened, it.context);
    return { ...it, table };
  } catch (error) {
    return error instanceof NotSent ? { ...it, table } : { ...it, error };
  }
}

function isEnforced({ check: { rule, options }, table }: Rehearsed): boolean {
  const key = rule.key?.(options);
  if (!key || !table?.rows.relation.isUnique(key)) return false;
  return rule.name !== "key" || key.every((name) => table.rows.relation.column(name).isRequired);
}

function planPass(pass: NotedQuery, served: Rehearsed[]): PlannedScan {
  const properties = served.flatMap(({ check }) => check.rule.properties?.(check.options) ?? []);
  return {
    kind: "table",
    name: pass.table.name,
    size: null,
    properties: [...new Set(properties)].sort(byCodePoint),
    filtered: served.some(({ check }) => check.where !== undefined),
    checks: served.map(({ name }) => name),
    pilot: false,
    queries: [{ ...shown(pass, served), slices: 1 }],
  };
}

function shown({ query }: NotedQuery, served: Rehearsed[]): PlannedQuery {
  const { text, params } = query.compile();
  const shows = served.map(({ context }) => context.show);
  return showQuery({ query: text, params: toJson(params) as JsonMap }, shows);
}
