import type * as z from "zod";
import { isSensitiveName } from "../../evidence/personal.ts";
import { cypher, type Direction } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { exists } from "../../graph/measure/existence.ts";
import {
  findBrokenReferences,
  findTypeMismatch,
  type Reference,
} from "../../graph/measure/references.ts";
import type { Offenders } from "../../graph/offenders.ts";
import { matchAll, nodes, readFrom, rels } from "../../graph/population.ts";
import { quote } from "../../values/text.ts";
import {
  broken,
  direction,
  dotted,
  identifier,
  populationOf,
  type SubjectOptions,
  withPopulation,
} from "../options.ts";
import { defineRule, type Need, type Rule } from "../rule.ts";
import { someLink, someValue, unbreakable, unlessOneIsGood } from "../shared/needs.ts";
import { firstWithoutValue } from "../shared/table_rows.ts";

interface Options extends SubjectOptions {
  property: string;
  /** One of the two is given: `to_table` with a `table`, and otherwise `to_label`. */
  to_label?: string | null;
  to_table?: string | null;
  to_property: string;
  via?: string | null;
  direction: Direction;
}

function referenceOf(options: Options): Reference {
  const { label, property, to_label, to_property, via, direction } = options;
  const reference = {
    population: populationOf(options),
    property,
    target: { label: to_label!, property: to_property },
  };
  if (via == null) return reference;
  if (label != null) return { ...reference, via: { type: via, direction } };
  return { ...reference, via: { end: via as "start" | "end" } };
}

function formatTarget(options: Options): string {
  if (options.to_table != null) return `any ${quote(options.to_table)} row`;
  const { target, via } = referenceOf(options);
  const label = quote(target.label);
  if (!via) return `any ${label} node`;
  if ("end" in via) return `the ${label} node at their ${via.end}`;
  const way = { out: "an outgoing", in: "an incoming", any: "a" }[via.direction];
  return `any ${label} node that ${way} ${quote(via.type)} relationship joins them to`;
}

/** What any reference needs in order to hold. */
function needsOfTargets({ label, to_label, to_property, via, direction }: Options): Need[] {
  const keyed = someValue(nodes(to_label), to_property);
  if (label == null || via == null) return [keyed];
  return [keyed, someLink(label, { direction, rel_type: via, to_label })];
}

/** A member holds something other than an empty list, which names nothing. */
function someItem({ population, property }: Reference): Need {
  return async (graph) => {
    const value = readFrom(population)(property);
    const hasItem = cypher`${value} <> []`;
    // Any member will do, but an index may find those that pass `where` sooner.
    if (graph.filtered && await exists(graph, graph.members(population, hasItem))) return undefined;
    if (await exists(graph, cypher`${matchAll(population)} WHERE ${hasItem}`)) return undefined;
    return { reason: `every ${quote(property)} is an empty list`, fix: "Load the missing data." };
  };
}

/** Why references fail, if one cause shows. */
async function causeOf(
  graph: Graph,
  options: Options,
  offenders: Offenders,
): Promise<string | undefined> {
  const [mismatch, ...outcomes] = await Promise.all([
    findTypeMismatch(graph, referenceOf(options), offenders),
    ...needsOfTargets(options).map((need) => need(graph)),
  ]);
  const unmet = outcomes.find((outcome) => outcome !== undefined);
  if (unmet) return `None can match: ${unmet.reason}`;
  if (!mismatch) return undefined;
  return `At least one differs only in type: ${formatMismatch(options, mismatch)}`;
}

function formatMismatch(
  { property, to_property }: Options,
  { held, wanted }: { held: string; wanted: string },
): string {
  return `${quote(property)} is ${held} where ${quote(to_property)} is ${wanted}`;
}

// What should equal a `tax_id` is masked as one, whatever its own property is called.
function maskedAs(options: Options, property = options.property): string {
  return [property, options.to_property].find(isSensitiveName) ?? property;
}

export const reference: Rule = defineRule({
  name: "reference",
  description: "A property names an existing node, as a foreign key does. In a list, each item " +
    "must, and an offender shows those that do not. Members without the property are not " +
    "examined. `1` equals `1.0`, but `'7'` is not `7`. It needs no index.",
  options: (): z.ZodType<Options> =>
    withPopulation({
      property: identifier.describe("Property that holds the reference"),
      to_label: identifier.nullish().describe("Label of the nodes that it names"),
      to_table: identifier.nullish()
        .describe("With `table`, in place of `to_label`: the table of the rows that it names"),
      to_property: identifier.describe("Their property that it must equal"),
      via: identifier.nullish().describe(
        "A relationship type that must lead to the named node. With `rel_type`, write `start` " +
          "or `end` for the node that must be named",
      ),
      direction: direction("out").describe("Which way `via` points, seen from the node"),
    }).refine(
      ({ table, to_label, to_table }) => table != null || (to_label != null && to_table == null),
      broken('needs "to_label", and no "to_table"', "Give the label of the nodes that it names."),
    ).refine(
      ({ table, to_label, to_table, via }) =>
        table == null || (to_table != null && (to_label ?? via) == null),
      broken(
        'on a table needs "to_table", and no "to_label" or "via"',
        "Name a table of the same database.",
      ),
    ).refine(
      ({ rel_type, via }) => rel_type == null || via == null || via === "start" || via === "end",
      broken(
        'must be "start" or "end" for a relationship',
        "Say which of its two nodes the property names.",
        "via",
      ),
    ),
  example: "{ label: Order, property: customer_id, to_label: Customer, to_property: id }",
  title: (options) =>
    `${dotted(options, options.property)} refers to ` +
    `${options.to_table ?? options.to_label}.${options.to_property}`,
  expected: () => ({ broken_references: 0 }),
  complaint: (options) =>
    `have a value in ${quote(options.property)} that is not the ${quote(options.to_property)} of ` +
    formatTarget(options),
  population: populationOf,
  requires: (options) => [populationOf(options), nodes(options.to_label)],
  mentions: ({ label, via }) => label == null || via == null ? [] : [rels(via)],
  properties: ({ property }) => [property],
  needs(options, tally) {
    const { label, property, to_label, to_property, via } = options;
    if (label === to_label && property === to_property && via == null) {
      return [unbreakable("every value names its own node", 'Correct "to_label" or a property.')];
    }
    const ofTargets = needsOfTargets(options).flatMap((need) => unlessOneIsGood(tally, need));
    return [someItem(referenceOf(options)), ...ofTargets];
  },
  async measure(options, graph) {
    const { population, offenders } = await findBrokenReferences(graph, referenceOf(options));
    return {
      population,
      offenders: [{ ...offenders, property: maskedAs(options) }],
      note: offenders.count > 0 ? await causeOf(graph, options, offenders) : undefined,
    };
  },
  async measureTable(options, table) {
    const { property, to_property } = options;
    const target = await table.other(options.to_table!);
    const [{ count }, { offenders, mismatch }] = await Promise.all([
      table.count([property]),
      table.danglingRows(property, target, to_property),
    ]);
    const value = { ...offenders.value, property: maskedAs(options, offenders.value.property) };
    return {
      population: Math.max(count, offenders.count),
      offenders: [{ ...offenders, value }],
      note: mismatch && `None can match: ${formatMismatch(options, mismatch)}`,
    };
  },
  async unmetOnTable({ property, to_table, to_property }, table, { population, violations }) {
    const target = await table.other(to_table!);
    if (table.isSameColumn(property, target, to_property)) {
      return { reason: "every value names its own row", fix: 'Correct "to_table" or a property.' };
    }
    return violations < population ? undefined : await firstWithoutValue(target, [to_property]);
  },
});
