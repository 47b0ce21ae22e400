import { nameWords } from "../../evidence/personal.ts";
import { ordered } from "../../graph/conditions/condition.ts";
import type { Graph } from "../../graph/graph.ts";
import { quote } from "../../values/text.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { type Breaches, breachesOf, never, propertyText, whereKnown } from "../claim.ts";
import { words } from "../names.ts";
import { type Observation, ruleOn } from "../observation.ts";
import { ISO_TEXT } from "../ranges/axis.ts";
import type { Series } from "../ranges/ranges.ts";
import type { Sample } from "../sample.ts";

/** Words for the two ends of one span. */
const SPANS = [
  [
    "start started starts begin begins began from since first startdate starttime dtstart",
    "end ended ends finish finished stop to until last enddate endtime dtend",
  ],
  ["born birth dob birthdate", "died death dod deathdate"],
  ["min minimum low lowest", "max maximum high highest"],
  ["created creation", "updated modified edited deleted closed resolved completed"],
  ["added created creation issue issued invoice", "due deadline"],
  ["open opened", "close closed"],
  ["order ordered placed", "ship shipped delivered delivery"],
  ["issue issued", "expires expiry expiration"],
  ["hire hired joined registered registration", "left terminated termination"],
  ["pickup checkin admitted admission", "dropoff checkout discharged discharge"],
].map(([starts, ends]) => ({ starts: words(starts), ends: words(ends) }));

/** What is only planned may be missed, or met early. */
const PLANS = words(
  "due required expected estimated scheduled planned deadline promised target limit",
);

/** The most pairs that may be out of order, if names say which is first, and if only habit does. */
const MAX_REVERSED = { named: 0.2, habit: 0.015 };
const MIN_PAIRS = { named: 5, habit: 100 };
/** A habit says nothing if this share of pairs is in order even when taken from different members. */
const IN_ORDER_BY_CHANCE = 0.9;
const MAX_CLAIMS = 16;

interface Span {
  start: Series;
  end: Series;
  by: "named" | "habit";
  reversed: number;
}

/** The members whose end is before their start. */
export async function observeOrder(
  graph: Graph,
  sample: Sample,
  all: Series[],
): Promise<Observation[]> {
  const spans = all
    .flatMap((start) => all.flatMap((end) => start === end ? [] : spanOf(sample, start, end) ?? []))
    .filter(({ reversed }) => reversed > 0 || !sample.whole)
    .sort((a, b) => Number(b.by === "named") - Number(a.by === "named"));
  const found = await Promise.all(
    spans.slice(0, MAX_CLAIMS).map((span) => observeSpan(graph, span)),
  );
  return found.flat();
}

function spanOf(sample: Sample, start: Series, end: Series): Span | undefined {
  if (start.axis.type !== end.axis.type || start.axis.asText !== end.axis.asText) return undefined;
  const isTime = start.axis.type !== "number";
  const by = namesSpan(start.property.name, end.property.name, isTime) ? "named" : "habit";
  if (by === "habit" && (!isTime || isPlan(start) || isPlan(end))) return undefined;
  const [starts, ends] = [start, end].map(({ property }) => sample.columns.get(property)!);
  const both = sample.ids.map((_, at) => at).filter((at) =>
    start.positions[at] !== undefined && end.positions[at] !== undefined &&
    areComparable(starts[at], ends[at])
  );
  const isReversed = (at: number, other = at): boolean =>
    isTime && start.axis.asText
      ? ends[other]! < starts[at]!
      : end.positions[other]! < start.positions[at]!;
  const reversed = both.filter((at) => isReversed(at)).length;
  // A sample may show a little more than there is.
  if (both.length < MIN_PAIRS[by] || reversed > 2 * MAX_REVERSED[by] * both.length) {
    return undefined;
  }
  if (by === "habit") {
    const crossed = both.filter((at, index) => !isReversed(at, both.at(-1 - index)));
    const apart = both.filter((at) => end.positions[at]! > start.positions[at]!);
    if (crossed.length > IN_ORDER_BY_CHANCE * both.length && reversed === 0) return undefined;
    if (apart.length * 2 < both.length) return undefined;
  }
  return { start, end, by, reversed };
}

