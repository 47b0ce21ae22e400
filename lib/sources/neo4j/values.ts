import neo4j, {
  type Node,
  type Path,
  type Record as DriverRecord,
  type Relationship,
} from "neo4j-driver";
import { fail } from "../../values/problem.ts";
import { epochNanos } from "../../values/time.ts";
import {
  GraphNode,
  GraphPath,
  GraphRel,
  isMap,
  mapValues,
  Opaque,
  type TimeType,
  TimeValue,
  type Value,
} from "../../values/value.ts";

const { types } = neo4j;

const TIME_TYPES = new Map<unknown, TimeType>([
  [types.Date, "date"],
  [types.DateTime, "datetime"],
  [types.LocalDateTime, "localdatetime"],
  [types.Time, "time"],
  [types.LocalTime, "localtime"],
  [types.Duration, "duration"],
]);

/** A row as the driver decoded it, in our model. */
export function rowOf(record: DriverRecord): Value[] {
  return record.keys.map((_, index) => fromDriver(record.get(index)));
}

function fromDriver(value: unknown): Value {
  if (typeof value !== "object" || value === null) return value as Value;
  try {
    return fromObject(value);
  } catch {
    // The driver hands over what it cannot decode as an object that throws when it is touched.
    return new Opaque("other", "<a value that the driver cannot decode>");
  }
}

function fromObject(value: object): Value {
  if (value instanceof TimeValue) return value;
  if (Array.isArray(value)) return value.map(fromDriver);
  const time = TIME_TYPES.get(value.constructor);
  // The driver pads a fraction to nine digits.
  if (time) return new TimeValue(time, String(value).replace(/(\.\d*[1-9])0+(?!\d)/, "$1"));
  if (isMap(value)) return mapValues(value, fromDriver);
  if (value instanceof types.Node) return nodeOf(value);
  if (value instanceof types.Relationship) return relOf(value);
  if (value instanceof types.Path) return pathOf(value);
  if (value instanceof Int8Array) return new Uint8Array(value);
  if (neo4j.isVector(value)) return numbersOf(value.asTypedArray());
  if (neo4j.isUUID(value)) return String(value);
  return new Opaque(value instanceof types.Point ? "point" : "other", String(value));
}

// A `VECTOR` is compared and shown as the list of its numbers, as any other embedding is.
function numbersOf(coordinates: Iterable<number | bigint>): Value[] {
  const isFloat = coordinates instanceof Float32Array || coordinates instanceof Float64Array;
  return Array.from(coordinates, (it) => isFloat ? it : BigInt(it));
}

function nodeOf({ elementId, labels, properties }: Node): GraphNode {
  return new GraphNode(elementId, labels, mapValues(properties, fromDriver));
}

function relOf(rel: Relationship): GraphRel {
  const { elementId, type, startNodeElementId: start, endNodeElementId: end, properties } = rel;
  return new GraphRel(elementId, type, start, end, mapValues(properties, fromDriver));
}

function pathOf({ start, segments }: Path): GraphPath {
  const steps = segments.flatMap(({ relationship, end }) => [relOf(relationship), nodeOf(end)]);
  return new GraphPath([nodeOf(start), ...steps]);
}

/** A value from a suite, as the driver must be given it. */
export function toDriver(value: Value): unknown {
  if (typeof value === "bigint" && value !== BigInt.asIntN(64, value)) {
    const message = `The integer ${value} does not fit in 64 bits`;
    fail("engine.invalid_check", message, "Quote it if it is text, or write it as a float.");
  }
  if (Array.isArray(value)) return value.map(toDriver);
  if (value instanceof TimeValue) return timeOf(value);
  return isMap(value) ? mapValues(value, toDriver) : value;
}

// YAML spells only dates and timestamps.
function timeOf(value: TimeValue): unknown {
  const [year, month, day, hour, minute, second] = value.text.split(/\D/).map(Number);
  if (value.type === "date") return new types.Date(year, month, day);
  const local = value.text.replace(/(Z|[+-]\d\d:\d\d)$/, "");
  const nanos = Number((local.split(".")[1] ?? "").padEnd(9, "0"));
  const fields = [year, month, day, hour, minute, second, nanos] as const;
  if (value.type === "localdatetime") return new types.LocalDateTime(...fields);
  const offset = epochNanos(new TimeValue("localdatetime", local))! - epochNanos(value)!;
  return new types.DateTime(...fields, Number(offset / 1_000_000_000n));
}
