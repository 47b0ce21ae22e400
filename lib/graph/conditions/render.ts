import { TimeValue, type Value } from "../../values/value.ts";
import { allOf, anyOf, type Cypher, cypher, id, mapOf, raw } from "../cypher.ts";
import type { Read } from "../population.ts";
import type { Condition, Displayed, Interval } from "./condition.ts";
import { degree, hasLink } from "./links.ts";
import { areOrdered, notBefore } from "./order.ts";
import { CYPHER_TYPES, isOfCypherType } from "./types.ts";

/** A condition as a Cypher expression that stands alone, as after `WHEN`. */
export function renderCondition(condition: Condition, read: Read): Cypher {
  switch (condition.kind) {
    case "present":
      return read.has(condition.property);
    case "type":
      return isOfCypherType(read(condition.property), CYPHER_TYPES[condition.type]);
    case "in":
      return isAmong(read(condition.property), condition.values);
    case "inWords": {
      const words = Object.fromEntries(condition.words.map((word) => [word, true]));
      return cypher`${words}[toStringOrNull(${read(condition.property)})]`;
    }
    case "range":
      return isWithin(read(condition.property), condition);
    case "matches":
      return cypher`${read(condition.property)} =~ ${condition.regex}`;
    case "eachItem":
      return holdsOfEachItem(condition.property, condition.condition, read);
    case "ordered":
      return areOrdered(read(condition.start), read(condition.end), condition.compare);
    case "linked":
      return hasLink(condition.links);
    case "degree":
      return isCountWithin(degree(condition.links), condition);
    case "label":
      return cypher`n:${id(condition.label)}`;
    case "ends": {
      const [start, end] = read.ends;
      return cypher`(${start}:${id(condition.from)} AND ${end}:${id(condition.to)})`;
    }
    case "and":
      return allOf(renderOperands(condition.conditions, read));
    case "or":
      return anyOf(renderOperands(condition.conditions, read));
    case "not": {
      const denied = renderCondition(condition.condition, read);
      return condition.condition.kind === "label" ? cypher`NOT ${denied}` : cypher`NOT (${denied})`;
    }
    case "raw":
      return condition.write(...condition.reads.map((property) => read(property)));
  }
}

/** Conditions as Cypher that can be joined by `AND` or `OR`. Only raw Cypher may hold a bare `OR`. */
export function renderOperands(conditions: Condition[], read: Read): Cypher[] {
  return conditions.map((condition) => {
    const rendered = renderCondition(condition, read);
    return condition.kind === "raw" ? cypher`(${rendered})` : rendered;
  });
}

/** What to show for an offender, as a Cypher expression. */
export function renderDisplayed(displayed: Displayed, read: Read): Cypher {
  switch (displayed.kind) {
    case "value":
    case "type":
      return read(displayed.property);
    case "values":
      return mapOf(displayed.properties, read);
    case "degree":
      return degree(displayed.links);
    case "labels":
      return raw("labels(n)");
    case "endLabels":
      return raw("{from: labels(startNode(r)), to: labels(endNode(r))}");
    case "raw":
      return displayed.write(...displayed.reads.map((property) => read(property)));
  }
}

// `loops` counts the loops around an expression, so that an inner one hides no outer one's item.
function holdsOfEachItem(
  list: string,
  condition: Condition,
  read: Read & { loops?: number },
): Cypher {
  const { has, ends, loops = 0 } = read;
  const item = raw(loops === 0 ? "item" : `item${loops}`);
  const readItem = (property: string): Cypher => property === list ? item : read(property);
  const ofItem = renderCondition(
    condition,
    Object.assign(readItem, { has, ends, loops: loops + 1 }),
  );
  // Adding a list to [] gives that list, and adding a single value gives a list of one.
  return cypher`all(${item} IN [] + ${read(list)} WHERE ${ofItem})`;
}

function isAmong(value: Cypher, values: Value[]): Cypher {
  const listed = isListed(value, values);
  if (!values.includes(NaN)) return listed;
  // NaN is found by differing from itself. So does a list that holds one, hence the test of type.
  return cypher`(${listed} OR (${value} <> ${value} AND ${value} IS :: FLOAT))`;
}

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

// A suite can spell a `UUID` only as text, which the server holds to be unequal to it.
function isListed(value: Cypher, values: Value[]): Cypher {
  const listed = cypher`${value} IN ${values}`;
  const uuids = values.flatMap((it) => typeof it === "string" && UUID.test(it) ? [it] : []);
  if (uuids.length === 0) return listed;
  const isSpelt = cypher`toStringOrNull(${value}) IN [it IN ${uuids} | toLower(it)]`;
  return cypher`(${listed} OR (${isOfCypherType(value, "UUID")} AND ${isSpelt}))`;
}

function isWithin(value: Cypher, { min, max }: Interval<Value>): Cypher {
  const isZoned = [min, max].some((it) => it instanceof TimeValue && it.type === "datetime");
  const atLeast = (high: Cypher, low: Cypher): Cypher =>
    isZoned ? notBefore(high, low) : cypher`${high} >= ${low}`;
  const sides: Cypher[] = [];
  if (min != null) sides.push(atLeast(value, cypher`${min}`));
  if (max != null) sides.push(atLeast(cypher`${max}`, value));
  return allOf(sides);
}

/** Whether a count lies within the bounds. */
export function isCountWithin(count: Cypher, { min, max }: Interval): Cypher {
  if (min != null && min === max) return cypher`${count} = ${BigInt(min)}`;
  const sides: Cypher[] = [];
  if (min != null) sides.push(cypher`${count} >= ${BigInt(min)}`);
  if (max != null) sides.push(cypher`${count} <= ${BigInt(max)}`);
  return allOf(sides);
}
