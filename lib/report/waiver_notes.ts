// What a report says of the waiver file, and of how to get the offenders that it does not list.
import { measuredOf } from "../results/outcome/measured.ts";
import { offendersOf } from "../results/outcome/offenders.ts";
import type { CheckResult } from "../results/results.ts";
import { plural } from "../values/text.ts";

/** A word that a shell takes as it is. */
const PLAIN_WORD = /^\w[\w./-]*$/;

/** A sentence for the entries that have expired, and one for those that match nothing. */
export function staleRecords(check: CheckResult): string[] {
  const { recorded_expired: expired, recorded_unused: unused } = measuredOf(check);
  const notes: string[] = [];
  if (expired) {
    notes.push(`${plural(expired, "recorded waiver has", "recorded waivers have")} expired`);
  }
  if (unused) {
    const subject = plural(unused, "recorded waiver matches", "recorded waivers match");
    notes.push(`${subject} no offender. To tidy: ${commandFor("waive", check)} --prune`);
  }
  return notes;
}

/** A sentence with the command that lists all offenders, if the result holds only some of them. */
export function cutListNotes(check: CheckResult): string[] {
  const command = listingCommand(check);
  return command ? [`To list them all: ${command}`] : [];
}

/** That command alone. */
export function listingCommand(check: CheckResult): string | undefined {
  const { evidence, pattern, estimate, expected } = check;
  // A redacted result lists no offender, and its check has another name.
  if (!evidence?.truncated || estimate || offendersOf(check).length === 0) return undefined;
  const canBeListed = pattern === "conformance" || expected.empty === true ||
    Boolean(expected.same_as);
  return canBeListed ? commandFor("offenders", check) : undefined;
}

function commandFor(command: string, { suite_id, id }: CheckResult): string {
  const name = `${suite_id}/${id}`;
  const word = PLAIN_WORD.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  return `graphcheck ${command} ${word}`;
}
