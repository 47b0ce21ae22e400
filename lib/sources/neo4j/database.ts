import type { Plan } from "neo4j-driver";
import type { GraphDatabase } from "../../graph/database.ts";
import type { Value } from "../../values/value.ts";
import type { Link } from "../link.ts";
import { startsAtIndex } from "./operators.ts";
import type { Neo4jSource } from "./source.ts";

/** A link to Neo4j, as the planner uses it. */
export function graphDatabaseOf(link: Link<Neo4jSource>): GraphDatabase {
  return {
    catalog: link.probe.catalog,
    writesSeen: () => link.source.client.writesSeen,
    rows: (query, limits) => link.use(({ client }) => client.rows(query.compile(), limits)),
    async startsAtIndex({ text, params }, limits) {
      const explain = { text: `EXPLAIN ${text}`, params };
      const { summary } = await link.use(({ client }) => client.run(explain, limits, () => {}));
      return startsAtIndex(summary!.plan as Plan);
    },
    async stream(query, limits, sink) {
      // Once the sink has had a row, running the query again would give it that row twice.
      let canRepeat = true;
      const take = (row: Value[]): void => {
        canRepeat = false;
        sink(row);
      };
      await link.use(({ client }) => client.run(query.compile(), limits, take), () => canRepeat);
    },
  };
}
