// Trino's texts for times, as ISO 8601.
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import { TimeValue } from "../../values/value.ts";

/** `2024-01-02 03:04:05.6`, or a date alone. ISO 8601 gives a year outside 0 to 9999 six digits. */
export function isoDateTime(text: string): string {
  const iso = text.replace(" ", "T");
  if (iso[4] === "-") return iso;
  return iso.replace(/^([+-]?)(\d+)/, (_, sign, year) => (sign || "+") + year.padStart(6, "0"));
}

/** `2024-01-02 03:04:05.6 Europe/Paris`, or with `UTC` or `+01:00` as its zone. */
export function zonedDateTime(text: string): TimeValue {
  const space = text.lastIndexOf(" ");
  const local = isoDateTime(text.slice(0, space));
  const zone = text.slice(space + 1);
  if (zone === "UTC") return new TimeValue("datetime", `${local}Z`);
  if (zone[0] === "+" || zone[0] === "-") return new TimeValue("datetime", local + zone);
  return new TimeValue("datetime", `${local}${offsetIn(zone, local)}[${zone}]`);
}

// Trino sends no offset with a zone's name, so the two 02:30s of an autumn night look the same.
function offsetIn(zone: string, local: string): string {
  try {
    const clock = Temporal.PlainDateTime.from(local.replace(/\.\d+$/, ""));
    return clock.toZonedDateTime(zone, { disambiguation: "reject" }).offset;
  } catch {
    fail(
      "trino.query_failed",
      `Trino sent a time in ${quote(zone)} that does not name one instant, as when clocks go back`,
      "Select the column in UTC: placed_at AT TIME ZONE 'UTC'.",
    );
  }
}

/** `1-2` is a year and two months. A sign before it applies to both. */
export function monthInterval(text: string): TimeValue {
  const [years, months] = signedParts(text);
  return new TimeValue("duration", `P${years}Y${months}M`);
}

/** `2 03:04:05.678` is two days and a time. A sign before it applies to all. */
export function dayInterval(text: string): TimeValue {
  const [days, hours, minutes, seconds] = signedParts(text);
  return new TimeValue("duration", `P${days}DT${hours}H${minutes}M${seconds}S`);
}

function signedParts(text: string): number[] {
  const sign = text.startsWith("-") ? -1 : 1;
  return text.match(/[\d.]+/g)!.map((part) => sign * Number(part));
}
