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

/** A digest of all that a layout depends on. Places with the same one get the same diagram. */
export function layoutInputs(places: Place[]): string {
  const inputs = places.map((
    it,
  ) => [subjectKey(it), it.tone, captionOf(it).length, it.from, it.to]);
  return createHash("sha256").update(JSON.stringify([VERSION, inputs])).digest("hex");
}
