import * as z from "zod";
import type { Estimate } from "../../results/results.ts";
import { PERSONAL_PATTERNS } from "../../evidence/personal_formats.ts";
import { or, present } from "../../graph/conditions/condition.ts";
import { type Cypher, cypher, join, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Offenders } from "../../graph/offenders.ts";
import { member, type Population } from "../../graph/population.ts";
import { identifier, whole, withOptionalPopulation } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { countSuspects, type QuickTests } from "../../graph/measure/suspect_census.ts";
import { type Search, suspectsQuery } from "../../graph/measure/suspect_values.ts";
import { formatFindings, NOTICE, piiFindings } from "./findings.ts";
import { type HolderGroup, HolderTally } from "./holders.ts";
import { chosen, complaintOf, namedPopulation, needsOf, patternIds, scopeOf } from "./scope.ts";
import { type Frame, stratifiedEstimate, stratify } from "../../graph/measure/strata.ts";
import { isPlainEmail, PLAIN_EMAIL } from "./plain_emails.ts";
import { isInnocent, isSuspect } from "./suspects.ts";
import { drawOf, readSample, sampleQuery } from "../../graph/measure/suspect_sample.ts";
import { totalOf } from "../../graph/measure/totals.ts";

/** What was read, all of it or a sample, and who holds personal data. */
interface Reading {
  population: number;
  /** How many members were read. */
  size: number;
  /** The holders that no waiver excuses. */
  groups: HolderGroup[];
  query: Cypher;
  estimate?: Estimate;
  /** How many members of the population one member of a group stands for. */
  weightOf(group: HolderGroup): number;
}

function unwaived({ groups }: HolderTally, { waivers }: Search): HolderGroup[] {
  return groups.filter(({ kind, waiverKeys, count }) =>
    !waivers?.[kind]?.excuses(waiverKeys!, count)
  );
}

async function readWhole(
  graph: Graph,
  scope: Population[],
  search: Search,
  holders: HolderTally,
): Promise<Reading> {
  const { properties } = search;
  const counting = scope.map((population) =>
    graph.scan({
      population,
      among: properties ? or(...properties.map(present)) : undefined,
    })
  );
  const tests: QuickTests = {
    isPlain: isPlainEmail,
    plainExample: PLAIN_EMAIL,
    isInnocent: (value, type) => isInnocent(value, type, holders.patterns),
  };
  const reading = scope.map((population) =>
    countSuspects(graph, population, search, tests, holders.idsKept, (it) => holders.add(it))
  );
  const [counts] = await Promise.all([Promise.all(counting), Promise.all(reading)]);
  const groups = unwaived(holders, search);
  // Members written since they were counted may be among the holders.
  const size = Math.max(counts.reduce((sum, it) => sum + it.population, 0), totalOf(groups));
  const queries = scope.map((population) => suspectsQuery(graph, population, search));
  return {
    population: size,
    size,
    groups,
    query: join(queries, "\nUNION ALL\n"),
    weightOf: () => 1,
  };
}

async function readSome(
  graph: Graph,
  frame: Frame,
  search: Search,
  seed: bigint,
  holders: HolderTally,
): Promise<Reading> {
  const { draws, total } = await stratify(graph, frame);
  if (draws.every(({ size, total }) => size >= total)) {
    return await readWhole(graph, frame.scope, search, holders);
  }
  const size = await readSample(graph, draws, search, seed, (it) => holders.add(it));
  const groups = unwaived(holders, search);
  const byDraw = Map.groupBy(groups, (group) => drawOf(group, draws));
  const hits = new Map(draws.map((draw) => [draw, totalOf(byDraw.get(draw) ?? [])]));
  return {
    population: Math.max(total, size),
    size,
    groups,
    query: sampleQuery(graph, draws, search, seed),
    estimate: stratifiedEstimate(hits, size, total),
    weightOf(group) {
      const draw = drawOf(group, draws);
      return draw.total / draw.size;
    },
  };
}

