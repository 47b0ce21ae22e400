// Finds the secrets that a person wrote in a check, so that they can be masked wherever it is quoted.

import { mayBePlaceholder } from "../values/placeholder.ts";
import type { Token } from "../values/terms.ts";
import { isMap, type Value, type ValueMap } from "../values/value.ts";
import { isHeldSecret, namesContent } from "./holders.ts";
import { holdersIn, variableOf } from "./origin/labels.ts";
import { comparedWithSecrets, qualifierOf } from "./origin/literals.ts";
import type { Trace } from "./origin/origin.ts";
import type { WrittenQuery } from "./origin/query.ts";
import { isSensitiveName, isSensitiveValue } from "./personal.ts";
import { personalSpans } from "./personal_formats.ts";

/** A shorter number that a query holds is a count or a flag, and too common to be hunted down. */
const MIN_SECRET_DIGITS = 4;

/** What one check says that bears on masking. */
export interface Written {
  /** The query whose rows are shown. */
  query?: WrittenQuery;
  /** That of its `same_as`. */
  source?: WrittenQuery;
  /** A `where`, or the conditions of a config.hcl. */
  conditions?: WrittenQuery[];
  /** The properties that a rule reads. */
  properties?: string[];
  /** The label or the type that has them. */
  owners?: string[];
  /** What a rule compares them with. */
  values?: Value[];
  /** The keys of its waivers. */
  waived?: ValueMap[];
  /** The variables that it uses. */
  vars?: ValueMap;
}

/** The secrets that are written in a check. */
export interface WrittenSecrets {
  /** Their text. */
  literals: ReadonlySet<string>;
  /** The names of the parameters that are compared with a secret. */
  parameters: ReadonlySet<string>;
  /** The lines of comments in its queries that hold something personal. */
  comments: readonly string[];
}

/** All the queries and conditions of a check. */
export function queriesOf({ query, source, conditions = [] }: Written): WrittenQuery[] {
  return [query, source, ...conditions].filter((it) => it !== undefined);
}

/** Finds them. `traces` are those of the check's queries, which may have renamed a secret. */
export function findWrittenSecrets(written: Written, traces: Trace[]): WrittenSecrets {
  const compared = comparedTokens(written, traces);
  const personal = queriesOf(written).flatMap(({ tokens }) => tokens)
    .filter((token) => isSecretLiteral(token) && personalSpans(token.text).length > 0);
  const parameters = new Set(
    compared.filter(({ kind }) => kind === "parameter").map(({ text }) => text),
  );
  const texts = [
    ...secretVars(written, parameters).map(textOf),
    ...[...compared.filter(isSecretLiteral), ...personal].map(({ text }) => text),
    ...listedValues(written, traces).filter((it) => typeof it !== "boolean").map(textOf),
  ];
  return {
    literals: new Set(texts.filter((text) => !mayBePlaceholder(text.trim()))),
    parameters,
    // Line by line, as a column that is named after its text is shown with line breaks escaped.
    comments: queriesOf(written).flatMap(({ comments }) => comments).flatMap((it) =>
      it.split(/\p{Cc}/u)
    ).filter((it) => personalSpans(it).length > 0),
  };
}

// The literals and parameters that are equated with a secret, under whatever name.
function comparedTokens(written: Written, traces: Trace[]): Token[] {
  const queries = queriesOf(written);
  const holders = queries.filter(({ provider }) => provider === "neo4j")
    .map(({ tokens }) => holdersIn(tokens));
  const isSecretAt = (tokens: readonly Token[], at: number): boolean => {
    const name = tokens[at].text;
    if (isSensitiveName(name)) return true;
    if (traces.some(({ secretAliases }) => secretAliases.has(name.toLowerCase()))) return true;
    if (!namesContent(name)) return false;
    return isHeldSecret(written.owners, name) ||
      holders.some(({ holds }) => holds(variableOf(tokens, at), name)) ||
      traces.some(({ mayBeHolder }) => mayBeHolder?.(qualifierOf(tokens, at)));
  };
  return queries.flatMap(({ tokens }) =>
    comparedWithSecrets(tokens, (at) => isSecretAt(tokens, at))
  );
}

// The sensitive values among a rule's `values` and the keys of its waivers.
function listedValues(
  { properties = [], owners, values = [], waived = [] }: Written,
  traces: Trace[],
): Value[] {
  const isSecret = (name: string): boolean =>
    isHeldSecret(owners, name) || traces.some((it) => it.secretAliases.has(name.toLowerCase()));
  const listed = values.filter((value) =>
    properties.some((it) => isSensitiveValue(it, value) || isSecret(it))
  );
  const keys = waived.flatMap((key) => Object.entries(key))
    .filter(([name]) => isSecret(name));
  return [...listed, ...keys.map(([, value]) => value)];
}

// A variable's value may be sent under another name, or stand for an option.
function secretVars({ vars = {} }: Written, compared: ReadonlySet<string>): Value[] {
  return Object.entries(vars).flatMap(([name, value]) =>
    scalarsIn(value).filter((it) => compared.has(name) || isSensitiveValue(name, it))
  ).filter((it) => typeof it === "string" || textOf(it).length >= MIN_SECRET_DIGITS);
}

function scalarsIn(value: Value): Value[] {
  if (value === null || typeof value === "boolean") return [];
  return Array.isArray(value) || isMap(value) ? Object.values(value).flatMap(scalarsIn) : [value];
}

function isSecretLiteral({ kind, text }: Token): boolean {
  return kind === "text" || (kind === "number" && text.length >= MIN_SECRET_DIGITS);
}

function textOf(value: Value): string {
  return typeof value === "object" && value !== null && "text" in value
    ? String(value.text)
    : String(value);
}
