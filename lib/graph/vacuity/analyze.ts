import type { ValueMap } from "../../values/value.ts";
import type { Token } from "../../values/terms.ts";
import { parseCypher } from "../syntax/parse.ts";
import { rowsOf } from "./clauses.ts";
import { closesCycle, isFollowedBothWays } from "./directions.ts";
import type { Context, Effect } from "./meaning.ts";
import type { DataNeed } from "./needs.ts";

/** What a query needs from the data. Needs whose absence it may be asserting are left out. */
export interface Analysis {
  /** The properties that it reads from nodes and relationships. */
  propertyKeys: string[];
  /** Without one of these it has no rows, or none from one branch of an OR or a UNION. */
  toFindRows: DataNeed[];
  /** Without one of these, a total that it returns is the same whatever else the data holds. */
  toVaryValues: DataNeed[];
  /** Without one of these, its one row passes a condition for sure. */
  toDropRow: DataNeed[];
}

/** Works out what a query needs, from its text and parameters alone. */
export function analyze(tokens: Token[], params: ValueMap): Analysis {
  const query = parseCypher(tokens);
  if (!query) return { propertyKeys: [], toFindRows: [], toVaryValues: [], toDropRow: [] };
  const context: Context = {
    params,
    rowsOf: (query, scope) => rowsOf(query, scope, context),
    propertyKeys: new Set(),
    typeTested: new Set(),
    matches: [],
    keptBy: [],
  };
  const { scope, emptiedBy, single } = rowsOf(query, new Map(), context, true);
  // Other columns describe rows, and may well be null for all of them.
  const totals = [...scope.values()].filter(({ counts }) => single || counts);
  return {
    propertyKeys: [...context.propertyKeys],
    toFindRows: testedNeeds(emptiedBy, context),
    toVaryValues: testedNeeds(totals.flatMap(({ effects }) => effects), context),
    toDropRow: testedNeeds(context.keptBy, context),
  };
}

function testedNeeds(effects: Effect[], context: Context): DataNeed[] {
  return effects.flatMap(needOf).filter((need) => !isAllowedFor(need, context));
}

// One bare step may forbid its direction. Among several, a step that occurs only the other way
// round is taken for a mistake, since the others could then never matter.
function needOf({ need, tested }: Effect): DataNeed[] {
  if (tested) return [need];
  return need.is === "step" && need.isJoined ? [{ ...need, onlyIfReversed: true }] : [];
}

// A query that tests a property's type, or follows a step both ways, knows that one may not occur.
function isAllowedFor(need: DataNeed, { typeTested, matches }: Context): boolean {
  if (need.is === "kind") return typeTested.has(need.property.key);
  if (need.is === "same kind") return need.properties.some(({ key }) => typeTested.has(key));
  if (need.is !== "step" || !need.step.directed) return false;
  if (need.onlyIfReversed && closesCycle(need.step, matches)) return true;
  return isFollowedBothWays(need.step, matches);
}
