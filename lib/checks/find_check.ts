import { invalidSuites, type LoadedSuite } from "../project/suite/load.ts";
import { fail } from "../values/problem.ts";
import { formatCount, nearest, quote } from "../values/text.ts";
import { selectChecks, type Selected } from "./select.ts";
import { checkKindOf } from "./kinds.ts";

const MAX_LISTED = 100;

/** Where a person finds the names of checks. */
export const LIST_COMMAND_FIX = 'Take a name from "graphcheck list", and write it as SUITE/ID.';

/**
 * The check named `suite/id`, or by an id that no other check has. `listFix` is the fix for a name
 * that resembles none.
 */
export function findCheck(
  loaded: LoadedSuite[],
  given: string,
  listFix = "Take a name from list_checks.",
): Selected {
  // A name that is copied from an alert has these in it, to keep a chat from making it a link.
  const name = given.replaceAll("\u200b", "");
  const invalid = loaded.filter(({ problems }) => problems.length > 0);
  const all = selectChecks(loaded.map(({ suite }) => suite));
  const exact = all.filter((it) => !checkKindOf(it.check).namedAlone && fullName(it) === name);
  const found = exact.length > 0 ? exact : all.filter(({ check }) => check.id === name);
  // An invalid file may hold the check that was meant.
  const suspects = invalid.filter(({ suite }) =>
    found.length === 0 || found.some((it) => it.suite === suite)
  );
  if (suspects.length > 0) throw invalidSuites(suspects.flatMap(({ problems }) => problems));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const fix = `Use one of ${listed(found.map(fullName))}.`;
    fail("run.ambiguous_check", `Several checks are named ${quote(name)}`, fix);
  }
  const names = all.map((it) => checkKindOf(it.check).namedAlone ? it.check.id : fullName(it));
  const near = nearest(name, [...names, ...all.map(({ check }) => check.id)]);
  const known = names.length > 0 ? `The checks are ${listed(names)}` : "There are none";
  fail(
    "run.unknown_check",
    `No check is named ${quote(name)}. ${known}`,
    near ? `Use ${quote(near)}.` : listFix,
  );
}

function fullName({ suite, check }: Selected): string {
  return `${suite.id}/${check.id}`;
}

function listed(names: string[]): string {
  const more = names.length > MAX_LISTED
    ? ` and ${formatCount(names.length - MAX_LISTED)} more`
    : "";
  return names.slice(0, MAX_LISTED).map(quote).join(", ") + more;
}
