import type { Graph } from "../../graph/graph.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { breachesOf, never, propertyText } from "../claim.ts";
import type { Observation } from "../observation.ts";
import type { Series } from "../ranges/ranges.ts";
import type { Wanted } from "../sample.ts";
import { coordinatesIn, coordinateText } from "./coordinates.ts";

const COMPLAINT = "lie at 0,0, where a place with no coordinates ends up";

/** The members whose latitude and longitude are both 0. */
export async function observeCoordinates(graph: Graph, all: Series[]): Promise<Observation[]> {
  const found = coordinatesIn(all).map(async (pair) => {
    const [latitude, longitude] = pair;
    const isSeen = latitude.positions.some((it, at) => it === 0 && longitude.positions[at] === 0);
    if (latitude.whole && !isSeen) return [];
    const { population, property } = latitude;
    const zeros = pair.map((it) => `${coordinateText(it)} = 0`);
    const names = pair.map(({ property }) => property.name);
    return await atOrigin(graph, population, names, zeros, property.count);
  });
  return (await Promise.all(found)).flat();
}

/** The members whose point on Earth is 0,0. */
export async function observePoints(
  graph: Graph,
  { population, properties }: Wanted,
): Promise<Observation[]> {
  const found = properties.filter(({ types }) => types.POINT).map(({ name, count }) => {
    const isOrigin = `${propertyText(population, name)} = point({latitude: 0, longitude: 0})`;
    return atOrigin(graph, population, [name], [isOrigin], count);
  });
  return (await Promise.all(found)).flat();
}

async function atOrigin(
  graph: Graph,
  population: PopulationProfile,
  properties: string[],
  zeros: string[],
  examined: number,
): Promise<Observation[]> {
  const claim = never(zeros.join(" AND "));
  const { offenders, assertion } = await breachesOf(graph, population, claim, properties);
  if (offenders.count === 0) return [];
  return [{
    population,
    property: properties[0],
    topic: "not-at-origin",
    assertion,
    basis: { kind: "default_value", offenders, population: examined, complaint: COMPLAINT },
  }];
}
