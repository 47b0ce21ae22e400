import * as z from "zod";
import type { SchemaEntry } from "../../graph/catalog.ts";
import { constraintsOn, indexesOn, showQuery } from "../../graph/measure/indexes.ts";
import { quote } from "../../values/text.ts";
import { broken, dotted, identifier, populationOf, withGraphPopulation } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { breachOf } from "../shared/breach.ts";
import { listOf } from "../shared/paths.ts";

/** For each kind, the server's names for what provides it. A key is also unique and present. */
const KINDS = {
  range: { noun: "range index", types: /^RANGE$/ },
  text: { noun: "text index", types: /^TEXT$/ },
  point: { noun: "point index", types: /^POINT$/ },
  fulltext: { noun: "full-text index", types: /^FULLTEXT$/ },
  vector: { noun: "vector index", types: /^VECTOR$/ },
  unique: { noun: "uniqueness constraint", types: /UNIQUENESS$|KEY$/ },
  key: { noun: "key constraint", types: /KEY$/ },
  exists: { noun: "existence constraint", types: /EXISTENCE$|KEY$/ },
  type: { noun: "type constraint", types: /PROPERTY_TYPE$/ },
};

type Kind = keyof typeof KINDS;

const ANY_KIND = { noun: "index or constraint", types: /./ };
const CONSTRAINT_KINDS: Kind[] = ["unique", "key", "exists", "type"];

/** How many of the label's other indexes and constraints a message names. */
const MAX_NAMED = 5;

interface Wanted {
  property?: string | null;
  properties?: string[] | null;
  kind?: Kind | null;
}

function propertiesOf({ property, properties }: Wanted): string[] {
  return listOf(properties ?? property);
}

function kindOf({ kind }: Wanted): typeof ANY_KIND {
  return kind == null ? ANY_KIND : KINDS[kind];
}

function formatProperties(wanted: Wanted): string {
  const properties = propertiesOf(wanted);
  return properties.length > 1 ? `(${properties.join(", ")})` : properties[0];
}

function provides({ type, properties }: SchemaEntry, wanted: Wanted): boolean {
  const needed = propertiesOf(wanted);
  if (!kindOf(wanted).types.test(type)) return false;
  if (!needed.every((property) => properties.includes(property))) return false;
  // An index on (a, b) cannot find `a` alone, nor does a constraint on both make `a` unique.
  const servesEach = type === "FULLTEXT" || type === "VECTOR" || wanted.kind === "exists";
  return servesEach || properties.length === needed.length;
}

function formatOthers(entries: SchemaEntry[]): string {
  if (entries.length === 0) return "";
  const named = entries.slice(0, MAX_NAMED)
    .map(({ type, properties }) => `${type} on (${properties.join(", ")})`);
  if (entries.length > MAX_NAMED) named.push(`${entries.length - MAX_NAMED} more`);
  return `. It has ${named.join(", ")}`;
}

export const indexed: Rule = defineRule({
  name: "indexed",
  description: "An index or constraint exists and is online. It must be on just these " +
    "properties, in any order, but a full-text or vector index may have more. The label or type " +
    "need have no members. The check errors if the account may not list indexes or constraints.",
  options: () =>
    withGraphPopulation({
      property: identifier.nullish().describe("Property that it is on"),
      properties: z.array(identifier).min(1).nullish()
        .describe("The properties of a composite one, in place of `property`"),
      kind: z.enum(Object.keys(KINDS) as Kind[]).nullish().describe(
        "By default, any. A key also counts as `unique` and `exists`, and the index behind a " +
          "constraint as `range`",
      ),
    }).refine(
      ({ property, properties }) => (property == null) !== (properties == null),
      broken('needs exactly one of "property" and "properties"', "Give one of them."),
    ),
  example: "{ label: Product, property: sku, kind: unique }",
  title: (options) =>
    `${dotted(options, formatProperties(options))} has its ${kindOf(options).noun}`,
  expected: ({ kind = null }) => ({ kind, online: true }),
  population: populationOf,
  requires: () => [],
  refuses: ["where", "tolerance", "show", "waive"],
  // An index comes online, or fails, with no transaction.
  isVolatile: () => true,
  async measure(options, graph) {
    const { kind } = options;
    const population = populationOf(options);
    const isConstraint = kind != null && CONSTRAINT_KINDS.includes(kind);
    const [indexes, constraints] = await Promise.all([
      indexesOn(graph, population),
      isConstraint || kind == null ? constraintsOn(graph, population) : [],
    ]);
    // The index behind a constraint has the constraint's name.
    const stateOf = ({ name }: SchemaEntry): string =>
      indexes.find((index) => index.name === name)?.state ?? "ONLINE";
    const entries = [...constraints, ...indexes];
    const fitting = entries.filter((entry) => provides(entry, options));
    const online = fitting.find((entry) => stateOf(entry) === "ONLINE");
    const { noun } = kindOf(options);
    const message = fitting.length > 0
      ? `The ${noun} ${quote(fitting[0].name)} is ${stateOf(fitting[0])}, not ONLINE`
      : `${quote(population.name!)} has no ${noun} on ` +
        propertiesOf(options).map(quote).join(" and ") + formatOthers(entries);
    return {
      population: 1,
      offenders: [],
      breach: online ? undefined : breachOf("indexed", population, message),
      query: showQuery(isConstraint ? "CONSTRAINTS" : "INDEXES", population),
      measured: { provided_by: online?.name ?? null },
    };
  },
});
