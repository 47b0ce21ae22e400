import { createHash } from "node:crypto";
import { showMeasured } from "../../evidence/derived.ts";
import type { ConformanceCheck } from "../../project/definitions.ts";
import { type Cypher, cypher, join, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { member, nodes } from "../../graph/population.ts";
import type { Measurement, RuleContext } from "../../rules/rule.ts";
import type { MissingName } from "../../sources/source.ts";
import { type CheckContext, type Judgement, storedQueryOf } from "../judgement.ts";
import { emptyNames, refuseMissing, unseenProperties } from "../missing_names.ts";
import {
  conditionsOfCheck,
  type MissingInConditions,
  refuseVacuousConditions,
  vetConditions,
} from "./conditions.ts";
import { applyWaivers, type MeasuredCheck } from "./every_offender.ts";
import { explainFailure } from "./failure.ts";
import { refuseNothing, refuseVacuousPass } from "./unmet_needs.ts";
import { holds } from "../tolerance.ts";
import { refuseVacuousFilter } from "../vacuous_filter.ts";
import { Waivers } from "./waivers.ts";

/** A measured check, with the names in it that nothing has. */
type MeasuredWithNames = MeasuredCheck & { absent: MissingName[] };

/** Applies a check's rule, then its waivers and tolerance. */
export function judgeConformance(
  check: ConformanceCheck,
  context: CheckContext,
): Promise<Judgement> {
  // All checks wait here at once, and a suspended async function takes more memory than this.
  return measureCheck(check, context).then((measured) => judgeMeasured(measured, context));
}

async function judgeMeasured(
  measured: MeasuredWithNames,
  context: CheckContext,
): Promise<Judgement> {
  const { check, graph, found, waivers, absent } = measured;
  const { rule } = check;
  if (found.population === 0 && !rule.passesOnNothing) {
    await refuseVacuousFilter(check, 0, context.session);
  }
  await refuseNothing({ check, graph, found, absent });
  const { offenders, counts } = await applyWaivers(measured, context);
  const violations = counts.reduce((sum, count) => sum + count, found.breach ? 1 : 0);
  const tally = { population: found.population, violations };
  const passes = !found.breach && holds(check, tally);
  if (passes) {
    refuseMissing(absent, check);
    await refuseVacuousConditions(check, context.session);
    await refuseVacuousPass({ check, graph, found, absent }, tally);
    await refuseVacuousFilter(check, found.population, context.session);
  }
  const failure = passes
    ? undefined
    : await explainFailure({ ...measured, found: { ...found, offenders }, counts }, context);
  const derived = rule.derived?.(tally) ?? { violation_count: violations };
  return {
    statement: storedQueryOf(ownQuery(found, waivers)),
    estimate: found.estimate,
    measured: {
      ...tally,
      own: { ...derived, ...showMeasured(found.measured ?? {}, context.show) },
      findings: failure?.findings?.length ? failure.findings : undefined,
      ...waivers.measured(context.show),
    },
    failure,
  };
}

/** Makes sure that a check's names exist, and has its rule measure. */
export async function measureCheck(
  check: ConformanceCheck,
  context: CheckContext,
): Promise<MeasuredWithNames> {
  const { where, vars, timeoutMs } = check;
  const { session, onStart } = context;
  const planner = await session.planner();
  const graph = planner.graph({ where, params: vars, timeoutMs, onStart });
  const vetted = conditionsOfCheck(check).length > 0 ? vetConditions(check, session) : undefined;
  const absent = await absentNames(check, graph, vetted);
  const waivers = Waivers.of(check.waive, context.now);
  const ruleContext = ruleContextOf(check, context, waivers);
  const found = await check.rule.measure!(check.options, graph, ruleContext);
  return { check, graph, found, waivers, ruleContext, absent };
}

/** What a rule is given to measure with. */
export function ruleContextOf(
  check: ConformanceCheck,
  context: CheckContext,
  waivers: Waivers,
): RuleContext {
  return {
    // Not from the suite's text, so that editing a comment does not change a sample.
    seed: createHash("sha256").update(`${check.suiteId}\0${check.id}`).digest().readBigUInt64BE(),
    now: context.now,
    evidenceCap: context.session.settings.evidenceCap,
    reveal: !!context.show.reveal,
    waivers: (population) => waivers.testOn(population),
  };
}

/**
 * The names in a check that nothing has, which explain a failure and make a pass an error. It
 * errors the check at once for one that the rule requires, or that is in a filter.
 */
export async function absentNames(
  check: ConformanceCheck,
  graph: Graph,
  inConditions?: Promise<MissingInConditions>,
): Promise<MissingName[]> {
  const { rule, options } = check;
  const population = rule.population(options) ?? nodes();
  const [written, required, mentioned] = await Promise.all([
    inConditions,
    emptyNames(graph, rule.requires?.(options) ?? [population]),
    emptyNames(graph, rule.mentions?.(options, graph) ?? []),
  ]);
  refuseMissing([...required, ...written?.filter ?? []], check);
  const properties = [...rule.properties?.(options) ?? [], ...check.show ?? []];
  const unseen = unseenProperties(graph.catalog, properties);
  const optional = rule.optionalProperties?.(options) ?? [];
  const absent = [...mentioned, ...unseen, ...written?.assertion ?? []]
    .filter(({ kind, name }) => kind !== "property" || !optional.includes(name));
  return [...new Map(absent.map((it) => [`${it.kind} ${it.name}`, it])).values()];
}

// A query that has more rows than there are offenders says so, to whoever pastes it.
function ownQuery({ query, queryReturns, offenders }: Measurement, waivers: Waivers): Cypher {
  if (query && queryReturns) {
    const note = `This returns ${queryReturns}. graphcheck finds the offenders among them.`;
    return cypher`// ${raw(note)}\n${query}`;
  }
  if (query && waivers.areUsed) return cypher`// This also returns waived offenders.\n${query}`;
  if (query) return query;
  const listings = offenders.filter((it) => it.query).map(({ population, query }) => {
    const x = member(population);
    const column = offenders.length > 1 ? cypher`${x} AS offender` : x;
    return cypher`${waivers.exclude(population, query!)}\nRETURN ${column}, value`;
  });
  return join(listings, "\nUNION ALL\n");
}
