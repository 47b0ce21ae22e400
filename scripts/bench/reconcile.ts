// Times `same_as` between Neo4j and PostgreSQL against only reading each side. It stands apart from
// the other rows because it needs a second server.
import { parseArgs } from "node:util";
// @ts-types="@types/pg"
import pg from "pg";
import { freshExecutable } from "../build/executable.ts";
import { profilesYaml } from "../project.ts";
import { script } from "../programs.ts";
import { startPostgres } from "../servers/postgres.ts";
import { serveGraph } from "./graph.ts";
import { measure } from "./measure.ts";
import { type Row, suiteOf } from "./row.ts";
import { HEADING, tableLine } from "./table.ts";

const { values: options } = parseArgs({
  options: {
    nodes: { type: "string", default: "1000000" },
    runs: { type: "string", default: "3" },
    keep: { type: "boolean" },
  },
});
const graph = { name: "orders", nodes: Number(options.nodes) };

const CYPHER = `MATCH (o:Order)
  RETURN o.id AS id, o.number AS number, o.total AS total, o.status AS status, o.placed_at AS placed_at`;
const SQL = "SELECT * FROM orders";

/** One total in this many differs from the graph's. */
const CHANGED = 1000;

await script(async () => {
  const program = await freshExecutable();
  await using neo4j = await serveGraph(graph, options.keep);
  await using postgres = await startPostgres();
  await loadTable(postgres.url);

  const profiles = `${profilesYaml(neo4j)}  crm:\n    uri: ${postgres.url}\n`;
  const row = (name: string, check: object, offenders = 0): Row => ({
    name,
    graph,
    files: () => ({
      "profiles.yml": profiles,
      ...suiteOf({ competency: [{ id: name, question: "Did every order arrive?", ...check }] }),
    }),
    offenders: () => offenders,
  });
  const all = { rows: { exactly: graph.nodes } };
  const same = { same_as: { profile: "crm", query: SQL, key: ["id"] } };
  const rows = [
    row("read-postgres", { profile: "crm", query: SQL, expect: all }),
    row("read-neo4j", { query: CYPHER, expect: all }),
    row("reconcile", { query: CYPHER, expect: same }, Math.floor(graph.nodes / CHANGED)),
  ];

  console.log(HEADING);
  const seconds: number[] = [];
  for (const each of rows) {
    const measured = await measure(each, neo4j, [program], Number(options.runs));
    console.log(tableLine(each, measured));
    if (measured.problems.length > 0) return 1;
    seconds.push(measured.seconds[0]);
  }
  const ratio = seconds.pop()! / Math.max(...seconds);
  console.log(`\nReconciling takes ${ratio.toFixed(2)} times the slower read.`);
  return 0;
});

async function loadTable(url: string): Promise<void> {
  const client = new pg.Client(url.replace(/\?.*/, ""));
  await client.connect();
  await client.query(`
    CREATE TABLE orders AS
    SELECT i AS id, 'O-' || i AS number,
      (i % 100000 / 100.0 + (i % ${CHANGED} = 0)::int)::numeric(10, 2) AS total,
      (ARRAY['new', 'paid', 'shipped'])[i % 3 + 1] AS status,
      timestamptz '2025-01-01Z' + i * interval '17 seconds' AS placed_at
    FROM generate_series(1, ${graph.nodes}) i`);
  await client.end();
}
