// Compares a reading with the numbers that a suite spells, as a graph would.

import { plainDigits } from "../values/plain_text.ts";
import type { Reading } from "./dialect.ts";
import { every, FALSE, joinSql, negated, rawSql, some, type Sql, sql, TRUE } from "./sql.ts";

type Numeric = bigint | number;

/** Whether a value of a suite is a number. */
export function isNumeric(value: unknown): value is Numeric {
  return typeof value === "bigint" || typeof value === "number";
}

/** Whether a reading is of numbers. */
export function readsNumbers({ type }: Reading): boolean {
  return type === "integer" || type === "float";
}

/** Whether a reading's value is anything but NaN. PostgreSQL takes NaN to be the largest number. */
export function isNotNaN({ isNaN }: Reading): Sql {
  return negated(isNaN ?? FALSE);
}

/** The value equals one of the numbers. Here NaN equals NaN. */
export function isAmongNumbers(reading: Reading, numbers: Numeric[]): Sql {
  const literals = numbers.filter((it) => canHold(reading, it)).map((it) => literalOf(reading, it));
  return some(
    literals.length > 0 ? sql`${reading.value} IN (${joinSql(literals)})` : FALSE,
    numbers.includes(NaN) ? reading.isNaN ?? FALSE : FALSE,
  );
}

/** The value lies within the bounds. NaN never does. */
export function isWithinNumbers(reading: Reading, min?: Numeric, max?: Numeric): Sql {
  const side = (operator: string, bound: Numeric, open: number): Sql => {
    if (bound === open) return TRUE;
    if (bound === -open && !reading.infinity) return FALSE;
    return sql`${reading.value} ${rawSql(operator)} ${literalOf(reading, bound)}`;
  };
  const upper = side("<=", max ?? Infinity, Infinity);
  return every(side(">=", min ?? -Infinity, -Infinity), upper === TRUE ? isNotNaN(reading) : upper);
}

// The database would round 2^53 + 1 to a float, and then find it.
function canHold({ bits, infinity }: Reading, number: Numeric): boolean {
  if (typeof number === "bigint") return !bits || number == BigInt(Number(number));
  return Number.isFinite(number) || (!Number.isNaN(number) && infinity !== undefined);
}

// An exponent makes a literal a binary float, and digits alone make it exact.
function literalOf({ bits, infinity }: Reading, number: Numeric): Sql {
  if (number === Infinity) return infinity!;
  if (number === -Infinity) return sql`-${infinity!}`;
  if (!bits) return rawSql(plainDigits(number));
  // A 32-bit 0.1 is a little more than a 64-bit one, and `max: 0.1` must let it through.
  const single = Math.fround(Number(number));
  const float = bits === 32 && Number.isFinite(single) ? single : Number(number);
  return rawSql(Number.isSafeInteger(float) ? float : float.toExponential());
}
