import type { LabelSet } from "../graph/profile/label_sets.ts";
import { totalOf } from "../graph/measure/totals.ts";
import type { Population } from "../graph/population.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import { byCodePoint } from "../values/compare.ts";
import { familyOf } from "./values/families.ts";

/** A label, with one of its properties. */
interface Holder {
  label: PopulationProfile;
  property: PropertyProfile;
}

/** A label needs this many values before their type says that it uses a name in its own way. */
const MIN_FOR_OWN_TYPE = 5;

/**
 * How labels share their nodes, and under which of them each property is judged. If every `Tool` is
 * also an `Item`, then `name` is read once, under `Item`, and one bad name is one finding.
 */
export class LabelTree {
  #byName: Map<string, PopulationProfile>;
  #setsOf = new Map<string, LabelSet[]>();
  #around = new Map<string, PopulationProfile[]>();
  #inside = new Map<string, PopulationProfile[]>();
  #judgedElsewhere = new Set<PropertyProfile>();

  constructor(labels: PopulationProfile[], readonly sets: LabelSet[]) {
    this.#byName = new Map(labels.map((label) => [label.name, label]));
    for (const set of sets) {
      for (const name of set.labels) this.#setsOf.getOrInsert(name, []).push(set);
    }
    for (const label of labels) this.#place(label);
    const holders = labels.filter((label) => this.sharesNodes(label))
      .flatMap((label) => label.properties.map((property) => ({ label, property })));
    for (const group of Map.groupBy(holders, ({ property }) => property.name).values()) {
      this.#chooseAmong(group);
    }
  }

  /** The labels that all of its nodes also have. Of two with the same nodes, one is around the other. */
  around({ kind, name }: Population): PopulationProfile[] {
    return kind === "node" && this.#around.get(name!) || [];
  }

  /** The labels that it is around. */
  inside({ kind, name }: Population): PopulationProfile[] {
    return kind === "node" && this.#inside.get(name!) || [];
  }

  /** The properties whose values are judged under this label or type. */
  judgedUnder(population: PopulationProfile): PropertyProfile[] {
    return population.properties.filter((property) => !this.#judgedElsewhere.has(property));
  }

  /** Whether some of its nodes have another label too. */
  sharesNodes({ kind, name }: Population): boolean {
    return kind === "node" && !!this.#setsOf.get(name!)?.some((set) => set.labels.length > 1);
  }

  /** Whether most of the nodes that lack something have a narrower label, none of whose nodes has it. */
  explainsGap(
    population: Population,
    lacking: number,
    lacksIt: (inner: PopulationProfile) => boolean,
  ): boolean {
    return totalOf(this.inside(population).filter(lacksIt)) * 2 >= lacking;
  }

  #place(label: PopulationProfile): void {
    const [first, ...rest] = this.#setsOf.get(label.name) ?? [];
    const around = (first?.labels ?? [])
      .filter((name) => rest.every((set) => set.labels.includes(name)))
      .flatMap((name) => this.#byName.get(name) ?? [])
      .filter((other) => widerFirst(other, label) < 0);
    this.#around.set(label.name, around);
    for (const other of around) this.#inside.getOrInsert(other.name, []).push(label);
  }

  // Takes labels that share no node, those with the most values first. A label that overlaps them is
  // taken too if some of its values would otherwise not be read.
  #chooseAmong(holders: Holder[]): void {
    const byLabel = new Map(holders.map((holder) => [holder.label.name, holder]));
    const read = new Set<LabelSet>();
    const setsOf = ({ label }: Holder): LabelSet[] => this.#setsOf.get(label.name)!;
    const mayHold = (set: LabelSet): boolean => set.labels.every((name) => byLabel.has(name));
    const take = (holder: Holder): void => {
      this.#judgedElsewhere.delete(holder.property);
      for (const set of setsOf(holder)) read.add(set);
    };
    for (const { property } of holders) this.#judgedElsewhere.add(property);
    const ranked = holders.toSorted((a, b) =>
      b.property.count - a.property.count || a.label.count - b.label.count ||
      widerFirst(a.label, b.label)
    );
    for (const holder of ranked) {
      const isApart = setsOf(holder).every((set) => !read.has(set) || !mayHold(set));
      if (isApart && !this.#spansMeanings(holder, byLabel)) take(holder);
    }
    for (const holder of ranked) {
      if (this.#spansMeanings(holder, byLabel)) continue;
      if (setsOf(holder).some((set) => mayHold(set) && !read.has(set))) take(holder);
    }
  }

  // A `Person.id` may be a number and a `Company.id` text, though both are an `Entity`.
  #spansMeanings({ label, property }: Holder, byLabel: Map<string, Holder>): boolean {
    const mainFamily = ({ types }: PropertyProfile): string => familyOf(Object.keys(types)[0]);
    return this.inside(label).some(({ name }) => {
      const inner = byLabel.get(name)?.property;
      return inner && inner.count >= MIN_FOR_OWN_TYPE && mainFamily(inner) !== mainFamily(property);
    });
  }
}

function widerFirst(a: PopulationProfile, b: PopulationProfile): number {
  return b.count - a.count || byCodePoint(a.name, b.name);
}
