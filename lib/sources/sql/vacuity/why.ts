import type { Term } from "../../../values/terms.ts";
import { escapeControls, quote } from "../../../values/text.ts";
import type { Vacuity } from "../../../graph/vacuity/vacuity.ts";
import type { Dialect } from "../dialect.ts";
import type { Fetch } from "../inspect.ts";
import { withoutPrelude } from "../terms.ts";
import { EmptyTables, unlessRefused } from "./empty_tables.ts";
import { filtered, parseQuery } from "./parse.ts";
import { quotedColumnsIn } from "./quoted_columns.ts";
import { termsOf } from "./keywords.ts";

/** A query that has run, and whose check would pass. */
export interface Passed {
  text: string;
  gaveRows: boolean;
  /** Whether the check itself tests the rows, as `unique` does. */
  testsRows: boolean;
}

/** The reasons, if any, why a query could not have found what it looks for. */
export async function whySqlIsVacuous(
  { text, gaveRows, testsRows }: Passed,
  dialect: Dialect,
  fetch: Fetch,
): Promise<Vacuity[]> {
  const terms = termsOf(text, dialect.syntax);
  const query = parseQuery(withoutPrelude(terms));
  const relation = testsRows ? filtered(query, query) : query;
  const search = new EmptyTables(dialect, fetch).testedBy(relation, gaveRows);
  const empty = (await unlessRefused(search, [])).map(({ path }) => ({
    message: `The table ${quote(path.join("."))} has no rows, so the query examined none`,
    fix: "Load the missing data, or correct the name of the table or database.",
  }));
  return [...empty, ...await constantConditions(terms, fetch)];
}

async function constantConditions(terms: Term[], fetch: Fetch): Promise<Vacuity[]> {
  // Only MySQL's syntax has double-quoted text, and its server can be set to read that as a name.
  const texts = quotedColumnsIn(terms);
  if (texts.length === 0) return [];
  const { rows } = await fetch("SELECT @@sql_mode");
  if (String(rows[0][0]).includes("ANSI_QUOTES")) return [];
  return texts.map((text) => ({
    message: `MySQL reads ${escapeControls(text)} as text, so its condition tests no column`,
    fix: "Write the name of a column bare, or in backticks.",
  }));
}
