// A laid-out map, as plain data that can be stored.
import { createHash } from "node:crypto";
import { VERSION } from "../../version.ts";
import { subjectKey } from "../subjects.ts";
import { captionOf, type Place } from "./place.ts";

/** A position in pixels, from the top left. */
export interface Point {
  x: number;
  y: number;
}

/** A place as it is drawn. `x` and `y` are its centre. */
export interface Box extends Point {
  /** The `subjectKey` of its place. */
  key: string;
  width: number;
  height: number;
}

/** Boxes and the lines between them. */
export interface Diagram {
  width: number;
  height: number;
  boxes: Box[];
  /** A line from a type to the label at its end has an arrowhead. */
  lines: { points: Point[]; hasHead: boolean }[];
}

/** A digest of a diagram, and of all that its layout depends on. */
export function layoutDigest(places: Place[], diagram: Diagram): string {
  const inputs = places.map((place) => {
    const { tone, from, to } = place;
    return [subjectKey(place), tone, captionOf(place).length, from, to];
  });
  return createHash("sha256").update(JSON.stringify([VERSION, inputs, diagram])).digest("hex");
}