function offendersOf(
  graph: Graph,
  population: Population,
  all: HolderGroup[],
  { isSuspect }: Search,
): Offenders {
  const x = member(population);
  const own = all.filter(({ kind }) => kind === population.kind);
  const secret = [...new Set(all.flatMap(({ matches }) => matches.map((it) => it.property)))];
  const values = cypher`[key IN ${secret} | ${x}[key]]`;
  const stillSuspect = cypher`any(value IN ${values} WHERE ${isSuspect(raw("value"))})`;
  return {
    population,
    count: totalOf(own),
    // The rarest come first, so that a common finding does not crowd them out of the evidence.
    found: own.flatMap(({ ids, matches }) => {
      const value = matches.map(({ pattern, property }) => `${pattern} in ${property}`);
      return ids.map((id) => ({ id, value }));
    }),
    waiversApplied: true,
    among: (ids) =>
      cypher`${graph.membersAmong(population, ids, stillSuspect)}
WITH ${x}, null AS value`,
    secret,
  };
}

export const piiValueMatch: Rule = defineRule({
  name: "pii_value_match",
  findsPersonalData: true,
  description: "No value has the format of personal data, alone, in a list or inside other text. " +
    "Every value is read and counts are exact, unless `sample_size` is given. A card needs an " +
    "issuer's prefix and length and its check digit, and may be stored as a number of 15 or 16 " +
    "digits. Where a property's numbers of one length pass a check digit no more often than by " +
    "chance, as order numbers do, none of them counts. The values are never shown. " +
    "`measured.findings` leaves out waived members. Its query lists the values that were judged.",
  options: () =>
    withOptionalPopulation({
      properties: z.array(identifier).min(1).nullish()
        .describe("Reads only these properties, of the members that have one"),
      patterns: patternIds(PERSONAL_PATTERNS),
      sample_size: whole(1).nullish()
        .describe("Reads only this many members of each label and type, the same on every run"),
    }),
  example: "{ label: Order, patterns: [email, credit_card] }",
  title({ sample_size }) {
    const values = sample_size == null ? "Property values" : "Sampled property values";
    return `${values} do not match known personal-data formats`;
  },
  expected: ({ patterns, sample_size }) => ({
    confidence: "value-match",
    patterns: chosen(patterns, PERSONAL_PATTERNS).map((id) => {
      const { forms, checksum } = PERSONAL_PATTERNS[id];
      const regex = forms.map(({ source }) => source).join("|");
      return { id, regex, checksum: checksum?.name ?? null };
    }),
    completeness_notice: NOTICE,
    sample_size: sample_size ?? null,
  }),
  complaint: (options) => complaintOf(options, "hold a value that looks like personal data"),
  population: namedPopulation,
  properties: ({ properties }) => properties ?? [],
  passesOnNothing: true,
  needs: needsOf,
  samples: ({ sample_size }) => sample_size != null,
  async measure(options, graph, { seed, evidenceCap, waivers }) {
    const { properties, sample_size } = options;
    const scope = scopeOf(options);
    const patterns = chosen(options.patterns, PERSONAL_PATTERNS);
    const search: Search = {
      isSuspect: (value) => isSuspect(value, patterns),
      properties,
      waivers: Object.fromEntries(scope.map((it) => [it.kind, waivers?.(it)])),
    };
    const holders = new HolderTally(patterns, Math.max(1, evidenceCap));
    const { population, size, groups, query, estimate, weightOf } = sample_size == null
      ? await readWhole(graph, scope, search, holders)
      : await readSome(graph, { scope, properties, size: sample_size }, search, seed, holders);
    const exposures = groups.flatMap((group) => {
      const count = group.count * weightOf(group);
      return group.matches.map((match) => ({
        ...match,
        kind: group.kind,
        populations: group.populations,
        count,
      }));
    });
    const findings = piiFindings(exposures, "value-match");
    const offenders = scope.map((it) => offendersOf(graph, it, groups, search));
    return {
      population,
      offenders: offenders.sort((a, b) => a.count - b.count),
      query,
      queryReturns: "the values that may be personal",
      estimate,
      measured: {
        sample_size: size,
        matches: groups.reduce((sum, { count, matches }) => sum + count * matches.length, 0),
        confidence: "value-match",
        completeness_notice: NOTICE,
        findings,
      },
      note: formatFindings(findings, estimate !== undefined),
    };
  },
});
