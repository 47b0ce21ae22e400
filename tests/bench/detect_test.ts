import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DAY, setClock } from "../../scripts/bench/detect/clock.ts";
import { FAULTS, inject } from "../../scripts/bench/detect/faults.ts";
import { generatedHistory } from "../../scripts/bench/detect/generated.ts";
import { historyInFolder } from "../../scripts/bench/detect/history.ts";
import { Loader } from "../../scripts/bench/detect/loader.ts";
import { Random } from "../../scripts/bench/detect/random.ts";
import { replay } from "../../scripts/bench/detect/replay.ts";
import { summarize } from "../../scripts/bench/detect/summary.ts";
import { writeFiles } from "../../scripts/project.ts";
import { scratchFolder } from "../../scripts/servers/process.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

const snapshotsOf = (name, loads) =>
  [...generatedHistory(name, "1", loads).versions()].map(({ snapshot }) => snapshot);

/** All that the database holds, in an order that does not depend on how it was written. */
async function contentsOf(db) {
  const rows = await db.run(`
    MATCH (n) RETURN [labels(n), properties(n)] AS it
    UNION ALL MATCH (a)-[r]->(b) RETURN [a.id, type(r), properties(r), b.id] AS it`);
  const constraints = await db.run("SHOW CONSTRAINTS YIELD labelsOrTypes, properties");
  const sorted = (_, value) => {
    if (typeof value === "bigint") return `${value}n`;
    return value?.constructor === Object ? Object.entries(value).sort().flat() : value;
  };
  return [...rows, ...constraints].map((row) => JSON.stringify(row, sorted)).sort();
}

/** Replays a history with one suite in place of the draft. */
function replayWith(suite, history, db, faults = []) {
  const adopt = (root) => writeFiles(root, { "checks/own.yml": suite }).then(() => 1);
  return replay(history, db, { seed: "1", faults, rounds: 2, adopt });
}

/** A version with this many books, of which the first `untitled` have no title. */
function books(count, untitled = 0) {
  return Array.from({ length: count }, (_, id) => {
    const properties = { pages: 100 + id, title: id < untitled ? null : "Emma" };
    return JSON.stringify({ id: `${id}`, labels: ["Book"], properties });
  }).join("\n");
}

const TITLED = "model: { nodes: { Book: { properties: { title: string } } } }";

Deno.test("each fault changes the database, and loading the good version undoes it", async () => {
  await using db = await scratchNeo4j();
  const snapshots = snapshotsOf("tiny", 6);
  const good = snapshots.at(-1);
  await (await Loader.erasing(db)).load(good);
  const expected = await contentsOf(db);
  assert.equal(expected.length, good.nodes.length + good.relationships.length + 1);

  const loader = await Loader.erasing(db);
  for (const snapshot of snapshots) await loader.load(snapshot);
  assert.deepEqual(await contentsOf(db), expected);
  for (const kind of Object.keys(FAULTS)) {
    await loader.load(inject(kind, good, new Random(kind)).snapshot);
    assert.notDeepEqual(await contentsOf(db), expected, kind);
    await loader.load(good);
    assert.deepEqual(await contentsOf(db), expected, kind);
  }
});

Deno.test("the seed alone decides the data and the faults", () => {
  const drawn = (seed) => {
    const [{ snapshot }] = generatedHistory("growth", seed, 1).versions();
    return Object.keys(FAULTS).map((kind) => inject(kind, snapshot, new Random(seed, kind)));
  };
  assert.deepEqual(drawn("a"), drawn("a"));
  assert.notDeepEqual(...["a", "b"].map((seed) => drawn(seed).map((it) => it.description)));
});

Deno.test("a fault in the newest members spares the older ones", () => {
  const [older, newer] = snapshotsOf("growth", 1);
  for (const kind of Object.keys(FAULTS)) {
    const { nodes, relationships } = inject(kind, newer, new Random(kind), older).snapshot;
    const members = new Set([...nodes, ...relationships]);
    assert.ok([...older.nodes, ...older.relationships].every((it) => members.has(it)), kind);
  }
});

