import type { ConformanceCheck } from "../../project/definitions.ts";
import type { CheckContext } from "../judgement.ts";
import { type OffenderSink, refuseListing } from "../listing.ts";
import { eachOffender } from "./every_offender.ts";
import { judgeConformance, measureCheck } from "./judge.ts";

/** Lists every offender of a rule. */
export async function listConformance(
  check: ConformanceCheck,
  context: CheckContext,
  sink: OffenderSink,
): Promise<void> {
  const measured = await measureCheck(check, context);
  const { breach, estimate, offenders } = measured.found;
  if (breach) refuseListingOfWhole();
  if (estimate) refuseListing("the check reads only a sample", 'Remove its "sample_size".');
  // An empty list must not stand for a check that could not have failed. Judging it throws then.
  if (offenders.every(({ count }) => count === 0)) await judgeConformance(check, context);
  else await eachOffender(measured, context, sink);
}

/** Refuses to list a failure that no single member is to blame for. */
export function refuseListingOfWhole(): never {
  refuseListing("the check fails as a whole", "Run it to see why, and fix the data or its limit.");
}
