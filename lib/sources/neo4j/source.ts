import type { Plan } from "neo4j-driver";
import { ifPermitted } from "../../graph/definitions.ts";
import type { Population } from "../../graph/population.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import type { Value, ValueMap } from "../../values/value.ts";
import type {
  Connection,
  MissingName,
  ReadSummary,
  RowSink,
  Source,
  UserQuery,
} from "../source.ts";
import type { Vacuity } from "../../graph/vacuity/vacuity.ts";
import type { Limits } from "../../work/limits.ts";
import type { Cypher } from "../../graph/cypher.ts";
import { filterQuery, type UserCondition } from "../../graph/filter.ts";
import type { PassedCypher } from "../../graph/vacuity/why.ts";
import { Client } from "./client.ts";
import { vetExpression, vetPlan, vetText } from "./guard.ts";
import { missingNames } from "./missing.ts";
import { type GraphProbe, probe } from "./probe.ts";
import { sampleMembers } from "./sample.ts";
import { tokenizeCypher } from "../../graph/syntax/tokens.ts";
import { is } from "../../values/terms.ts";

/** A condition on a population that has passed the guard, and whether any member met it. */
interface VettedFilter extends Pick<PassedCypher, "optional" | "checked"> {
  population: Population;
  where: UserCondition;
  matched: boolean;
}

/** A Neo4j database. Our own queries go through `client`; users' go through the guard first. */
export class Neo4jSource implements Source {
  readonly provider = "neo4j";
  readonly client: Client;
  // Both start afresh with each probe, and so with each run.
  #knownKeys = new Set<string>();
  #lookups = new Map<string, Promise<Value[][]>>();

  constructor(connection: Connection) {
    this.client = new Client(connection);
  }

  async probe(limits: Limits): Promise<GraphProbe> {
    const found = await probe(this.client, limits);
    this.#knownKeys = new Set(found.catalog.propertyKeys);
    this.#lookups = new Map();
    return found;
  }

  async read(query: UserQuery, limits: Limits, sink: RowSink): Promise<ReadSummary> {
    const missing = await this.#vet(query, limits);
    let gaveRows = false;
    const { columns, summary } = await this.client.run(query, limits, (row, columns) => {
      gaveRows = true;
      return sink(row, columns);
    });
    if (summary?.hasPlan()) onlyPlans();
    if (columns.length === 0) {
      fail(
        "engine.invalid_check",
        "The query has no columns, so it has no rows",
        "End it with RETURN.",
      );
    }
    return {
      columns,
      finished: summary !== undefined,
      missing,
      whyVacuous: (limits, _testsRows, asserted) =>
        this.#whyVacuous({ query, gaveRows, ...asserted }, limits),
    };
  }

  /** Why a vetted `where`, or one branch of it, could not have matched any member. */
  whyFilterIsVacuous(
    { population, where, matched, ...hints }: VettedFilter,
    limits: Limits,
  ): Promise<Vacuity[]> {
    const query = filterQuery(population, where);
    const asserted = { limitsRows: true, comparesValues: false };
    return this.#whyVacuous({ query, gaveRows: matched, ...asserted, ...hints }, limits);
  }

  /** Vets a `where` on a population, and returns the names in it that nothing has. */
  async vetFilter(
    population: Population,
    where: UserCondition,
    allowProcedures: readonly string[],
    limits: Limits,
  ): Promise<MissingName[]> {
    vetExpression(where.text);
    const query = filterQuery(population, where);
    const missing = await this.#vet({ ...query, allowProcedures }, limits);
    return missing.filter(({ kind, name }) => kind === "property" || name !== population.name);
  }

  /** Whether the account may list procedures, and the language that queries are read in. */
  async features(limits: Limits): Promise<{ showsProcedures: boolean; cypher: string }> {
    const procedures = this.client.rows({ text: "SHOW PROCEDURES YIELD name LIMIT 1" }, limits);
    const showsProcedures = (await ifPermitted(procedures)).length > 0;
    const { summary } = await this.client.run({ text: "EXPLAIN RETURN 1" }, limits, () => {});
    return { showsProcedures, cypher: String((summary!.plan as Plan).arguments.version) };
  }

  sample(table: string, limit: number, limits: Limits): Promise<ValueMap[]> {
    return sampleMembers(this.client, table, limit, limits);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  async #vet(query: UserQuery, limits: Limits): Promise<MissingName[]> {
    this.client.requireConsent();
    const { text, params, allowProcedures = [] } = query;
    const tokens = tokenizeCypher(text);
    vetText(text, allowProcedures);
    if (is(tokens[0], "EXPLAIN", "PROFILE")) onlyPlans();
    for (const { kind, text: name } of tokens) {
      if (kind !== "parameter" || Object.hasOwn(params, name)) continue;
      const fix = 'Give it in the check\'s "params" or the suite\'s "vars".';
      fail("engine.parameter_missing", `The parameter ${quote(name)} has no value`, fix);
    }
    const explain = { text: `EXPLAIN ${text}`, params, warnings: true };
    const { summary } = await this.client.run(explain, limits, () => {});
    vetPlan(summary!, allowProcedures);
    const planned = { tokens, params, plan: summary! };
    return await missingNames(this.client, planned, this.#knownKeys, limits);
  }

  async #whyVacuous(passed: PassedCypher, limits: Limits): Promise<Vacuity[]> {
    const { whyVacuous } = await import("../../graph/vacuity/why.ts");
    return await whyVacuous(passed, (query) => this.#lookUp(query, limits));
  }

  // The checks of a run often need the same lookups.
  #lookUp(query: Cypher, limits: Limits): Promise<Value[][]> {
    const lookups = this.#lookups;
    const key = query.key();
    let answer = lookups.get(key);
    if (!answer) {
      answer = this.client.rows(query.compile(), limits);
      lookups.set(key, answer);
      // A later check may have a longer limit, or a connection that has come back.
      answer.catch(() => lookups.delete(key));
    }
    return answer;
  }
}

// An explained query returns no rows, which would pass "empty: true".
function onlyPlans(): never {
  const message = "The query asks for a plan instead of rows";
  fail("engine.invalid_check", message, "Remove EXPLAIN or PROFILE from it.");
}
