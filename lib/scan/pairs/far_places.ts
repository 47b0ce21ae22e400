// A geocoder that mistakes a name puts a place on another continent.
// Each coordinate may still be possible, so a place is judged by how far it is from all others.

import type { Graph } from "../../graph/graph.ts";
import { breachesOf, never } from "../claim.ts";
import type { Observation } from "../observation.ts";
import { liesWithin } from "../ranges/axis.ts";
import { spreadOf } from "../ranges/bulk.ts";
import type { Series } from "../ranges/ranges.ts";
import { type Coordinates, coordinatesIn, coordinateText, POSSIBLE } from "./coordinates.ts";
import { observeSwapped } from "./swapped.ts";

const MIN_PLACES = 100;
/** A place is far if it lies outside the others' region by this many times its width, and degrees. */
const MARGIN = { widths: 1.5, degrees: 5 };
/** A wider region is a continent, whose countries have islands far away. */
const MAX_WIDTH = 12;
/** More than this many, and this share, are a second region, such as an island. */
const MAX_FAR = { count: 3, share: 0.0005 };

/** The few members that lie far outside the one region of all others. */
export async function observeFarPlaces(graph: Graph, all: Series[]): Promise<Observation[]> {
  const found = coordinatesIn(all).map(async (pair) => {
    const swapped = await observeSwapped(graph, pair);
    return swapped.length > 0 ? swapped : await farIn(graph, pair);
  });
  return (await Promise.all(found)).flat();
}

async function farIn(graph: Graph, pair: Coordinates): Promise<Observation[]> {
  const [{ population, property, whole }] = pair;
  const sampled = pair.map(({ positions }) => positions.filter((it): it is number => !!it));
  if (sampled.some(({ length }) => length < MIN_PLACES)) return [];
  const spreads = sampled.map(spreadOf);
  if (spreads.some(({ median }, at) => Math.abs(median) > POSSIBLE[at])) return [];
  const width = Math.max(...spreads.map(({ min, max }) => max - min));
  if (width > MAX_WIDTH) return [];
  const margin = Math.max(MARGIN.degrees, MARGIN.widths * width);
  const regions = spreads.map(({ min, max }) => (
    { min: Math.floor(min - margin), max: Math.ceil(max + margin) }
  ));
  // Just across the 180th meridian is not far.
  if (regions[1].min < -POSSIBLE[1] || regions[1].max > POSSIBLE[1]) return [];
  const isSettled = pair.every((series, at) =>
    whole
      ? sampled[at].every((it) => it >= regions[at].min && it <= regions[at].max)
      : liesWithin(series, regions[at])
  );
  if (isSettled) return [];
  const values = pair.map(coordinateText);
  const outside = values.map((it, at) => `NOT ${regions[at].min} <= ${it} <= ${regions[at].max}`);
  // 0,0 and impossible coordinates are findings of their own.
  const areReal = values.map((it, at) =>
    `${it} <> 0 AND ${-POSSIBLE[at]} <= ${it} <= ${POSSIBLE[at]}`
  );
  const claim = never(`(${outside.join(" OR ")}) AND ${areReal.join(" AND ")}`);
  const names = pair.map(({ property }) => property.name);
  const { offenders, assertion } = await breachesOf(graph, population, claim, names);
  const most = Math.max(MAX_FAR.count, MAX_FAR.share * property.count);
  if (offenders.count === 0 || offenders.count > most) return [];
  const complaint = "lie far outside the region of all others";
  return [{
    population,
    property: property.name,
    topic: `${property.name}-in-region`,
    assertion,
    basis: { kind: "far_out", offenders, population: property.count, complaint },
  }];
}
