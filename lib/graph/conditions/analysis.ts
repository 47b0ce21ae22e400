import { isDeepStrictEqual } from "node:util";
import type { Condition } from "./condition.ts";
import type { DegreeOptions } from "./links.ts";

// What some conditions cost for each member, where a comparison is 1.
const REGEX_COST = 3;
const END_LABELS_COST = 3;
const FAR_LABELS_COST = 10;
const TEXT_PARSING_COST = 30;

/** The conditions in a tree that hold no others. */
export function leavesOf(condition: Condition): Condition[] {
  if ("conditions" in condition) return condition.conditions.flatMap(leavesOf);
  if ("condition" in condition) return leavesOf(condition.condition);
  return [condition];
}

/** The properties whose values a condition reads. */
export function valuesReadBy(condition: Condition): string[] {
  switch (condition.kind) {
    case "and":
    case "or":
      return condition.conditions.flatMap(valuesReadBy);
    case "not":
      return valuesReadBy(condition.condition);
    case "eachItem":
      return [condition.property, ...valuesReadBy(condition.condition)];
    case "type":
    case "in":
    case "inWords":
    case "range":
    case "matches":
      return [condition.property];
    case "ordered":
      return [condition.start, condition.end];
    case "raw":
      return condition.reads;
    case "present":
    case "linked":
    case "degree":
    case "label":
    case "ends":
      return [];
  }
}

/** The properties whose presence a condition tests. */
export function presencesReadBy(condition: Condition): string[] {
  return leavesOf(condition).flatMap((leaf) => leaf.kind === "present" ? [leaf.property] : []);
}

/** Roughly what a condition costs once the member has been read: as much as its dearest part. */
export function costOfCondition(condition: Condition): number {
  return Math.max(0, ...leavesOf(condition).map(costOfLeaf));
}

function costOfLeaf(leaf: Condition): number {
  switch (leaf.kind) {
    case "present":
      return 0;
    case "matches":
      return REGEX_COST;
    case "ends":
      return END_LABELS_COST;
    case "ordered":
      return leaf.compare === "parsed" ? TEXT_PARSING_COST : 1;
    case "linked":
    case "degree":
      // A degree is stored with the node, but each far end's label has to be fetched.
      return leaf.links.to_label == null ? 1 : FAR_LABELS_COST;
    case "raw":
      return leaf.cost ?? 1;
    default:
      return 1;
  }
}

/**
 * Whether `conclusion` is true of every member that `premise` is true of. "No" is always safe, and
 * is the answer when in doubt. A wrong "yes" would let a scan skip a test.
 */
export function implies(premise: Condition, conclusion: Condition): boolean {
  if (isSame(premise, conclusion)) return true;
  if (conclusion.kind === "present") return needsValue(premise, conclusion.property, true);
  if (conclusion.kind === "and") return conclusion.conditions.every((it) => implies(premise, it));
  if (conclusion.kind === "or" && conclusion.conditions.some((it) => implies(premise, it))) {
    return true;
  }
  if (premise.kind === "and") return premise.conditions.some((it) => implies(it, conclusion));
  if (conclusion.kind === "linked") return needsLink(premise, conclusion.links);
  if (conclusion.kind !== "not") return false;
  const denied = conclusion.condition;
  return denied.kind === "type" && denied.type === "string" &&
    rulesOutText(premise, denied.property);
}

/** Whether a condition is never true if the property holds text. */
export function rulesOutText(condition: Condition, property: string): boolean {
  switch (condition.kind) {
    case "type":
      return condition.property === property && condition.type !== "string";
    case "range": {
      // Text compares with nothing but text.
      const bound = condition.min ?? condition.max;
      return condition.property === property && typeof bound !== "string";
    }
    case "ordered": {
      const { start, end, compare } = condition;
      return (start === property || end === property) &&
        (compare === "stored" || compare === "plain");
    }
    default:
      return false;
  }
}

// Whether a condition is true only of a node that has one of these relationships.
function needsLink(condition: Condition, wanted: DegreeOptions): boolean {
  if (condition.kind !== "linked" && condition.kind !== "degree") return false;
  if (condition.kind === "degree" && !condition.min) return false;
  const { direction, rel_type, to_label } = condition.links;
  return (wanted.direction === "any" || wanted.direction === direction) &&
    (wanted.rel_type == null || wanted.rel_type === rel_type) &&
    (wanted.to_label == null || wanted.to_label === to_label);
}

function isSame(a: Condition, b: Condition): boolean {
  // A scan compares every pair of its conditions, so most are told apart without a deep comparison.
  if (a.kind !== b.kind) return false;
  if ("property" in a && "property" in b && a.property !== b.property) return false;
  return isDeepStrictEqual(a, b);
}

// Whether a condition can have this outcome only for a member with the property. Both outcomes
// matter because of `not`: `not(isIn(x))` is unknown without x, but `not(hasType(x))` is true.
function needsValue(condition: Condition, property: string, outcome: boolean): boolean {
  switch (condition.kind) {
    case "and":
    case "or": {
      const partNeeds = (part: Condition): boolean => needsValue(part, property, outcome);
      // A true `and` and a false `or` take all their parts. Otherwise any one part may decide.
      const takesAll = (condition.kind === "and") === outcome;
      const { conditions } = condition;
      return takesAll ? conditions.some(partNeeds) : conditions.every(partNeeds);
    }
    case "not":
      return needsValue(condition.condition, property, !outcome);
    case "present":
    case "type":
      return outcome && condition.property === property;
    case "in":
    case "inWords":
    case "range":
    case "matches":
    case "eachItem":
      return condition.property === property;
    case "ordered":
      return outcome && (condition.start === property || condition.end === property);
    default:
      return false;
  }
}
