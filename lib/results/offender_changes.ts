import { byCodePoint } from "../values/compare.ts";
import { isJsonMap, type JsonMap } from "../values/json.ts";
import { canonicalJson } from "./canonical.ts";
import { isExact, measuredList } from "./measured.ts";
import type { CheckResult } from "./results.ts";

/** A node, relationship or keyed row that a check listed. `key` is null where none was recorded. */
export interface ListedElement {
  kind: string;
  id: string;
  key: JsonMap | null;
}

/** How the offenders that a check lists differ between two runs. */
export interface OffenderChanges {
  appeared: ListedElement[];
  disappeared: ListedElement[];
  /** Bounds both lists together. */
  cap: number;
  dropped: number;
  before_truncated: boolean;
  after_truncated: boolean;
}

/** Compares listed offenders by key, which outlives a reload, or else by element id. */
export function offenderChanges(before?: CheckResult, after?: CheckResult): OffenderChanges {
  const [old, now] = [before, after].map((check) => check ? listed(check) : []);
  const byKey = [...old, ...now].every(({ key }) => key !== null);
  const nameOf = ({ kind, id, key }: ListedElement): string =>
    `${kind} ${byKey && isExact(key) ? canonicalJson(key) : id}`;
  const cap = Math.min(before?.evidence?.cap ?? Infinity, after?.evidence?.cap ?? Infinity);
  const [appeared, disappeared] = [without(now, old, nameOf), without(old, now, nameOf)];
  return {
    appeared: appeared.slice(0, cap),
    disappeared: disappeared.slice(0, Math.max(0, cap - appeared.length)),
    cap,
    dropped: Math.max(0, appeared.length + disappeared.length - cap),
    before_truncated: before?.evidence?.truncated ?? false,
    after_truncated: after?.evidence?.truncated ?? false,
  };
}

function listed(check: CheckResult): ListedElement[] {
  const keys = new Map(measuredList(check, "offenders").map(({ id, key }) => [id, key]));
  const elements = (check.evidence?.elements ?? []).map(({ kind, id }) => {
    const key = keys.get(id);
    return { kind, id, key: isJsonMap(key) ? key : null };
  });
  // The id of a row is only its place in one result.
  return elements.filter(({ kind, id, key }) =>
    kind !== "aggregate" || id.startsWith("row:") && isExact(key)
  )
    .sort((a, b) => byCodePoint(a.kind, b.kind) || byCodePoint(a.id, b.id));
}

// Duplicates share a key, so each of `others` cancels one element only.
function without(
  elements: ListedElement[],
  others: ListedElement[],
  nameOf: (element: ListedElement) => string,
): ListedElement[] {
  const unmatched = Map.groupBy(others, nameOf);
  return elements.filter((element) => !unmatched.get(nameOf(element))?.pop());
}
