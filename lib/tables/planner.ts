import type { Vacuity } from "../graph/vacuity/vacuity.ts";
import type { Link } from "../sources/link.ts";
import type { ReadSummary } from "../sources/source.ts";
import type { Fetch } from "../sources/sql/inspect.ts";
import type { SqlQuery } from "../sources/sql/statement.ts";
import { fail, GraphcheckError } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import type { Value } from "../values/value.ts";
import { type Limits, TIMEOUT } from "../work/limits.ts";
import type { Scheduler } from "../work/scheduler.ts";
import { isUnreachable } from "../work/unreachable.ts";
import type { FoundTable, Purpose, TableDialect } from "./dialect.ts";
import {
  type AggregateRequest,
  type Pass,
  planListing,
  planPasses,
  type RowsRequest,
} from "./passes.ts";
import { Relation } from "./relation.ts";
import { type Sql, sql } from "./sql.ts";

/** The check that a query is run for. */
export interface Asker {
  /** As `suite/id`. */
  name: string;
  timeoutMs?: number;
  /** Whether it has a regex or SQL of the user's, either of which can be slow by itself. */
  mayBeSlow: boolean;
  /** The SQL that the user wrote in it. */
  conditions: UserSql[];
  onStart(): void;
}

/** A query that a run would send. */
export interface NotedQuery {
  table: Relation;
  query: Sql;
  askers: Asker[];
  purpose: Purpose;
}

/** What a planner works with. */
export interface TablePlannerContext {
  link: Link;
  dialect: TableDialect;
  scheduler: Scheduler;
  limits(timeoutMs?: number): Limits;
  /** If given, only the catalog is read. Any other query is noted here, and ends in a `NotSent`. */
  rehearsal?: NotedQuery[];
}

/** A user's condition. */
export interface UserSql {
  sql: Sql;
  /** Has the source's guard and the server accept it, in a query of its own that reads no row. */
  vet(): Promise<ReadSummary>;
  /** Why it could not have found anything, as when a subquery's table is empty. */
  whyVacuous(): Promise<Vacuity[]>;
}

/** A condition picks rows, and asserts nothing of their number or their values. */
const AS_A_FILTER = { limitsRows: false, comparesValues: false };

/** Ends a rehearsed check at its first query. */
export class NotSent extends Error {}

/** How many checks share a query for their few offenders. Each adds some columns to it. */
const CHECKS_PER_LISTING = 50;

/** A request that waits for those of the other checks. */
type Waiting<Answer> = PromiseWithResolvers<Answer> & { table: Relation; asker: Asker };
type Request = AggregateRequest & Waiting<Value>;
type Listing = RowsRequest & Waiting<Value[][]>;

/** Gathers what all checks ask of one database's tables into few queries. */
export class TablePlanner {
  #tables = new Map<string, Promise<Relation>>();
  #conditions = new Map<string, UserSql>();
  #waiting: Request[] = [];
  #listings: Listing[] = [];
  /** The groupings that are running. */
  #groupings = new Set<NotedQuery>();

  constructor(private readonly context: TablePlannerContext) {}

