// Shows that a watch can run for months: nothing grows over many rounds, and a round on a graph that
// has not changed reads no node. The clock is moved by hand, so rounds follow each other at once.
import { globSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Watch, watchSuites } from "../../mod.ts";
import { manualClock } from "../manual_clock.ts";
import { script } from "../programs.ts";
import { type Files, writeProject } from "../project.ts";
import { startNeo4j } from "../servers/neo4j.ts";
import { connect, type Neo4jAccess } from "../servers/neo4j_client.ts";
import { scratchFolder } from "../servers/process.ts";
import { serveGraph } from "./graph.ts";
import { suiteFile } from "./row.ts";

const { values: options } = parseArgs({
  options: {
    rounds: { type: "string", default: "10000" },
    nodes: { type: "string", default: "1000000" },
    keep: { type: "boolean" },
  },
});

const ROUND_MS = 600_000;
const SAMPLES = 10;
const IDLE_ROUNDS = 10;

/** The graph turns bad, or good again, once in this many rounds. */
const CHANGE_EVERY = 4;

/** With fewer, the watch is still filling its folder of runs when the figures are first taken. */
const FEWEST_ROUNDS = 500;

/** What a figure may gain in half of the rounds, as a share. */
const GROWTH_ALLOWED = 0.1;

/** The operators of a plan that read nodes or relationships. */
const READS_MEMBERS = /Scan|Seek|Expand/;

const SUITE = `conformance:
  - { id: titled, check: completeness, with: { label: Book, property: title }, show: [id] }
  - { id: unique, check: uniqueness, with: { label: Book, property: id } }
  - { id: past, check: value_range, with: { label: Book, property: added, max: now } }
competency:
  - { id: some, question: Any books?, query: "MATCH (b:Book) RETURN b.id", expect: { rows: { min: 1 } } }
`;

await script(async () => {
  if (!(Number(options.rounds) >= FEWEST_ROUNDS)) {
    console.error(`--rounds must be at least ${FEWEST_ROUNDS}`);
    return 1;
  }
  const faults = [
    ...await soak(Number(options.rounds)),
    ...await idleRounds(Number(options.nodes)),
  ];
  for (const fault of faults) console.error(fault);
  return faults.length > 0 ? 1 : 0;
});

async function soak(rounds: number): Promise<string[]> {
  await using server = await startNeo4j();
  await using db = connect(server);
  await db.run(
    "UNWIND range(1, 200) AS id CREATE (:Book {id: id, title: 'x', added: date('2020')})",
  );
  let alerts = 0;
  await using hook = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      await request.text();
      alerts++;
      return new Response();
    },
  );
  const notify = `notify: [{ url: "http://127.0.0.1:${hook.addr.port}/" }]`;
  await using watch = await watchProject(server, {
    "graphcheck.yml": `project: soak\nchecks: checks\nartifacts: .graphcheck\n${notify}\n`,
    "checks/books.yml": SUITE,
  });

  const samples: Record<string, number>[] = [];
  for (let round = 1; round <= rounds; round++) {
    if (round % CHANGE_EVERY === 0) {
      await db.run(
        "MATCH (b:Book) WHERE b.id > 100 SET b.title = CASE WHEN b.title IS NULL THEN 'x' END",
      );
    }
    await watch.round();
    await watch.get(["/metrics", "/checks", "/"][round % 3]);
    if (round % Math.ceil(rounds / SAMPLES) !== 0) continue;
    const connections = await db.run("CALL dbms.listConnections()");
    samples.push({ round, ...memory(), ...files(watch.root), connections: connections.length });
  }
  console.table(samples);
  const changes = Math.floor(rounds / CHANGE_EVERY);
  console.log(`${alerts} alerts for ${changes} changes.\n`);
  // Resident memory moves by several percent from one sample to the next, so three are taken.
  const medianUpTo = (end: number, name: string): number =>
    samples.slice(end - 3, end).map((sample) => sample[name]).sort((a, b) => a - b)[1];
  const grown = Object.keys(samples[0]).filter((name) => {
    const allowed = Math.ceil(medianUpTo(SAMPLES / 2, name) * (1 + GROWTH_ALLOWED));
    return name !== "round" && medianUpTo(samples.length, name) > allowed;
  });
  const faults = grown.map((name) => `"${name}" kept growing`);
  return alerts === changes ? faults : [...faults, "Each change should have given one alert"];
}

