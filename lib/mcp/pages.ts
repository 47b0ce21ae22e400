import { sizeOf } from "./fit.ts";

/** The most that a page holds. It stays under 20,000 with the keys that number it. */
export const PAGE_LIMIT = 19_500;

/** An answer in parts. A call gives the first, and `collect` the others. */
export class Pages {
  constructor(readonly pages: object[]) {}
}

/** How many items, from the first, fit in so many bytes of a JSON list. */
export function countThatFits(items: object[], room: number): number {
  let used = 0;
  const firstOver = items.findIndex((item) => (used += sizeOf(item) + ",".length) > room);
  return firstOver < 0 ? items.length : firstOver;
}

/** Pages of `{ ...head, [name]: items }`. An item that no page could hold is replaced by a note. */
export function pagesOf<Name extends string>(
  name: Name,
  items: object[],
  head: object = {},
): Record<Name, object[]>[] {
  const room = PAGE_LIMIT - sizeOf({ ...head, [name]: [] });
  const left = items.map((item) => sizeOf(item) < room ? item : { omitted: "It is too large" });
  const pages: Record<Name, object[]>[] = [];
  while (left.length > 0) {
    const count = Math.max(1, countThatFits(left, room));
    pages.push({ ...head, [name]: left.splice(0, count) } as Record<Name, object[]>);
  }
  return pages;
}
