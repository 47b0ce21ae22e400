import type { Observation } from "../observation.ts";
import type { Subject } from "../subject.ts";

/** Whether most of a subject's values are email addresses. */
export function holdsEmails({ tally }: Subject): boolean {
  return tally?.look.kind === "email";
}

/**
 * Has the examples masked as under the name `email`. A malformed address, such as `ann@example`,
 * lacks the format for which the others are masked.
 */
export function maskedAsEmails(observations: Observation[]): Observation[] {
  return observations.map((observation) => {
    const { basis } = observation;
    // A placeholder is nobody's address. But a list that has one is shown with its other items.
    if (typeof basis === "string" || basis.kind === "placeholder") return observation;
    const offenders = { ...basis.offenders, property: "email" };
    return { ...observation, basis: { ...basis, offenders } };
  });
}