  /** Finds a table by the name that a suite gives it. */
  open(name: string): Promise<Relation> {
    const { link, dialect, scheduler, limits } = this.context;
    const search = async (): Promise<FoundTable> => {
      const path = await link.use((source) => source.pathOf!(name, limits()));
      return { path, shape: await dialect.describe(path, this.#fetchCatalog) };
    };
    const look = async (): Promise<Relation> => {
      const exact = await dialect.find?.(name.split("."), this.#fetchCatalog);
      const { path, shape } = exact ?? await search();
      if (shape.columns.length > 0) return new Relation(name, path, shape, dialect);
      const message = `The account sees no column of ${quote(name)}`;
      fail(`${link.source.provider}.permission_denied`, message, "Grant it SELECT on the table.");
    };
    return this.#tables.getOrInsertComputed(name, () => scheduler.prepare(look));
  }

  /** A user's condition on a table. Equal ones come back as one object. */
  userSql(table: Relation, condition: Sql): UserSql {
    const { scheduler, limits } = this.context;
    const query = sql`SELECT 1 FROM ${table.from} WHERE ${condition} LIMIT 0`;
    let vetted: Promise<ReadSummary> | undefined;
    let reasons: Promise<Vacuity[]> | undefined;
    const vet = (): Promise<ReadSummary> =>
      vetted ??= scheduler.prepare(() => this.#read(query.compile(), limits(), () => {}));
    const look = async (): Promise<Vacuity[]> => {
      const { whyVacuous } = await vet();
      return await scheduler.run(async () => await whyVacuous?.(limits(), true, AS_A_FILTER) ?? []);
    };
    const whyVacuous = (): Promise<Vacuity[]> => reasons ??= look();
    return this.#conditions.getOrInsert(query.key(), { sql: condition, vet, whyVacuous });
  }

  /** One aggregate. It waits until every check has made its requests, and then shares their pass. */
  aggregate(table: Relation, request: AggregateRequest, asker: Asker): Promise<Value> {
    const waiting = { ...request, ...Promise.withResolvers<Value>(), table, asker };
    this.#waiting.push(waiting);
    this.context.scheduler.gather("work", this.#flush);
    return waiting.promise;
  }

  /** The few rows that a filter picks. Checks that ask at the same time share a query. */
  fewRows(table: Relation, request: RowsRequest, asker: Asker): Promise<Value[][]> {
    const waiting = { ...request, ...Promise.withResolvers<Value[][]>(), table, asker };
    this.#listings.push(waiting);
    this.context.scheduler.gather("work", this.#flush);
    return waiting.promise;
  }

  #flush = (): void => {
    for (const requests of byPass(this.#waiting.splice(0))) this.#answer(requests);
    const byReach = Map.groupBy(this.#listings.splice(0), (it) => it.headRows === undefined);
    for (const listings of byReach.values().flatMap(byPass)) {
      while (listings.length > 0) this.#list(listings.splice(0, CHECKS_PER_LISTING));
    }
  };

  async #list(listings: Listing[]): Promise<void> {
    const [{ table }] = listings;
    const { query, rowsOf } = planListing(table, listings);
    const answer: Value[][] = [];
    try {
      const askers = listings.map(({ asker }) => asker);
      await this.send({ table, query, askers, purpose: "search" }, (row) => answer.push(row));
      for (const listing of listings) listing.resolve(rowsOf(listing, answer));
    } catch (error) {
      if (listings.length === 1) listings[0].reject(error);
      else for (const listing of listings) this.#list([listing]);
    }
  }

  #answer(requests: Request[]): void {
    for (const pass of planPasses(requests[0].table, requests)) this.#runPass(pass);
  }

  async #runPass({ query, columns }: Pass<Request>): Promise<void> {
    const requests = [...columns.keys()];
    const askers = [...new Set(requests.map(({ asker }) => asker))];
    let answers: Value[] = [];
    try {
      await this.send({ table: requests[0].table, query, askers, purpose: "pass" }, (row) => {
        answers = row;
      });
      for (const [{ resolve }, at] of columns) resolve(answers[at]);
    } catch (error) {
      await this.#retry(requests, askers, error);
    }
  }

  // The commonest cause is a mistake in a user's SQL, which can be found without reading the table.
  async #retry(requests: Request[], askers: Asker[], error: unknown): Promise<void> {
    const refusals = isOfTheQuery(error) ? await refusalsOf(askers) : new Map<Asker, unknown>();
    const accepted = askers.filter((asker) => !refusals.has(asker));
    const parts = refusals.size > 0 ? [accepted] : partsToRetry(askers, error);
    for (const { asker, reject } of requests) {
      if (!parts.some((part) => part.includes(asker))) reject(refusals.get(asker) ?? error);
    }
    for (const part of parts.filter(({ length }) => length > 0)) {
      this.#answer(requests.filter(({ asker }) => part.includes(asker)));
    }
  }

  /** Sends one query when a worker is free. */
  async send(noted: NotedQuery, sink: (row: Value[]) => void): Promise<void> {
    const { dialect, scheduler, limits, rehearsal } = this.context;
    const { query, askers, purpose } = noted;
    rehearsal?.push(noted);
    await scheduler.run(async () => {
      if (rehearsal) throw new NotSent();
      for (const { onStart } of askers) onStart();
      const isBeside = purpose === "pass" && this.#groupings.size > 0;
      const settings = dialect.settings?.[isBeside ? "passBesideGrouping" : purpose];
      if (purpose === "grouping") this.#groupings.add(noted);
      await this.#read({ ...query.compile(), settings }, limits(askers[0].timeoutMs), sink)
        .finally(() => this.#groupings.delete(noted));
    });
  }

  #read(query: SqlQuery, limits: Limits, sink: (row: Value[]) => void): Promise<ReadSummary> {
    let gaveRows = false;
    const take = (row: Value[]): void => {
      gaveRows = true;
      sink(row);
    };
    return this.context.link.use((source) => source.read(query, limits, take), () => !gaveRows);
  }

  #fetchCatalog: Fetch = (text, params = {}) =>
    this.context.link.use(async (source) => {
      const rows: Value[][] = [];
      const query: SqlQuery = { text, params, isOfCatalog: true };
      const { columns } = await source.read(query, this.context.limits(), (row) => {
        rows.push(row);
      });
      return { columns, rows };
    });
}

// Two suites may call one table by two names.
function byPass<T extends { table: Relation; asker: Asker }>(requests: T[]): Iterable<T[]> {
  return Map.groupBy(requests, ({ table, asker }) => `${asker.timeoutMs} ${table.from.key()}`)
    .values();
}

function isOfTheQuery(error: unknown): error is GraphcheckError {
  return error instanceof GraphcheckError && !isUnreachable(error);
}

/** The checks that have a condition which is refused, each with the reason. */
async function refusalsOf(askers: Asker[]): Promise<Map<Asker, unknown>> {
  const refusals = new Map<Asker, unknown>();
  await Promise.all(askers.map(async (asker) => {
    await Promise.all(asker.conditions.map(({ vet }) => vet()))
      .catch((error) => refusals.set(asker, error));
  }));
  return refusals;
}

// A pass that failed is run again in halves, until the check at fault errors alone. One that timed
// out would do so again and again, so only the checks that can be slow by themselves are taken out.
function partsToRetry(askers: Asker[], error: unknown): Asker[][] {
  if (!isOfTheQuery(error)) return [];
  const middle = Math.ceil(askers.length / 2);
  const parts = error.code === TIMEOUT.code
    ? [
      askers.filter((it) => !it.mayBeSlow),
      ...askers.filter((it) => it.mayBeSlow).map((it) => [it]),
    ]
    : [askers.slice(0, middle), askers.slice(middle)];
  return parts.filter((part) => part.length > 0 && part.length < askers.length);
}
