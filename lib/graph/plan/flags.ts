import { allOf, type Cypher, isNotTrue } from "../cypher.ts";
import type { UserCondition } from "../filter.ts";
import type { RowTest } from "../graph.ts";
import type { Read } from "../population.ts";
import type { Value } from "../../values/value.ts";
import { scopeOfTest } from "./plain_query.ts";
import { costOfCondition } from "../conditions/analysis.ts";
import type { Condition } from "../conditions/condition.ts";
import { renderCondition, renderOperands } from "../conditions/render.ts";
import { cheaperEquivalent } from "../conditions/rewrite.ts";

/** What a comparison costs, in property reads. */
export const READS_PER_COMPARISON = 0.5;

/** A test, within a check's `where`. */
export interface FilteredTest {
  test: RowTest;
  /** A `where` that the scan evaluates on each member. */
  where?: UserCondition;
  /** A `where` that the server seeks by index instead, so that the scan meets no other member. */
  sought?: UserCondition;
}

/** What a member raises if a test examines it, if the test does not, or if it fails the test. */
export interface Flag extends FilteredTest {
  kind: "examined" | "excluded" | "violation";
}

/** How many members raised a flag, and the `id()` of some. */
export interface Raised {
  count: number;
  ids: bigint[];
}

/** What a query's conditions may ask about a member. */
export interface Terms {
  read: Read;
  /** Whether it passes a `where`. Never null. */
  passes(where: UserCondition): Cypher;
}

/** One query over a population that answers for some flags. */
export interface Pass {
  readonly flags: Flag[];
  /** Roughly the property reads that each member takes. */
  readonly costPerMember: number;
  /** The query for the members in `slice`. */
  query(slice: Cypher[]): Cypher;
  /** What was found for each flag, from the rows of every slice. */
  raised(rows: Value[][]): Raised[];
}

/** Whether a test examines only some of the members that its scan meets. */
export function narrows({ test, where }: FilteredTest): boolean {
  return where !== undefined || test.among !== undefined || !!test.needs?.length;
}

/** What a member must meet to be examined. */
export function examined({ test, where }: FilteredTest, { read, passes }: Terms): Cypher[] {
  const scope = renderOperands(scopeOfTest(test), read);
  return where === undefined ? scope : [passes(where), ...scope];
}

/** The `ok` of a test that has one, in the form that scans run. */
export function scannedOk(test: RowTest): Condition {
  return cheaperEquivalent(test.ok!);
}

/** True for a member that raises a flag. */
function raises(flag: Flag, terms: Terms): Cypher {
  const scope = examined(flag, terms);
  switch (flag.kind) {
    case "examined":
      return allOf(scope);
    case "excluded":
      return isNotTrue(allOf(scope));
    case "violation":
      return allOf([...scope, isNotTrue(renderCondition(scannedOk(flag.test), terms.read))]);
  }
}

/** The distinct conditions that raise some flags, and the place of each flag's among them. */
export function conditionsOf(
  flags: Flag[],
  terms: Terms,
): { conditions: Cypher[]; places: number[] } {
  const distinct = new Distinct();
  return {
    places: flags.map((it) => distinct.add(raises(it, terms))),
    conditions: distinct.pieces,
  };
}

/** What the tests behind some flags cost for each member, once it has been read. */
export function costOfTests(flags: Flag[]): number {
  const violations = flags.filter(({ kind }) => kind === "violation");
  const comparisons = violations.reduce((sum, { test }) => sum + costOfTest(test), 0);
  return comparisons * READS_PER_COMPARISON;
}

/** Whether a test costs more than a comparison, and so could make a scan slow by itself. */
export function isCostly(test: RowTest): boolean {
  return costOfTest(test) > 1;
}

function costOfTest(test: RowTest): number {
  return test.ok ? costOfCondition(scannedOk(test)) : 0;
}

/** Pieces of Cypher, each kept once. */
export class Distinct {
  readonly pieces: Cypher[] = [];
  #indexes = new Map<string, number>();

  /** Its place among the pieces. */
  add(piece: Cypher): number {
    return this.#indexes.getOrInsertComputed(piece.key(), () => this.pieces.push(piece) - 1);
  }
}
