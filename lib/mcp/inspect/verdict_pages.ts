// Shapes the answers of hundreds of checks, so that the first page says what did not pass.
import type { CheckAnswer } from "../../explain/answer.ts";
import { fitter, greatest, sizeOf } from "../fit.ts";
import { countThatFits, PAGE_LIMIT, Pages, pagesOf } from "../pages.ts";

const WORST_FIRST: CheckAnswer["status"][] = ["fail", "error", "warn", "skipped", "pass"];

/** However many checks must be named, the first page keeps this much for the details of some. */
const LEAST_DETAIL = 2500;
/** One check's sample is shortened until the check takes no more than this. */
const CHECK_LIMIT = 6000;
/** The same for what is said of them all. */
const HEAD_LIMIT = 10_000;

/** A check's answer, with its suite if there may be several. */
export type SuiteAnswer = CheckAnswer & { suite?: string };

/**
 * One page if all fit, in their order. Otherwise the worst come first, and the first page has only
 * checks that did not pass. It names in `others` those of them that are told of on later pages.
 */
export function verdictPages(head: object, answers: SuiteAnswer[]): Pages {
  const whole = { ...head, checks: answers };
  if (sizeOf(whole) <= PAGE_LIMIT) return new Pages([whole]);
  const checks = WORST_FIRST
    .flatMap((status) => answers.filter((it) => it.status === status))
    .map((answer) => fitter(CHECK_LIMIT)(answer, "sample"));
  const cutShort = { truncated: true, checks_omitted: checks.length };
  const room = PAGE_LIMIT - sizeOf({ ...head, ...cutShort, checks: [], others: namesOf(checks) });
  const count = countThatFits(checks.filter(isUnpassed), Math.max(room, LEAST_DETAIL));
  const later = checks.slice(count);
  const unpassed = later.filter(isUnpassed);
  const naming = (named: number): object => ({
    ...fitter(HEAD_LIMIT)(head, "masked", "problems"),
    checks: checks.slice(0, count),
    // As on any list that is cut, so that a reader who knows nothing of pages still notices.
    truncated: true,
    checks_omitted: later.length,
    others: namesOf(unpassed.slice(0, named)),
    others_omitted: unpassed.length - named || undefined,
  });
  const named = greatest(unpassed.length + 1, (named) => sizeOf(naming(named)) <= PAGE_LIMIT);
  return new Pages([naming(named), ...pagesOf("checks", later)]);
}

function isUnpassed({ status }: SuiteAnswer): boolean {
  return status !== "pass";
}

function namesOf(answers: SuiteAnswer[]): object[] {
  const unpassed = answers.filter(isUnpassed);
  const groups = Map.groupBy(unpassed, ({ status, suite }) => `${status} ${suite}`);
  return [...groups.values()].map((group) => {
    const [{ status, suite }] = group;
    return { status, suite, names: group.map(({ name }) => name) };
  });
}
