import { formatCount, plural } from "../../values/text.ts";
import type { Diagram, Point } from "../map/diagram.ts";
import type { GraphMap } from "../map/model.ts";
import { captionOf, isTroubled, type Place } from "../map/place.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { subjectKey } from "../subjects.ts";
import { filterToken } from "./page.ts";

/** How many places outside the diagram are in view. The rest are folded away. */
const IN_VIEW = 24;
const NAMED_ENDS = 5;
const NOUNS = { label: "Label", type: "Relationship type", table: "Table" };

/** A check or a finding, with the keys of the places that it colours. */
interface Target {
  anchor: string;
  places: string[];
}

/** The map. With no scripts, each place links to the first of its `targets`. */
export function mapSection({ places, diagram }: GraphMap, targets: Target[]): Content {
  if (places.length === 0) return null;
  // Of two anchors for one key the later wins, so the first goes last.
  const anchors = new Map(
    targets.toReversed().flatMap(({ places, anchor }) => places.map((key) => [key, anchor])),
  );
  const inDiagram = new Set(diagram?.boxes.map(({ key }) => key));
  const rest = places.filter((place) => !inDiagram.has(subjectKey(place)));
  const inView = rest.length <= IN_VIEW ? rest : rest.filter(isTroubled).slice(0, IN_VIEW);
  const folded = rest.slice(inView.length);
  const tiles = (some: Place[]): Content =>
    some.length > 0 && markup`<div class="tiles">${some.map((it) => tile(it, anchors))}</div>`;
  const troubled = folded.filter(isTroubled).length;
  const summary = `${formatCount(folded.length)} more` +
    (troubled > 0 ? `, ${formatCount(troubled)} of them in trouble` : "");
  return markup`<div class="map" role="group" aria-label="Map">
<h2>Map <span>${legend(places, diagram)}</span></h2>
<div class="places">${diagram && picture(diagram, places, anchors)}${tiles(inView)}</div>${
    folded.length > 0 && markup`<details><summary>${summary}</summary>${tiles(folded)}</details>`
  }</div>\n`;
}

function legend(places: Place[], diagram?: Diagram): Content {
  // A label that only a check names, as by a typo, is not one of the graph's.
  const present = places.filter(({ count }) => count !== 0);
  const sizes = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const count = present.filter((place) => place.kind === kind).length;
    return count > 0 ? plural(count, noun.toLowerCase()) : [];
  });
  const arrows = places.reduce((sum, { from = [], to = [] }) => {
    return from.length > 0 && to.length > 0 ? sum + from.length + to.length : sum;
  }, 0);
  const isPart = diagram && diagram.lines.length < arrows;
  const partly = markup`<span class="partly">. Only some are joined up, the worst first</span>`;
  return [sizes.join(", "), isPart && partly];
}

function picture(
  { width, height, boxes, lines }: Diagram,
  places: Place[],
  anchors: Map<string, string>,
): Markup {
  const size = `width:${Math.ceil(width)}px;height:${Math.ceil(height)}px`;
  const paths = lines.map(({ points, hasHead }) =>
    markup`<path d="${curveThrough(points)}"${hasHead && markup` marker-end="url(#head)"`}/>`
  );
  const boxOf = new Map(boxes.map((box) => [box.key, box]));
  const tiles = places.map((place) => {
    const box = boxOf.get(subjectKey(place));
    if (!box) return null;
    const { x, y, width, height } = box;
    const left = Math.round(x - width / 2);
    const top = Math.round(y - height / 2);
    return tile(place, anchors, `left:${left}px;top:${top}px;width:${width}px`);
  });
  return markup`<div class="diagram"><div class="tiles" style="${size}"><svg aria-hidden="true">
<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><polygon points="0,0 8,4 0,8"/></marker>
${paths}</svg>\n${tiles}</div></div>`;
}

// Each inner point is the control point of a curve that ends halfway to the next.
function curveThrough(points: Point[]): string {
  const text = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;
  const curves = points.slice(1, -1).map((point, at) => {
    const next = points[at + 2];
    const halfway = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${text(point)} ${text(at + 3 === points.length ? next : halfway)}`;
  });
  return `M${text(points[0])}${curves.join("") || `L${text(points[1])}`}`;
}

function tile(place: Place, anchors: Map<string, string>, position?: string): Markup {
  const key = subjectKey(place);
  const anchor = anchors.get(key);
  const link = anchor !== undefined &&
    markup` href="#${anchor}" data-filter="${
      filterToken("subject", key)
    }" data-name="${place.name}"`;
  const look = markup`class="tile is-${place.kind} ${place.tone ?? "unmarked"}"`;
  const style = position && markup` style="${position}"`;
  const text = markup`<b>${place.name}</b> <span>${captionOf(place)}</span>`;
  return markup`<a ${look}${link}${style} title="${titleOf(place)}">${text}</a>\n`;
}

function titleOf({ kind, name, from = [], to = [] }: Place): string {
  const side = (word: string, labels: string[]): string => {
    if (labels.length === 0) return "";
    const more = labels.length - NAMED_ENDS;
    return ` ${word} ${labels.slice(0, NAMED_ENDS).join(", ")}${
      more > 0 ? ` and ${more} more` : ""
    }`;
  };
  return `${NOUNS[kind]} ${name}${side("from", from)}${side("to", to)}`;
}
