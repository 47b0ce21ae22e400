// Lists the figures of an observation that a check watches.
import type { Population } from "../../graph/population.ts";
import type { Aspect, Limit, Move } from "./aspect.ts";
import { COMMONEST, FLAW_ASPECTS, FORM_ASPECTS, MIX } from "./aspects/categories.ts";
import { coverageAspects, GROWING, SHRINKING, THINNING } from "./aspects/counts.ts";
import { CUT, FAR_OUT, LENGTHS, SHIFT } from "./aspects/distributions.ts";
import { DEGREE_ASPECTS, NEW_ENDS } from "./aspects/links.ts";
import { NEWEST_COVERAGE, NEWEST_VALUE_ASPECTS } from "./aspects/newest.ts";
import { COPIES, REPEATS } from "./aspects/repeats.ts";
import { SCALE } from "./aspects/scale.ts";
import { TYPE_ASPECTS } from "./aspects/types.ts";
import { allowingForGaps } from "./aspects/values_view.ts";
import { formatPattern, type Link, type Observation, type Owner } from "./observation.ts";
import type { Scope } from "./scope.ts";
import { turnoverOf } from "./turnover.ts";

/** What a figure is about. */
export interface Subject {
  /** As a finding names it: `Order.status`, `(:Customer)-[:PLACED]->()`. */
  name: string;
  /** The label or type. All the nodes of the graph have no name. */
  owner: Population;
  property?: string;
  /** For a part of a type's relationships, the labels at their ends. */
  ends?: string[];
}

/** One aspect of one subject, which any two observations can be compared on. */
export interface Figure {
  subject: Subject;
  aspect: string;
  limit: Limit;
  creep?: number;
  /** Whether it is estimated from values, so that losing or gaining members can move it. */
  ofValues: boolean;
  ofNewest: boolean;
  move(before: Observation, now: Observation): Move | undefined;
}

/** What a figure did from one accepted observation to the next. */
export interface Step {
  from: Observation;
  to: Observation;
  move: Move;
}

const COUNT_ASPECTS = [SHRINKING, GROWING];
const PROPERTY_COVERAGE = [...coverageAspects("it"), THINNING];
const LINK_COVERAGE = coverageAspects("one");

/** The aspect that says most about a cause comes first, since a finding is worded by the first. */
const VALUE_ASPECTS = [
  allowingForGaps(MIX),
  ...FLAW_ASPECTS,
  ...[COMMONEST, SHIFT, FAR_OUT, SCALE, CUT, LENGTHS, ...FORM_ASPECTS, REPEATS].map(
    allowingForGaps,
  ),
];

/** `Order`, or `[:PLACED]`. */
export function formatOwner({ kind, name }: Owner): string {
  return kind === "node" ? name : `[:${name}]`;
}

/** A figure's moves through some observations. */
export function stepsOf(figure: Figure, observations: Observation[]): Step[] {
  return observations.slice(1).flatMap((to, at) => {
    const from = observations[at];
    const move = figure.move(from, to);
    return move ? { from, to, move } : [];
  });
}

/** Every figure that an observation has within a scope. What is new since then has not moved. */
export function* figuresOf(observation: Observation, scope: Scope): Generator<Figure> {
  const { labels, relationship_types } = observation.baseline;
  if (scope.isWholeGraph) {
    const subject: Subject = { name: "All nodes", owner: { kind: "node" } };
    yield* figures(subject, COUNT_ASPECTS, ({ baseline }) => baseline.nodes);
  }
  for (const [kind, populations] of [["node", labels], ["rel", relationship_types]] as const) {
    for (const { name, count, properties } of populations) {
      const owner = { kind, name };
      if (count === 0 || !scope.watches(owner)) continue;
      const subject = { name: formatOwner(owner), owner };
      yield* figures(subject, COUNT_ASPECTS, (it) => it.count(owner));
      // Relationships differ by their ends, which a sample lacks. And what is ignored may be to blame.
      if (kind === "node" && properties.every(({ name }) => scope.watches(owner, name))) {
        yield* figures(subject, [COPIES], (it) => it.copies(owner));
      }
      for (const property of properties) {
        if (scope.watches(owner, property.name)) yield* propertyFigures(owner, property.name);
      }
      if (kind === "rel") yield* patternFigures(observation, owner, scope);
    }
  }
  for (const { label, type, ...ways } of observation.baseline.degrees) {
    if (label === null || type === null || !scope.watchesLink(label, type)) continue;
    for (const direction of ["out", "in"] as const) {
      if (ways[direction]) yield* linkFigures({ label, type, direction });
    }
  }
}

