import { isJsonMap, type Json, numberOf } from "../values/json.ts";
import { canonicalJson } from "./canonical.ts";
import { expectedOf, expectedTerms } from "./outcome/expected.ts";
import { measuredOf } from "./outcome/measured.ts";
import type { CheckResult } from "./results.ts";

/** One way in which a check itself differs between two runs. */
export interface Edit {
  /** The term that differs, such as `where` or `tolerance.max_count`. */
  term: string;
  /** Whether the check now accepts more or less. Of an edited query, nobody can tell. */
  effect: "looser" | "tighter" | "unknown";
}

/** The term that differs when a drift check compares with another baseline than before. */
export const NEW_BASELINE = "new baseline";

/** Keys of `expected` that older results lack. They are compared only if both results have them. */
const NEWER_KEYS = ["with", "target", "validate_rules"];

/** Terms that can change while the suite's file does not: a pack in graphcheck.yml can set them. */
const PACK_TERMS = /^(with\.|threshold$)/;

const LOWER_LIMITS = /^(((rows|tolerance)\.)?min|sensitivity)$/;
const UPPER_LIMITS = /^((rows\.)?max|z_threshold|tolerance\..+)$/;

/**
 * How a check was edited between two results. `sameFile` says that its suite's text is unchanged, so
 * that a difference comes from masking or from the version that wrote the result, and is no edit.
 */
export function editsBetween(before: CheckResult, after: CheckResult, sameFile: boolean): Edit[] {
  const edits = sameFile && !varsDiffer(before, after)
    ? termEdits(before, after).filter(({ term }) => PACK_TERMS.test(term))
    : [...termEdits(before, after), ...settingEdits(before, after)];
  // A title is made from the rule and its options, so it shows an edit that nothing else records.
  const retitled = !sameFile && !isWrittenByUser(after) && before.name !== after.name;
  if (retitled && edits.length === 0) edits.push({ term: "with", effect: "unknown" });
  return [...edits, ...waiverEdits(before, after, sameFile), ...baselineEdits(before, after)];
}

// A variable can change a check whose file is the same. A masked value says nothing either way.
function varsDiffer(before: CheckResult, after: CheckResult): boolean {
  const isMasked = (check: CheckResult): boolean =>
    !!expectedOf(check).masked?.includes("expected");
  const varsOf = ({ expected }: CheckResult): string => canonicalJson(expected.vars ?? null);
  return isMasked(before) === isMasked(after) && varsOf(before) !== varsOf(after);
}

function isWrittenByUser({ pattern }: CheckResult): boolean {
  return pattern.startsWith("competency");
}

function termEdits(before: CheckResult, after: CheckResult): Edit[] {
  const oneSided = NEWER_KEYS.filter((key) => !(key in before.expected && key in after.expected));
  const old = flatTerms(before, oneSided);
  const now = flatTerms(after, oneSided);
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((term) => canonicalJson(old.get(term) ?? null) !== canonicalJson(now.get(term) ?? null))
    .map((term) => ({ term, effect: effectOf(term, old.get(term), now.get(term), after) }));
}

/** What a check asks for, one level flattened: `{rows: {max: 5}}` gives `rows.max`. */
function flatTerms(check: CheckResult, ignored: string[]): Map<string, Json> {
  const asked = expectedTerms(check);
  if (isWrittenByUser(check)) {
    asked.query = check.compiled_query?.trim().replace(/\s+/g, " ") ?? null;
    asked.params = check.params;
    if (asked.empty === true) asked.tolerance ??= { max_count: 0 };
  } else if (check.pattern === "conformance") {
    asked.tolerance ??= { max_count: 0, max_pct: 0 };
  }
  const terms = new Map<string, Json>();
  for (const [key, value] of Object.entries(asked)) {
    if (ignored.includes(key)) continue;
    if (isJsonMap(value)) {
      for (const [part, it] of Object.entries(value)) terms.set(`${key}.${part}`, it);
    } else {
      terms.set(key, value);
    }
  }
  return terms;
}

function effectOf(
  term: string,
  old: Json | undefined,
  now: Json | undefined,
  { expected }: CheckResult,
): Edit["effect"] {
  if (term === "where" && old === undefined) return "looser";
  if (term === "where" && now === undefined) return "tighter";
  if (term === "ignore" && Array.isArray(old) && Array.isArray(now)) {
    return now.every((entry) => old.includes(entry)) ? "tighter" : "looser";
  }
  // A threshold is the least share that must be good, except where it is a similarity.
  const isLower = LOWER_LIMITS.test(term) || (term === "threshold" && !("similarity" in expected));
  if (!isLower && !UPPER_LIMITS.test(term)) return "unknown";
  const noLimit = isLower ? -Infinity : Infinity;
  const from = numberOf(old ?? noLimit);
  const to = numberOf(now ?? noLimit);
  if (from === undefined || to === undefined || from === to) return "unknown";
  const rose = to > from;
  return rose === isLower ? "tighter" : "looser";
}

function settingEdits(before: CheckResult, after: CheckResult): Edit[] {
  const edits: Edit[] = [];
  const { warn, fail, allow_empty } = expectedOf(after);
  // The severity of an HCL check is that of the tier that fired, which the data decides.
  const hasTiers = warn !== undefined || fail !== undefined;
  if (before.severity !== after.severity && !hasTiers) {
    edits.push({ term: "severity", effect: after.severity === "warn" ? "looser" : "tighter" });
  }
  if (before.verdict === "errored" && allow_empty && !expectedOf(before).allow_empty) {
    edits.push({ term: "allow_empty", effect: "looser" });
  }
  return edits;
}

function waiverEdits(before: CheckResult, after: CheckResult, sameFile: boolean): Edit[] {
  if (!before.measured || !after.measured) return [];
  const old = activeWaivers(before);
  const now = activeWaivers(after);
  const known = new Set(old);
  const recorded = (measuredOf(after).recorded ?? 0) - (measuredOf(before).recorded ?? 0);
  const added = recorded > 0 || now.length > old.length ||
    (!sameFile && now.some((key) => !known.has(key)));
  if (added) return [{ term: "waive", effect: "looser" }];
  return recorded < 0 || now.length < old.length ? [{ term: "waive", effect: "tighter" }] : [];
}

function activeWaivers(check: CheckResult): string[] {
  const { waivers = [] } = measuredOf(check);
  return waivers
    .filter(({ status }) => status !== "expired")
    .map(({ key }) => canonicalJson(key));
}

function baselineEdits(before: CheckResult, after: CheckResult): Edit[] {
  const old = measuredOf(before);
  const now = measuredOf(after);
  const differs = (key: "baseline" | "baseline_taken_at" | "compared_with"): boolean =>
    old[key] != null && now[key] != null && old[key] !== now[key];
  // An anomalies check moves on by itself after a pass. After a failure, only a person moves it.
  const accepted = before.verdict !== "pass" && differs("compared_with");
  const moved = differs("baseline") || differs("baseline_taken_at") || accepted;
  return moved ? [{ term: NEW_BASELINE, effect: "unknown" }] : [];
}
