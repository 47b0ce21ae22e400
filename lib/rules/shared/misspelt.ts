import leven from "leven";
import type { Catalog } from "../../graph/catalog.ts";
import type { Population } from "../../graph/population.ts";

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
  if (a.length !== b.length) return leven(a, b) === 1;
  return areTwoSwapped(a, b) || (length >= SHORTEST_WITH_A_WRONG_LETTER && leven(a, b) === 1);
}

function digitsOf(name: string): string {
  return name.replace(/\D/g, "");
}

function areTwoSwapped(a: string, b: string): boolean {
  const at = a.split("").findIndex((letter, index) => letter !== b[index]);
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
