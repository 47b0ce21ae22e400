import { byCodePoint } from "../../values/compare.ts";
import { type Baseline, coveragePercent, type StoredDefinition } from "./baseline.ts";

/** What a difference can be about, in the order that they are listed. */
export const SUBJECTS = [
  "total",
  "label",
  "relationship_type",
  "pattern",
  "property",
  "property_types",
  "degree",
  "constraint",
  "index",
] as const;

/**
 * One way in which two baselines differ. `from` is null for what was added, and `to` for what was
 * removed. A `property` is measured by its coverage, in percent.
 */
export interface Difference {
  subject: typeof SUBJECTS[number];
  name: string;
  from: number | string | null;
  to: number | string | null;
}

interface Fact extends Pick<Difference, "subject" | "name"> {
  /** Tells it from every other fact of its subject, which `name` may not. */
  path: (string | null)[];
  value: number | string;
  /** Facts that it only repeats if they were added or removed. */
  parents?: string[];
}

/** What both baselines record. */
interface Precision {
  rounded: boolean;
  degrees: boolean;
}

/** Every difference, at the precision of the coarser baseline. */
export function diffBaselines(before: Baseline, after: Baseline): Difference[] {
  const precision = {
    rounded: before.rounded || after.rounded,
    degrees: before.degrees.length > 0 && after.degrees.length > 0,
  };
  const [old, now] = [before, after].map((baseline) =>
    new Map(factsOf(baseline, precision).map((it) => [keyOf(it.subject, ...it.path), it]))
  );
  const inBoth = (key: string): boolean => old.has(key) && now.has(key);
  return [...new Map([...old, ...now])].flatMap(([key, { subject, name, parents = [] }]) => {
    const [from, to] = [old.get(key)?.value ?? null, now.get(key)?.value ?? null];
    const same = from === to || (subject === "property_types" && precision.rounded &&
      mayBeSameType(from as string | null, to as string | null));
    return same || !parents.every(inBoth) ? [] : [{ subject, name, from, to }];
  }).sort((a, b) =>
    SUBJECTS.indexOf(a.subject) - SUBJECTS.indexOf(b.subject) || byCodePoint(a.name, b.name)
  );
}

function keyOf(subject: Fact["subject"], ...path: Fact["path"]): string {
  return JSON.stringify([subject, ...path]);
}

function fact(subject: Fact["subject"], name: string, value: Fact["value"]): Fact {
  return { subject, name, path: [name], value };
}

function factsOf(baseline: Baseline, { rounded, degrees }: Precision): Fact[] {
  return [
    fact("total", "nodes", baseline.nodes),
    fact("total", "relationships", baseline.relationships),
    ...ownerFacts(baseline, "label", rounded),
    ...ownerFacts(baseline, "relationship_type", rounded),
    ...rounded ? [] : patternFacts(baseline),
    ...degrees ? degreeFacts(baseline) : [],
    ...baseline.constraints.map((it) => fact("constraint", it.name, definitionOf(it, rounded))),
    ...baseline.indexes.map((it) => fact("index", it.name, definitionOf(it, rounded))),
  ];
}

function ownerFacts(
  baseline: Baseline,
  subject: "label" | "relationship_type",
  rounded: boolean,
): Fact[] {
  return baseline[`${subject}s`].flatMap((owner) => [
    fact(subject, owner.name, owner.count),
    ...owner.properties.flatMap(({ name, count, types }) => {
      const path = [subject, owner.name, name];
      const about = (what: Fact["subject"], value: Fact["value"], parent: string): Fact => (
        { subject: what, name: `${owner.name}.${name}`, path, value, parents: [parent] }
      );
      return [
        about("property", coveragePercent(count, owner.count, rounded), keyOf(subject, owner.name)),
        about("property_types", Object.keys(types).sort().join(", "), keyOf("property", ...path)),
      ];
    }),
  ]);
}

// A type with one pattern says the same in its own count, so only a pattern's presence is a fact.
function patternFacts({ patterns }: Baseline): Fact[] {
  const end = (label: string | null): string => label === null ? "()" : `(:${label})`;
  return patterns.map(({ from, type, to }) => ({
    ...fact("pattern", `${end(from)}-[:${type}]->${end(to)}`, "occurs"),
    path: [from, type, to],
    parents: [keyOf("relationship_type", type)],
  }));
}

function degreeFacts({ degrees }: Baseline): Fact[] {
  return degrees.filter(({ type }) => type === null).flatMap(({ label, both }) => {
    const { p50, p95, max } = both ?? { p50: 0, p95: 0, max: 0 };
    const value = `p50 ${p50}, p95 ${p95}, max ${max}`;
    return { ...fact("degree", label!, value), parents: [keyOf("label", label)] };
  });
}

function definitionOf(definition: StoredDefinition, rounded: boolean): string {
  const { type, labels_or_types: owners, properties } = definition;
  const [on, keys] = [owners, properties].map((it) => rounded ? it.toSorted(byCodePoint) : it);
  return on.length === 0 ? type : `${type} on ${on.join("|")}(${keys.join(", ")})`;
}

// A rounded baseline has the type of one node, in other words than the server's.
function mayBeSameType(a: string | null, b: string | null): boolean {
  const [ours, theirs] = [a, b].map((types) =>
    (types ?? "").toUpperCase().split(", ")
      .map((it) => it.replace(/^(ZONED |LOCAL |CARTESIAN|WGS84)|<.*/g, ""))
  );
  return !a || !b || ours.some((type) => theirs.includes(type));
}
