// A check is a promise that good loads keep it. A source that has padded some names will pad
// another, so a draft cannot forbid that. It can require that such a lapse stays rare.

import { formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import type { FindingKind } from "../kinds.ts";
import type { Defect, Observation } from "../observation.ts";
import { ENOUGH } from "./evidence.ts";
import { type Proposal, ruleOf } from "./proposal.ts";

/** Starts the reason for a guard. */
export const KNOWN = "KNOWN:";

/** What makes a query's answer wrong, or can come only from the loader. No good load brings it. */
const HARMFUL: FindingKind[] = [
  "duplicates",
  "duplicate_rels",
  "reversed_rels",
  "impossible_value",
  "end_before_start",
  "mixed_types",
  "invisible_name",
  "name_variants",
  "unlabelled",
  "no_provenance",
  "bad_embedding",
];

/** What members lack, of which the anomalies check has exact counts. */
const GAPS: FindingKind[] = ["missing", "orphans"];

/** One case may be an accident, if this many members did without. */
const MEMBERS_PER_ACCIDENT = 10;

/** A guard lets a lapse double, and gain at least this share and this many members. */
const ROOM = { share: 0.01, members: 5 };
/** A guard that allowed more would notice nothing before the anomalies check does. */
const MAX_ALLOWED_SHARE = 0.15;

/** Whether so many members have a defect of this kind that good loads will bring more. */
export function isRecurring(kind: FindingKind, count: number, population: number): boolean {
  if (HARMFUL.includes(kind)) return false;
  // So few members would not show that a thing is required even if all of them had it.
  if (GAPS.includes(kind) && population < ENOUGH.linked) return true;
  const oneCase = kind === "same_thing" ? 2 : 1;
  return count > oneCase || population < MEMBERS_PER_ACCIDENT;
}

/** Whether an observation is a finding that good loads will add to. */
export function isLapse<T extends Observation>(
  observation: T,
): observation is T & { basis: Defect } {
  const { basis } = observation;
  return typeof basis !== "string" &&
    isRecurring(basis.kind, basis.offenders.count, basis.population);
}

/** The lapse's own check, with a tolerance that only a load which brings it in bulk exceeds. */
export function guardsOf(lapse: Proposal & { basis: Defect }): Proposal[] {
  const { kind, offenders: { count }, population, complaint } = lapse.basis;
  if (GAPS.includes(kind)) return [];
  // A rare property may be catching on, and a property's type is the model's to state.
  if (kind === "stray_property" || ruleOf(lapse) === "property_type") return [];
  const allowed = count + Math.max(count, ROOM.share * population, ROOM.members);
  if (allowed > MAX_ALLOWED_SHARE * population) return [];
  // A query has no population to take a share of.
  const tolerance: ValueMap = "query" in lapse.assertion
    ? { max_count: BigInt(Math.ceil(allowed)) }
    : { max_pct: Math.ceil(1000 * allowed / population) / 10 };
  const basis = `${KNOWN} ${formatCount(count)} of ${formatCount(population)} ${complaint}`;
  return [{ ...lapse, basis, tolerance }];
}
