// Where a scan looks for personal data.

import { maxDegreesOf, personalNameId } from "../evidence/personal.ts";
import { PERSONAL_PATTERNS } from "../evidence/personal_formats.ts";

/** The id of every format of personal data. */
export const PATTERNS: string[] = Object.keys(PERSONAL_PATTERNS);

/** Text with an `@`, or with nine digits or more, is often suspect. Other text seldom is. */
const OFTEN_SUSPECT = /@|\d(?:\D*\d){8}/;

/** Whether a property is a finding by its name alone, so that its values need no judging. */
export function isReportedByName(name: string): boolean {
  return personalNameId(name) !== undefined && maxDegreesOf(name) === undefined;
}

/** Whether a sample of a property's text gives hope that the server will find none of it suspect. */
export function seemsInnocent(texts: string[]): boolean {
  return !texts.some((text) => OFTEN_SUSPECT.test(text));
}