function* propertyFigures(owner: Owner, property: string): Generator<Figure> {
  const subject = { name: `${formatOwner(owner)}.${property}`, owner, property };
  yield* figures(subject, PROPERTY_COVERAGE, (it) => it.coverage(owner, property));
  yield* figures(subject, [NEWEST_COVERAGE], (it) => it.newestCoverage(owner, property));
  yield* figures(
    subject,
    TYPE_ASPECTS,
    (it) => it.baseline.rounded ? undefined : it.property(owner, property)?.types,
  );
  yield* figures(subject, VALUE_ASPECTS, (it) => it.values(owner, property), true);
  yield* figures(subject, NEWEST_VALUE_ASPECTS, (it) => it.newestValues(owner, property), true);
}

function* patternFigures(observation: Observation, owner: Owner, scope: Scope): Generator<Figure> {
  const type = owner.name;
  yield* figures({ name: formatOwner(owner), owner }, [NEW_ENDS], (it) => it.ends(type));
  const patterns = observation.ends(type)?.patterns;
  // A type's only pattern has the type's count.
  if (!patterns || patterns.size === 1) return;
  for (const [name, pattern] of patterns) {
    const ends = pattern.ends.filter((label) => label !== null);
    if (!ends.every((label) => scope.watchesLink(label, type))) continue;
    const countIn = (it: Observation): number | undefined =>
      it.baseline.rounded ? undefined : it.ends(type)?.patterns.get(name)?.count ?? 0;
    yield* figures({ name, owner, ends }, [SHRINKING], countIn);
  }
}

function* linkFigures(link: Link): Generator<Figure> {
  const { label, type, direction } = link;
  const name = formatPattern({
    from: direction === "out" ? label : null,
    type,
    to: direction === "in" ? label : null,
  });
  const subject: Subject = { name, owner: { kind: "rel", name: type }, ends: [label] };
  yield* figures(subject, DEGREE_ASPECTS, (it) => it.degrees(link));
  yield* figures(subject, LINK_COVERAGE, (it) => it.linked(link));
}

function figures<View>(
  subject: Subject,
  aspects: Aspect<View>[],
  viewOf: (observation: Observation) => View | undefined,
  ofValues = false,
): Figure[] {
  const views = new Map<Observation, View | undefined>();
  return aspects.map(({ name, limit, creep, ofNewest = false, move }) => ({
    subject,
    aspect: name,
    limit,
    creep,
    ofValues,
    ofNewest,
    move(before, now) {
      const old = views.getOrInsertComputed(before, viewOf);
      const current = views.getOrInsertComputed(now, viewOf);
      if (old === undefined || current === undefined) return undefined;
      const { changed, newcomers } = turnoverOf(subject.owner, before, now);
      const resized = ofValues ? holdersChanged(subject, before, now) : 0;
      return move(old, current, Math.max(changed, resized), newcomers);
    },
  }));
}

// The few that have an optional property may double in a load that adds few members in all.
function holdersChanged(
  { owner, property }: Subject,
  before: Observation,
  now: Observation,
): number {
  const old = before.property(owner as Owner, property!)?.count ?? 0;
  const current = now.property(owner as Owner, property!)?.count ?? 0;
  return Math.max(0, current - old) / Math.max(1, current + old);
}
