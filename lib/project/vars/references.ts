// Finds each `{ var: name }` in the value of a suite.
import { isMap, type Value, type ValueMap } from "../../values/value.ts";
import type { KeyPath } from "../yaml/schema_faults.ts";

/** One `{ var: name }`. */
export interface Reference {
  name: string;
  path: KeyPath;
  /** It is inside a row or a parameter, where it could also be a map with the key `var`. */
  mayBeData: boolean;
  /** It stands for Cypher, SQL, or what says which check this is. No variable may decide those. */
  isForbidden: boolean;
  replaceWith(value: Value): void;
}

/** The keys under which all is the user's own data. */
const DATA_KEYS = ["params", "equals", "contains", "key", "values"];
/** The maps of a model whose keys are the user's names, one of which may be `var`. */
const MODEL_NAMES = ["nodes", "relationships", "tables", "properties", "assert"];
const FIXED_KEYS = ["suite", "id", "check", "metric", "generated", "query"];

/** Whether a key of a check or of its `with` holds a condition in Cypher. */
export function holdsCondition(key: PropertyKey): boolean {
  return key === "condition" || String(key).endsWith("where");
}

/** The references in a suite, outside its own `vars`. */
export function referencesIn(root: ValueMap): Reference[] {
  const found: Reference[] = [];
  const visit = (holder: ValueMap | Value[], path: KeyPath): void => {
    for (const [key, value] of Array.isArray(holder) ? holder.entries() : Object.entries(holder)) {
      if (!isMap(value) && !Array.isArray(value)) continue;
      if (holder === root && key === "vars") continue;
      const here = [...path, key];
      const name = nameIn(value);
      if (name === undefined || isMapOfNames(here)) {
        visit(value, here);
        continue;
      }
      const mayBeData = isInData(here);
      const isForbidden = !takesReference(here);
      const replaceWith = (other: Value): void => {
        (holder as ValueMap)[key] = other;
      };
      found.push({ name, path: here, mayBeData, isForbidden, replaceWith });
    }
  };
  visit(root, []);
  return found;
}

/** A map without the keys that still hold a reference, themselves or as an item. */
export function withoutReferences(map: ValueMap): ValueMap {
  const isOpen = (value: Value): boolean => [value].flat().some((it) => nameIn(it) !== undefined);
  return Object.fromEntries(Object.entries(map).filter(([, value]) => !isOpen(value)));
}

/** Whether `{ var: name }` may stand at a place in a suite. */
export function takesReference(path: KeyPath): boolean {
  return !isMapOfNames(path) && (isInData(path) || !isFixed(path));
}

function isInData(path: KeyPath): boolean {
  return path.slice(0, -1).some((step) => DATA_KEYS.includes(String(step)));
}

function nameIn(value: Value): string | undefined {
  if (!isMap(value) || typeof value.var !== "string") return undefined;
  return Object.keys(value).length === 1 ? value.var : undefined;
}

// `params: { var: x }` is a parameter named "var", and a waiver's key may be a property so named.
function isMapOfNames(path: KeyPath): boolean {
  const key = String(path.at(-1));
  if (key === "params" || (key === "key" && path.at(-3) === "waive")) return true;
  return path[0] === "model" && MODEL_NAMES.includes(key);
}

function isFixed(path: KeyPath): boolean {
  const key = path.at(-1)!;
  // A whole check, or all its options, could bring a query along.
  const isWholeCheck = path[0] !== "defaults" && path.length <= (path[0] === "model" ? 1 : 2);
  if (path.at(-2) === "properties") return false;
  if (isWholeCheck || key === "with" || key === "expect" || key === "same_as") return true;
  return path.at(-2) === "assert" || FIXED_KEYS.includes(String(key)) || holdsCondition(key);
}
