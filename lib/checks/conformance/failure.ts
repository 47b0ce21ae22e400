import { showError } from "../../evidence/errors.ts";
import type { ShowOptions } from "../../evidence/show.ts";
import { showWritten } from "../../evidence/written.ts";
import type { ConformanceCheck, RuleCheck } from "../../project/definitions.ts";
import type { Cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatMembers } from "../../graph/population.ts";
import type { Measurement } from "../../rules/rule.ts";
import type { MissingName } from "../../sources/source.ts";
import { toJson } from "../../values/json.ts";
import type { Value } from "../../values/value.ts";
import { messageOf } from "../../values/problem.ts";
import { escapeControls, formatCount } from "../../values/text.ts";
import { aggregate, type CheckContext, type Failure, failureOfWhole } from "../judgement.ts";
import { formatMissing } from "../missing_names.ts";
import { formatTolerance } from "../tolerance.ts";
import { type NamedOffender, nameOffenders, type Naming } from "../../evidence/offenders.ts";
import { hasUnlistedValues } from "../../results/outcome/common_values.ts";
import { countCommonValues } from "./common_values.ts";
import { namerFor } from "./namer.ts";
import { recallOffenders, selectOffenders } from "../../graph/offenders.ts";
import type { Waivers } from "./waivers.ts";

/** A conformance check that does not hold. */
export interface Broken {
  check: ConformanceCheck;
  graph: Graph;
  found: Measurement;
  /** For each of `found.offenders`, how many are not waived. */
  counts: number[];
  waivers: Waivers;
  absent: MissingName[];
}

/** Says what is wrong, and names the offenders up to the cap. */
export async function explainFailure(broken: Broken, context: CheckContext): Promise<Failure> {
  const { found, counts, absent } = broken;
  const total = counts.reduce((sum, count) => sum + count, 0);
  const sentences = [
    found.breach?.message ?? headline(broken.check, total, examinedText(broken), context.show),
  ];
  if (found.note) sentences.push(found.note);
  const message = escapeControls([...sentences, ...formatMissing(absent)].join(". "));
  if (found.breach) return failureOfWhole(found.breach.element, message);
  // The count has settled the verdict, whatever happens to the offenders before they are fetched.
  let why = "they have since been deleted";
  const naming = {
    namer: namerFor(broken.graph.catalog, context.suite),
    keys: broken.check.show,
    show: context.show,
  };
  const named = await firstOffenders(broken, naming, context).catch((error) => {
    why = messageOf(showError(error));
    return [];
  });
  if (named.length === 0) {
    const unlisted = `${message}. They could not be listed: ${why}`;
    return failureOfWhole(aggregate(broken.check.rule.name), unlisted, total);
  }
  // One element may offend twice, as a node with two rare labels does.
  const distinct = [...Map.groupBy(named, ({ element }) => element.kind + element.id).values()];
  const offenders = distinct.map(([it]) => it.offender);
  const [first] = found.offenders;
  const counting = { graph: broken.graph, waivers: broken.waivers, naming, total };
  // The query of a rule still finds those that the waiver file excuses.
  const canCount = found.offenders.length === 1 && !found.estimate &&
    (!context.recorded || first.found?.length === total);
  return {
    message,
    elements: distinct.map(([it]) => it.element),
    offenders,
    commonValues: canCount && hasUnlistedValues(offenders, total)
      ? await countCommonValues(first, counting)
      : undefined,
    findings: named.map((it) => it.finding).filter((it) => it !== null),
    total,
  };
}

function examinedText({ check: { rule, options }, found }: Broken): string {
  const population = rule.population(options);
  const examined = found.estimate?.sample_size ?? found.population;
  const members = population ? formatMembers(examined, population) : formatCount(examined);
  return found.estimate ? `${members} sampled` : members;
}

/** The first sentence of a failure. `examined` is such as `40 Order nodes`. */
export function headline(
  check: RuleCheck,
  total: number,
  examined: string,
  show: ShowOptions,
): string {
  const { rule, options, where, tolerance } = check;
  const words = [`${formatCount(total)} of ${examined}`];
  if (where !== undefined) words.push('that match "where"');
  words.push(rule.complaint?.(withShownValues(options, show)) ?? "");
  if (tolerance) words.push(formatTolerance(tolerance));
  return words.join(" ");
}

// A complaint may list the values that the rule compares a property with.
function withShownValues(
  options: RuleCheck["options"],
  show: ShowOptions,
): RuleCheck["options"] {
  if (!Array.isArray(options.values)) return options;
  const values = options.values.map((value: Value) => {
    const json = toJson(value);
    const shown = showWritten(json, "", show);
    return shown === json ? value : shown;
  });
  return { ...options, values };
}

async function firstOffenders(
  broken: Broken,
  naming: Naming,
  context: CheckContext,
): Promise<NamedOffender[]> {
  const { graph, found, counts, waivers } = broken;
  let room = context.session.settings.evidenceCap;
  const named = found.offenders.map(async (offenders, index) => {
    const limit = Math.min(room, counts[index]);
    if (limit === 0) return [];
    room -= limit;
    const name = (clauses: Cypher): Promise<NamedOffender[]> =>
      nameOffenders(
        graph,
        offenders,
        waivers.exclude(offenders.population, clauses),
        limit,
        naming,
      );
    const wanted = limit + offenders.count - counts[index];
    const recalled = recallOffenders(offenders, wanted);
    if (recalled && graph.unchanged()) {
      const untested = await name(recalled).catch(() => undefined);
      if (untested && graph.unchanged()) return untested;
    }
    return await name(selectOffenders(offenders, wanted));
  });
  return (await Promise.all(named)).flat();
}
