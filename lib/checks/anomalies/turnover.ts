// Chance moves a figure only through members that came or went. Twenty people, of whom one is new,
// are far steadier than twenty that are drawn afresh each day.
import type { Population } from "../../graph/population.ts";
import { changeOf, overlapOf } from "../drift/sample/sketch.ts";
import type { Observation, Owner } from "./observation.ts";

/** Members that stay are edited too. */
const LEAST = 0.1;
/** What is assumed of a population that was read whole, if nothing tells its members apart. */
const UNKNOWN = 0.35;
/** If more members than this seem replaced, their values may have been overwritten instead. */
const MOST_REPLACED = 0.25;

/** How a population's members changed between two observations. Each share is up to 1. */
export interface Turnover {
  /** The share of the members of both observations that are in only one. It errs high. */
  changed: number;
  /** The share of the later members that are new. It errs low. */
  newcomers: number;
}

const known = new WeakMap<Observation, WeakMap<Observation, Map<string, Turnover>>>();

/** Estimates how many of a population's members came and went. */
export function turnoverOf(
  { kind, name }: Population,
  before: Observation,
  now: Observation,
): Turnover {
  if (name === undefined) return { changed: UNKNOWN, newcomers: 0 };
  // Every figure of a population asks.
  return known.getOrInsertComputed(before, () => new WeakMap())
    .getOrInsertComputed(now, () => new Map())
    .getOrInsertComputed(`${kind} ${name}`, () => ({
      changed: changedOf({ kind, name }, before, now),
      newcomers: newcomersOf({ kind, name }, before, now),
    }));
}

function changedOf(owner: Owner, before: Observation, now: Observation): number {
  const old = before.count(owner);
  const current = now.count(owner);
  const resized = Math.abs(current - old) / Math.max(1, current + old);
  const replaced = sketchedTurnover(owner, before, now) ?? assumedTurnover(owner, before, now);
  return Math.min(1, Math.max(LEAST, resized, replaced));
}

function newcomersOf(owner: Owner, before: Observation, now: Observation): number {
  const old = before.count(owner);
  const current = now.count(owner);
  if (current === 0) return 0;
  const added = current - old;
  // One property alone cannot tell a new member from a fault in that property.
  const shares = changedShares(owner, before, now);
  const cameOrWent = shares.length > 1 ? lowerMedian(shares) * (old + current) : 0;
  const came = (cameOrWent + added) / 2;
  return Math.max(0, added / current, Math.min(MOST_REPLACED, came / current));
}

// A fault in one property changes its values too, so the property that changed most is not believed.
function sketchedTurnover(owner: Owner, before: Observation, now: Observation): number | undefined {
  const shares = changedShares(owner, before, now);
  return shares.length > 0 ? lowerMedian(shares) : undefined;
}

function lowerMedian(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[(numbers.length - 1) >> 1];
}

/** For each property that tells members apart, the share of its values that came or went. */
function changedShares(owner: Owner, before: Observation, now: Observation): number[] {
  const properties = before.sample(owner)?.whole.properties ?? [];
  return properties.flatMap(({ name, identifying, sketch, count }) => {
    const current = identifying && now.values(owner, name);
    if (!sketch || !current?.sketch) return [];
    const change = changeOf(sketch, current.sketch);
    return overlapOf(change, change) / (count + current.count);
  });
}

function assumedTurnover(owner: Owner, before: Observation, now: Observation): number {
  const isSampled = (before.sample(owner)?.whole.size ?? Infinity) < before.count(owner);
  if (isSampled) return 1;
  if (owner.kind === "node") return UNKNOWN;
  // Relationships come and go with their nodes.
  const patterns = [...before.ends(owner.name)?.patterns.values() ?? []];
  const labels = new Set(patterns.flatMap(({ ends }) => ends).filter((it) => it !== null));
  const ofEnds = [...labels].flatMap((name) =>
    sketchedTurnover({ kind: "node", name }, before, now) ?? []
  );
  return ofEnds.length > 0 ? Math.max(...ofEnds) : UNKNOWN;
}