Deno.test("an alarm is a new failure or more offenders", async () => {
  await using db = await scratchNeo4j();
  using folder = scratchFolder("history");
  await writeFiles(folder.path, {
    "v1.jsonl": books(10, 1),
    "v2.jsonl.gz": gzipSync(books(11, 1)),
    "v3.bad.jsonl": books(11, 5),
    "v4.bad.jsonl": books(3, 1),
    "v9.jsonl": books(12, 2),
    "v10.jsonl": books(13, 2),
  });
  const replayed = await replayWith(TITLED, historyInFolder(folder.path), db);
  assert.deepEqual(replayed.trials.map((it) => [it.version, it.alarms.map(({ id }) => id)]), [
    ["v2", []],
    ["v3.bad", ["Book.title.present"]],
    ["v4.bad", []],
    ["v9", ["Book.title.present"]],
    ["v10", []],
  ]);
  const summary = summarize([replayed]);
  assert.match(summary, /^\| All .*\| 1 of 2 \(50%\) +\| 1 of 3 \(33%\) \|$/m);
  assert.match(summary, /^Missed:\n\n- .*, v4\.bad: marked as bad\n\nFalse alarms:/);
});

Deno.test("a check that alarms on the good load gets no credit for the bad one", async () => {
  await using db = await scratchNeo4j();
  using folder = scratchFolder("history");
  await writeFiles(folder.path, { "1.jsonl": books(40), "2.jsonl": books(40, 3) });
  const { trials } = await replayWith(TITLED, historyInFolder(folder.path), db, ["changed-unit"]);
  assert.deepEqual(
    trials.map(({ fault, alarms }) => [fault?.kind, alarms.length]),
    [[undefined, 1], ["changed-unit", 0], ["changed-unit", 0]],
  );
});

Deno.test("the draft is approved, and running it in a copy raises no alarm by itself", async () => {
  await using db = await scratchNeo4j();
  using folder = scratchFolder("history");
  await writeFiles(folder.path, {
    "1.jsonl": books(60),
    "2.bad.jsonl": books(60),
    "3.bad.jsonl": books(15),
    "4.jsonl": books(60),
  });
  const options = { seed: "1", faults: [], rounds: 0 };
  const { trials } = await replay(historyInFolder(folder.path), db, options);
  assert.deepEqual(
    trials.map(({ alarms }) => alarms.map(({ pattern, verdict }) => [pattern, verdict])),
    [[], [["drift", "fail"]], []],
  );
});

Deno.test("a real fault that stays is one alarm", async () => {
  await using db = await scratchNeo4j();
  using folder = scratchFolder("history");
  await writeFiles(folder.path, {
    "1.jsonl": books(60),
    "2.bad.jsonl": books(15),
    "3.jsonl": books(15),
  });
  const options = { seed: "1", faults: [], rounds: 0 };
  const { trials } = await replay(historyInFolder(folder.path), db, options);
  assert.deepEqual(trials.map(({ alarms }) => alarms.length), [1, 0]);
});

Deno.test("a malformed history is refused with its file and line", async () => {
  using folder = scratchFolder("history");
  const dangling = '{"type": "CITES", "from": "0", "to": "7"}';
  await writeFiles(folder.path, { "1.jsonl": books(1), "2.jsonl": `${books(1)}\n${dangling}` });
  assert.throws(() => [...historyInFolder(folder.path).versions()], {
    message: `${join(folder.path, "2.jsonl")}, line 2: an end is not an earlier node's id`,
  });
});

Deno.test("the clock is set for a load, and then put back", () => {
  const real = Date;
  {
    using _clock = setClock(10 * DAY);
    assert.deepEqual([new Date().getUTCDate(), Math.floor(Date.now() / DAY)], [11, 10]);
    assert.equal(new Date(5).getTime(), 5);
  }
  assert.equal(Date, real);
});
