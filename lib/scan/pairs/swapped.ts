// Sources disagree on whether the latitude or the longitude comes first. Places that were read the
// wrong way round form a mirror image of the region that the others lie in.

import type { Graph } from "../../graph/graph.ts";
import { breachesOf, never } from "../claim.ts";
import type { Observation } from "../observation.ts";
import { spreadOf } from "../ranges/bulk.ts";
import { type Coordinates, coordinateText, POSSIBLE } from "./coordinates.ts";

const MIN_PLACES = 30;
/** A region reaches this part of the way from its middle to that of its mirror image. */
const REACH = 0.25;
/** With fewer degrees between them, a region and its mirror image cannot be told apart. */
const MIN_APART = 8;
/** The two hold this share of all places, and the mirror image at most that one. */
const MIN_IN_EITHER = 0.97;
const MAX_SWAPPED = 0.2;

/** The members that would lie among the others if their latitude and longitude were swapped. */
export async function observeSwapped(graph: Graph, pair: Coordinates): Promise<Observation[]> {
  const [{ population, property, positions }, longitude] = pair;
  const places = positions.map((it, at) => [it, longitude.positions[at]])
    .filter((place): place is number[] => place.every(Boolean));
  if (places.length < MIN_PLACES) return [];
  const middle = [0, 1].map((at) => Math.round(spreadOf(places.map((it) => it[at])).median));
  const apart = Math.abs(middle[0] - middle[1]);
  // A longitude beyond 90 makes an impossible latitude, which is a finding of its own.
  if (apart < MIN_APART || middle.some((it) => Math.abs(it) > POSSIBLE[0])) return [];
  const reach = Math.round(REACH * apart);
  const shareAround = (centre: number[]): number =>
    places.filter((place) => place.every((it, at) => Math.abs(it - centre[at]) <= reach)).length /
    places.length;
  const mirror = middle.toReversed();
  const swapped = shareAround(mirror);
  if (swapped === 0 || swapped > MAX_SWAPPED) return [];
  if (swapped + shareAround(middle) < MIN_IN_EITHER) return [];
  const inMirror = pair.map((it, at) =>
    `${mirror[at] - reach} <= ${coordinateText(it)} <= ${mirror[at] + reach}`
  );
  const names = pair.map(({ property }) => property.name);
  const claim = never(inMirror.join(" AND "));
  const { offenders, assertion } = await breachesOf(graph, population, claim, names);
  if (offenders.count === 0) return [];
  const complaint = "would lie among the others if latitude and longitude were swapped";
  return [{
    population,
    property: property.name,
    topic: `${property.name}-is-not-swapped`,
    assertion,
    basis: { kind: "far_out", offenders, population: property.count, complaint },
  }];
}
