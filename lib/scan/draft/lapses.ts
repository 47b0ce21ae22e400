// A check is a promise that good loads keep it. A source that has padded some names will pad
// another, so a draft cannot forbid that. It can require that such a lapse stays rare.

import { formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import type { FindingKind } from "../kinds.ts";
import type { Defect } from "../observation.ts";
import { ENOUGH } from "./evidence.ts";
import { type Found, placeKey, type Proposal } from "./proposal.ts";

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

/** What a source's authors write by hand, and will write again. */
const RECURRING: FindingKind[] = ["odd_form", "repeated_items"];

/**
 * What any new member may bring: a stray space, an address in another form, a rightful extreme or a
 * second relationship. A misspelling or a stray property comes again only if someone copies it.
 */
const OPEN_TO_ANY: FindingKind[] = ["whitespace", "odd_shape", "far_out", "extra_rels"];

/** One case may be an accident, if this many members did without. */
const MEMBERS_PER_ACCIDENT = 10;
/** Of what any member may bring, one case among fewer than this is a rate that loads will repeat. */
const MEMBERS_PER_RARITY = 1_000;

/** A guard lets a lapse double, and gain at least this share and this many members. */
const ROOM = { share: 0.02, members: 10 };
/** A guard that allowed more would notice nothing before the anomalies check does. */
const MAX_ALLOWED_SHARE = 0.15;

/** Whether no good load brings such a defect, however many there are already. */
export function isHarmful({ kind, byHabit }: Defect): boolean {
  return HARMFUL.includes(kind) && !byHabit;
}

/** The findings that good loads will add to. */
export function lapsesAmong(findings: Found[]): Found[] {
  // A label's properties come from one source, so a padded city foretells a padded name.
  const alike = Map.groupBy(findings, (it) => placeKey(it.population, it.basis.kind));
  return findings.filter(({ population, basis }) =>
    !isHarmful(basis) &&
    (alike.get(placeKey(population, basis.kind))!.length > 1 || !mayBeAccident(basis))
  );
}

function mayBeAccident({ kind, offenders, population }: Defect): boolean {
  if (RECURRING.includes(kind)) return false;
  const oneCase = kind === "same_thing" ? 2 : 1;
  return offenders.count <= oneCase && population >= membersPerAccident(kind);
}

function membersPerAccident(kind: FindingKind): number {
  // Fewer members would not show that a thing is required even if all of them had it.
  if (GAPS.includes(kind)) return ENOUGH.linked;
  return OPEN_TO_ANY.includes(kind) ? MEMBERS_PER_RARITY : MEMBERS_PER_ACCIDENT;
}

/** The number of members of which a tolerance on a defect's check is a share. */
export function checkedBy({ checked, population }: Defect): number {
  return checked ?? population;
}

/** The lapse's own check, with a tolerance that only a load which brings it in bulk exceeds. */
export function guardsOf(lapse: Found): Proposal[] {
  const { kind, offenders: { count }, population, complaint } = lapse.basis;
  if (GAPS.includes(kind)) return [];
  // A rare property may be catching on.
  if (kind === "stray_property") return [];
  const checked = checkedBy(lapse.basis);
  const allowed = count + Math.max(count, ROOM.share * checked, ROOM.members);
  if (allowed > MAX_ALLOWED_SHARE * checked) return [];
  // A query has no population to take a share of.
  const tolerance: ValueMap = "query" in lapse.assertion
    ? { max_count: BigInt(Math.ceil(allowed)) }
    : { max_pct: Math.ceil(1000 * allowed / checked) / 10 };
  const basis = `${KNOWN} ${formatCount(count)} of ${formatCount(population)} ${complaint}`;
  return [{ ...lapse, basis, tolerance }];
}
