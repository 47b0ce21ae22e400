import { isSystemTable } from "../system_tables.ts";
import { GraphcheckError } from "../../../values/problem.ts";
import type { Dialect } from "../dialect.ts";
import type { Fetch } from "../inspect.ts";
import { besideView, viewLookup } from "../paths.ts";
import { parseQuery } from "./parse.ts";
import { type Named, namedIn, type Relation, type Tested } from "./relation.ts";
import { termsOf } from "./keywords.ts";

/** Finds the empty tables that one query tests. A view counts as the query that defines it. */
export class EmptyTables {
  // A query that WITH names may be reached in very many ways, and is followed once.
  readonly #causes = new Map<Relation, Named[]>();
  readonly #visited = new Map<Relation, boolean>();

  constructor(private readonly dialect: Dialect, private readonly fetch: Fetch) {}

  /**
   * The empty tables whose rows a relation would have tested. If it `gaveRows`, those came from
   * somewhere, and only a summary within it, such as a count, can have examined nothing.
   */
  async testedBy(relation: Relation, gaveRows: boolean): Promise<Named[]> {
    const earlier = this.#visited.get(relation);
    if (earlier === false || earlier === gaveRows) return [];
    this.#visited.set(relation, gaveRows);
    const found: Named[] = [];
    if (relation.kind === "named") {
      const view = await this.#viewOf(relation);
      if (view) found.push(...await unlessRefused(this.testedBy(view, gaveRows), []));
    } else if (relation.kind === "select") {
      const hadRows = gaveRows && !relation.summarises;
      for (const tested of hadRows ? [] : relation.tested) found.push(...await this.#test(tested));
      found.push(...await this.testedBy(relation.from, hadRows));
    } else if (relation.kind !== "unknown") {
      for (const part of relation.parts) found.push(...await this.testedBy(part, gaveRows));
    }
    return found;
  }

  async #test({ relation, ifColumnIn }: Tested): Promise<Named[]> {
    const tables = await this.#whyEmpty(relation);
    if (!ifColumnIn) return tables;
    for (const { written } of tables) {
      const all = this.fetch(`SELECT * FROM ${written} LIMIT 0`).then(({ columns }) => columns);
      const columns = await unlessRefused(all, []);
      if (columns.some((name) => ifColumnIn.has(name.toLowerCase()))) return tables;
    }
    return [];
  }

  /** The empty tables that leave a relation without rows, whatever its conditions. */
  async #whyEmpty(relation: Relation): Promise<Named[]> {
    const causes = this.#causes.get(relation) ?? [...new Set(await this.#findCauses(relation))];
    this.#causes.set(relation, causes);
    return causes;
  }

  async #findCauses(relation: Relation): Promise<Named[]> {
    if (relation.kind === "unknown") return [];
    if (relation.kind === "named") return await this.#causesOfNamed(relation);
    if (relation.kind === "select") {
      return relation.summarises ? [] : await this.#whyEmpty(relation.from);
    }
    const causes: Named[] = [];
    for (const part of relation.parts) {
      const own = await this.#whyEmpty(part);
      if (own.length === 0 && relation.kind === "union") return [];
      causes.push(...own);
    }
    return causes;
  }

  async #causesOfNamed(named: Named): Promise<Named[]> {
    if (await this.#isSystem(named)) return [];
    const view = await this.#viewOf(named);
    // A view of the bad rows is empty on good data. Only if the account may not read its tables
    // does the view have to stand for them.
    const causes = view ? await unlessRefused(this.#whyEmpty(view), [named]) : [named];
    if (causes.length === 0) return [];
    const { rows } = await this.fetch(`SELECT 1 FROM ${named.written} LIMIT 1`);
    return rows.length === 0 ? causes : [];
  }

  async #viewOf(named: Named): Promise<Relation | undefined> {
    if (await this.#isSystem(named)) return undefined;
    const { catalog, syntax } = this.dialect;
    const { rows } = await this.fetch(...viewLookup(catalog, named));
    const sql = rows[0]?.[0];
    if (!sql) return undefined;
    const view = parseQuery(termsOf(String(sql), syntax));
    if (!catalog.viewsKeepShortNames) return view;
    for (const table of namedIn(view)) {
      table.path = besideView(named.path, table.path);
      table.written = table.path.map(syntax.quoteName).join(".");
    }
    return view;
  }

  // A list of locks or of replication slots is rightly empty.
  #isSystem(named: Named): Promise<boolean> {
    return isSystemTable(this.dialect.catalog, this.fetch, named);
  }
}

/** What a lookup gives, or `otherwise` if the server refuses it. A lost link is still an error. */
export async function unlessRefused<T>(lookup: Promise<T>, otherwise: T): Promise<T> {
  try {
    return await lookup;
  } catch (error) {
    const refused = /\.(query_failed|permission_denied|data_hidden|database_not_found)$/;
    if (error instanceof GraphcheckError && refused.test(error.code)) return otherwise;
    throw error;
  }
}
