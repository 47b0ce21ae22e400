// Whether a check that was failing already has offenders that it did not have.
import { WaiverLedger } from "../../checks/recorded_waivers.ts";
import type { Selected } from "../../checks/select.ts";
import { keyDigest } from "../../project/waivers/keys.ts";
import { loadWaiverFile } from "../../project/waivers/load.ts";
import { assess } from "../../results/check_change.ts";
import { offenderChanges } from "../../results/offender_changes.ts";
import { offendersOf, type ShownOffender } from "../../results/outcome/offenders.ts";
import type { CheckResult } from "../../results/results.ts";
import type { Access } from "../../run/access.ts";
import { readOffenders } from "../../run/offenders.ts";
import type { Workspace } from "../../run/workspace.ts";
import { valueKey } from "../../values/compare.ts";
import type { CheckStreak } from "./state.ts";

/** The most offenders of one check that are remembered. Past that, only a growing count is news. */
const ROSTER_LIMIT = 50_000;

/** How many offenders an alert names. */
export const OFFENDERS_NAMED = 3;

/** In hexadecimal digits. A new offender is taken for one of 50,000 old ones once in five billion. */
const DIGEST_LENGTH = 12;

/** Offenders that were not there before. */
export interface NewOffenders {
  count: number;
  /** The first of them, as far as they are known. */
  first: ShownOffender[];
}

/** All the offenders of a check, for one whose result lists only the first few. */
export interface Roster {
  /** A digest of each one's key, end to end. */
  digests: string;
  /** Those that the roster before it lacked, if there was one. */
  added?: NewOffenders;
}

/** What a roster is taken with. */
export interface RosterSetting {
  workspace: Workspace;
  access: Access;
  salt: string;
  now: Date;
  /** The digests of the roster before. */
  known?: string;
}

/** Reads every offender of a check. Undefined if they cannot all be listed. */
export async function takeRoster(
  selected: Selected,
  { workspace, access, salt, now, known }: RosterSetting,
): Promise<Roster | undefined> {
  const unmatched = countDigests(known ?? "");
  const added: NewOffenders = { count: 0, first: [] };
  const digests: string[] = [];
  try {
    const file = await loadWaiverFile(workspace.root);
    const ledger = file && new WaiverLedger(file, selected.check, now);
    const timeoutMs = selected.check.timeoutMs ?? workspace.engine.queryTimeoutMs;
    await readOffenders(workspace, selected, { ...access, timeoutMs }, ({ key, show }) => {
      if (ledger?.isActive && ledger.excuses(key)) return;
      if (digests.length === ROSTER_LIMIT) throw new Error("There are too many to remember");
      const identity = Object.keys(key).length > 0 ? valueKey(key) : show().id;
      const digest = keyDigest(salt, identity).slice(-DIGEST_LENGTH);
      digests.push(digest);
      // Duplicates share a key, so each old one accounts for one only.
      const left = unmatched.get(digest) ?? 0;
      if (left > 0) unmatched.set(digest, left - 1);
      else if (++added.count <= OFFENDERS_NAMED) added.first.push(show());
    });
  } catch {
    // The check has its verdict. Without a roster, its counts are compared.
    return undefined;
  }
  return { digests: digests.join(""), added: known === undefined ? undefined : added };
}

/** The offenders of a failure that the failure before it did not have. */
export function newOffenders(
  before: CheckResult,
  after: CheckResult,
  roster?: Roster,
): NewOffenders {
  if (roster?.added) return roster.added;
  const listed = assess({ before, after }).newOffenders;
  // The count of a sample moves by chance.
  const growth = after.estimate ? 0 : after.evidence!.total_count - before.evidence!.total_count;
  const ids = new Set(
    listed > 0 ? offenderChanges(before, after).appeared.map(({ id }) => id) : [],
  );
  const first = offendersOf(after).filter(({ id }) => ids.has(id));
  return { count: Math.max(listed, growth), first };
}

/** Whether a result needs a roster, to be compared with the one before it or the one after. */
export function needsRoster(
  { verdict, evidence, estimate }: CheckResult,
  streak?: CheckStreak,
): boolean {
  if (verdict !== "fail" || estimate || evidence!.total_count > ROSTER_LIMIT) return false;
  return evidence!.truncated || Boolean(streak?.result?.evidence?.truncated && streak.digests);
}

function countDigests(digests: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (let at = 0; at < digests.length; at += DIGEST_LENGTH) {
    const digest = digests.slice(at, at + DIGEST_LENGTH);
    counts.set(digest, (counts.get(digest) ?? 0) + 1);
  }
  return counts;
}