async function idleRounds(nodes: number): Promise<string[]> {
  await using server = await serveGraph({ name: "shop", nodes }, options.keep);
  let started = performance.now();
  await using watch = await watchProject(server, await suiteFile("shop.yml"));
  const firstMs = performance.now() - started;

  let idleMs = 0;
  const idle = await queriesDuring(server, async () => {
    started = performance.now();
    for (let round = 0; round < IDLE_ROUNDS; round++) await watch.round();
    idleMs = (performance.now() - started) / IDLE_ROUNDS;
  });
  // The newest transaction is the same afterwards, as it might be after a restore. This round must
  // read nodes, which also shows that such a read would have been seen in the idle ones.
  await server.restart();
  const restarted = await queriesDuring(server, watch.round);

  console.log(`On ${nodes} nodes, the first round took ${firstMs.toFixed(0)} ms.`);
  console.log(`A round on the unchanged graph took ${idleMs.toFixed(0)} ms.`);
  console.log(`Of its ${idle.total} distinct queries, ${idle.reading.length} read a node.`);
  console.log(`After a restart, ${restarted.reading.length} of ${restarted.total} did.`);
  const faults = idle.reading.map((text) => `An idle round ran: ${text}`);
  if (idle.total === 0) faults.push("The server recorded no query, so nothing is shown");
  if (restarted.reading.length === 0) faults.push("The results outlived the server's restart");
  return faults;
}

/** How many distinct queries the server records during some work, and those that read the graph. */
async function queriesDuring(
  server: Neo4jAccess,
  work: () => Promise<void>,
): Promise<{ total: number; reading: unknown[] }> {
  await using db = connect(server);
  for (const step of ["stop", "clear", "collect"]) await db.run(`CALL db.stats.${step}('QUERIES')`);
  await work();
  const queries = await db.run(
    "CALL db.stats.retrieve('QUERIES') YIELD data RETURN data.query AS text, data.queryExecutionPlan AS plan",
  );
  const reading = queries.filter(({ plan }) =>
    READS_MEMBERS.test(JSON.stringify(plan, withoutBigInt))
  );
  return { total: queries.length, reading: reading.map(({ text }) => text) };
}

interface Watching extends AsyncDisposable {
  root: string;
  round(): Promise<void>;
  get(path: string): Promise<string>;
}

/** Watches a project of these files, and waits for its first round. */
async function watchProject(server: Neo4jAccess, files: Files): Promise<Watching> {
  const folder = scratchFolder("soak");
  await writeProject(folder.path, files, server);
  const clock = manualClock();
  const watch: Watch = await watchSuites({ cwd: folder.path, addr: "127.0.0.1:0", clock });
  await watch.idle();
  return {
    root: folder.path,
    round() {
      clock.advance(ROUND_MS);
      return watch.idle();
    },
    get: async (path) => await (await fetch(watch.url + path)).text(),
    async [Symbol.asyncDispose]() {
      await watch.stop();
      folder[Symbol.dispose]();
    },
  };
}

function memory(): Record<string, number> {
  // The task starts Deno with --expose-gc.
  (globalThis as unknown as { gc(): void }).gc();
  const { heapUsed, rss } = Deno.memoryUsage();
  return { "heap MB": Math.round(heapUsed / 1e5) / 10, "resident MB": Math.round(rss / 1e6) };
}

function files(root: string): Record<string, number> {
  const sizes = globSync(join(root, ".graphcheck/**")).map((path) => statSync(path).size);
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  return { "disk kB": Math.round(bytes / 1000), "open files": readdirSync("/dev/fd").length };
}

function withoutBigInt(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? undefined : value;
}
