import type { Population } from "../../graph/population.ts";
import { formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import type { Assertion, Defect, Observation } from "../observation.ts";

/** Starts the reason for a line that fails today. */
export const FOUND = "FOUND:";

/** An observation that a draft could make a check of. */
export type Proposal = Observation & {
  assertion: Assertion;
  /** Only a guard has one: a check that passes until a known lapse comes in bulk. */
  tolerance?: ValueMap;
};

/** A finding that has a check. */
export type Found = Proposal & { basis: Defect };

/** Whether an observation has a check. */
export function isProposal(observation: Observation): observation is Proposal {
  return observation.assertion !== undefined;
}

/** Whether it is a defect, and not a habit: something that holds today. */
export function isFinding({ basis }: Observation): boolean {
  return typeof basis !== "string";
}

/** Whether it is a finding that may well be right as it is. */
export function isDoubtful({ basis }: Observation): boolean {
  return typeof basis !== "string" && basis.doubtful === true;
}

/** Whether it is a finding that should be put right. Personal data may be meant to be there. */
export function isSureDefect<T extends Observation>(it: T): it is T & { basis: Defect } {
  const { basis } = it;
  return typeof basis !== "string" && !basis.doubtful && basis.kind !== "personal_data";
}

/** Whether it is a finding of placeholders. */
export function findsPlaceholders(observation?: Observation): boolean {
  return typeof observation?.basis === "object" && observation.basis.kind === "placeholder";
}

/** The name of its rule. A query has none. */
export function ruleOf({ assertion }: Observation): string | undefined {
  return assertion && "check" in assertion ? assertion.check : undefined;
}

/** The options of its rule. */
export function optionsOf({ assertion }: Observation): ValueMap {
  return assertion && "check" in assertion ? assertion.with : {};
}

/** The `where` of its rule. */
export function whereOf({ assertion }: Observation): string | undefined {
  return assertion && "check" in assertion ? assertion.where : undefined;
}

/** Whether it has a setting that a line of a model would pass on to the line's other checks. */
export function needsOwnCheck(proposal: Proposal): boolean {
  return whereOf(proposal) !== undefined || proposal.tolerance !== undefined;
}

/** A key for a label or type, or for a property of one. */
export function placeKey({ kind, name }: Population, property?: unknown): string {
  return JSON.stringify([kind, name, property]);
}

/** Why it is drafted, for a comment. A habit that needs no words has none. */
export function reasonOf({ basis }: Observation): string {
  if (typeof basis === "string") return basis;
  const examined = formatCount(basis.population);
  return `${FOUND} ${formatCount(basis.offenders.count)} of ${examined} ${basis.complaint}`;
}
