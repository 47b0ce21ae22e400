import assert from "node:assert/strict";
import { execute } from "../../lib/run/execute.ts";
import { DEFAULT_ENGINE } from "../../lib/project/config.ts";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { toPlain } from "../../lib/values/json.ts";
import { withAccess } from "../../lib/run/access.ts";
import { evaluate } from "../../lib/run/evaluate.ts";
import { selectChecks, selectSuites } from "../../lib/checks/select.ts";
import { bareWorkspace } from "../../lib/run/workspace.ts";
import { cypher, join, mapOf } from "../../lib/graph/cypher.ts";
import { TimeValue, type Value } from "../../lib/values/value.ts";
import { scratchNeo4j } from "./neo4j.ts";

// deno-lint-ignore no-explicit-any
type Any = any;

/** A workspace whose one profile is `db` and whose suites have these texts. */
export function workspaceOn(db: Any, texts: string[], engine = {}) {
  const { uri, user, password } = db;
  return {
    ...bareWorkspace(Deno.cwd()),
    engine: { ...DEFAULT_ENGINE, ...engine },
    suites: () => texts.map((text, i) => parseSuite(text, `checks/suite${i || ""}.yml`)),
    profiles: () => ({
      names: ["test"],
      defaultName: "test",
      connection: () => ({ name: "test", provider: "neo4j" as const, uri, user, password }),
    }),
  };
}

/** Runs a suite's text on `db`, stores nothing, and returns the results as plain data. */
export async function runSuite(
  db: Any,
  text: string,
  { engine, ...options }: Any = {},
): Promise<Any> {
  const { results } = await evaluate(workspaceOn(db, [text], engine), options);
  assert.equal(results.run.error, null);
  return toPlain(results);
}

/** Runs a suite's text with the planner's `tuning`, and returns its checks as plain data. */
export async function runTuned(db: Any, text: string, tuning: Any, engine = {}): Promise<Any> {
  const workspace = workspaceOn(db, [text], engine);
  const selected = selectChecks(selectSuites(workspace.suites(), []));
  const { checks } = await withAccess(
    workspace,
    {},
    (session) => execute(selected, { ...workspace, ...session, tuning, show: {} }),
  );
  return toPlain(checks);
}

/** Runs one conformance check, given its keys but `id` in YAML's flow style. */
export async function runCheck(db: Any, keys: string, options?: Any): Promise<Any> {
  return (await runSuite(db, `conformance:\n  - { id: it, ${keys} }`, options)).checks[0];
}

/** The rows of a check's own query, run with its parameters as results.json stores them. */
export function ownRows(db: Any, { compiled_query, params }: Any): Promise<Any[]> {
  const restore = (json: Any): Any =>
    Array.isArray(json) ? json.map(restore) : Number.isInteger(json) ? BigInt(json) : json;
  const entries = Object.entries(params).map(([name, json]) => [name, restore(json)]);
  return db.run(compiled_query, Object.fromEntries(entries));
}

/** One row of a rule's table. */
export interface RuleCase {
  name: string;
  /** The properties of each member of `T`, as data. A bigint is an integer and a number a float. */
  rows?: Record<string, Value>[];
  /** In place of `rows`, for what only a graph holds: what follows `CREATE`, or whole statements. */
  seed?: string | string[];
  /** The `with` map in flow style, if not the table's. */
  with?: string;
  /** More keys of the check, such as `where: n.x > 1`. */
  also?: string;
  /** The number of violations. The verdict is `pass` if it is 0 and `fail` if not, unless given. */
  bad?: number;
  verdict?: string;
  population?: number;
  /** The code of the error, for an errored check. */
  error?: string;
  /** The offenders' values, in any order. */
  values?: unknown[];
  /** For a rule whose own query has no row for each offender: how many rows it has. */
  ownRows?: number;
  /** Further assertions on the result. */
  verify?: (check: Any) => void;
}

/** Declares a test for each case. Each failure's own query must list as many offenders as it counts. */
export function testRule(rule: string, options: string, cases: RuleCase[]): void {
  for (const it of cases) {
    Deno.test(`${rule} ${it.name}`, async () => {
      const { seed = [], rows = [] } = it;
      await using db = await scratchNeo4j(...Array.isArray(seed) ? seed : [`CREATE ${seed}`]);
      if (rows.length > 0) await createRows(db, rows);
      const keys = `check: ${rule}, with: ${it.with ?? options}${it.also ? `, ${it.also}` : ""}`;
      const check = await runCheck(db, keys);
      const verdict = it.verdict ?? (it.error ? "errored" : it.bad ? "fail" : "pass");
      assert.deepEqual(
        [check.verdict, check.error?.code],
        [verdict, it.error],
        JSON.stringify(check.error),
      );
      if (it.bad !== undefined) assert.equal(check.measured.violations, it.bad);
      if (it.population !== undefined) assert.equal(check.measured.population, it.population);
      if (it.values) {
        assert.deepEqual(
          sorted(check.measured.offenders.map(({ value }: Any) => value)),
          sorted(it.values),
        );
      }
      if (verdict === "fail" || check.evidence) await verifyEvidence(db, check, it.ownRows);
      it.verify?.(check);
    });
  }
}

/** A row for each value, which it holds as `x`. */
export function holding(...values: Value[]): Record<string, Value>[] {
  return values.map((x) => ({ x }));
}

/** The date that ISO 8601 text spells. */
export const date = (text: string) => new TimeValue("date", text);

/** The zoned datetime that ISO 8601 text spells. */
export const datetime = (text: string) => new TimeValue("datetime", text);

async function createRows(db: Any, rows: Record<string, Value>[]): Promise<void> {
  const members = rows.map((row) =>
    cypher`(:T ${mapOf(Object.keys(row), (key) => cypher`${row[key]}`)})`
  );
  const { text, params } = cypher`CREATE ${join(members, ", ")}`.compile();
  await db.run(text, params);
}

async function verifyEvidence(db: Any, check: Any, expectedRows?: number): Promise<void> {
  const { elements, total_count } = check.evidence;
  const ids = (items: Any[]) => items.map(({ id }) => id);
  assert.deepEqual(ids(check.measured.offenders), ids(elements));
  const rows = await ownRows(db, check);
  assert.equal(rows.length, expectedRows ?? total_count, "rows of the check's own query");
  if (rows.length !== total_count) assert.match(check.compiled_query, /^\/\/ This .*returns/);
}

const sorted = (values: unknown[]) =>
  values.toSorted((a, b) => Deno.inspect(a) < Deno.inspect(b) ? -1 : 1);
