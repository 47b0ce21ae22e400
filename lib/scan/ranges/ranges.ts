// A sample sets fences around a property's numbers or times. Unless the profile shows that there are
// none, one pass counts the members beyond them. Only if there are some are their values judged.

import { cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { addTo } from "../../graph/measure/totals.ts";
import { selectOffenders } from "../../graph/offenders.ts";
import type { PropertyProfile } from "../../graph/profile/layout.ts";
import { TimeValue, type Value, type ValueMap } from "../../values/value.ts";
import { breachesOf, never, propertyText } from "../claim.ts";
import { FINDING_KINDS } from "../kinds.ts";
import { type Assertion, type Observation, ruleOn } from "../observation.ts";
import type { Subject } from "../subject.ts";
import type { Sample } from "../sample.ts";
import { countOfFamily } from "../values/families.ts";
import { type Axis, axisOf, formatDay, liesWithin, type Side } from "./axis.ts";
import { type Bulk, type Cut, firstCut } from "./bulk.ts";
import { numberBulk } from "./numbers.ts";
import { timeBulk } from "./times.ts";

/** A property that holds numbers or times, with the positions of a sample of them. */
export interface Series extends Subject {
  axis: Axis;
  positions: (number | undefined)[];
  /** Whether the sample has every member. */
  whole: boolean;
}

const SIDES = ["min", "max"] as const;
/** How many distinct values beyond the fences are read. */
const MAX_TAIL = 5000n;
/** 1970-01-01 is a spike if it is at least this common, and this many times as common as expected. */
const MIN_SPIKE = 3;
const SPIKE_RATIO = 5;
/** The days on each side of it that show what to expect. */
const NEARBY_DAYS = 3653;

/** A property as a series, if it holds quantities or times. */
export function seriesOf(subject: Subject, { columns, whole }: Sample): Series | undefined {
  const axis = axisOf(subject);
  const values = columns.get(subject.property);
  return axis && values && { ...subject, axis, positions: values.map(axis.positionOf), whole };
}

/** The impossible, default and far-out values of a property. If it can, it notes a ceiling on them. */
export async function observeRange(
  graph: Graph,
  series: Series,
  ceilings: Map<PropertyProfile, number>,
): Promise<Observation[]> {
  const { axis, property } = series;
  const sampled = series.positions.filter((it) => it !== undefined);
  const bulk = axis.type === "number"
    ? numberBulk(series, sampled)
    : timeBulk(property.name, sampled);
  if (!bulk) return [];
  const counts = new Map<number, number>();
  for (const position of sampled) addTo(counts, position, 1);
  if (!series.whole && !liesWithin(series, bulk.fences)) {
    await readTails(graph, series, bulk, counts);
  }
  if (axis.type === "number" && !axis.asText && counts.size < MAX_TAIL) {
    ceilings.set(property, Math.max(bulk.fences.max, ...counts.keys()));
  }
  const found = SIDES.flatMap((side) => {
    const cut = firstCut(bulk, side, counts);
    return cut ? [{ ...cut, side }] : [];
  });
  const cuts = found.every((it) => it.doubtful) ? found : found.filter((it) => !it.doubtful);
  const keepsEpoch = !cuts.some(({ side, bound }) => side === "min" ? bound > 0 : bound < 0);
  const mayHaveEpoch = counts.keys().some((it) => Math.floor(it) === 0) ||
    (!series.whole && bulk.fences.min <= 0 && bulk.fences.max >= 0);
  const parts = await Promise.all([
    cuts.length > 0 ? outOfBounds(graph, series, cuts) : [],
    axis.type !== "number" && keepsEpoch && mayHaveEpoch
      ? spikeAtEpoch(graph, series, sampled)
      : [],
  ]);
  return parts.flat();
}

// Puts the exact count of each value beyond the fences into `counts`.
async function readTails(
  graph: Graph,
  { population, property, axis }: Series,
  { fences }: Bulk,
  counts: Map<number, number>,
): Promise<void> {
  const outside = SIDES.map((side) => axis.beyond(side, fences[side])).join(" OR ");
  const { offenders } = await breachesOf(graph, population, never(outside), [property.name]);
  if (offenders.count === 0) return;
  const rows = await graph.query(
    cypher`${selectOffenders(offenders, offenders.count)}
RETURN value, count(*) LIMIT ${MAX_TAIL}`,
    population.count,
  );
  for (const [value, count] of rows) {
    const position = axis.positionOf(value);
    if (position !== undefined) counts.set(position, Number(count));
  }
}

type SidedCut = Cut & { side: Side };

async function outOfBounds(graph: Graph, series: Series, cuts: SidedCut[]): Promise<Observation[]> {
  const { population, property: { name: property, count }, axis } = series;
  const outside = cuts.map(({ side, bound }) => axis.beyond(side, bound)).join(" OR ");
  const { offenders, assertion } = await breachesOf(graph, population, never(outside), [property]);
  if (offenders.count === 0) return [];
  const kind = FINDING_KINDS.find((kind) => cuts.some((cut) => cut.kind === kind))!;
  const complaint = `hold ${[...new Set(cuts.map((cut) => cut.complaint))].join(", or ")}`;
  const checked = axis.asText ? undefined : countOfFamily(series.property, axis.type);
  return [{
    population,
    property,
    topic: `${property}-in-range`,
    assertion: axis.asText ? assertionOnText(series, cuts) ?? assertion : rangeRule(series, cuts),
    basis: { kind, offenders, population: count, checked, complaint, doubtful: cuts[0].doubtful },
  }];
}

function rangeRule({ population, property, axis }: Series, cuts: SidedCut[]): Assertion {
  const boundOf = ({ bound, isToday }: Cut): Value => {
    if (isToday) return "today";
    if (axis.type !== "number") return new TimeValue("date", formatDay(bound));
    return Number.isSafeInteger(bound) ? BigInt(bound) : bound;
  };
  const bounds: ValueMap = Object.fromEntries(cuts.map((cut) => [cut.side, boundOf(cut)]));
  return ruleOn(population, "value_range", {
    property: property.name,
    ...bounds,
    of_type: axis.type,
  });
}

// The condition that was counted, but with the clock in place of tomorrow's date.
function assertionOnText({ population, axis }: Series, cuts: SidedCut[]): Assertion | undefined {
  const moving = cuts.find(({ isToday }) => isToday);
  if (!moving) return undefined;
  const outside = cuts.map(({ side, bound }) => axis.beyond(side, bound)).join(" OR ")
    .replace(`'${formatDay(moving.bound + 1)}'`, "toString(date() + duration('P1D'))");
  return ruleOn(population, "assert", { condition: never(outside) });
}

// Among dates of birth, 1970-01-01 lies inside the range, and shows only by how many have it.
async function spikeAtEpoch(
  graph: Graph,
  series: Series,
  sampled: number[],
): Promise<Observation[]> {
  const { population, property: { name: property, count } } = series;
  const text = `toStringOrNull(${propertyText(population, property)})`;
  const claim = never(`${text} STARTS WITH '1970-01-01'`);
  const { offenders, assertion } = await breachesOf(graph, population, claim, [property]);
  const nearby = sampled.map(Math.floor).filter((day) => day !== 0 && Math.abs(day) <= NEARBY_DAYS);
  // Where only the year is known, every 1 January is a spike.
  const newYears = nearby.filter((day) => formatDay(day).endsWith("01-01"));
  const usual = Math.max(
    nearby.length / (2 * NEARBY_DAYS),
    newYears.length / new Set([0, ...newYears]).size,
  );
  const expected = usual * count / sampled.length;
  if (offenders.count < Math.max(MIN_SPIKE, SPIKE_RATIO * expected)) return [];
  const complaint = "hold 1970-01-01, a common default, far more often than any day near it";
  return [{
    population,
    property,
    topic: `${property}-not-epoch`,
    assertion,
    basis: { kind: "default_value", offenders, population: count, complaint },
  }];
}
