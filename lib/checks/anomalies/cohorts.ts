// A load often brings members of one sort: one country's airports, or one supplier's products.
// They differ from the rest in many properties at once, where a fault damages one or two. Or they
// share one value of the property that names their sort, which has many values.
import { SPREAD_POINTS } from "../../results/baseline/baseline.ts";
import type { Move } from "./aspect.ts";
import { COMMONEST } from "./aspects/categories.ts";
import { magnitudesOf } from "./aspects/values_view.ts";
import { type Figure, formatOwner } from "./figures.ts";
import type { Observation, Owner } from "./observation.ts";
import { turnoverOf } from "./turnover.ts";

/** A figure, and how it moved since the last accepted observation. */
export interface Moved {
  figure: Figure;
  move: Move;
}

/** New members are a cohort if they differ in this many properties, and in this share of all. */
const DIFFERING = { properties: 3, share: 0.2 };

/** The moves that are not explained by a cohort of new members. */
export function apartFromCohorts(moves: Moved[], before: Observation, now: Observation): Moved[] {
  const natural = moves.filter((it) => mayComeFromNewcomers(it, before, now));
  const byOwner = Map.groupBy(natural, ({ figure }) => formatOwner(figure.subject.owner as Owner));
  const bySubject = Map.groupBy(natural, ({ figure }) => figure.subject.name);
  const explained = new Set([
    ...byOwner.values().filter((it) => isCohort(it, before)),
    ...bySubject.values().filter((it) => it.some((moved) => gathersInOneGroup(moved, before))),
  ].flat());
  return moves.filter((it) => !explained.has(it));
}

function mayComeFromNewcomers(
  { figure, move }: Moved,
  before: Observation,
  now: Observation,
): boolean {
  const { owner, property } = figure.subject;
  if (!move.mayBeNatural || property === undefined) return false;
  const { newcomers } = turnoverOf(owner, before, now);
  if (newcomers === 0) return false;
  return figure.ofNewest || (move.share ?? move.size) <= newcomers + 1 / SPREAD_POINTS;
}

/** `moves` are of one label or type. */
function isCohort(moves: Moved[], before: Observation): boolean {
  const names = new Set(moves.filter(isMarked).map(({ figure }) => figure.subject.property));
  const { properties } = before.population(moves[0].figure.subject.owner as Owner)!;
  return names.size >= Math.max(DIFFERING.properties, DIFFERING.share * properties.length);
}

// Text that sorts members into many groups, as a country does and a status does not.
function gathersInOneGroup(moved: Moved, before: Observation): boolean {
  const { aspect, subject: { owner, property } } = moved.figure;
  if (!aspect.startsWith(COMMONEST.name) || !isMarked(moved)) return false;
  const values = before.values(owner as Owner, property!);
  // Only a property with many different values has a sketch.
  return values?.sketch !== undefined && !magnitudesOf(values);
}

function isMarked({ figure, move }: Moved): boolean {
  return move.size > Math.max(figure.limit.least, move.chance);
}
