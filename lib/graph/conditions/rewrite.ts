// Cheaper forms of a condition, for scans. The query that a result shows keeps the plain form.
//
// No rewrite looks inside a `not`. They keep which members a condition is true of, or narrow
// that, but may swap false and unknown, and `not` would turn either change into a wrong answer.

import type { Value } from "../../values/value.ts";
import { implies, leavesOf, rulesOutText } from "./analysis.ts";
import { and, type Condition, hasType, not, present } from "./condition.ts";

/** A condition that is true of exactly the same members, and costs no more. */
export function cheaperEquivalent(condition: Condition): Condition {
  switch (condition.kind) {
    case "and":
    case "or":
      return { ...condition, conditions: condition.conditions.map(cheaperEquivalent) };
    case "eachItem":
      return { ...condition, condition: cheaperEquivalent(condition.condition) };
    case "in": {
      // A map finds a key faster than a list finds an item.
      const { property, values } = condition;
      return values.every(isWord) ? { kind: "inWords", property, words: values } : condition;
    }
    case "matches":
      return { ...condition, regex: withoutDigitBrackets(condition.regex) };
    case "linked":
    case "degree":
      // With no far label to fetch, the server reads the degree that is stored with the node.
      if (!condition.scansStoredDegree) return condition;
      return { ...condition, links: { ...condition.links, to_label: null } };
    case "raw":
      return condition.faster ? { ...condition, write: condition.faster } : condition;
    default:
      return condition;
  }
}

// Text that no value of another type turns into. A map is searched by the value's text, in which
// the number 1 and the text "1" would be alike.
const WORD = /^(?!(true|false|NaN|Infinity)$)\p{L}[\p{L}_ ]*$/u;

function isWord(value: Value): value is string {
  return typeof value === "string" && WORD.test(value);
}

// A regex of letters and runs of digits, as for most codes: `O-[0-9]+`.
const SIMPLE_CODE = /^([\w-]|\[0-9\]([+*]|\{\d{1,3}\})?)+$/;

// The server compiles the regex again for each value, and a bracket is the slowest part of that.
function withoutDigitBrackets(regex: string): string {
  return SIMPLE_CODE.test(regex) ? regex.replaceAll("[0-9]", "\\d") : regex;
}

/**
 * A cheaper condition that implies this one, and is true of nearly all the members that this one is.
 * Members that fail it get the full test.
 */
export function cheaperSufficient(condition: Condition): Condition {
  switch (condition.kind) {
    case "and":
    case "or":
      return { ...condition, conditions: condition.conditions.map(cheaperSufficient) };
    case "eachItem":
      if (condition.expectsLists) return condition;
      return asSingleValue(condition.property, condition.condition) ?? condition;
    case "ordered":
      // Most pairs are in order as they are stored, with no text to parse and no zone to undo.
      return { ...condition, compare: "plain" };
    default:
      return condition;
  }
}

// Most values are no lists, and need no loop. A list must fail this form, to get the full test: the
// list ["N/A"] is not in a set of placeholders, though its item is. So must a missing value.
function asSingleValue(property: string, ofItem: Condition): Condition | undefined {
  if (isNeverTrueOfList(ofItem, property)) return ofItem;
  if (!implies(ofItem, present(property))) return undefined;
  // Raw Cypher that was written for an item may raise an error on a list.
  if (leavesOf(ofItem).some(({ kind }) => kind === "raw")) return undefined;
  return and(ofItem, not(hasType(property, "list")));
}

function isNeverTrueOfList(condition: Condition, property: string): boolean {
  if (!("property" in condition) || condition.property !== property) return false;
  switch (condition.kind) {
    case "inWords":
    case "matches":
      return true;
    case "in":
      return !condition.values.some(Array.isArray);
    case "range":
      return ![condition.min, condition.max].some(Array.isArray);
    default:
      return false;
  }
}

/**
 * Conditions whose `AND` is true of the same members, with no part that the others make needless.
 * Beside `start IS :: DATE`, `end >= start` needs no test of its own that `start` is no text.
 */
export function cheaperTogether(conditions: Condition[]): Condition[] {
  // These stay as they are, so two conditions never rely on each other.
  const others = conditions.filter(({ kind }) => kind !== "ordered");
  return conditions.map((condition) => {
    if (condition.kind !== "ordered" || condition.compare !== "plain") return condition;
    const { start, end } = condition;
    const hasNoText = others.some((it) => rulesOutText(it, start) || rulesOutText(it, end));
    return hasNoText ? { ...condition, compare: "bare" } : condition;
  });
}
