// Pairs as many rows as possible whose numbers are all within a tolerance. Taking any near row is
// not enough: within 0.1, the rows 1.0 and 1.1 match 1.1 and 1.2 only if the equal two are parted.
// This is a maximum bipartite matching, grown by augmenting paths.
import { fail } from "../../values/problem.ts";
import { floatOf, isWithin, type NumberCell, slackAt } from "./gaps.ts";

/** One row on one side. */
export interface Point {
  numbers: NumberCell[];
  /** Its match on the other side. A point that has one may get another, but never loses it. */
  partner?: Point;
}

/** The comparisons that any rows may take, and those that each row adds. */
const BASE_STEPS = 10_000_000;
const STEPS_PER_POINT = 10;

/** How many rows are looked at to choose the number to sort by. */
const AXIS_SAMPLE = 1000;

/** Gives partners to as many points as can have one. It yields wherever it can be paused. */
export function* matchPoints(ours: Point[], theirs: Point[], within: number): Generator<void> {
  const axis = widestAxis(theirs, within);
  const place = (point: Point): number => floatOf(point.numbers[axis]);
  const byPlace = (a: Point, b: Point): number => place(a) - place(b);
  let steps = BASE_STEPS + STEPS_PER_POINT * (ours.length + theirs.length);

  /** The points of a line that are near `point` and not yet taken. Each is taken as it is given. */
  function* takeNear(point: Point, line: Line): Generator<Point> {
    const reach = within + slackAt(place(point), within);
    const farthest = place(point) + reach;
    let at = line.firstFrom(place(point) - reach);
    for (; line.places[at] <= farthest; at = line.untakenFrom(at + 1)) {
      if (--steps < 0) tooManyNear();
      if (!areNear(point, line.points[at], within)) continue;
      line.take(at);
      yield line.points[at];
    }
  }

  /** Searches for a chain of changes of partner that ends at a single point, and makes them. */
  function* augment(start: Point, line: Line): Generator<void, boolean> {
    const reachedFrom = new Map<Point, Point>();
    const queue = [start];
    for (const point of queue) {
      yield;
      for (const other of takeNear(point, line)) {
        reachedFrom.set(other, point);
        if (other.partner) {
          queue.push(other.partner);
          continue;
        }
        for (let end: Point | undefined = other; end;) {
          const from: Point = reachedFrom.get(end)!;
          const former: Point | undefined = from.partner;
          pair(from, end);
          end = former;
        }
        return true;
      }
    }
    return false;
  }

  // Most points find a single one at once.
  const singles = new Line(theirs.filter(isSingle).sort(byPlace), place);
  const waiting = ours.filter(isSingle).sort(byPlace);
  for (const point of waiting) {
    const [other] = takeNear(point, singles);
    if (other) pair(point, other);
    yield;
  }
  if (!waiting.some(isSingle) || !theirs.some(isSingle)) return;

  // What a failed search has reached leads to no single point, now or later, so it stays taken.
  const all = new Line(theirs.toSorted(byPlace), place);
  for (const point of waiting.filter(isSingle)) {
    all.mark();
    if (yield* augment(point, all)) all.putBack();
  }
}

/** Whether each number of one point is within the tolerance of the other's. */
export function areNear(a: Point, b: Point, within: number): boolean {
  return a.numbers.every((number, at) => isWithin(number, b.numbers[at], within));
}

/** Makes two points partners. */
export function pair(a: Point, b: Point): void {
  a.partner = b;
  b.partner = a;
}

function isSingle({ partner }: Point): boolean {
  return partner === undefined;
}

/** Which of the numbers spreads the points most, so that sorting by it leaves few candidates. */
function widestAxis(points: Point[], within: number): number {
  const stride = Math.ceil(points.length / AXIS_SAMPLE);
  const sample = points.filter((_, at) => at % stride === 0);
  const spreads = points[0].numbers.map((_, axis) =>
    new Set(sample.map(({ numbers }) => Math.floor(floatOf(numbers[axis]) / within))).size
  );
  return spreads.reduce((best, spread, axis) => spread > spreads[best] ? axis : best, 0);
}

/** Sorted points, some of which are taken and then passed over. */
class Line {
  readonly places: number[];
  /** For a taken point, a later position up to which all are taken. Otherwise 0. */
  readonly #skipTo: Int32Array;
  /** What `#skipTo` held at the mark, for the entries that have been changed since. */
  #undo?: Map<number, number>;

  constructor(readonly points: Point[], place: (point: Point) => number) {
    this.places = points.map(place);
    this.#skipTo = new Int32Array(points.length + 1);
  }

  /** The position of the first untaken point at or after a place. */
  firstFrom(place: number): number {
    let low = 0;
    let high = this.places.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.places[middle] < place) low = middle + 1;
      else high = middle;
    }
    return this.untakenFrom(low);
  }

  untakenFrom(start: number): number {
    let end = start;
    while (this.#skipTo[end]) end = this.#skipTo[end];
    for (let at = start; at < end;) {
      const next = this.#skipTo[at];
      this.#set(at, end);
      at = next;
    }
    return end;
  }

  take(at: number): void {
    this.#set(at, at + 1);
  }

  mark(): void {
    this.#undo = new Map();
  }

  /** Puts back the points that were taken since the mark. */
  putBack(): void {
    for (const [at, before] of this.#undo!) this.#skipTo[at] = before;
  }

  #set(at: number, skipTo: number): void {
    if (this.#undo?.has(at) === false) this.#undo.set(at, this.#skipTo[at]);
    this.#skipTo[at] = skipTo;
  }
}

function tooManyNear(): never {
  fail(
    "engine.same_as_too_large",
    'Too many rows are alike but for their numbers, so "within" cannot pair them',
    'Give "same_as" a "key" that identifies each row, or lower "within".',
  );
}
