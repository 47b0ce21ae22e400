import assert from "node:assert/strict";
import { rowsOf } from "../support/sql.ts";
import { PREPARATIONS, runOnSql, tableStatements } from "../support/tables.ts";
import { CASES } from "./cases.ts";

// Each case has a label or table of its own, so one run judges them all.
export const cases = Object.entries(CASES)
  .flatMap(([rule, all]) => all.map(([name, options, it]) => ({ ...it, rule, name, options })))
  .map((it, at) => ({ ...it, id: `t${at}` }));

export function suiteOf(chosen, subject) {
  const lines = chosen.map(({ id, rule, options, also }) => {
    const target = rule === "reference" ? `, to_${subject}: ${id}` : "";
    const keys = `with: { ${subject}: ${id}${target}, ${options} }${also ? `, ${also}` : ""}`;
    const line = `  - { id: ${id}, check: ${rule}, ${keys} }`;
    return subject === "table" ? line.replace(/(?<= )n\.(?=\w)/g, "") : line;
  });
  return `vars: { limit: 5 }\nconformance:\n${lines.join("\n")}`;
}

const sorted = (values) => values.map((it) => Deno.inspect(it, { sorted: true })).sort();

/** What a case states of a result, and the same of the result. Both name the case. */
function compared(it, { verdict, error, measured }) {
  const name = `${it.rule} ${it.name}`;
  const stated = {
    verdict: it.verdict ?? (it.error ? "errored" : it.bad ? "fail" : "pass"),
    error: it.error ?? null,
    ...it.bad !== undefined && { violations: it.bad },
    ...it.population !== undefined && { population: it.population },
    ...it.values && { values: sorted(it.values) },
    ...it.measured,
  };
  const found = {
    ...measured,
    verdict,
    error: error && (error.code === it.error ? error.code : error.message),
    values: sorted(measured?.offenders?.map(({ value }) => value) ?? []),
  };
  const picked = Object.keys(stated).map((key) => [key, found[key]]);
  return [{ name, ...Object.fromEntries(picked) }, { name, ...stated }];
}

export function assertAll(chosen, checkOf) {
  const both = chosen.map((it) => compared(it, checkOf(it)));
  const differing = both.filter(([a, b]) => Deno.inspect(a) !== Deno.inspect(b));
  assert.deepEqual(differing.map(([found]) => found), differing.map(([, stated]) => stated));
}

/** Runs every case that a database can hold. `scratch` makes a database of some statements. */
export async function assertSameMeaning(provider, scratch) {
  const held = cases.filter((it) => tableStatements(provider, it.id, it));
  assert.ok(held.length > 0.85 * cases.length, `only ${held.length} cases can be stored`);
  await assertOnTables(provider, scratch, held);
}

/** Runs some cases, each on a table of its own. */
export async function assertOnTables(provider, scratch, held) {
  const statements = held.flatMap((it) => tableStatements(provider, it.id, it));
  await using db = await scratch(...PREPARATIONS[provider] ?? [], ...statements);
  const checks = await runOnSql(db, suiteOf(held, "table"), { reveal: true });
  assertAll(held, (it) => checks[it.id]);

  const listing = held.filter((it) => it.bad && !["count", "freshness"].includes(it.rule));
  for (const { id, name } of listing) {
    const { compiled_query, params, measured, evidence } = checks[id];
    const rows = await rowsOf(db.source, compiled_query, params);
    assert.equal(rows.length, measured.violations + (measured.waived ?? 0), name);
    if (evidence) assert.equal(evidence.elements.length, Math.min(50, measured.violations), name);
  }
}
