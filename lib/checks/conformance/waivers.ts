import { showMap, type ShowOptions } from "../../evidence/show.ts";
import type { Waiver } from "../../project/definitions.ts";
import { type Cypher, cypher, join } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Offenders, WaiverTest } from "../../graph/offenders.ts";
import { member, type Population } from "../../graph/population.ts";
import type { WaiverCounts } from "../../results/outcome/measured.ts";
import type { Value } from "../../values/value.ts";
import { selectOffenders } from "../../graph/offenders.ts";
import { WaiverTally } from "../waiver_tally.ts";
import { WaiverIndex } from "./waiver_index.ts";

/** A conformance check's waivers, as the server applies them to members. */
export class Waivers {
  readonly #tally: WaiverTally;

  /** Most checks have no waiver, and then nothing to count, so they share this. */
  static readonly #none = new Waivers([], new Date(0));

  /** The waivers of one check, on one day. */
  static of(all: Waiver[], now: Date): Waivers {
    return all.length === 0 ? Waivers.#none : new Waivers(all, now);
  }

  private constructor(all: Waiver[], now: Date) {
    this.#tally = new WaiverTally(all, now);
  }

  /** Whether any offender has been waived. */
  get areUsed(): boolean {
    return this.#tally.used.length > 0;
  }

  /** Counts the offenders that are waived, and returns how many remain. One read gives both. */
  async apply(graph: Graph, offenders: Offenders): Promise<number> {
    if (offenders.count === 0 || offenders.waiversApplied) return offenders.count;
    const test = this.testOn(offenders.population);
    if (!test) return offenders.count;
    const query = cypher`${selectOffenders(offenders, offenders.count)}
RETURN count(*), ${test.keys} AS keys`;
    let remaining = 0;
    await graph.stream(query, ([count, keys]) => {
      if (!test.excuses(keys, Number(count))) remaining += Number(count);
    });
    return remaining;
  }

  /** How to tell the waived members of a population. Undefined if no waiver is in force. */
  testOn(population: Population): WaiverTest | undefined {
    if (this.#tally.active.size === 0) return undefined;
    const index = new WaiverIndex(population, [...this.#tally.active]);
    return {
      keys: cypher`[${join(index.candidateKeys(), ", ")}]`,
      excuses: (keys, count) => this.#tally.excuse(index.find(keys as Value[]), count),
    };
  }

  /** The clauses of `selected`, less the waived offenders. */
  exclude(population: Population, selected: Cypher): Cypher {
    const { used } = this.#tally;
    if (used.length === 0) return selected;
    const isWaived = new WaiverIndex(population, used).isWaived();
    return cypher`${selected}
WITH ${member(population)}, value WHERE NOT coalesce(${isWaived}, false)`;
  }

  /** What became of each waiver. Nothing for a check that has none. */
  measured(options: ShowOptions): Partial<WaiverCounts> {
    return this.#tally.measured(({ key }) => showMap(key, options));
  }
}
