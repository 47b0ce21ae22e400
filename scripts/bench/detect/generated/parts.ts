import type { Random } from "../random.ts";
import type { Properties, SnapshotNode, SnapshotRelationship, Time } from "../snapshot.ts";
import { DAY } from "../clock.ts";

const SYLLABLES = "al ber ca dor el fin ga hel is jo ka lin mar no or pe ri son ta ul ver wen"
  .split(" ");

/** A node whose key is the integer property `id`. */
export function node(label: string, id: number, properties: Properties): SnapshotNode {
  return { id: `${label}${id}`, labels: [label], properties: { id: BigInt(id), ...properties } };
}

/** The one relationship of this type between two nodes. */
export function relationship(
  from: SnapshotNode,
  type: string,
  to: SnapshotNode,
  properties: Properties = {},
): SnapshotRelationship {
  return { id: `${from.id}-${type}-${to.id}`, type, from: from.id, to: to.id, properties };
}

/** An invented word with a capital letter. */
export function word(random: Random): string {
  const text = Array.from({ length: random.integer(2, 4) }, () => random.pick(SYLLABLES)).join("");
  return text[0].toUpperCase() + text.slice(1);
}

/** A time, to the second. */
export function datetime(ms: number): Time {
  return { type: "datetime", ms: Math.floor(ms / 1000) * 1000 };
}

/** The day that a time lies in. */
export function date(ms: number): Time {
  return { type: "date", ms: Math.floor(ms / DAY) * DAY };
}

/** A float with two decimals. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
