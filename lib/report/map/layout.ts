// Lays out the diagram with dagre. A type is a box between its labels, so that it is drawn once
// however many labels it joins, and no pair of labels is claimed that the count store cannot prove.
import dagre from "@dagrejs/dagre";
import { subjectKey } from "../subjects.ts";
import type { Box, Diagram, Point } from "./diagram.ts";
import { captionOf, isTroubled, type Place, PLACE_TONES } from "./place.ts";

/** From left to right, or from top to bottom. */
type Direction = "LR" | "TB";

/** A type with the labels that are drawn at its two sides. */
interface Link {
  type: Place;
  from: Place[];
  to: Place[];
}

/** In pixels, what fits the page without pushing the findings far down. */
const ROOM = { width: 1120, height: 440 };
const BOX = { height: 42, padding: 24, widest: 300, perLetter: 9.2, perSmallLetter: 6.7 };
const MOST_TYPES = 20;
const MOST_LABELS_AT_A_SIDE = 4;
/** The share of types that is kept when a diagram does not fit. */
const SHRINK = 0.7;

/** A diagram of the whole graph if it fits, and else of the part that is most in trouble. */
export function diagramOf(places: Place[]): Diagram | undefined {
  const all = linksOf(places);
  const troubled = all.filter(({ type, from, to }) => [type, from[0], to[0]].some(isTroubled));
  const links = all.length > MOST_TYPES && troubled.length > 0 ? troubled : all;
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

function layOut(links: Link[], rankdir: Direction): Diagram {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir, nodesep: 14, edgesep: 10, ranksep: rankdir === "LR" ? 40 : 28 });
  const places = [...new Set(links.flatMap(({ type, from, to }) => [...from, type, ...to]))];
  for (const place of places) {
    graph.setNode(subjectKey(place), { width: widthOf(place), height: BOX.height });
  }
  for (const { type, from, to } of links) {
    for (const label of from) {
      graph.setEdge(subjectKey(label), subjectKey(type), { hasHead: false });
    }
    for (const label of to) graph.setEdge(subjectKey(type), subjectKey(label), { hasHead: true });
  }
  dagre.layout(graph);
  const { width, height } = graph.graph();
  const boxes: Box[] = places.map(subjectKey).map((key) => {
    const { x, y, width, height } = graph.node(key);
    return { key, x, y, width, height };
  });
  const boxOf = new Map(boxes.map((box) => [box.key, box]));
  if (rankdir === "LR") widenToColumns(boxes);
  const lines = graph.edges().map((edge) => {
    const { points, hasHead } = graph.edge(edge);
    const between: Point[] = points.slice(1, -1);
    const start = portOf(boxOf.get(edge.v)!, between[0], rankdir);
    const end = portOf(boxOf.get(edge.w)!, between.at(-1)!, rankdir);
    return { points: [start, ...between, end], hasHead };
  });
  return { width, height, boxes, lines };
}

// A line from a narrow box would pass behind a wider neighbour, and seem to start there.
function widenToColumns(boxes: Box[]): void {
  for (const column of Map.groupBy(boxes, ({ x }) => x).values()) {
    const width = Math.max(...column.map((box) => box.width));
    for (const box of column) box.width = width;
  }
}

// For the same reason, a line leaves a box only at the side that faces the next column or row.
function portOf({ x, y, width, height }: Box, towards: Point, direction: Direction): Point {
  const lean = (offset: number, side: number): number =>
    Math.max(-side / 4, Math.min(side / 4, offset / 4));
  return direction === "LR"
    ? { x: x + Math.sign(towards.x - x) * width / 2, y: y + lean(towards.y - y, height) }
    : { x: x + lean(towards.x - x, width), y: y + Math.sign(towards.y - y) * height / 2 };
}

// The font is the reader's, so this is a generous guess. A name that is longer ends in an ellipsis.
function widthOf(place: Place): number {
  const text = Math.max(
    place.name.length * BOX.perLetter,
    captionOf(place).length * BOX.perSmallLetter,
  );
  return Math.min(BOX.widest, Math.ceil(text) + BOX.padding);
}
