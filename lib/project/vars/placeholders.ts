import { parametersIn } from "../../graph/syntax/tokens.ts";
import { tokenizeSql } from "../../sources/sql/tokens.ts";
import { looksLikeSql, SQL_QUOTINGS } from "../suite/folded_comments.ts";

/** The `$name`s of a query or a condition. */
export interface Placeholders {
  /** Those that are outside its strings and comments, whichever database reads it. */
  certain: Set<string>;
  /** Those that some database would find. */
  possible: Set<string>;
}

/** Finds them without knowing the database, since a suite is loaded without its profiles. */
export function placeholdersIn(text: string, isSql = false): Placeholders {
  if (!text.includes("$")) return { certain: new Set(), possible: new Set() };
  const inCypher = new Set(parametersIn(text).map(({ name }) => name));
  // A last quoting in which "#" opens no comment finds the `$b` of PostgreSQL's `a # $b`.
  const quotings = [...SQL_QUOTINGS, { ...SQL_QUOTINGS[0], lineComment: /--[^\n]*/ }];
  const inSql = quotings.map((quoting) => {
    const parameters = tokenizeSql(text, quoting).filter(({ kind }) => kind === "parameter");
    return new Set(parameters.map((token) => token.text.slice(1)));
  });
  const readings = isSql || looksLikeSql(text) ? inSql : [inCypher];
  return {
    certain: readings.reduce((a, b) => a.intersection(b)),
    possible: readings.reduce((a, b) => a.union(b)),
  };
}
