import { nameOffenders } from "../evidence/offenders.ts";
import { type Offenders, selectOffenders } from "../graph/offenders.ts";
import { Namer } from "../evidence/naming.ts";
import type { ShownOffender } from "../results/outcome/offenders.ts";
import { withoutNotes } from "../results/outcome/withheld.ts";
import type { Graph } from "../graph/graph.ts";
import type { JsonMap } from "../values/json.ts";
import type { ShowOptions } from "../evidence/show.ts";
import { byCodePoint } from "../values/compare.ts";
import { escapeControls } from "../values/text.ts";
import { BY_HABIT, FINDING_KINDS, type FindingKind } from "./kinds.ts";
import { type Defect, EXAMPLES, type Observation, populationKey } from "./observation.ts";

/** Something that looks wrong in a label or a relationship type. */
export type Finding = {
  kind: FindingKind;
  /** `likely` rests only on what most members do. `doubtful` may well be right as it is. */
  confidence: "sure" | "likely" | "doubtful";
  /** Nodes that have no label have neither this nor `rel_type`. */
  label?: string;
  rel_type?: string;
  property: string | null;
  /** Exactly how many members are affected. */
  count: number;
  /** How many were examined. */
  population: number;
  /** What they do, after "3 of 40". */
  complaint: string;
  /** A few of them, each `{id, key, value}`. A variant also has the `usual` spelling. */
  examples: JsonMap[];
};

/** The defects among some observations, worst first, each with its examples. */
export async function findingsOf(
  graph: Graph,
  observations: Observation[],
  show: ShowOptions,
): Promise<Finding[]> {
  const namer = new Namer(graph.catalog);
  const findings = observations.map(async ({ population, property = null, basis }) => {
    if (typeof basis === "string") return [];
    return [{
      kind: basis.kind,
      confidence: confidenceOf(basis),
      ...populationKey(population),
      property,
      count: basis.offenders.count,
      population: basis.population,
      complaint: escapeControls(basis.complaint),
      examples: await examplesOf(graph, basis, namer, show),
    }];
  });
  return (await Promise.all(findings)).flat().sort(worstFirst);
}

function confidenceOf({ kind, doubtful, byHabit }: Defect): Finding["confidence"] {
  if (doubtful) return "doubtful";
  return byHabit || BY_HABIT.has(kind) ? "likely" : "sure";
}

// The order of the kinds already weighs how sure each is against its harm.
function worstFirst(a: Finding, b: Finding): number {
  const isDoubtful = ({ confidence }: Finding): number => Number(confidence === "doubtful");
  const placeOf = (it: Finding): string => `${it.label ?? it.rel_type}.${it.property}`;
  return isDoubtful(a) - isDoubtful(b) ||
    FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind) || b.count - a.count ||
    byCodePoint(placeOf(a), placeOf(b));
}

async function examplesOf(
  graph: Graph,
  { offenders, usual }: Defect,
  namer: Namer,
  show: ShowOptions,
): Promise<JsonMap[]> {
  // Shown in the place of the offender's own value, the usual one is masked just as that is.
  const [examples, corrected] = await Promise.all([
    shownOf(graph, offenders, namer, show),
    usual ? shownOf(graph, { ...offenders, found: usual }, namer, show) : [],
  ]);
  return examples.map((example): JsonMap => {
    const shown = withoutNotes(example);
    const twin = corrected.find(({ id }) => id === example.id);
    // The usual spelling, or one word of it, may lack the format for which the value is masked.
    if (!twin || (isMasked(example) && !isMasked(twin))) return shown;
    return { ...shown, usual: twin.value };
  });
}

function isMasked({ masked = [] }: ShownOffender): boolean {
  return masked.includes("value");
}

async function shownOf(
  graph: Graph,
  offenders: Offenders,
  namer: Namer,
  show: ShowOptions,
): Promise<ShownOffender[]> {
  const selected = selectOffenders(offenders, Math.min(EXAMPLES, offenders.count));
  const named = await nameOffenders(graph, offenders, selected, EXAMPLES, { namer, show });
  return named.map(({ offender }) => offenders.secret ? { ...offender, value: null } : offender);
}
