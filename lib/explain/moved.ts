// What has moved in a graph since a check last passed, by the history of an anomalies check.
import { compareWithPast } from "../checks/anomalies/compare.ts";
import { formatOwner } from "../checks/anomalies/figures.ts";
import { Observation, type Owner } from "../checks/anomalies/observation.ts";
import { openPast } from "../checks/anomalies/past.ts";
import { Scope } from "../checks/anomalies/scope.ts";
import { measureBaseline } from "../checks/drift/take_baseline.ts";
import type { CheckContext } from "../checks/judgement.ts";
import type { AnomaliesCheck, Check } from "../project/definitions.ts";
import type { Anomaly } from "../results/outcome/anomalies.ts";
import { namedBy } from "../rules/drift/metric.ts";
import { GraphcheckError } from "../values/problem.ts";
import { escapeControls, formatCount, quote } from "../values/text.ts";

const MAX_NAMED = 3;

/** The approved anomalies check that sees most of what a check is about. */
export function watcherOf(check: Check, all: Check[]): AnomaliesCheck | undefined {
  if (check.kind === "anomalies") return undefined;
  const watchers = all.filter((it): it is AnomaliesCheck =>
    it.kind === "anomalies" && !it.generated
  );
  const watching = (name?: string): AnomaliesCheck | undefined =>
    watchers.find(({ target }) => namedBy(target)[0]?.name === name);
  return watching(undefined) ?? watching(ownerOf(check)?.name);
}

/** Compares the graph with the last observation up to `passedAt`. It adds nothing to the history. */
export async function movedClues(
  check: Check,
  watcher: AnomaliesCheck,
  passedAt: string,
  context: CheckContext,
): Promise<string[]> {
  const { session } = context;
  const { identity } = (await session.graphLink()).probe;
  const past = openPast(watcher, context, identity);
  const earlier = past.all().filter(({ seconds }) => seconds <= Date.parse(passedAt) / 1000);
  const before = earlier.at(-1);
  if (!before) return [];

  const [target] = namedBy(watcher.target);
  const graph = (await session.planner()).graph();
  let now: Observation;
  try {
    const observed = await measureBaseline(graph, identity, target);
    now = new Observation({ ...observed, rounded: false, partialReason: null });
  } catch (error) {
    if (!(error instanceof GraphcheckError)) throw error;
    // A large graph takes longer than a hint may, but a run since then may have observed it.
    const held = past.history.held();
    now = held ? new Observation(held) : past.last;
    if (now.seconds <= before.seconds) {
      const name = quote(`${watcher.suiteId}/${watcher.id}`);
      return [`The graph could not be measured in time, so run ${name} to learn what has moved`];
    }
  }
  const pastThen = { last: before, anchor: () => before, all: () => earlier };
  const scope = new Scope(target, watcher.ignore);
  const { anomalies } = compareWithPast(now, pastThen, scope, watcher.sensitivity);
  const owner = ownerOf(check);
  const span = `between ${before.baseline.generated_at} and ${now.baseline.generated_at}`;
  return [
    anomalies.length > 0
      ? `What moved ${span}: ${listed(anomalies, owner, [before, now])}`
      : `The anomalies check finds no odd move ${span}`,
    ...owner && scope.watches(owner) ? countClues(owner, before, now) : [],
  ];
}

function ownerOf(check: Check): Owner | undefined {
  if (check.kind !== "conformance") return undefined;
  const population = check.rule.population(check.options);
  return population?.name === undefined ? undefined : population as Owner;
}

// Those of the check's own label or type come first.
function listed(
  anomalies: Anomaly[],
  owner: Owner | undefined,
  observations: Observation[],
): string {
  const ownIds = owner && idsOf(owner, observations);
  const { own = [], other = [] } = Object.groupBy(
    anomalies,
    ({ id }) => ownIds?.has(id) ? "own" : "other",
  );
  const named = [...own, ...other].slice(0, MAX_NAMED).map(({ text }) => text);
  const unnamed = anomalies.length - named.length;
  return [...named, ...unnamed > 0 ? [`and ${formatCount(unnamed)} more`] : []].join("; ");
}

// The ids that anomalies of a label or type can have: `Order` and `Order.status`, not `OrderLine`.
function idsOf(owner: Owner, observations: Observation[]): Set<string> {
  const id = formatOwner(owner);
  const properties = observations.flatMap((it) => it.population(owner)?.properties ?? []);
  return new Set([id, ...properties.map(({ name }) => `${id}.${name}`)].map(escapeControls));
}

function countClues(owner: Owner, before: Observation, now: Observation): string[] {
  const [from, to] = [before, now].map((it) => formatCount(it.count(owner)));
  return from === to ? [] : [`The count of ${owner.name} went from ${from} to ${to}`];
}
