// An observation is a baseline. This finds the parts of one by name.
import type {
  Baseline,
  SampleSummary,
  StoredDegrees,
  StoredLinks,
  StoredPopulation,
  StoredProperty,
  StoredSample,
} from "../../results/baseline/baseline.ts";
import { totalOf } from "../../graph/measure/totals.ts";
import type { Population } from "../../graph/population.ts";
import type { Share } from "./aspect.ts";
import type { Coverage } from "./aspects/counts.ts";
import type { DegreesView, EndsView } from "./aspects/links.ts";
import type { NewestView } from "./aspects/newest.ts";
import { blankShareOf, type ValuesView } from "./aspects/values_view.ts";

/** A label or a type. */
export type Owner = Required<Population>;

/** The relationships of one type and direction at the nodes of one label. */
export type Link = Pick<StoredLinks, "label" | "type" | "direction">;

type Pattern = Baseline["patterns"][number];

/** `(:Customer)-[:PLACED]->(:Order)`. */
export function formatPattern({ from, type, to }: Omit<Pattern, "count">): string {
  const end = (label: string | null): string => label === null ? "()" : `(:${label})`;
  return `${end(from)}-[:${type}]->${end(to)}`;
}

function keyOf(...parts: (string | null)[]): string {
  return parts.join("\0");
}

const namedLists = new WeakMap<object, Map<string, unknown>>();

function named<T extends { name: string }>(list: T[] | undefined, name: string): T | undefined {
  if (!list) return undefined;
  const byName = namedLists.getOrInsertComputed(
    list,
    () => new Map(list.map((it) => [it.name, it])),
  );
  return byName.get(name) as T | undefined;
}

/** A graph at one time. What it lacks, or its version does not record, is undefined. */
export class Observation {
  #samples: Map<string, StoredSample>;
  #links: Map<string, StoredLinks>;
  #degrees: Map<string, StoredDegrees>;
  #patterns: Map<string, Pattern[]>;
  #ends = new Map<string, EndsView>();
  /** When it was made, in seconds since 1970. */
  readonly seconds: number;

  constructor(readonly baseline: Baseline) {
    const { samples = [], links = [], degrees, patterns } = baseline;
    this.#samples = new Map(samples.map((it) => [keyOf(it.kind, it.name), it]));
    this.#links = new Map(links.map((it) => [keyOf(it.label, it.type, it.direction), it]));
    this.#degrees = new Map(degrees.map((it) => [keyOf(it.label, it.type), it]));
    this.#patterns = Map.groupBy(patterns, ({ type }) => type);
    this.seconds = Date.parse(baseline.generated_at) / 1000;
  }

  population({ kind, name }: Owner): StoredPopulation | undefined {
    const { labels, relationship_types } = this.baseline;
    const found = named(kind === "node" ? labels : relationship_types, name);
    return found?.count ? found : undefined;
  }

  count(owner: Owner): number {
    return this.population(owner)?.count ?? 0;
  }

  property(owner: Owner, name: string): StoredProperty | undefined {
    return named(this.population(owner)?.properties, name);
  }

  coverage(owner: Owner, name: string): Coverage | undefined {
    const members = this.count(owner);
    if (members === 0) return undefined;
    const values = this.values(owner, name);
    const having = this.property(owner, name)?.count ?? 0;
    return { members, having, blank: values && blankShareOf(values) };
  }

  sample({ kind, name }: Owner): StoredSample | undefined {
    return this.#samples.get(keyOf(kind, name));
  }

  /** The sampled members that equal another. */
  copies(owner: Owner): Share | undefined {
    const whole = this.sample(owner)?.whole;
    if (!whole?.size || whole.copies === undefined) return undefined;
    return { members: whole.size, having: whole.copies };
  }

  /** The other labels that a label's nodes have. */
  overlaps(owner: Owner): string[] {
    return this.sample(owner)?.overlaps ?? [];
  }

  values(owner: Owner, name: string): ValuesView | undefined {
    return this.#valuesIn(this.sample(owner)?.whole, name);
  }

  newestValues(owner: Owner, name: string): NewestView<ValuesView> | undefined {
    const sample = this.sample(owner)?.newest;
    const whole = this.values(owner, name);
    const newest = this.#valuesIn(sample, name);
    return whole && newest && { whole, newest, size: sample!.size };
  }

  newestCoverage(owner: Owner, name: string): NewestView<Share> | undefined {
    const sample = this.sample(owner)?.newest;
    const whole = this.coverage(owner, name);
    if (!sample?.size || !whole) return undefined;
    const having = named(sample.properties, name)?.count ?? 0;
    return { whole, newest: { members: sample.size, having }, size: sample.size };
  }

  /** How many of a label's nodes have a link. */
  linked({ label, type, direction }: Link): Share | undefined {
    if (!this.baseline.links) return undefined;
    const links = this.#links.get(keyOf(label, type, direction));
    if (links) return { members: links.nodes, having: links.linked };
    const members = this.count({ kind: "node", name: label });
    return members ? { members, having: 0 } : undefined;
  }

  degrees({ label, type, direction }: Link): DegreesView | undefined {
    const max = this.#degrees.get(keyOf(label, type))?.[direction]?.max;
    const links = this.#links.get(keyOf(label, type, direction));
    const nodes = links?.nodes ?? this.count({ kind: "node", name: label });
    const patterns = this.#patterns.get(type) ?? [];
    const own = patterns.filter(({ from, to }) => (direction === "out" ? from : to) === label);
    if (!max || !nodes || own.length === 0) return undefined;
    return {
      // A far end with two labels is in two patterns, so their total may be too high.
      relationships: own.length === patterns.length ? this.ends(type)!.count : totalOf(own),
      nodes,
      max,
      isManyToMany: own.some((pattern) => this.#isFarEndShared(pattern, direction)),
      linked: links && { count: links.linked, spread: links.spread },
    };
  }

  ends(type: string): EndsView | undefined {
    const patterns = this.#patterns.get(type);
    if (!patterns) return undefined;
    return this.#ends.getOrInsertComputed(type, () => ({
      count: this.count({ kind: "rel", name: type }) ||
        totalOf(patterns),
      patterns: new Map(
        patterns.map((it) => [formatPattern(it), { ends: [it.from, it.to], count: it.count }]),
      ),
      knows: (name) =>
        this.count({ kind: "node", name }) > 0 ||
        patterns.some(({ from, to }) => from === name || to === name),
    }));
  }

  #isFarEndShared({ from, type, to }: Pattern, direction: Link["direction"]): boolean {
    const far = direction === "out"
      ? this.#degrees.get(keyOf(to, type))?.in
      : this.#degrees.get(keyOf(from, type))?.out;
    return (far?.p95 ?? 0) > 1;
  }

  #valuesIn(sample: SampleSummary | undefined, name: string): ValuesView | undefined {
    const summary = named(sample?.properties, name);
    return summary && { ...summary, coverage: summary.count / sample!.size, at: this.seconds };
  }
}
