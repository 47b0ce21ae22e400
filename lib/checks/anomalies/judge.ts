import { type Cypher, cypher } from "../../graph/cypher.ts";
import { populationNames } from "../../graph/measure/members.ts";
import { matchAll, nodes, type Population } from "../../graph/population.ts";
import type { Graph } from "../../graph/graph.ts";
import type { AnomaliesCheck } from "../../project/definitions.ts";
import { ageOf, type Baseline, type BaselineFile } from "../../results/baseline/baseline.ts";
import type { Anomaly } from "../../results/outcome/anomalies.ts";
import { namedBy } from "../../rules/drift/metric.ts";
import { fail, messageOf } from "../../values/problem.ts";
import { escapeControls, formatCount, quote } from "../../values/text.ts";
import { formatDuration } from "../../values/time.ts";
import { namesBaselineFile } from "../drift/reference.ts";
import { measureBaseline } from "../drift/take_baseline.ts";
import {
  aggregate,
  type CheckContext,
  type Failure,
  type Judgement,
  storedQueryOf,
} from "../judgement.ts";
import { emptyNames, refuseMissing, refuseVacuous } from "../missing_names.ts";
import { compareWithPast } from "./compare.ts";
import { Observation, type Owner } from "./observation.ts";
import { type OpenPast, openPast } from "./past.ts";
import { Scope } from "./scope.ts";

/** Observes the graph, compares it with what was accepted, and in a real run remembers it. */
export async function judgeAnomalies(
  check: AnomaliesCheck,
  context: CheckContext,
): Promise<Judgement> {
  const { session, onStart } = context;
  const graph = (await session.planner()).graph({ timeoutMs: check.timeoutMs, onStart });
  const { identity } = (await session.graphLink()).probe;
  const past = openPast(check, context, identity);
  const [target] = namedBy(check.target);
  if (target) await refuseUnknownTarget(check, target as Owner, past, graph);

  const observed = await measureBaseline(graph, identity, target);
  const now = new Observation({ ...observed, rounded: false, partialReason: null });
  const scope = new Scope(target, check.ignore);
  const { anomalies, figures } = compareWithPast(now, past, scope, check.sensitivity);
  const before = past.last.baseline;
  const passes = anomalies.length === 0;
  // A graph that was empty has nothing that could move, but what it holds now can be accepted.
  const isVacuous = passes && !check.allowEmpty && (figures === 0 || before.nodes === 0);
  const unstored = context.learns ? remember(past, observed, passes && !isVacuous) : undefined;
  if (isVacuous) refuseNothingToCompare(before);

  const listed = anomalies.slice(0, session.settings.evidenceCap);
  const age = formatDuration(ageOf(before, context.now));
  return {
    statement: storedQueryOf(plainQuery(target)),
    measured: {
      figures,
      observations: past.length,
      compared_with: before.generated_at,
      not_compared: notCompared(before),
      anomalies: listed,
    },
    failure: passes
      ? undefined
      : failureOf(listed, anomalies.length, age, howToAccept(check, context)),
    partialReason: before.partialReason ? "A drift check used a partial baseline" : unstored,
  };
}

/** A result must have a query. No single one gives every figure, so this gives the counts. */
function plainQuery(population: Population = nodes()): Cypher {
  return cypher`${matchAll(population)}\nRETURN ${populationNames(population)} AS names, count(*)`;
}

async function refuseUnknownTarget(
  check: AnomaliesCheck,
  target: Owner,
  past: OpenPast,
  graph: Graph,
): Promise<void> {
  if (past.last.count(target) > 0 || check.allowEmpty) return;
  refuseMissing(await emptyNames(graph, [target]), check);
  fail(
    "engine.baseline_missing",
    `The graph as it was last accepted has no ${quote(target.name)}`,
    'Run "graphcheck profile" and "graphcheck baseline set" while the graph is as it should be.',
  );
}

function refuseNothingToCompare(before: Baseline): void {
  refuseVacuous([
    before.nodes === 0
      ? {
        message: "The graph was empty when it was last accepted, so nothing could have moved",
        fix: 'Load the data, run the check, and accept it with "graphcheck baseline set".',
      }
      : { message: '"ignore" leaves nothing to watch', fix: 'Take something out of "ignore".' },
  ]);
}

/** Stores an observation, or says why it could not. The verdict matters more than the storing. */
function remember(past: OpenPast, observed: BaselineFile, passes: boolean): string | undefined {
  const { history, adopted, last } = past;
  try {
    // One of GraphCheck's cannot be written back as it was read.
    if (adopted && !adopted.rounded) history.adopt(adopted);
    if (passes) history.learn(observed, last.baseline);
    else history.holdBack(observed);
  } catch (error) {
    return escapeControls(`An anomalies check could not keep its history. ${messageOf(error)}`);
  }
}

function notCompared({ samples, rounded }: Baseline): string | undefined {
  if (samples) return undefined;
  return rounded
    ? "The baseline is GraphCheck's, so only counts, coverage, constraints and indexes were compared"
    : "The baseline is of version 2.0, so values and the spread of degrees were not compared";
}

function howToAccept(check: AnomaliesCheck, { learns }: CheckContext): string {
  // A trial keeps no observation that could be accepted.
  if (!learns) return "";
  const accept = '. To accept the change, run "graphcheck baseline set"';
  if (!namesBaselineFile(check)) return accept;
  const rewrite = escapeControls(`graphcheck profile --output ${check.baseline}`);
  return `${accept}, then "${rewrite}", and commit that file`;
}

function failureOf(listed: Anomaly[], total: number, age: string, accept: string): Failure {
  const which = total > 1
    ? `That is the worst of ${formatCount(total)} anomalies since`
    : "It moved since";

  return {
    message: `${listed[0].text}. ${which} the graph was accepted ${age} ago${accept}`,
    elements: listed.map(({ id }) => aggregate(`anomaly:${id}`)),
    offenders: listed.map(({ id, text }) => (
      { id: `anomaly:${id}`, key: { anomaly: id }, value: text }
    )),
    total,
  };
}
