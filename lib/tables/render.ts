// Writes a row test as SQL. It is the twin of `graph/conditions/render.ts`, and must be true of the
// same values. What a column's type settles is folded away, so `type` costs nothing on most tables.

import type {
  Condition,
  Interval,
  Ordered,
  ScalarType,
  StoredType,
} from "../graph/conditions/condition.ts";
import { fail } from "../values/problem.ts";
import { TimeValue, type Value } from "../values/value.ts";
import type { Reading, ReadType, TableDialect } from "./dialect.ts";
import { isAmongNumbers, isNotNaN, isNumeric, isWithinNumbers, readsNumbers } from "./numbers.ts";
import { translateRegex } from "./regex/write.ts";
import type { Relation } from "./relation.ts";
import {
  every,
  FALSE,
  joinSql,
  negated,
  parameter,
  some,
  type Sql,
  sql,
  textValue,
  TRUE,
  unlessTrue,
} from "./sql.ts";
import { isOnSideOfTime, isWithinTimes, readsCalendar } from "./times.ts";

/** Inside a list, the readings of the item that stands for the list's property. */
type Items = ReadonlyMap<string, Reading[]>;

/** The types that a suite names, where one of them covers several that are read. */
const WIDER_TYPES: Partial<Record<ScalarType, ReadType[]>> = {
  number: ["integer", "float"],
  datetime: ["datetime", "localdatetime"],
  time: ["time", "localtime"],
};

/** Besides numbers, the types whose values have an order. */
const ORDERED_TYPES: ReadType[] = [
  "boolean",
  "date",
  "datetime",
  "localdatetime",
  "time",
  "localtime",
];

/**
 * A condition as SQL. But for `present` and `type`, it is right only for rows that have the values
 * that it reads, which a row test asks for in `needs`.
 */
export function renderSql(condition: Condition, table: Relation, items: Items = new Map()): Sql {
  const { dialect } = table;
  const render = (inner: Condition): Sql => renderSql(inner, table, items);
  const anyReading = (property: string, test: (reading: Reading) => Sql): Sql =>
    holdsOfAny(items.get(property) ?? readingsOf(table, property), test);
  switch (condition.kind) {
    case "present":
      return table.has(condition.property);
    case "type": {
      const { property, type } = condition;
      return every(table.has(property), isOfType(table.column(property).readings, type));
    }
    case "in":
      return anyReading(condition.property, (it) => isAmong(it, condition.values, dialect));
    case "range":
      return anyReading(condition.property, (it) => isWithin(it, condition, dialect));
    case "matches": {
      const regex = parameter(translateRegex(condition.regex, dialect.regex));
      return anyReading(condition.property, ({ type, value, isNotUnicode }) => {
        if (isNotUnicode) table.refuseType(table.column(condition.property), "and not in UTF-8");
        return type === "string" ? dialect.matches(value, regex) : FALSE;
      });
    }
    case "eachItem": {
      const { property, condition: ofItem } = condition;
      const [{ everyItem }] = readingsOf(table, property);
      if (!everyItem) return render(ofItem);
      return everyItem((item) => {
        if (item.length === 0) table.refuseType(table.column(property), NOT_READ);
        return renderSql(ofItem, table, new Map([[property, item]]));
      });
    }
    case "ordered":
      return areInOrder(condition, table);
    case "and":
      return every(...condition.conditions.map(render));
    case "or":
      return some(...condition.conditions.map(render));
    case "not":
      return negated(render(condition.condition));
    default: {
      if (condition.kind === "raw" && condition.timeRange) {
        const { reads: [property], timeRange } = condition;
        return anyReading(property, (it) => isWithinTimes(it, timeRange, dialect));
      }
      fail("engine.invalid_check", "The rule has no SQL", 'Write the test with "assert".');
    }
  }
}

/**
 * True where a condition is false or unknown, among the rows that have the values in `needs`. It is
 * never unknown for those rows.
 */
export function renderViolation(ok: Condition, table: Relation, needs: string[]): Sql {
  if (ok.kind === "type" && needs.includes(ok.property)) {
    return negated(isOfType(table.column(ok.property).readings, ok.type));
  }
  return (isCertain(ok, table.dialect, needs) ? negated : unlessTrue)(renderSql(ok, table));
}

