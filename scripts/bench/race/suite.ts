import { Random } from "../detect/random.ts";
import type { GraphDesign, LabelDesign, TypeDesign } from "./design.ts";
import { PROPERTY_KINDS, type SharedRule } from "./properties.ts";

/** A conformance check, as a suite has it. */
export interface SharedCheck {
  id: string;
  check: string;
  with: Record<string, unknown>;
}

/** Some of the checks that fit a graph, among the rules that GraphCheck has too. */
export function drawChecks(
  seed: string,
  number: number,
  { labels, types }: GraphDesign,
): SharedCheck[] {
  const random = new Random("suite", seed, number);
  const ofFamily: SharedRule[] = labels.some(({ family }) => family)
    ? [["completeness", { label: "Family", property: "key" }]]
    : [];
  // Some suites are mostly about properties, and some about relationships.
  const chosen = [[...labels.flatMap(rulesOfLabel), ...ofFamily], types.flatMap(rulesOfType)]
    .flatMap((rules) => {
      const share = random.between(0.3, 0.9);
      return random.shuffled(rules).slice(0, Math.ceil(share * rules.length));
    });
  return chosen.map(([check, options], index) => (
    { id: `${check.replaceAll("_", "-")}-${index}`, check, with: options }
  ));
}

function rulesOfLabel(
  { name: label, properties, dimensions, variants }: LabelDesign,
): SharedRule[] {
  const rules = properties.flatMap(({ name: property, kind }): SharedRule[] => [
    ["completeness", { label, property }],
    ...PROPERTY_KINDS[kind].rules
      .map(([rule, options]): SharedRule => [rule, { label, property, ...options }]),
  ]);
  rules.push(
    // No key repeats: GraphCheck runs out of time on a repeat among this many unindexed nodes.
    ["uniqueness", { label, property: "key" }],
    ["temporal_sanity", { label, start_property: "started", end_property: "ended" }],
    ["no_orphans", { label }],
  );
  if (dimensions) rules.push(["completeness", { label, property: "embedding" }]);
  if (variants) rules.push(["label_cooccurrence", { label_a: variants[0], label_b: variants[1] }]);
  return rules;
}

function rulesOfType({ name: rel_type, from, to, most }: TypeDesign): SharedRule[] {
  const pattern = { from_label: from.name, rel_type, to_label: to.name };
  return [
    ["rel_direction", pattern],
    most === 1
      ? ["cardinality", pattern]
      : ["no_orphans", { label: from.name, rel_type, to_label: to.name, direction: "out" }],
    ["no_orphans", { label: to.name, rel_type, to_label: from.name, direction: "in" }],
  ];
}
