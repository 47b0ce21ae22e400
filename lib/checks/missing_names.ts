import type { Catalog } from "../graph/catalog.ts";
import type { Graph } from "../graph/graph.ts";
import type { Population } from "../graph/population.ts";
import type { MissingName } from "../sources/source.ts";
import type { Vacuity } from "../graph/vacuity/vacuity.ts";
import { fail } from "../values/problem.ts";
import { escapeControls, nearest, quote } from "../values/text.ts";

/** The labels and types, of those given, that have no members. */
export function emptyNames(graph: Graph, populations: Population[]): Promise<MissingName[]> {
  return graph.once(`empty ${JSON.stringify(populations)}`, () => findEmpty(graph, populations));
}

async function findEmpty(graph: Graph, populations: Population[]): Promise<MissingName[]> {
  const named = populations.filter(({ name }) => name !== undefined);
  const counts = await Promise.all(named.map(graph.count));
  const { labels, types } = graph.catalog;
  return named.filter((_, index) => counts[index] === 0).map(({ kind, name }) => ({
    kind: kind === "node" ? "label" : "relationship type",
    name: name!,
    nearest: nearest(name!, kind === "node" ? labels : types),
  }));
}

/** The properties, of those given, that the server has never seen. */
export function unseenProperties({ propertyKeys }: Catalog, names: string[]): MissingName[] {
  return names.filter((name) => !propertyKeys.includes(name))
    .map((name) => ({ kind: "property", name, nearest: nearest(name, propertyKeys) }));
}

/** A sentence for each: `Nothing has the label "Custmer" (did you mean "Customer"?)`. */
export function formatMissing(missing: MissingName[]): string[] {
  return missing.map(({ kind, name, nearest }) =>
    `Nothing has the ${kind} ${quote(name)}${nearest ? ` (did you mean ${quote(nearest)}?)` : ""}`
  );
}

/** How to make a check that may have nothing to examine run anyway. */
const ALLOW_EMPTY = 'If that is expected, add "allow_empty: true" to the check.';

/** Errors a check that names something absent, since it would pass without examining anything. */
export function refuseMissing(missing: MissingName[], check: { allowEmpty: boolean }): void {
  if (missing.length === 0 || check.allowEmpty) return;
  const { name, nearest } = missing.find((it) => it.nearest) ?? missing[0];
  const fix = nearest
    ? `Replace ${quote(name)} with ${quote(nearest)}, or load the missing data.`
    : `Correct the name ${quote(name)}, or load the missing data.`;
  const message = [...new Set(formatMissing(missing))].join(". ");
  fail("engine.schema_reference_missing", message, `${fix} ${ALLOW_EMPTY}`);
}

/** Errors a check that would pass only because it could not have found anything. */
export function refuseVacuous(reasons: Vacuity[]): void {
  if (reasons.length === 0) return;
  const message = escapeControls([...new Set(reasons.map((it) => it.message))].join(". "));
  fail("engine.nothing_examined", message, `${reasons[0].fix} ${ALLOW_EMPTY}`);
}
