import { allOf, type Cypher, cypher, id, join, raw, whereAll } from "../../rules/cypher.ts";
import {
  matchAll,
  member,
  type Population,
  type Read,
  readFrom,
  type RowTest,
} from "../../rules/graph.ts";
import { valueKey } from "../../values/compare.ts";
import type { Value } from "../../values/value.ts";
import { filterOf, scopeOf } from "./row_test.ts";

/** A test, within a check's `where`. */
export interface FilteredTest {
  test: RowTest;
  where?: string;
}

/** What a scan found for one test. */
export interface ScanTally {
  /** Members that the test does not examine. */
  excluded: number;
  violations: number;
  /** The `id()` of some offenders: nearly always all of them, up to the cap. */
  ids: bigint[];
}

// Offenders are spread over this many buckets, each of which keeps its first and last. That bounds
// the server's memory however many there are, which collecting them would not.
const BUCKETS = 1021;

/**
 * One pass over a population for many tests. Each member is read once. Most pass everything and are
 * dropped by one condition; only the rest are tested flag by flag, and counted.
 */
export class SharedScan {
  #properties = new Set<string>();
  #filters: string[] = [];
  #fine = new Distinct();
  #implied = new Distinct();
  #flags = new Distinct();
  #slots: { excluded?: number; violation?: number }[];
  #testCost = 0;

  constructor(private readonly population: Population, tests: FilteredTest[]) {
    // Whether presence is read from the fetched values depends on all the tests, so they go twice.
    for (const { test } of tests) {
      test.among?.(this.#read);
      (test.shortcut ?? test.ok)?.(this.#read);
    }
    this.#slots = tests.map((test) => this.#add(test));
  }

  /** Roughly the property reads that each member takes. */
  get costPerMember(): number {
    return 0.3 + this.#properties.size + this.#filters.length + this.#testCost * 0.6;
  }

  /** The query for the members in `slice`. */
  query(slice: Cypher[], cap: number): Cypher {
    const x = member(this.population);
    const fields = [...this.#properties].map((property) => cypher`.${id(property)}`);
    const columns = [
      x,
      ...fields.length > 0 ? [cypher`${x}{${join(fields, ", ")}} AS v`] : [],
      ...this.#filters.map((it, i) =>
        cypher`CASE WHEN ${filterOf(it)} THEN true ELSE false END AS w${raw(i)}`
      ),
    ];
    const flags = this.#flags.pieces.map((it, i) => cypher`CASE WHEN ${it} THEN ${raw(i)} END`);
    return cypher`${matchAll(this.population)}${whereAll(slice)}
WITH ${join(columns, ", ")}
WHERE CASE WHEN ${
      allOf(this.#fine.pieces.filter((it) => !this.#implied.has(it)))
    } THEN false ELSE true END
UNWIND [flag IN [${join(flags, ",\n  ")}] WHERE flag IS NOT NULL] AS flag
WITH flag, id(${x}) AS at
WITH flag, at % ${raw(BUCKETS)} AS bucket, count(*) AS members, min(at) AS first, max(at) AS last
RETURN flag, sum(members), collect([first, last])[..${BigInt(cap)}]`;
  }

  /** The tally of each test, from the rows of every slice. */
  tallies(rows: Value[][]): ScanTally[] {
    const byFlag = Map.groupBy(rows, ([flag]) => Number(flag));
    const of = (flag = -1): Value[][] => byFlag.get(flag) ?? [];
    const count = (flag?: number): number => of(flag).reduce((sum, [, n]) => sum + Number(n), 0);
    return this.#slots.map(({ excluded, violation }) => ({
      excluded: count(excluded),
      violations: count(violation),
      ids: [...new Set(of(violation).flatMap(([, , pairs]) => (pairs as bigint[][]).flat()))],
    }));
  }

  #read: Read = Object.assign((property: string) => {
    this.#properties.add(property);
    return cypher`v.${id(property)}`;
  }, {
    has: (property: string) =>
      this.#properties.has(property)
        ? cypher`v.${id(property)} IS NOT NULL`
        : readFrom(this.population).has(property),
  });

  #add({ test, where }: FilteredTest): { excluded?: number; violation?: number } {
    const read = this.#read;
    const scope = scopeOf(test, read);
    if (test.strict) {
      for (const present of scope) this.#implied.add(present);
    }
    if (where !== undefined) {
      if (!this.#filters.includes(where)) this.#filters.push(where);
      scope.unshift(cypher`w${raw(this.#filters.indexOf(where))}`);
    }
    const ok = (test.shortcut ?? test.ok)?.(read);
    for (const condition of ok ? [...scope, ok] : scope) this.#fine.add(condition);
    this.#testCost += test.cost ?? 1;
    const not = (condition: Cypher): Cypher => cypher`NOT coalesce(${condition}, false)`;
    return {
      excluded: scope.length > 0 ? this.#flags.add(not(allOf(scope))) : undefined,
      violation: ok && this.#flags.add(allOf([...scope, not(ok)])),
    };
  }
}

/** Pieces of Cypher, each kept once. */
class Distinct {
  readonly pieces: Cypher[] = [];
  #indexes = new Map<string, number>();

  has(piece: Cypher): boolean {
    return this.#indexes.has(keyOf(piece));
  }

  add(piece: Cypher): number {
    const key = keyOf(piece);
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.pieces.push(piece) - 1);
    return this.#indexes.get(key)!;
  }
}

function keyOf(piece: Cypher): string {
  const { text, params } = piece.compile();
  return text + valueKey(params);
}
