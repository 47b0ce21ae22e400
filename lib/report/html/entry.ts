import type { CheckResult, Target } from "../../results/results.ts";
import { expectedOf } from "../../results/outcome/expected.ts";
import { type CheckSubject, subjectKey, subjectOfCheck, subjectsOfCheck } from "../subjects.ts";
import { anchorOf, filterToken } from "./page.ts";
import type { Trend } from "./trend.ts";

/** A check and its place on the page. */
export interface PageEntry {
  check: CheckResult;
  anchor: string;
  /** What it is grouped under. */
  subject?: CheckSubject;
  /** The keys of all the places on the map that it colours. */
  places: string[];
  owner?: string;
  trend?: Trend;
}

/** The entry of a check in a run on `target`. */
export function entryOf(check: CheckResult, target: Target | null, trend?: Trend): PageEntry {
  return {
    check,
    anchor: anchorOf(check.suite_id, check.id),
    subject: subjectOfCheck(check),
    places: subjectsOfCheck(check, target).map(subjectKey),
    owner: expectedOf(check).owner,
    trend,
  };
}

/** The filters that an entry matches, for its `data-has`. */
export function filtersOf({ check, places, owner, trend }: PageEntry): string {
  return [
    filterToken("verdict", check.verdict),
    trend?.news && filterToken("change", trend.news),
    ...places.map((key) => filterToken("subject", key)),
    owner && filterToken("owner", owner),
  ].filter(Boolean).join(" ");
}
