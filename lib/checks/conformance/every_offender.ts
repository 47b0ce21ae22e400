// Reads all offenders of a rule, where a run needs only their count and the first few.
import { type Naming, streamOffenders } from "../../evidence/offenders.ts";
import { type Cypher, cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { confirmed } from "../../graph/measure/confirm.ts";
import { type Offenders, selectOffenders } from "../../graph/offenders.ts";
import { member } from "../../graph/population.ts";
import type { ConformanceCheck } from "../../project/definitions.ts";
import { withOwners } from "../../project/waivers/keys.ts";
import type { Measurement, RuleContext } from "../../rules/rule.ts";
import type { CheckContext } from "../judgement.ts";
import { type ListedOffender, refuseListing } from "../listing.ts";
import { namerFor } from "./namer.ts";
import { Waivers } from "./waivers.ts";

/** How many ids one query is given. */
const PAGE = 10_000;

/** A check whose rule has measured. */
export interface MeasuredCheck {
  check: ConformanceCheck;
  graph: Graph;
  found: Measurement;
  waivers: Waivers;
  /** What the rule measured with. */
  ruleContext: RuleContext;
}

/** The offenders that no waiver excuses. */
export interface Unwaived {
  offenders: Offenders[];
  /** For each of `offenders`, how many they are. */
  counts: number[];
}

/** Applies the check's own waivers, and then those of the waiver file. */
export async function applyWaivers(
  measured: MeasuredCheck,
  context: CheckContext,
): Promise<Unwaived> {
  const { graph, found, waivers } = measured;
  const counts = await Promise.all(found.offenders.map((it) => waivers.apply(graph, it)));
  const { recorded } = context;
  if (!recorded || counts.every((count) => count === 0)) {
    return { offenders: found.offenders, counts };
  }
  const idsKept = Math.max(PAGE, context.session.settings.evidenceCap);
  const remaining: Offenders[] = [];
  for (const offenders of await wholeOffenders(measured, context)) {
    const ids: { id: bigint }[] = [];
    let count = 0;
    await readAll(measured, offenders, context, ({ key }, id) => {
      if (recorded.excuses(key)) return;
      if (++count <= idsKept) ids.push({ id });
    });
    const left = narrowed(offenders, ids, count);
    remaining.push(count === ids.length ? await confirmed(graph, left) : left);
  }
  return { offenders: remaining, counts: remaining.map(({ count }) => count) };
}

/** Gives `sink` every offender that the check's own waivers do not excuse. */
export async function eachOffender(
  measured: MeasuredCheck,
  context: CheckContext,
  sink: (offender: ListedOffender) => void,
): Promise<void> {
  const { graph, found, waivers } = measured;
  await Promise.all(found.offenders.map((it) => waivers.apply(graph, it)));
  for (const offenders of await wholeOffenders(measured, context)) {
    await readAll(measured, offenders, context, sink);
  }
}

// A rule that judges on the client keeps only as many ids as a report shows, so it is asked again.
async function wholeOffenders(
  measured: MeasuredCheck,
  { now }: CheckContext,
): Promise<Offenders[]> {
  const { check, graph, found, ruleContext } = measured;
  if (found.offenders.every(isWhole)) return found.offenders;
  // Waivers count what they excuse, and have counted these offenders once.
  const uncounted = Waivers.of(check.waive, now);
  const { offenders } = await check.rule.measure!(check.options, graph, {
    ...ruleContext,
    evidenceCap: Number.MAX_SAFE_INTEGER,
    waivers: (population) => uncounted.testOn(population),
  });
  if (offenders.every(isWhole)) return offenders;
  refuseListing("the rule knows only some of them", 'Use its query in the report, or "tolerance".');
}

function isWhole({ query, found = [], count }: Offenders): boolean {
  return query !== undefined || found.length >= count;
}

async function readAll(
  { check, graph, waivers }: MeasuredCheck,
  offenders: Offenders,
  { suite, show }: CheckContext,
  sink: (offender: ListedOffender, id: bigint) => void,
): Promise<void> {
  if (offenders.count === 0) return;
  const naming: Naming = { namer: namerFor(graph.catalog, suite), keys: check.show, show };
  for (const page of pagesOf(offenders)) {
    const selected = waivers.exclude(page.population, page.query ?? selectOffenders(page, PAGE));
    await streamOffenders(graph, page, selected, naming, ({ key, owners, show }, id) => {
      const isMixed = page.population.name === undefined;
      sink({ key: isMixed ? withOwners(key, owners) : key, show }, id);
    });
  }
}

// One query streams all offenders. Without one, they are fetched by id, a page at a time.
function* pagesOf(offenders: Offenders): Generator<Offenders> {
  if (offenders.query) return yield offenders;
  const { found = [] } = offenders;
  for (let start = 0; start < found.length; start += PAGE) {
    yield { ...offenders, found: found.slice(start, start + PAGE) };
  }
}

// The same offenders, reduced to `count` of them, of which `ids` are the first.
function narrowed(offenders: Offenders, ids: { id: bigint }[], count: number): Offenders {
  const { population, query, found = [] } = offenders;
  const values = new Map(found.map(({ id, value }) => [id, value]));
  // A rule's own `among` may know only the offenders that the rule found first.
  const amongAll = (wanted: bigint[]): Cypher =>
    cypher`${query!}\nWITH * WHERE id(${member(population)}) IN ${wanted}`;
  return {
    ...offenders,
    count,
    found: ids.map(({ id }) => ({ id, value: values.get(id) })),
    among: query ? amongAll : offenders.among,
  };
}
