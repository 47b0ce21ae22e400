import { valueKey } from "../../values/compare.ts";
import type { Expectation } from "../model.ts";

/** The assertions that cannot hold together with another, each with the reason. */
export function contradictionsIn(expect: Expectation): [key: string, why: string][] {
  const { rows, empty, contains, equals, unique } = expect;
  const wanted = new Set(contains?.map(valueKey));
  const listed = new Set(equals?.map(valueKey));
  const exactly = (name: string, count?: number): Bound => [name, count, count];
  const bounds: Bound[] = [
    ["rows.min", rows?.min, undefined],
    ["rows.max", undefined, rows?.max],
    exactly("rows.exactly", rows?.exactly),
    ["empty", empty === false ? 1 : undefined, empty ? 0 : undefined],
    ["contains", wanted.size, undefined],
    exactly("equals", equals?.length),
  ];
  const [needs, least = 0] = bounds.reduce((a, b) => (b[1] ?? 0) > (a[1] ?? 0) ? b : a);
  const [allows, , most = Infinity] = bounds.reduce((a, b) =>
    (b[2] ?? Infinity) < (a[2] ?? Infinity) ? b : a
  );
  if (least > most) {
    const why = `"${needs}" needs ${least} or more rows, but "${allows}" allows ${most}`;
    return [[allows.split(".")[0], why]];
  }
  const found: [string, string][] = [];
  if (equals && !wanted.isSubsetOf(listed)) {
    found.push(["contains", '"contains" has an entry that "equals" lacks']);
  }
  if (equals && unique && listed.size < equals.length) {
    found.push(["unique", '"unique" forbids the repeated row in "equals"']);
  }
  return found;
}

type Bound = [name: string, least: number | undefined, most: number | undefined];
