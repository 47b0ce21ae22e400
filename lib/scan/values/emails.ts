import type { FindingKind } from "../kinds.ts";
import type { Observation } from "../observation.ts";
import type { Subject } from "../subject.ts";

/** The kinds whose examples are nobody's address. */
const IMPERSONAL: FindingKind[] = ["placeholder", "list_items"];

/**
 * Has the examples masked as under the name `email`, if the subject holds email addresses. A
 * malformed one, such as `ann(at)example.com`, lacks the format for which the others are masked.
 */
export function maskedIfEmails({ tally }: Subject, observations: Observation[]): Observation[] {
  if (tally?.look.kind !== "email") return observations;
  return observations.map((observation) => {
    const { basis } = observation;
    if (typeof basis === "string" || IMPERSONAL.includes(basis.kind)) return observation;
    const offenders = { ...basis.offenders, property: "email" };
    return { ...observation, basis: { ...basis, offenders } };
  });
}
