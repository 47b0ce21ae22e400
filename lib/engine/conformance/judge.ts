import { createHash } from "node:crypto";
import type { ConformanceCheck } from "../../project/model.ts";
import { type Cypher, cypher, join } from "../../rules/cypher.ts";
import { formatMembers, type Graph, member, nodes } from "../../rules/graph.ts";
import type { Measurement, Tally } from "../../rules/rule.ts";
import type { MissingName } from "../../sources/source.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import { type CheckContext, type CheckKind, type Judgement, statementOf } from "../judgement.ts";
import {
  ALLOW_EMPTY,
  emptyNames,
  formatMissing,
  refuseMissing,
  unseenProperties,
} from "../missing_names.ts";
import { describeConformance } from "./describe.ts";
import { explainFailure } from "./failure.ts";
import { Waivers } from "./waivers.ts";

/** Checks that apply a built-in rule. */
export const conformance: CheckKind<ConformanceCheck> = {
  describe: describeConformance,
  profiles: () => [undefined],
  unsupported: ({ rule }) => !rule.measure,
  judge,
};

async function judge(check: ConformanceCheck, context: CheckContext): Promise<Judgement> {
  const { rule, options } = check;
  const { graph, absent } = await prepare(check, context);
  const found = await rule.measure!(options, graph, {
    // Not from the suite's text, so that editing a comment does not change a sample.
    seed: createHash("sha256").update(`${check.suiteId}\0${check.id}`).digest().readBigUInt64BE(),
    now: context.now,
    evidenceCap: context.session.settings.evidenceCap,
    reveal: !!context.show.reveal,
  });
  if (found.population === 0) await refuseNothing(check, graph, absent);
  const waivers = new Waivers(check.waive, context.now);
  const counts = await Promise.all(found.offenders.map((it) => waivers.apply(graph, it)));
  const violations = counts.reduce((sum, count) => sum + count, found.breach ? 1 : 0);
  const tally = { population: found.population, violations };
  const passes = !found.breach && holds(check, tally);
  if (passes) refuseMissing(absent.filter(({ kind }) => kind !== "property"), check);
  const failure = passes
    ? undefined
    : await explainFailure({ check, graph, found, counts, waivers, absent }, context);
  return {
    statement: statementOf(ownQuery(found, waivers)),
    estimate: found.estimate,
    measured: {
      ...tally,
      ...rule.derived?.(tally) ?? { violation_count: violations },
      ...found.measured,
      ...failure?.findings?.length ? { findings: failure.findings } : {},
      ...waivers.measured(context.show),
    },
    failure,
  };
}

// Errors a check that has no population. `absent` holds the names that only explain a failure.
async function prepare(
  check: ConformanceCheck,
  { session, onStart }: CheckContext,
): Promise<{ graph: Graph; absent: MissingName[] }> {
  const { rule, options, where, timeoutMs } = check;
  const planner = await session.planner();
  const graph = planner.graph({ where, timeoutMs, onStart });
  const subject = rule.subject(options) ?? nodes();
  const [filtered, required, mentioned] = await Promise.all([
    where === undefined ? [] : planner.vetFilter(subject, where),
    emptyNames(graph, rule.requires?.(options) ?? [subject]),
    emptyNames(graph, rule.mentions?.(options) ?? []),
  ]);
  refuseMissing([...required, ...filtered], check);
  const properties = [...rule.properties?.(options) ?? [], ...check.show ?? []];
  const unseen = unseenProperties(graph.catalog, properties);
  return { graph, absent: [...mentioned, ...unseen] };
}

async function refuseNothing(
  { rule, options, where, allowEmpty }: ConformanceCheck,
  graph: Graph,
  absent: MissingName[],
): Promise<void> {
  if (allowEmpty || rule.passesOnNothing) return;
  const subject = rule.subject(options) ?? nodes();
  const properties = rule.properties?.(options) ?? [];
  const needed = [
    ...where === undefined ? [] : ['matches "where"'],
    ...properties.length === 0 ? [] : [`has ${properties.map(quote).join(" and ")}`],
  ].join(" and ") || "is of the kind that the rule examines";
  const members = formatMembers(await graph.count(subject), subject);
  fail(
    "engine.nothing_examined",
    [`Nothing was examined: of ${members}, none ${needed}`, ...formatMissing(absent)].join(". "),
    `Correct the check, or load the missing data. ${ALLOW_EMPTY}`,
  );
}

function holds({ rule, options, tolerance }: ConformanceCheck, tally: Tally): boolean {
  const { violations, population } = tally;
  if (!tolerance || violations === 0) return rule.holds?.(tally, options) ?? violations === 0;
  return violations <= (tolerance.maxCount ?? Infinity) &&
    violations * 100 / population <= (tolerance.maxPct ?? Infinity);
}

function ownQuery({ query, offenders }: Measurement, waivers: Waivers): Cypher {
  if (query) return query;
  const listings = offenders.filter((it) => it.query).map(({ population, query }) => {
    const x = member(population);
    const column = offenders.length > 1 ? cypher`${x} AS offender` : x;
    return cypher`${waivers.exclude(population, query!)}\nRETURN ${column}, value`;
  });
  return join(listings, "\nUNION ALL\n");
}
