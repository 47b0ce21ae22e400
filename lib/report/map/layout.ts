// Lays out the diagram with dagre. A type is a box between its labels, so that it is drawn once
// however many labels it joins, and no pair of labels is claimed that the count store cannot prove.
import dagre from "@dagrejs/dagre";
import { subjectKey } from "../subjects.ts";
import { captionOf, type Place, PLACE_TONES } from "./place.ts";

/** A position in pixels, from the top left. */
export interface Point {
  x: number;
  y: number;
}

/** Boxes and the lines between them. */
export interface Diagram {
  width: number;
  height: number;
  /** `x` and `y` are the centre. */
  boxes: (Point & { place: Place; width: number; height: number })[];
  /** A line from a type to the label at its end has an arrowhead. */
  lines: { points: Point[]; hasHead: boolean }[];
}

/** A type with the labels that are drawn at its two sides. */
interface Link {
  type: Place;
  from: Place[];
  to: Place[];
}

/** In pixels, what fits the page without pushing the findings far down. */
const ROOM = { width: 1120, height: 440 };
const BOX = { height: 42, padding: 24, widest: 190, perLetter: 8.6, perSmallLetter: 6.7 };
const MOST_TYPES = 20;
const MOST_LABELS_AT_A_SIDE = 4;
/** The share of types that is kept when a diagram does not fit. */
const SHRINK = 0.7;

/** A diagram of the whole graph if it fits, and else of the part that is most in trouble. */
export function diagramOf(places: Place[]): Diagram | undefined {
  const links = linksOf(places);
  let size = Math.min(links.length, MOST_TYPES);
  for (; size > 0; size = Math.floor(size * SHRINK)) {
    for (const direction of ["LR", "TB"] as const) {
      const diagram = layOut(links.slice(0, size), direction);
      if (diagram.width <= ROOM.width && diagram.height <= ROOM.height) return diagram;
    }
  }
  return undefined;
}

// `places` come worst first, and so do the labels of each side. A link is as bad as its worst part.
function linksOf(places: Place[]): Link[] {
  const labels = places.filter(({ kind }) => kind === "label");
  const side = (names: string[] = []): Place[] => {
    const wanted = new Set(names);
    return labels.filter(({ name }) => wanted.has(name)).slice(0, MOST_LABELS_AT_A_SIDE);
  };
  const rankOf = ({ type, from, to }: Link): number =>
    Math.min(...[type, from[0], to[0]].map(({ tone }) => PLACE_TONES.indexOf(tone)));
  return places.filter(({ kind }) => kind === "type")
    .map((type) => ({ type, from: side(type.from), to: side(type.to) }))
    .filter(({ from, to }) => from.length > 0 && to.length > 0)
    .sort((a, b) => rankOf(a) - rankOf(b));
}

function layOut(links: Link[], rankdir: "LR" | "TB"): Diagram {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir, nodesep: 14, edgesep: 10, ranksep: rankdir === "LR" ? 30 : 22 });
  const places = [...new Set(links.flatMap(({ type, from, to }) => [...from, type, ...to]))];
  for (const place of places) {
    graph.setNode(subjectKey(place), { place, width: widthOf(place), height: BOX.height });
  }
  for (const { type, from, to } of links) {
    for (const label of from) {
      graph.setEdge(subjectKey(label), subjectKey(type), { hasHead: false });
    }
    for (const label of to) graph.setEdge(subjectKey(type), subjectKey(label), { hasHead: true });
  }
  dagre.layout(graph);
  const { width, height } = graph.graph();
  return {
    width,
    height,
    boxes: places.map((place) => graph.node(subjectKey(place))),
    lines: graph.edges().map((edge) => graph.edge(edge)),
  };
}

// The font is the reader's, so this is a generous guess. A name that is longer ends in an ellipsis.
function widthOf(place: Place): number {
  const text = Math.max(
    place.name.length * BOX.perLetter,
    captionOf(place).length * BOX.perSmallLetter,
  );
  return Math.min(BOX.widest, Math.ceil(text) + BOX.padding);
}
