import { propertyText } from "../claim.ts";
import { coordinateOf, withoutCoordinate } from "../names.ts";
import type { Series } from "../ranges/ranges.ts";

/** The two properties that give one place. */
export type Coordinates = [latitude: Series, longitude: Series];

/** The most degrees of a latitude and of a longitude. */
export const POSSIBLE = [90, 180];

/** Each latitude with the longitude that is named like it. */
export function coordinatesIn(all: Series[]): Coordinates[] {
  const named = (coordinate: string): Series[] =>
    all.filter(({ property }) => coordinateOf(property.name) === coordinate);
  return named("latitude").flatMap((latitude): Coordinates[] => {
    const place = withoutCoordinate(latitude.property.name);
    const longitude = named("longitude").find((it) =>
      withoutCoordinate(it.property.name) === place
    );
    return longitude ? [[latitude, longitude]] : [];
  });
}

/** A coordinate as a number in a claim, also if it is stored as text. */
export function coordinateText({ population, property, axis }: Series): string {
  const value = propertyText(population, property.name);
  return axis.asText ? `toFloatOrNull(${value})` : value;
}