/** Whether a condition is never unknown for a row that has the values in `needs`. */
function isCertain(condition: Condition, dialect: TableDialect, needs: string[]): boolean {
  switch (condition.kind) {
    case "present":
    case "type":
      return true;
    case "and":
      return condition.conditions.every((it) => isCertain(it, dialect, needs));
    case "eachItem":
      return needs.includes(condition.property) && isCertain(condition.condition, dialect, needs);
    case "in":
    case "range":
    case "matches":
      return !!dialect.comparesCertainly && needs.includes(condition.property);
    default:
      return false;
  }
}

const NOT_READ = "which has no counterpart on a graph";

function readingsOf(table: Relation, property: string): Reading[] {
  const column = table.column(property);
  return column.readings.length > 0 ? column.readings : table.refuseType(column, NOT_READ);
}

/** The value can be read in some way for which the test is true. */
function holdsOfAny(readings: Reading[], test: (reading: Reading) => Sql): Sql {
  return some(...readings.map((reading) => every(reading.when, test(reading))));
}

function isOfType(readings: Reading[], type: StoredType): Sql {
  if (type === "uuid" || type === "vector") {
    const fix = 'Leave the type out. A column of UUIDs is of type "string".';
    fail("engine.invalid_check", `Only a graph has the type "${type}"`, fix);
  }
  const itemType = /^list<(.*)>$/.exec(type)?.[1] as ScalarType | undefined;
  const wanted = WIDER_TYPES[type as ScalarType] ?? [type];
  return holdsOfAny(readings, ({ type, everyItem }) => {
    if (itemType && everyItem) return everyItem((item) => isOfType(item, itemType));
    return (wanted as string[]).includes(type) ? TRUE : FALSE;
  });
}

// Only values of the reading's own kind are listed, or the database would convert '7' to 7.
function isAmong(reading: Reading, values: Value[], dialect: TableDialect): Sql {
  if (readsNumbers(reading)) return isAmongNumbers(reading, values.filter(isNumeric));
  const literals = values.flatMap((value) => {
    if (typeof value === "string" && reading.type === "string") return [textValue(value)];
    if (typeof value === "boolean" && reading.type === "boolean") return [value ? TRUE : FALSE];
    const isDate = value instanceof TimeValue && value.type === "date" && reading.type === "date";
    return isDate ? [dialect.time("date", value.text)] : [];
  });
  return literals.length > 0 ? sql`${reading.value} IN (${joinSql(literals)})` : FALSE;
}

function isWithin(reading: Reading, { min, max }: Interval<Value>, dialect: TableDialect): Sql {
  if (isNumeric(min ?? max)) {
    if (!readsNumbers(reading)) return FALSE;
    return isWithinNumbers(reading, (min ?? undefined) as number, (max ?? undefined) as number);
  }
  return every(
    min == null ? undefined : isOnSideOfTime(reading, "min", min as TimeValue, dialect),
    max == null ? undefined : isOnSideOfTime(reading, "max", max as TimeValue, dialect),
  );
}

function areInOrder({ start, end }: Ordered, table: Relation): Sql {
  const [starts, ends] = [start, end].map((property) => {
    const readings = readingsOf(table, property);
    const isOnlyText = readings.every(({ type }) => type === "string");
    if (!isOnlyText) return readings;
    table.refuseType(table.column(property), "and the database cannot safely read text as a time");
  });
  return holdsOfAny(starts, (first) => holdsOfAny(ends, (last) => isNotBefore(last, first)));
}

function isNotBefore(last: Reading, first: Reading): Sql {
  const compared = sql`${last.value} >= ${first.value}`;
  if (readsNumbers(first) && readsNumbers(last)) return every(compared, isNotNaN(last));
  if (first.type === last.type) return ORDERED_TYPES.includes(first.type) ? compared : FALSE;
  if (!readsCalendar(first) || !first.stated || !last.stated) return FALSE;
  // Texts of unlike precision compare on what both state: the local time, or else the day.
  const [early, late] = [first.stated, last.stated];
  if (early.local && late.local) return sql`${late.local} >= ${early.local}`;
  return sql`${late.day} >= ${early.day}`;
}
