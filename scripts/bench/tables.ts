// Times 16 checks of a PostgreSQL table beside Soda Core. It stands apart from the other rows because
// it needs no graph, and has another rival.
import { parseArgs } from "node:util";
// @ts-types="@types/pg"
import pg from "pg";
import { freshExecutable } from "../build/executable.ts";
import { script } from "../programs.ts";
import { latestResults, writeProject } from "../project.ts";
import { startPostgres } from "../servers/postgres.ts";
import { scratchFolder } from "../servers/process.ts";
import { median } from "./measure.ts";
import { suiteOf } from "./row.ts";
import { sample } from "./sample.ts";
import { ordersContract, ordersSql, ordersSuite } from "./tables/orders.ts";
import { installSoda, SODA_ARGS, SODA_ENV, sodaDisagreements, sodaSource } from "./tables/soda.ts";

const { values: options } = parseArgs({
  options: {
    "max-rows": { type: "string", default: "Infinity" },
    runs: { type: "string", default: "5" },
    executable: { type: "string" },
  },
});

/** `goal` is how many times faster than Soda we mean to be. */
const SIZES = [{ rows: 1000, goal: 4 }, { rows: 2_000_000, goal: 2 }];

/** The first round fills the caches, and is not timed. */
const WARM_UP_ROUNDS = 1;

await script(async () => {
  const program = options.executable ?? await freshExecutable();
  const soda = await installSoda();
  await using postgres = await startPostgres();
  using scratch = scratchFolder("bench");
  const cwd = scratch.path;
  await writeProject(cwd, {
    "profiles.yml": `default: shop\nprofiles:\n  shop:\n    uri: ${postgres.url}\n`,
    ...suiteOf(ordersSuite()),
    "source.yml": sodaSource(postgres.url),
    "contract.yml": ordersContract(),
  });

  console.log("| Rows | graphcheck | Soda Core | Ratio | Goal |\n| --- | --- | --- | --- | --- |");
  for (const size of SIZES) {
    const rows = Math.min(size.rows, Number(options["max-rows"]));
    await loadOrders(postgres.url, rows);
    const rounds: number[][] = [];
    while (rounds.length < WARM_UP_ROUNDS + Number(options.runs)) {
      const ours = await sample({ program, cwd, env: {} }, ["run"]);
      const theirs = await sample({ program: soda, cwd, env: SODA_ENV }, SODA_ARGS);
      const problems = sodaDisagreements(await latestResults(cwd), theirs.stdout + theirs.stderr);
      if (problems.length > 0) {
        console.log([`| ${rows} | refused | | | |`, ...problems].join("\n    "));
        return 1;
      }
      rounds.push([ours.seconds, theirs.seconds]);
    }
    const [ours, theirs] = [0, 1].map((at) =>
      median(rounds.slice(WARM_UP_ROUNDS).map((it) => it[at]))
    );
    const cells = [
      `${ours.toFixed(3)} s`,
      `${theirs.toFixed(3)} s`,
      `${(theirs / ours).toFixed(1)}x`,
    ];
    console.log(`| ${rows.toLocaleString("en")} | ${cells.join(" | ")} | ${size.goal}x |`);
  }
  return 0;
});

async function loadOrders(url: string, rows: number): Promise<void> {
  const client = new pg.Client(url.replace(/\?.*/, ""));
  await client.connect();
  for (const statement of ordersSql(rows)) await client.query(statement);
  await client.end();
}
