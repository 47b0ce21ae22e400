import { byCodePoint } from "../../values/compare.ts";
import { mayBeSameType } from "../graphcheck/type_names.ts";
import { type Baseline, coveragePercent, type StoredDefinition } from "./baseline.ts";

/** What a difference can be about, in the order that they are listed. */
const SUBJECTS = [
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
  /** The keys of facts that it belongs to. If one was added or removed, only that is reported. */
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
  const old = factsByKey(before, precision);
  const now = factsByKey(after, precision);
  const differences: Difference[] = [];
  for (const [key, { subject, name, parents = [] }] of new Map([...old, ...now])) {
    if (!parents.every((parent) => old.has(parent) && now.has(parent))) continue;
    const from = old.get(key)?.value ?? null;
    const to = now.get(key)?.value ?? null;
    if (from === to) continue;
    const hasRoughTypes = subject === "property_types" && precision.rounded;
    if (hasRoughTypes && mayBeSameType(from as string | null, to as string | null)) continue;
    differences.push({ subject, name, from, to });
  }
  return differences.sort((a, b) =>
    SUBJECTS.indexOf(a.subject) - SUBJECTS.indexOf(b.subject) || byCodePoint(a.name, b.name)
  );
}

function factsByKey(baseline: Baseline, precision: Precision): Map<string, Fact> {
  return new Map(factsOf(baseline, precision).map((it) => [keyOf(it.subject, ...it.path), it]));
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
    ...populationFacts(baseline, "label", rounded),
    ...populationFacts(baseline, "relationship_type", rounded),
    ...rounded ? [] : patternFacts(baseline),
    ...degrees ? degreeFacts(baseline) : [],
    ...baseline.constraints.map((it) => fact("constraint", it.name, definitionOf(it, rounded))),
    ...baseline.indexes.map((it) => fact("index", it.name, definitionOf(it, rounded))),
  ];
}

function populationFacts(
  baseline: Baseline,
  subject: "label" | "relationship_type",
  rounded: boolean,
): Fact[] {
  return baseline[`${subject}s`].flatMap((population) => [
    fact(subject, population.name, population.count),
    ...population.properties.flatMap(({ name, count, types }) => {
      const path = [subject, population.name, name];
      const about = (what: Fact["subject"], value: Fact["value"], parent: string): Fact => (
        { subject: what, name: `${population.name}.${name}`, path, value, parents: [parent] }
      );
      return [
        about(
          "property",
          coveragePercent(count, population.count, rounded),
          keyOf(subject, population.name),
        ),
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

/** What a constraint or index does. It is the same under another name, or another server version. */
export function meaningOfDefinition(definition: StoredDefinition): string {
  const type = definition.type.replace(/^(?:NODE|RELATIONSHIP)_(?:PROPERTY_)?/, "");
  return definitionOf({ ...definition, type }, true);
}

function definitionOf(definition: StoredDefinition, rounded: boolean): string {
  const { type, labels_or_types, properties } = definition;
  if (labels_or_types.length === 0) return type;
  // A rounded baseline does not keep their order.
  const ordered = (names: string[]): string[] => rounded ? names.toSorted(byCodePoint) : names;
  return `${type} on ${ordered(labels_or_types).join("|")}(${ordered(properties).join(", ")})`;
}
