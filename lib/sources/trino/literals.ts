import { plainDigits, plainTime } from "../../values/plain_text.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import { Decimal, TimeValue, type Value } from "../../values/value.ts";
import { quotedWith, type SqlStatement } from "../sql/statement.ts";
import { parameterText } from "../sql/values.ts";

const textLiteral = quotedWith("'");

/** A statement with the values of its placeholders, which the protocol only takes as literals. */
export function withParameters({ text, values }: SqlStatement): string {
  if (values.length === 0) return text;
  return `EXECUTE IMMEDIATE ${textLiteral(text)} USING ${values.map(literalOf).join(", ")}`;
}

/** A list is an array, and a map is JSON text. */
function literalOf(value: Value): string {
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value === "bigint") {
    return BigInt.asIntN(64, value) === value ? String(value) : `DECIMAL '${value}'`;
  }
  if (typeof value === "number") return floatLiteral(value);
  if (value instanceof Decimal) return `DECIMAL '${plainDigits(value)}'`;
  if (value instanceof Uint8Array) return `X'${value.toHex()}'`;
  if (value instanceof TimeValue) return timeLiteral(value);
  if (Array.isArray(value)) return `ARRAY[${value.map(literalOf).join(", ")}]`;
  return textLiteral(parameterText(value));
}

/** The most digits that a Trino decimal has. */
const DECIMAL_DIGITS = 38;

// As when it is written in a query, 0.1 is a decimal, and so equals a stored 0.1 of any type.
function floatLiteral(value: number): string {
  const digits = plainDigits(value);
  const isDecimal = Number.isFinite(value) && digits.length < DECIMAL_DIGITS;
  if (!isDecimal) return `DOUBLE '${value}'`;
  return `DECIMAL '${Number.isInteger(value) ? `${digits}.0` : digits}'`;
}

function timeLiteral(time: TimeValue): string {
  // Each is in UTC, so it is the same instant in whatever zone it was given.
  const plain = plainTime(time).replace(/(?<=\d)T/, " ");
  switch (time.type) {
    case "date":
      return `DATE ${textLiteral(plain)}`;
    case "localdatetime":
      return `TIMESTAMP ${textLiteral(plain)}`;
    case "datetime":
      return `TIMESTAMP ${textLiteral(`${plain} UTC`)}`;
    case "localtime":
      return `TIME ${textLiteral(plain)}`;
    case "time":
      return `TIME ${textLiteral(`${plain}+00:00`)}`;
    case "duration":
      return intervalLiteral(time);
  }
}

function intervalLiteral(duration: TimeValue): string {
  const parts = /^P(-?\d+)M(-?\d+)DT(-?\d+(?:\.\d{1,3})?)S$/.exec(plainTime(duration));
  const [, months, days, seconds] = parts ?? [];
  const interval = (amount: string, unit: string): string => `INTERVAL '${amount}' ${unit}`;
  if (months === "0") return `${interval(days, "DAY")} + ${interval(seconds, "SECOND")}`;
  if (days === "0" && seconds === "0") return interval(months, "MONTH");
  fail(
    "trino.query_failed",
    `Trino has no interval for the duration ${quote(duration.text)}`,
    "Give either years and months, or days and a time in whole milliseconds.",
  );
}
