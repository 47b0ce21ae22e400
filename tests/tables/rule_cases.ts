import { type RuleCase, testRule } from "../support/rules.ts";
import { PROVIDERS, scratchSql, sqlTest } from "../support/sql.ts";
import { tableStatements } from "../support/tables.ts";
import { assertOnTables } from "./same_meaning.ts";

/** `onlyOnGraph` says why a case with `rows` has no counterpart on a table. */
type Case = RuleCase & { onlyOnGraph?: string };

/** As `testRule`, and each case with `rows` also runs on every SQL database that can hold them. */
export function testRuleEverywhere(rule: string, options: string, cases: Case[]): void {
  testRule(rule, options, cases);
  const portable = cases.flatMap((it, at) => {
    const [, rest] = /^\{ label: T, (.*) \}$/s.exec(it.with ?? options) ?? [];
    const isPortable = rest && it.rows?.length && !it.seed && !it.onlyOnGraph;
    return isPortable ? [{ ...it, rule, options: rest, id: `t${at}` }] : [];
  });
  for (const provider of PROVIDERS) {
    const held = portable.filter((it) => tableStatements(provider, it.id, it));
    if (held.length === 0) continue;
    const scratch = (...statements) => scratchSql(provider, ...statements);
    const name = `means the same by ${rule}, in ${held.length} cases from "${held[0].name}" on`;
    sqlTest(provider, name, () => assertOnTables(provider, scratch, held));
  }
}
