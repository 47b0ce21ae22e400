import { toJson } from "../values/json.ts";
import type { Value, ValueMap } from "../values/value.ts";

/** A value that is sent beside the query text. */
interface Parameter {
  value: Value;
  /** The user's name for it, if it is a variable of a suite. */
  name?: string;
}

/** The names that we give to parameters. */
const OWN_NAME = /^p\d+$/;

/** Text that every database reads alike between quotes, and that is no address, number or code. */
const PLAIN_TEXT = /^[A-Za-z_ /-]*$/;

/** A piece of SQL. Build one with {@linkcode sql}, so that no name or value becomes code. */
export class Sql {
  constructor(readonly parts: readonly (string | Parameter)[]) {}

  /**
   * The text, and the values of its `$name`s. Two parameters never share a name, even if their
   * values are equal: PostgreSQL gives a placeholder the type of its first use.
   */
  compile(): { text: string; params: ValueMap } {
    const names = new Map<Parameter, string>();
    const taken = new Set<string>();
    const nameOf = ({ name }: Parameter): string => {
      let chosen = name ?? `p${names.size}`;
      const isFree = (): boolean => !taken.has(chosen) && !(name && OWN_NAME.test(chosen));
      for (let number = 2; !isFree(); number++) chosen = `${name}_${number}`;
      taken.add(chosen);
      return chosen;
    };
    const text = this.parts
      .map((part) =>
        typeof part === "string" ? part : `$${names.getOrInsertComputed(part, nameOf)}`
      )
      .join("");
    const params = Object.fromEntries([...names].map(([{ value }, name]) => [name, value]));
    return { text, params };
  }

  /** The same for two pieces only if they say the same. */
  key(): string {
    const { text, params } = this.compile();
    return text + JSON.stringify(toJson(params));
  }
}

/** Writes SQL from pieces. A value goes in through {@linkcode parameter} or {@linkcode textValue}. */
export function sql(strings: TemplateStringsArray, ...pieces: Sql[]): Sql {
  return new Sql([strings[0], ...pieces.flatMap((it, index) => [...it.parts, strings[index + 1]])]);
}

/** Text that is already SQL: our own keywords and numbers, a quoted name, or a guarded condition. */
export function rawSql(text: string | number): Sql {
  return new Sql([String(text)]);
}

/** Binds a value. `name` must be a plain word. */
export function parameter(value: Value, name?: string): Sql {
  return new Sql([{ value, name }]);
}

/** A text. A plain word is written out, which keeps a stored query ready to paste. */
export function textValue(text: string): Sql {
  return PLAIN_TEXT.test(text) ? rawSql(`'${text}'`) : parameter(text);
}

/** Pieces with a separator between them. */
export function joinSql(pieces: readonly Sql[], separator = ", "): Sql {
  return new Sql(pieces.flatMap((it, index) => index ? [separator, ...it.parts] : it.parts));
}

/** The condition that always holds. The functions below know it by identity, and fold it away. */
export const TRUE: Sql = rawSql("TRUE");

/** The condition that never holds. */
export const FALSE: Sql = rawSql("FALSE");

/** True when every condition is. Those that are undefined are left out. */
export function every(...conditions: (Sql | undefined)[]): Sql {
  const open = [...new Set(conditions)].filter((it) => it !== undefined && it !== TRUE) as Sql[];
  if (open.includes(FALSE)) return FALSE;
  return open.length > 1 ? joinSql(open, " AND ") : open[0] ?? TRUE;
}

/** True when any condition is. */
export function some(...conditions: Sql[]): Sql {
  const open = conditions.filter((it) => it !== FALSE);
  if (open.includes(TRUE)) return TRUE;
  return open.length > 1 ? sql`(${joinSql(open, " OR ")})` : open[0] ?? FALSE;
}

/** By a negation, what it denies. */
const denied = new WeakMap<Sql, Sql>([[TRUE, FALSE], [FALSE, TRUE]]);

/** True when a condition is false. Unknown stays unknown. */
export function negated(condition: Sql): Sql {
  const known = denied.get(condition);
  if (known) return known;
  const negation = sql`NOT (${condition})`;
  denied.set(negation, condition);
  return negation;
}

/** True when a condition is false or unknown. */
export function unlessTrue(condition: Sql): Sql {
  const isConstant = condition === TRUE || condition === FALSE;
  // In a function's argument, SQLite would work out both sides of each AND and OR.
  return isConstant ? negated(condition) : sql`CASE WHEN ${condition} THEN FALSE ELSE TRUE END`;
}

/** A `WHERE` clause on its own line, or nothing if the condition always holds. */
export function whereClause(condition: Sql): Sql {
  return condition === TRUE ? rawSql("") : sql`\nWHERE ${condition}`;
}
