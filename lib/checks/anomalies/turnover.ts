// Chance moves a figure only through members that came or went. Twenty people, of whom one is new,
// are far steadier than twenty that are drawn afresh each day.
import type { Population } from "../../graph/population.ts";
import { countDiffering } from "../drift/sample/sketch.ts";
import type { Observation, Owner } from "./observation.ts";

/** Members that stay are edited too. */
const LEAST = 0.1;
/** What is assumed of a population that was read whole, if nothing tells its members apart. */
const UNKNOWN = 0.35;

const known = new WeakMap<Observation, WeakMap<Observation, Map<string, number>>>();

/** The share of a population's members, in two observations, that are in only one: up to 1. */
export function turnoverOf(
  { kind, name }: Population,
  before: Observation,
  now: Observation,
): number {
  if (name === undefined) return UNKNOWN;
  // Every figure of a population asks.
  return known.getOrInsertComputed(before, () => new WeakMap())
    .getOrInsertComputed(now, () => new Map())
    .getOrInsertComputed(`${kind} ${name}`, () => estimate({ kind, name }, before, now));
}

function estimate(owner: Owner, before: Observation, now: Observation): number {
  const old = before.count(owner);
  const current = now.count(owner);
  const resized = Math.abs(current - old) / Math.max(1, current + old);
  const replaced = sketchedTurnover(owner, before, now) ?? assumedTurnover(owner, before, now);
  return Math.min(1, Math.max(LEAST, resized, replaced));
}

// A fault in one property changes its values too, so the property that changed least is believed.
function sketchedTurnover(owner: Owner, before: Observation, now: Observation): number | undefined {
  const shares = before.sample(owner)?.whole.properties.flatMap(({ name, sketch, count }) => {
    const current = sketch && now.values(owner, name);
    if (!sketch || !current?.sketch) return [];
    return countDiffering(sketch, current.sketch) / (count + current.count);
  });
  return shares?.length ? Math.min(...shares) : undefined;
}

function assumedTurnover(owner: Owner, before: Observation, now: Observation): number {
  const isSampled = (before.sample(owner)?.whole.size ?? Infinity) < before.count(owner);
  if (isSampled) return 1;
  if (owner.kind === "node") return UNKNOWN;
  // Relationships come and go with their nodes.
  const patterns = [...before.ends(owner.name)?.patterns.values() ?? []];
  const labels = new Set(patterns.flatMap(({ ends }) => ends).filter((it) => it !== null));
  const ofEnds = [...labels].flatMap((name) =>
    sketchedTurnover({ kind: "node", name }, before, now) ?? []
  );
  return ofEnds.length > 0 ? Math.max(...ofEnds) : UNKNOWN;
}
