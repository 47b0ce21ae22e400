import * as z from "zod";
import { formatCount, quote } from "../../values/text.ts";
import { type Catalog, isRequired, isUnique } from "../../graph/catalog.ts";
import { and, present } from "../../graph/conditions/condition.ts";
import type { Graph, RowTest } from "../../graph/graph.ts";
import { sameKey } from "../../graph/measure/duplicate_queries.ts";
import { findDuplicates, noDuplicates } from "../../graph/measure/duplicates.ts";
import type { Offenders, RowCount } from "../../graph/offenders.ts";
import type { Population } from "../../graph/population.ts";
import { dottedKey, identifier, populationOf, withPopulation } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { someValue, unlessOneIsGood } from "../shared/needs.ts";

function keyOf({ properties }: { properties: string[] }): string[] {
  return [...new Set(properties)];
}

function isAlwaysThere(catalog: Catalog, population: Population, key: string[]): boolean {
  return key.every((property) => isRequired(catalog, population, property));
}

function presenceTest(key: string[]): Omit<RowTest, "population"> {
  if (key.length === 1) return { ok: present(key[0]), shows: { kind: "value", property: key[0] } };
  return { ok: and(...key.map(present)), shows: { kind: "values", properties: key } };
}

/** The measurement of a key, from the members that lack it and those that share it. */
function bothKinds<Found extends { count: number }>(
  examined: number,
  absent: Found,
  shared: Found,
  hasWaivers: boolean,
): { population: number; offenders: Found[]; note: string } {
  const split = `absent from ${formatCount(absent.count)} and shared by ${
    formatCount(shared.count)
  }`;
  return {
    // Members written since they were counted may be among the offenders.
    population: Math.max(examined, absent.count + shared.count),
    offenders: [absent, shared],
    note: `${hasWaivers ? "Before waivers, it" : "It"} is ${split}`,
  };
}

async function findAbsent(graph: Graph, population: Population, key: string[]): Promise<RowCount> {
  const test = { population, ...presenceTest(key) };
  if (!isAlwaysThere(graph.catalog, population, key)) return await graph.scan(test);
  const counted = await graph.scan({ population });
  return graph.settled(test, counted.population);
}

async function findShared(
  graph: Graph,
  population: Population,
  key: string[],
  cap: number,
): Promise<Offenders> {
  const grouping = sameKey(population, key);
  if (isUnique(graph.catalog, population, key)) return noDuplicates(graph, grouping);
  const { offenders } = await findDuplicates(graph, grouping, cap);
  return offenders[0];
}

export const key: Rule = defineRule({
  name: "key",
  description: "Every member has all of a key, and no two share it. Every member of a group " +
    "counts, so one pair is 2. The other checks of the suite name their offenders by it.",
  options: () =>
    withPopulation({
      properties: z.array(identifier).min(1).describe("The properties that identify a member"),
    }),
  example: "{ label: Order, properties: [number] }",
  title: (options) => `${dottedKey(options, keyOf(options))} is a key`,
  expected: () => ({ present: true, unique: true }),
  complaint: (options) => `lack or share their key, ${keyOf(options).map(quote).join(" and ")}`,
  population: populationOf,
  properties: keyOf,
  key: keyOf,
  needs: (options, tally) =>
    keyOf(options).flatMap((it) => unlessOneIsGood(tally, someValue(populationOf(options), it))),
  isEnforced: (options, catalog) =>
    isAlwaysThere(catalog, populationOf(options), keyOf(options)) &&
    isUnique(catalog, populationOf(options), keyOf(options)),
  async measure(options, graph, { evidenceCap, waivers }) {
    const population = populationOf(options);
    const [{ population: examined, offenders: absent }, shared] = await Promise.all([
      findAbsent(graph, population, keyOf(options)),
      findShared(graph, population, keyOf(options), evidenceCap),
    ]);
    return bothKinds(examined, absent, shared, waivers?.(population) !== undefined);
  },
  async measureTable(options, table, { evidenceCap, hasWaivers }) {
    const [{ population: examined, offenders: [absent] }, shared] = await Promise.all([
      table.scan(presenceTest(keyOf(options))),
      table.sharedKeys(keyOf(options), evidenceCap),
    ]);
    return bothKinds(examined, absent, shared, hasWaivers);
  },
});
