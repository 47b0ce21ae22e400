import type { Catalog } from "../../graph/catalog.ts";
import type { Population } from "../../graph/population.ts";
import { slipBetween } from "../../values/slip.ts";

/** Shorter names are often one letter from another word: `Tag` and `Tax`, `Bot` and `Boat`. */
const SHORTEST_WITH_A_SLIP = 5;

/** A changed letter makes another word more often than a lost one: `Stale` and `State`. */
const SHORTEST_WITH_A_WRONG_LETTER = 6;

/**
 * Whether a label or type that the graph lacks is one slip from one that it has. This is stricter
 * than a suggestion, as names that should be absent are often near: `OldCustomer`, `UNBLOCKED`.
 */
export function isMisspelt({ kind, name }: Population, catalog: Catalog): boolean {
  const known = kind === "node" ? catalog.labels : catalog.types;
  if (name === undefined || known.includes(name)) return false;
  // A leading underscore marks a label as staged, deleted or internal.
  const alike = known.filter((other) => other.startsWith("_") === name.startsWith("_"));
  return alike.some((other) => isOneSlip(bare(name), bare(other)));
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[\s_]/g, "");
}

function isOneSlip(a: string, b: string): boolean {
  if (a === b) return true;
  const length = Math.max(a.length, b.length);
  // `ItemV1` is no slip for `ItemV2`.
  if (length < SHORTEST_WITH_A_SLIP || digitsOf(a) !== digitsOf(b)) return false;
  const slip = slipBetween(a, b);
  return slip !== undefined && (slip.kind !== "changed" || length >= SHORTEST_WITH_A_WRONG_LETTER);
}

function digitsOf(name: string): string {
  return name.replace(/\D/g, "");
}
