import { is, isName, type Token } from "../values/terms.ts";
import type { Value, ValueMap } from "../values/value.ts";
import { holdersIn } from "./origin/labels.ts";
import { type Origin, type SqlView, type Trace, worst } from "./origin/origin.ts";
import { mayReadSecrets, trace, type WrittenQuery } from "./origin/query.ts";
import { isSensitiveName, isSensitiveValue } from "./personal.ts";
import {
  findWrittenSecrets,
  queriesOf,
  type Written,
  type WrittenSecrets,
} from "./written_secrets.ts";

/** A check's own query, or that of its `same_as`. */
export type QuerySide = "query" | "source";

/** Which of the things that one check shows came from a sensitive property or column. */
export class Secrets {
  /** The sensitive labels and types that its query names. A map in a row may be of one of them. */
  readonly holders: readonly string[];
  readonly #tokens: Token[];
  readonly #sensitiveNames: string[];
  #sourceOrigins = new Map<string, Origin>();
  #trace?: Trace;
  #found?: WrittenSecrets;
  #spelt?: Set<string>;

  constructor(private written: Written = {}) {
    const { properties = [], owners = [] } = written;
    const queries = queriesOf(written);
    this.#tokens = queries.flatMap(({ tokens }) => tokens);
    const names = this.#tokens.filter(isName).map(({ text }) => text);
    this.#sensitiveNames = [...new Set([...names, ...properties, ...owners])]
      .filter(isSensitiveName);
    this.holders = queries.filter(({ provider }) => provider === "neo4j")
      .flatMap(({ tokens }) => holdersIn(tokens).labels);
  }

  /** The secrets that are written in the check, as text. */
  get literals(): ReadonlySet<string> {
    return this.#writtenSecrets().literals;
  }

  /** The names of the parameters that are compared with a secret. */
  get parameters(): ReadonlySet<string> {
    return this.#writtenSecrets().parameters;
  }

  /** The lines of comments in its queries that hold something personal. */
  get comments(): readonly string[] {
    return this.#writtenSecrets().comments;
  }

  #writtenSecrets(): WrittenSecrets {
    if (this.#found) return this.#found;
    const queries = [this.written.query, this.written.source].filter((it) => it !== undefined);
    // A query that names nothing sensitive, and reads no view, has no secret to rename.
    const traces = queries.filter(({ views }) => this.namesAny || views?.length).map(trace);
    this.#found = findWrittenSecrets(this.written, traces);
    return this.#found;
  }

  /** Whether the check names a sensitive property or column. */
  get namesAny(): boolean {
    return this.#sensitiveNames.length > 0;
  }

  /** The label or the type that a rule examines. */
  get owners(): readonly string[] | undefined {
    return this.written.owners;
  }

  /** Whether the rows that are shown come from Cypher. */
  get isCypher(): boolean {
    return this.written.query?.provider === "neo4j";
  }

  /** Whether an error of the check could quote a secret. */
  get mayBeQuoted(): boolean {
    return this.namesAny ||
      queriesOf(this.written).some((query) =>
        mayReadSecrets(query) ||
        query.views?.some(({ tokens }) => mayReadSecrets({ ...query, tokens }))
      );
  }

  /** Whether a condition looks something up by a value, as `row[row.p]` or `env(row.p)` does. */
  get looksUpByValue(): boolean {
    return (this.written.conditions ?? []).some(({ tokens }) =>
      tokens.some((token, at) =>
        (is(token, "[") && !isWrittenKey(tokens[at + 1], tokens[at + 2])) ||
        (is(token, "ENV") && !isWrittenKey(tokens[at + 2], tokens[at + 3]))
      )
    );
  }

  /** Notes the columns of the `same_as` source. A column is as secret as the one it should equal. */
  noteSourceColumns(columns: readonly string[]): void {
    const origins = trace(this.written.source!).originsOf(columns);
    this.#sourceOrigins = new Map(columns.map((name, at) => [name.toLowerCase(), origins[at]]));
  }

  /** Notes the variables that the check uses. A secret one is masked wherever it was put. */
  noteVars(vars: ValueMap | undefined): void {
    this.written = { ...this.written, vars };
    this.#found = undefined;
  }

  /** Notes the query that gives the rows of a rule's table, if that is a view. */
  noteQuery(query: WrittenQuery): void {
    this.#note("query", query);
  }

  /** One of its queries, if it has that one. */
  queryOf(side: QuerySide): WrittenQuery | undefined {
    return this.written[side];
  }

  /** Notes the views that one of those reads, which may have renamed a secret. */
  noteViews(side: QuerySide, views: SqlView[]): void {
    this.#note(side, { ...this.written[side]!, views });
  }

  #note(side: QuerySide, query: WrittenQuery): void {
    this.written = { ...this.written, [side]: query };
    this.#trace = undefined;
    this.#found = undefined;
  }

  /** Where each column of the check's query comes from. Two of one name share the worse origin. */
  originsOf(columns: readonly string[]): Map<string, Origin> {
    const byName = new Map<string, Origin>();
    if (!this.written.query) return byName;
    this.#trace ??= trace(this.written.query);
    for (const [at, origin] of this.#trace.originsOf(columns).entries()) {
      const name = columns[at];
      const others = [byName.get(name), this.#sourceOrigins.get(name.toLowerCase())];
      byName.set(name, worst([origin, ...others.filter((it) => it !== undefined)]));
    }
    return byName;
  }

  /** Whether the check itself spells a name, which then is not stored data. */
  spells(name: string): boolean {
    this.#spelt ??= new Set(this.#tokens.map(({ text }) => text));
    return this.#spelt.has(name) && !this.literals.has(name);
  }

  /**
   * Whether a value cannot be any of the secrets that the check names, as 441.5 is no latitude.
   * Arithmetic could have made it from one that is.
   */
  rulesOut(value: Value): boolean {
    const computes = this.#tokens.some((token, at) =>
      is(token, "+", "*", "/", "^") && !is(this.#tokens[at - 1], "(")
    );
    return this.namesAny && !computes &&
      !this.#sensitiveNames.some((name) => isSensitiveValue(name, value));
  }
}

function isWrittenKey(first: Token | undefined, next: Token | undefined): boolean {
  const isLiteral = first?.kind === "number" ||
    (first?.kind === "text" && !first.text.includes("${"));
  return is(first, "FOR") || (isLiteral && is(next, "]", ")", ","));
}