// Numbers must be named alike but for the one word, as `min_price` and `max_price` are.
function namesSpan(start: string, end: string, isTime: boolean): boolean {
  const [first, second] = [start, end].map(nameWords);
  return SPANS.some(({ starts, ends }, index) => {
    const restOfFirst = first.filter((word) => !starts.has(word));
    const restOfSecond = second.filter((word) => !ends.has(word));
    if (restOfFirst.length === first.length || restOfSecond.length === second.length) return false;
    const alike = restOfFirst.join() === restOfSecond.join();
    const isPlanned = [...restOfFirst, ...restOfSecond].some((it) => PLANS.has(it));
    if (isTime) return alike || (index > 0 && !isPlanned);
    return alike && (starts.has("min") || starts.has("born") || isAboutTime(first));
  });
}

// `from_floor` and `start_latitude` may well be above their ends.
function isAboutTime(name: string[]): boolean {
  return name.some((word) => /^(year|date|timestamp|at|page|line|offset)$/.test(word)) ||
    name.join() === "start";
}

function isPlan({ property }: Series): boolean {
  return nameWords(property.name).some((word) => PLANS.has(word));
}

// Text compares letter by letter, which suits only times that are written alike.
function areComparable(a: Value, b: Value): boolean {
  if (a instanceof TimeValue && b instanceof TimeValue) return a.type === b.type;
  return typeof a !== "string" || typeof b !== "string" || !isNaN(Number(a)) ||
    a.length === b.length;
}

async function observeSpan(graph: Graph, span: Span): Promise<Observation[]> {
  const { start, end, by } = span;
  const { population } = start;
  const { offenders, assertion } = await reversedIn(graph, span);
  const examined = Math.min(start.property.count, end.property.count);
  if (offenders.count === 0 || offenders.count > Math.max(1, MAX_REVERSED[by] * examined)) {
    return [];
  }
  const way = start.axis.type === "number" ? "below" : "before";
  const complaint = `have it ${way} their ${quote(start.property.name)}`;
  return [{
    population,
    property: end.property.name,
    topic: `${end.property.name}-after-${start.property.name}`,
    assertion,
    basis: {
      kind: "end_before_start",
      offenders,
      population: end.property.count,
      complaint,
      byHabit: by === "habit",
    },
  }];
}

async function reversedIn(graph: Graph, { start, end }: Span): Promise<Breaches> {
  const { population, axis } = start;
  const properties = [start.property.name, end.property.name];
  const [first, second] = properties.map((name) => propertyText(population, name));
  const claim = (condition: string): Promise<Breaches> =>
    breachesOf(graph, population, condition, properties);
  if (axis.asText && axis.type === "number") {
    return await claim(never(`toFloatOrNull(${second}) < toFloatOrNull(${first})`));
  }
  if (axis.asText) {
    const areTimes = [first, second].map((it) => `${it} =~ '${ISO_TEXT}'`).join(" AND ");
    return await claim(never(`${second} < ${first} AND ${areTimes}`));
  }
  if (axis.type === "number") return await claim(never(`${second} < ${first}`));
  const areZoned = [start, end].every(({ property }) =>
    property.types["ZONED DATETIME"] === property.count
  );
  if (!areZoned) return await claim(whereKnown(`${second} >= ${first}`));
  // Cypher orders one instant by its offset, which `temporal_sanity` does not.
  const [start_property, end_property] = properties;
  const { offenders } = await graph.scan({
    population,
    needs: properties,
    ok: ordered(start_property, end_property, "stored"),
    shows: { kind: "values", properties },
  });
  const options = { start_property, end_property };
  return { offenders, assertion: ruleOn(population, "temporal_sanity", options) };
}
