import type { Clause, Expression, Projection, Query } from "../syntax/tree.ts";
import { Expressions } from "./expressions.ts";
import { emptying } from "./functions.ts";
import { combine } from "./logic.ts";
import {
  anyOneOf,
  becoming,
  blocking,
  type Context,
  distinct,
  type Effect,
  NOTHING_KNOWN,
  type QueryScope,
  type Rows,
} from "./meaning.ts";
import { keyOf } from "./needs.ts";
import { bindPaths } from "./paths.ts";

/** Follows a query's clauses. `single` says that it starts from one row, as a whole query does. */
export function rowsOf(query: Query, scope: QueryScope, context: Context, single = false): Rows {
  const branches = query.map((clauses) =>
    clauses.reduce(
      (rows: Rows, clause) => after(clause, rows, context),
      { scope, emptiedBy: [], single },
    )
  );
  if (branches.length === 1) return branches[0];
  const columns: QueryScope = new Map();
  for (const name of branches[0].scope.keys()) {
    const meanings = branches.map((it) => it.scope.get(name) ?? NOTHING_KNOWN);
    columns.set(name, { ...anyOneOf(meanings), effects: meanings.flatMap((it) => it.effects) });
  }
  // Each branch of a UNION is a check of its own, and must be able to find something.
  const emptiedBy = branches.flatMap((it) => it.emptiedBy);
  return { scope: columns, emptiedBy, single: branches.every((it) => it.single) };
}

function after(clause: Clause, rows: Rows, context: Context): Rows {
  switch (clause.is) {
    case "match": {
      const scope = new Map(rows.scope);
      const { rels, conditions } = bindPaths(clause.paths, clause.where, scope);
      context.matches.push(rels);
      const own = rels.flatMap(({ steps }) => steps)
        .map((step): Effect => ({ need: { is: "step", step }, value: false, tested: false }));
      if (clause.where) conditions.push(clause.where);
      const earlier = clause.optional ? [] : rows.emptiedBy;
      const needsSeveral = rels.length + Number(earlier.some(isOfStep)) > 1;
      const emptiedBy = [...own, ...earlier].map((it) => needsSeveral ? joined(it) : it);
      const matched = filter({ scope, emptiedBy, single: false }, conditions, context);
      return clause.optional ? optionally(rows, matched) : matched;
    }
    case "filter":
      return filter(rows, [clause.where], context);
    case "unwind": {
      const list = new Expressions(rows, context).meaningOf(clause.list);
      const item = { ...list.item ?? NOTHING_KNOWN, constant: undefined };
      const scope = new Map(rows.scope).set(clause.variable, item);
      return { scope, emptiedBy: [...rows.emptiedBy, ...emptying(list)], single: false };
    }
    case "subquery": {
      const inner = rowsOf(clause.query, rows.scope, context);
      const scope = new Map([...rows.scope, ...inner.scope]);
      if (clause.optional) return optionally(rows, { ...inner, scope });
      const needsSeveral = [rows, inner].every(({ emptiedBy }) => emptiedBy.some(isOfStep));
      const emptiedBy = [...rows.emptiedBy, ...inner.emptiedBy].map((it) =>
        needsSeveral ? joined(it) : it
      );
      return { scope, emptiedBy, single: rows.single && inner.single };
    }
    case "procedure": {
      const scope = new Map(rows.scope);
      for (const name of clause.yields) scope.set(name, NOTHING_KNOWN);
      return { ...rows, scope, single: false };
    }
    case "projection":
      return project(clause, rows, context);
  }
}

function isOfStep({ need }: Effect): boolean {
  return need.is === "step";
}

function joined(effect: Effect): Effect {
  const { need } = effect;
  return need.is === "step" ? { ...effect, need: { ...need, isJoined: true } } : effect;
}

// Where an optional clause finds nothing, the rows stay and its variables are null.
function optionally(before: Rows, { scope, emptiedBy }: Rows): Rows {
  const nullable: QueryScope = new Map();
  for (const [name, meaning] of scope) {
    const effects = [...becoming(null, emptiedBy), ...meaning.effects];
    nullable.set(name, before.scope.get(name) ?? { ...meaning, effects });
  }
  return { scope: nullable, emptiedBy: before.emptiedBy, single: false };
}

function filter(rows: Rows, conditions: Expression[], context: Context): Rows {
  if (conditions.length === 0) return rows;
  const expressions = new Expressions(rows, context);
  const effects = combine("AND", conditions.map((it) => expressions.meaningOf(it)));
  if (rows.single) context.keptBy.push(...effects.filter(({ value }) => value === true));
  const emptiedBy = [
    ...rows.emptiedBy.map((it) => filtered(it, effects)),
    ...blocking({ effects }),
  ];
  return { ...rows, emptiedBy: distinct(emptiedBy) };
}

/**
 * A bare pattern may be a forbidden one, but a pattern whose rows are then filtered is expected to
 * occur. If the filter tests no value, as `a <> b` does not, the pattern may still be a forbidden
 * one with an exception. Then only a step that occurs the other way round is taken for a mistake.
 */
function filtered(effect: Effect, ofCondition: Effect[]): Effect {
  const { need } = effect;
  if (ofCondition.some(({ tested }) => tested)) {
    return {
      ...effect,
      need: need.is === "step" ? { is: "step", step: need.step } : need,
      tested: true,
    };
  }
  if (effect.tested || ofCondition.some((it) => keyOf(it.need) === keyOf(need))) return effect;
  const lenient = need.is === "step" ? { ...need, onlyIfReversed: true } : need;
  return { ...effect, need: lenient, tested: true };
}

function project({ keepsAll, items }: Projection, rows: Rows, context: Context): Rows {
  const scope: QueryScope = new Map(keepsAll ? rows.scope : []);
  const expressions = new Expressions(rows, context);
  let groups = keepsAll;
  for (const { name, expression } of items) {
    const aggregatesBefore = expressions.aggregates;
    const meaning = expressions.meaningOf(expression);
    scope.set(name, meaning);
    if (expressions.aggregates === aggregatesBefore && meaning.constant === undefined) {
      groups = true;
    }
  }
  // Aggregates with nothing to group by give one row even from none.
  if (expressions.aggregates > 0 && !groups) return { scope, emptiedBy: [], single: true };
  return { ...rows, scope };
}
