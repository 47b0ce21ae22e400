import { nodes } from "../../graph/population.ts";
import type { RelPatternCount } from "../../graph/profile/patterns.ts";
import type { PopulationProfile, Profile } from "../../graph/profile/profile.ts";
import { hasLabel } from "../../project/model/members.ts";
import { formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import type { LabelTree } from "../labels.ts";
import { ruleOn } from "../observation.ts";
import { ENOUGH } from "./evidence.ts";
import type { Proposal } from "./proposal.ts";

/** A habit that the model writes as `extends`. */
export type Extension = Proposal & { parent: string };

type Ends = { from: string; to: string };

/** A label with this many others inside it is their common kind, however small they are. */
const MIN_KINDS = 3;
/** Where fewer of a label's nodes have a relationship, none having two may be chance. */
const MIN_LINKED_SHARE = 0.5;

/** That a label's nodes also have a wider label, unless that may be chance. */
export function extension(label: PopulationProfile, tree: LabelTree): Extension[] {
  const [parent] = tree.around(label).toSorted((a, b) =>
    tree.around(b).length - tree.around(a).length
  );
  if (!parent) return [];
  if (label.count < ENOUGH.pattern && tree.inside(parent).length < MIN_KINDS) return [];
  return [{
    population: label,
    parent: parent.name,
    topic: "extends",
    assertion: ruleOn(label, "assert", { condition: hasLabel(parent.name) }),
    basis: `true of all ${formatCount(label.count)}`,
  }];
}

/** For each type, the labels that it joins, and the ends at which no node has two. */
export function linkHabits(profile: Profile): Proposal[] {
  const patterns = Map.groupBy(profile.patterns, ({ type }) => type);
  const sizes = new Map(profile.labels.map(({ name, count }) => [name, count]));
  return profile.types.flatMap((type) => {
    const ends = endsOf(type, patterns.get(type.name) ?? [], sizes);
    if (!ends) return [];
    return [
      {
        population: type,
        topic: "ends",
        assertion: ruleOn(type, "rel_endpoints", { allowed: [ends] }),
        basis: `true of all ${formatCount(type.count)}`,
      },
      ...atMostOne(profile, ends.from, type.name, "out"),
      ...atMostOne(profile, ends.to, type.name, "in"),
    ];
  });
}

// A type that already joins several pairs of labels is open to more, so it has no ends.
function endsOf(
  type: PopulationProfile,
  patterns: RelPatternCount[],
  sizes: Map<string, number>,
): Ends | undefined {
  if (type.count < ENOUGH.structure) return undefined;
  const breadth = ({ from, to }: Ends): number => sizes.get(from)! + sizes.get(to)!;
  const pairs = patterns.filter(({ count }) => count === type.count)
    .flatMap(({ from, to }) => from !== null && to !== null ? [{ from, to }] : [])
    .sort((a, b) => breadth(a) - breadth(b));
  // Where nodes have several labels, it takes many relationships to show that the narrowest is meant.
  return type.count >= ENOUGH.linked ? pairs[0] : pairs.at(-1);
}

function atMostOne(
  { degrees }: Profile,
  label: string,
  type: string,
  direction: "out" | "in",
): Proposal[] {
  const histogram = degrees.find((it) => it.label === label && it.type === type)?.[direction];
  if (!histogram || histogram.keys().some((degree) => degree > 1)) return [];
  const withOne = histogram.get(1) ?? 0;
  const without = histogram.get(0) ?? 0;
  if (withOne < ENOUGH.pattern || withOne < MIN_LINKED_SHARE * (withOne + without)) return [];
  const isRequired = without === 0 && withOne >= ENOUGH.linked;
  const bounds: ValueMap = isRequired ? { exactly: 1n } : { max: 1n };
  const options = { from_label: label, rel_type: type, direction, ...bounds };
  return [{
    population: nodes(label),
    topic: `${type} ${direction}`,
    assertion: { check: "cardinality", with: options },
    basis: isRequired ? `each ${label} has one` : `no ${label} has two`,
  }];
}
