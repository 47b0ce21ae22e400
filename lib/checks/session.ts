import type { Provider } from "../values/codes.ts";
import type { EngineSettings } from "../project/definitions.ts";
import type { Neo4jSource } from "../sources/neo4j/source.ts";
import type { SourcePool } from "../sources/pool.ts";
import type { Connection, MissingName } from "../sources/source.ts";
import type { Limits } from "../work/limits.ts";
import { fail } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import { Link } from "../sources/link.ts";
import { graphDatabaseOf } from "../sources/neo4j/database.ts";
import type { UserCondition } from "../graph/filter.ts";
import type { Population } from "../graph/population.ts";
import { Planner, type PlannerContext } from "../graph/plan/planner.ts";
import { TUNING, type Tuning } from "../graph/plan/tuning.ts";
import { Scheduler } from "../work/scheduler.ts";
import type { Slots } from "../work/slots.ts";

/** What a session is opened with. */
export interface SessionOptions {
  settings: EngineSettings;
  pool: SourcePool;
  /** A profile by name, or the run's own. */
  connection(profile?: string): Connection;
  signal: AbortSignal;
  /** A limit on queries that is shared with other sessions. */
  slots?: Slots;
  tuning?: Tuning;
  /** Called for each database that hides data from the account, with what it hides. */
  onHiddenData?: (note: string) => void;
}

/** The databases of one run or one tool call. Each is opened and verified when first needed. */
export class Session {
  readonly settings: EngineSettings;
  readonly signal: AbortSignal;
  readonly scheduler: Scheduler;
  #links = new Map<string, Promise<Link>>();
  #vettedFilters = new Map<string, Promise<MissingName[]>>();
  #planner?: Promise<Planner>;

  constructor(private readonly options: SessionOptions) {
    this.settings = options.settings;
    this.signal = options.signal;
    this.scheduler = new Scheduler(this.settings.concurrency, this.signal, options.slots);
  }

  /** A profile by name, or the run's own. */
  connection(profile?: string): Connection {
    return this.options.connection(profile);
  }

  /** What kind of database a profile names, unless the profile is missing or misconfigured. */
  providerOf(profile?: string): Provider | undefined {
    try {
      return this.connection(profile).provider;
    } catch {
      return undefined;
    }
  }

  /** The verified source of a profile. */
  async link(profile?: string): Promise<Link> {
    const connection = this.connection(profile);
    return await this.#links.getOrInsertComputed(connection.name, () => this.#open(connection));
  }

  /** The link of a profile, if it has been asked for and could be opened. It connects to nothing. */
  async opened(profile?: string): Promise<Link | undefined> {
    try {
      return await this.#links.get(this.connection(profile).name);
    } catch {
      return undefined;
    }
  }

  /** The link of the run's own profile, which must be a graph. */
  async graphLink(): Promise<Link<Neo4jSource>> {
    const { name, provider } = this.connection();
    if (provider !== "neo4j") {
      const message = `This needs a graph, but profile ${quote(name)} is a ${provider} database`;
      fail("engine.invalid_check", message, "Choose a Neo4j profile, as with --profile.");
    }
    return await this.link() as Link<Neo4jSource>;
  }

  /** Guards a `where` on that graph, and returns the names in it that nothing has. */
  vetFilter(population: Population, where: UserCondition): Promise<MissingName[]> {
    const vet = async (): Promise<MissingName[]> => {
      const link = await this.graphLink();
      const { allowProcedures } = this.settings;
      return await link.use((it) =>
        it.vetFilter(population, where, allowProcedures, this.limits())
      );
    };
    const key = JSON.stringify([population, where.key]);
    return this.#vettedFilters.getOrInsertComputed(key, () => this.scheduler.prepare(vet));
  }

  /** The planner of that graph. */
  planner(): Promise<Planner> {
    this.#planner ??= this.plannerContext().then((context) => new Planner(context));
    return this.#planner;
  }

  /** What a planner of that graph works with. */
  async plannerContext(): Promise<PlannerContext> {
    return {
      database: graphDatabaseOf(await this.graphLink()),
      scheduler: this.scheduler,
      signal: this.signal,
      tuning: this.options.tuning ?? TUNING,
      evidenceCap: this.settings.evidenceCap,
      limits: (timeoutMs) => this.limits(timeoutMs),
    };
  }

  /** What bounds one query. `timeoutMs` is the check's own, if the user gave it one. */
  limits(timeoutMs?: number): Limits {
    const { queryTimeoutMs, queryTimeoutIsSet } = this.settings;
    return {
      signal: this.signal,
      timeoutMs: timeoutMs ?? queryTimeoutMs,
      overridesServer: timeoutMs !== undefined || queryTimeoutIsSet,
    };
  }

  async #open(connection: Connection): Promise<Link> {
    const link = await Link.open(await this.options.pool.open(connection), connection, this.signal);
    if (link.probe.hiddenData) this.options.onHiddenData?.(link.probe.hiddenData);
    return link;
  }
}
