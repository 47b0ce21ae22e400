// Numbers and times, whether stored as such or as text, as positions on one line.

import type { Population } from "../../graph/population.ts";
import { epochNanos } from "../../values/time.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { propertyText } from "../claim.ts";
import { namesCode } from "../names.ts";
import type { Subject } from "../subject.ts";
import { familyOf } from "../values/families.ts";

/** How a property's values are put in order. A time's position is in days since 1970. */
export interface Axis {
  /** The type that `value_range` knows the values by, or would once they were converted. */
  type: "number" | "date" | "datetime";
  asText: boolean;
  /** Undefined for a value of another type. */
  positionOf(value: Value): number | undefined;
  /** Cypher that is true if the value is below or above a position: for a time, that whole day. */
  beyond(side: Side, position: number): string;
}

/** An end of a range. */
export type Side = "min" | "max";

const MS_PER_DAY = 86_400_000;
const NANOS_PER_MS = 1_000_000n;
const DECIMAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$/;
/** Text that starts with an ISO date. Other years are reported as of an odd shape. */
export const ISO_TEXT = "[12][0-9]{3}-[0-9]{2}-.*";
const ISO_DAY = /^[12]\d{3}-\d\d-\d\d/;
const CONSTRUCTORS: Record<string, (day: string) => string> = {
  DATE: (day) => `date('${day}')`,
  "LOCAL DATETIME": (day) => `localdatetime('${day}T00:00')`,
  "ZONED DATETIME": (day) => `datetime('${day}T00:00Z')`,
};

/** The axis of a property that holds quantities or times. An identifier has none. */
export function axisOf({ population, property, tally }: Subject): Axis | undefined {
  const { name, types } = property;
  const look = tally?.look.kind;
  if (look === "number") return numberTextAxis(population, name);
  if (look === "date" || look === "datetime") return timeTextAxis(population, name, look);
  const stored = Object.keys(types).filter((type) => look !== "other" || type !== "STRING");
  const family = familyOf(stored[0] ?? "");
  if (family === "number") return namesCode(name) ? undefined : numberAxis(population, name);
  if (family !== "date" && family !== "datetime") return undefined;
  return timeAxis(population, name, family, stored.filter((type) => familyOf(type) === family));
}

/** Whether the profile shows that every position on a property's axis is within some bounds. */
export function liesWithin(
  { population, property, axis }: Subject & { axis: Axis },
  bounds: Record<Side, number>,
): boolean {
  const extents = population.extents?.get(property.name);
  if (!extents || axis.asText) return false;
  const unit = axis.type === "number" ? 1 : MS_PER_DAY;
  return extents.entries().filter(([type]) => familyOf(type) === axis.type)
    .every(([, { min, max }]) => min / unit >= bounds.min && max / unit <= bounds.max);
}

function numberAxis(population: Population, name: string): Axis {
  return {
    type: "number",
    asText: false,
    positionOf: (value) =>
      typeof value === "bigint" || (typeof value === "number" && !isNaN(value))
        ? Number(value)
        : undefined,
    beyond: (side, position) => compared(propertyText(population, name), side, position),
  };
}

function numberTextAxis(population: Population, name: string): Axis {
  const number = `toFloatOrNull(${propertyText(population, name)})`;
  return {
    type: "number",
    asText: true,
    positionOf: (value) => DECIMAL.test(String(value)) ? Number(value) : undefined,
    beyond: (side, position) => compared(number, side, position),
  };
}

function compared(number: string, side: Side, position: number): string {
  const literal = Math.abs(position) > Number.MAX_SAFE_INTEGER
    ? position.toExponential().replace("+", "")
    : position;
  return `${number} ${side === "min" ? "<" : ">"} ${literal}`;
}

function timeAxis(
  population: Population,
  name: string,
  type: Axis["type"],
  stored: string[],
): Axis {
  const value = propertyText(population, name);
  return {
    type,
    asText: false,
    positionOf(value) {
      if (!(value instanceof TimeValue) || !value.type.endsWith(type)) return undefined;
      return Number(epochNanos(value)! / NANOS_PER_MS) / MS_PER_DAY;
    },
    beyond: (side, position) =>
      stored.map((it) => comparedWithDay(value, side, position, CONSTRUCTORS[it])).join(" OR "),
  };
}

function timeTextAxis(population: Population, name: string, type: Axis["type"]): Axis {
  const value = propertyText(population, name);
  return {
    type,
    asText: true,
    positionOf(value) {
      const day = typeof value === "string" ? ISO_DAY.exec(value) : null;
      const position = day ? dayOf(day[0]) : NaN;
      return isNaN(position) ? undefined : position;
    },
    beyond: (side, position) =>
      `${
        comparedWithDay(value, side, position, (day) => `'${day}'`)
      } AND ${value} =~ '${ISO_TEXT}'`,
  };
}

function comparedWithDay(
  value: string,
  side: Side,
  position: number,
  literal: (day: string) => string,
): string {
  if (side === "min") return `${value} < ${literal(formatDay(position))}`;
  return `${value} >= ${literal(formatDay(position + 1))}`;
}

/** The position of a day such as `2024-01-31`. */
export function dayOf(text: string): number {
  return Date.parse(text) / MS_PER_DAY;
}

/** The position of the current day. */
export function today(): number {
  return Math.floor(Date.now() / MS_PER_DAY);
}

const FIRST_DAY = dayOf("0001-01-01");
const LAST_DAY = dayOf("9999-12-31");

/** The day at a position, or else the nearest one whose year has four digits. */
export function formatDay(position: number): string {
  const day = Math.min(Math.max(Math.floor(position), FIRST_DAY), LAST_DAY);
  return new Date(day * MS_PER_DAY).toISOString().slice(0, "YYYY-MM-DD".length);
}
