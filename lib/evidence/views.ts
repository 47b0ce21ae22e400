// A SQL view may rename a secret, so masking reads the definitions of those that a query names.

import type { Link } from "../sources/link.ts";
import { besideView } from "../sources/sql/paths.ts";
import type { Limits } from "../work/limits.ts";
import { is, type Token } from "../values/terms.ts";
import type { SqlView } from "./origin/origin.ts";
import { trace, type WrittenQuery } from "./origin/query.ts";
import { readQuery, selectAllFrom } from "./origin/read.ts";
import { type QuerySide, Secrets } from "./secrets.ts";
import type { ShowOptions } from "./show.ts";

/** The definitions that a run has looked up, by path. A table has none. */
const definitions = new WeakMap<Link, Map<string, string | undefined>>();

/** Tells a check's secrets of the views that one of its queries reads. Call it before the query. */
export async function followViews(
  { secrets, reveal }: ShowOptions,
  side: QuerySide,
  link: Link,
  limits: Limits,
): Promise<void> {
  const query = secrets?.queryOf(side);
  if (reveal || !secrets || !query || !link.source.viewDefinition) return;
  secrets.noteViews(side, await viewsReadBy(query, link, limits));
}

/** What is secret in the rows of a view, named as a person typed it. Undefined for anything else. */
export async function secretsOfView(
  name: string,
  link: Link,
  limits: Limits,
): Promise<Secrets | undefined> {
  const path = await link.use(async (source) => await source.pathOf?.(name, limits));
  return path && await secretsOfPath(path, link, limits);
}

/** The same for a table or view that has been found. */
export async function secretsOfPath(
  path: string[],
  link: Link,
  limits: Limits,
): Promise<Secrets | undefined> {
  const query = selectAllFrom(path, link.source.provider);
  const views = await viewsReadBy(query, link, limits);
  return views.length > 0 ? new Secrets({ query: { ...query, views } }) : undefined;
}

// The views that a query reads, and those that they read, innermost first.
async function viewsReadBy(query: WrittenQuery, link: Link, limits: Limits): Promise<SqlView[]> {
  const { provider } = link.source;
  const views: SqlView[] = [];
  const seen = new Set<string>();
  const follow = async (reader: WrittenQuery, place: string[] = []): Promise<void> => {
    for (const parts of trace(reader).stored ?? []) {
      // PostgreSQL reads a name without quotes in lower case.
      const path = parts.map(({ kind, text }) =>
        kind === "word" && provider === "postgres" ? text.toLowerCase() : text
      );
      if (path.length === 0) continue;
      await add(path);
      // Trino keeps a view's names as they were typed, most often from the view's own schema.
      if (provider === "trino") await add(besideView(place, path));
    }
  };
  const add = async (path: string[]): Promise<void> => {
    if (seen.has(path.join("."))) return;
    seen.add(path.join("."));
    const definition = await definitionOf(path, link, limits);
    if (definition === undefined) return;
    const view = await readQuery(definition, provider);
    await follow({ ...view, tokens: withoutCreate(view.tokens) }, path);
    views.push({ name: path.at(-1)!, tokens: view.tokens });
  };
  await follow(query);
  return views;
}

// Only answers are shared. A lookup under way has one check's timeout, which must not fail another.
async function definitionOf(
  path: string[],
  link: Link,
  limits: Limits,
): Promise<string | undefined> {
  const known = definitions.getOrInsertComputed(link, () => new Map());
  const key = JSON.stringify(path);
  if (!known.has(key)) {
    known.set(
      key,
      await link.use((source) => source.viewDefinition!(path, limits)),
    );
  }
  return known.get(key);
}

// A definition may start with `CREATE VIEW name AS`.
function withoutCreate(tokens: Token[]): Token[] {
  if (!is(tokens[0], "CREATE")) return tokens;
  return tokens.slice(tokens.findIndex((it) => is(it, "AS")) + 1);
}
