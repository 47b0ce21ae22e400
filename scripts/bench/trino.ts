// Times a model on TPC-H's lineitem, on a Trino coordinator with a separate worker, against one
// hand-written query that gives the same counts. That query is sent from this process, so only
// graphcheck pays for starting, reading the catalog, fetching offenders and storing a report.
import { parseArgs } from "node:util";
import { trinoAddress } from "../../lib/sources/trino/address.ts";
import { TrinoSession } from "../../lib/sources/trino/session.ts";
import { freshExecutable } from "../build/executable.ts";
import { script } from "../programs.ts";
import { latestResults, writeProject } from "../project.ts";
import { scratchFolder } from "../servers/process.ts";
import { startTrino } from "../servers/trino.ts";
import { flaws } from "./agreement.ts";
import { median } from "./measure.ts";
import { sample } from "./sample.ts";

const { values: options } = parseArgs({
  options: {
    schema: { type: "string", default: "sf1" },
    runs: { type: "string", default: "5" },
  },
});

/** The server compiles its hot paths during these. */
const WARM_UP_ROUNDS = 3;

// Two lines are wrong for this data, so that there are offenders to count and to fetch.
const SUITE = `
model:
  tables:
    lineitem:
      show: [orderkey, linenumber]
      properties:
        orderkey: { type: integer, min: 1 }
        linenumber: { type: integer, min: 1, max: 7 }
        quantity: { type: float, min: 1, max: 50 }
        extendedprice: { type: float, min: 0 }
        discount: { type: float, min: 0, max: 0.09 }
        returnflag: { type: string, in: [A, "N", R] }
        shipmode: { type: string, format: "[A-Z]+" }
        shipdate: { type: date, min: 1992-01-01, max: 1998-12-31 }
      assert:
        received-after-shipping: receiptdate > shipdate
`;

const REQUIRED = "orderkey linenumber quantity extendedprice discount returnflag shipmode shipdate";

/** What offends each check. Nobody would query for a column's type, so those checks have none. */
const OFFENDING: Record<string, string> = {
  ...Object.fromEntries(REQUIRED.split(" ").map((it) => [`${it}.present`, `${it} IS NULL`])),
  "orderkey.range": "orderkey < 1",
  "linenumber.range": "linenumber NOT BETWEEN 1 AND 7",
  "quantity.range": "quantity NOT BETWEEN 1 AND 50",
  "extendedprice.range": "extendedprice < 0",
  "discount.range": "discount NOT BETWEEN 0 AND 0.09",
  "returnflag.in": "returnflag NOT IN ('A', 'N', 'R')",
  "shipmode.format": "NOT regexp_like(shipmode, '^[A-Z]+$')",
  "shipdate.range": "shipdate NOT BETWEEN DATE '1992-01-01' AND DATE '1998-12-31'",
  "received-after-shipping": "receiptdate <= shipdate",
};

const BY_HAND = `SELECT count(*), ${Object.values(OFFENDING).map((it) => `count_if(${it})`)}
  FROM lineitem`;

await script(async () => {
  const program = await freshExecutable();
  await using trino = await startTrino({ cluster: true });
  const uri = trino.url.replace("/memory", `/tpch/${options.schema}`);
  using scratch = scratchFolder("bench");
  const contender = { program, cwd: scratch.path, env: { XDG_CACHE_HOME: scratch.path } };
  await writeProject(scratch.path, {
    "profiles.yml": `default: lake\nprofiles:\n  lake:\n    uri: ${uri}\n`,
    "checks/lineitem.yml": SUITE,
  });

  const rounds: { ours: number; byHand: number }[] = [];
  let rows = 0;
  for (let round = 0; round < WARM_UP_ROUNDS + Number(options.runs); round++) {
    const byHand = await runByHand(uri);
    const ours = await sample(contender, ["run"]);
    rows = byHand.rows;
    const problems = ours.code === 1
      ? await problemsOf(scratch.path, byHand.counts)
      : [ours.stderr];
    if (problems.length > 0) throw new Error(`The run is not comparable:\n${problems.join("\n")}`);
    if (round >= WARM_UP_ROUNDS) rounds.push({ ours: ours.seconds, byHand: byHand.seconds });
  }
  // Watching costs time, so it has a run of its own.
  const { megabytes } = await sample(contender, ["run"], { watchMemory: true });

  const ours = median(rounds.map((it) => it.ours));
  const byHand = median(rounds.map((it) => it.byHand));
  console.log(`tpch.${options.schema}.lineitem, ${rows.toLocaleString("en")} rows`);
  console.log(`graphcheck  ${ours.toFixed(3)} s, ${megabytes?.toFixed(0) ?? "?"} MB`);
  console.log(`by hand     ${byHand.toFixed(3)} s`);
  console.log(`That is ${(ours / byHand).toFixed(2)} times. The goal is 1.2, in under 150 MB.`);
  return 0;
});

async function runByHand(
  uri: string,
): Promise<{ seconds: number; rows: number; counts: number[] }> {
  // With this, a session sends nothing but the query.
  const account = { allowHiddenData: true };
  const session = new TrinoSession(trinoAddress({ name: "lake", provider: "trino", uri }), account);
  let answer: number[] = [];
  const start = performance.now();
  await session.run({ text: BY_HAND, values: [] }, (row) => answer = row.map(Number));
  const seconds = (performance.now() - start) / 1000;
  await session.close();
  const [rows, ...counts] = answer;
  return { seconds, rows, counts };
}

async function problemsOf(project: string, counts: number[]): Promise<string[]> {
  const results = await latestResults(project);
  const differences = Object.keys(OFFENDING).flatMap((name, at) => {
    const check = results.checks.find(({ id }) => id === `lineitem.${name}`);
    const ours = check?.measured?.violations;
    return ours === counts[at] ? [] : [`${name}: ours is ${ours}, by hand it is ${counts[at]}`];
  });
  return [...flaws(results), ...differences];
}
