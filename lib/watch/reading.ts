import type { CheckResult } from "../results/results.ts";
import type { Roster } from "./alerts/offenders.ts";
import type { Alerted } from "./subject.ts";

/** What one evaluation of a check gave. */
export interface Reading<A extends Alerted = Alerted> {
  of: A;
  /** Masked, as a run stores it. */
  result: CheckResult;
  /** The names of the profiles or connections that the check reads. */
  databases: string[];
  /** The one of them that could not be used, if that is why the check has no verdict. */
  down?: string;
  /** All offenders of a failure, where the result lists only some. */
  roster?: Roster;
  /** The result is the last one again, as nothing that it depends on has changed. */
  isReused?: boolean;
}
