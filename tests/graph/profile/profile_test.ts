import assert from "node:assert/strict";
import { NAMES_PER_BATCH, SMALL } from "../../../lib/graph/profile/batches.ts";
import { WAYS } from "../../../lib/graph/profile/degree_tally.ts";
import { type Profile, profileGraph } from "../../../lib/graph/profile/profile.ts";
import { type GraphAccess, withGraph } from "../../../lib/run/graph.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { colon, cypher, link } from "../../../lib/graph/cypher.ts";
import { fail } from "../../../lib/values/problem.ts";
import { scratchProject } from "../../support/cli.ts";
import { type ScratchNeo4j, scratchNeo4j } from "../../support/neo4j.ts";
import { workspaceOn } from "../../support/rules.ts";

async function profileOf(db: ScratchNeo4j, access: GraphAccess = {}) {
  await using project = await scratchProject({}, db);
  return await withGraph(
    await openWorkspace({ cwd: project.root }),
    access,
    (graph) => profileGraph(graph),
  );
}

/** Holds a profile to what the plainest queries say. */
async function assertExact(db: ScratchNeo4j, profile: Profile) {
  const lines = async (query: string) =>
    (await db.run(query)).map((row) => Object.values(row).join()).sort();
  const types = (match: string) =>
    lines(`${match} UNWIND keys(x) AS key
      RETURN owner, key, replace(valueType(x[key]), ' NOT NULL', ''), count(*)`);
  const listed = (owners: Profile["labels"]) =>
    owners.flatMap(({ name, properties }) =>
      properties.flatMap((it) =>
        Object.entries(it.types).map((type) => [name, it.name, type].join())
      )
    ).sort();
  assert.deepEqual(listed(profile.labels), await types("MATCH (x) UNWIND labels(x) AS owner"));
  assert.deepEqual(listed(profile.types), await types("MATCH ()-[x]->() WITH x, type(x) AS owner"));
  assert.deepEqual(
    profile.patterns.map(({ from, type, to, count }) => [from, type, to, count].join()).sort(),
    await lines(`MATCH (a)-[r]->(b)
      UNWIND CASE labels(a) WHEN [] THEN [null] ELSE labels(a) END AS from
      UNWIND CASE labels(b) WHEN [] THEN [null] ELSE labels(b) END AS to
      RETURN from, type(r), to, count(*)`),
  );
  for (const { label, type, ...histograms } of profile.degrees) {
    for (const way of WAYS) {
      const links = link(way === "both" ? "any" : way, type);
      const { text } = cypher`MATCH (n${colon(label)}) WITH COUNT { (n)${links} } AS d`.compile();
      const expected = await lines(`${text} WHERE ${label !== null} OR d > 0 RETURN d, count(*)`);
      assert.deepEqual(
        [...histograms[way]].map(String).sort(),
        expected,
        `${label} ${type} ${way}`,
      );
    }
  }
}

for (const [name, size] of [["small", 300], ["large", SMALL + 1000]] as const) {
  Deno.test(`the profile of a ${name} dirty graph agrees with plain queries`, async () => {
    await using db = await scratchNeo4j(
      "CREATE (:Hub {name: 'h'}), (:Hub:`Odd \\u005C one` {at: point({x: 1, y: 2})}), ({loose: 1})",
      `MATCH (hub:Hub {name: 'h'}), (loose {loose: 1}) UNWIND range(1, ${size}) AS i
      CREATE (n:Item {
        code: CASE WHEN i % 97 = 0 THEN toString(i) WHEN i % 89 = 0 THEN i * 1.0 ELSE i END,
        tags: CASE WHEN i % 83 = 0 THEN [] WHEN i % 79 = 0 THEN [1] ELSE ['a'] END,
        seen: CASE WHEN i % 73 <> 0 THEN date() END, rare: CASE WHEN i = 299 THEN true END
      })-[:IN {weight: CASE WHEN i % 71 = 0 THEN 'x' ELSE 1.5 END}]->(hub)
      FOREACH (_ IN CASE WHEN i % 7 = 0 THEN [1] END | SET n:Sold)
      FOREACH (_ IN CASE WHEN i % 11 = 0 THEN [1, 2] END | CREATE (n)-[:SAME]->(n))
      FOREACH (_ IN CASE WHEN i % 13 = 0 THEN [1] END | CREATE (loose)-[:SAME]->(n))`,
    );
    const profile = await profileOf(db);
    assert.deepEqual(profile.labels.map(({ name }) => name), ["Hub", "Item", "Odd \\ one", "Sold"]);
    assert.equal(profile.degrees.length, 11);
    await assertExact(db, profile);
  });
}

Deno.test("the profile of a graph whose nodes have several labels agrees with plain queries", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:Hub {name: 'h'}), ({loose: 1})",
    `MATCH (hub:Hub), (loose {loose: 1}) UNWIND range(1, ${SMALL + 1000}) AS i
    CREATE (n:Thing:Item {code: CASE WHEN i % 97 = 0 THEN toString(i) ELSE i END})-[:IN]->(hub)
    FOREACH (_ IN CASE WHEN i % 2 = 0 THEN [1] END | SET n:Sold, n.price = 1.5)
    FOREACH (_ IN CASE WHEN i % 11 = 0 THEN [1, 2] END | CREATE (n)-[:SAME]->(n))
    FOREACH (_ IN CASE WHEN i % 13 = 0 THEN [1] END | CREATE (loose)-[:SAME]->(n))`,
  );
  const profile = await profileOf(db);
  assert.equal(profile.degrees.length, 13);
  await assertExact(db, profile);
});

Deno.test("a profile lists constraints and indexes, and no label that has no nodes", async () => {
  await using db = await scratchNeo4j(
    "CREATE CONSTRAINT isbn FOR (b:Book) REQUIRE b.isbn IS UNIQUE",
    "CREATE INDEX who FOR (a:Author) ON (a.name, a.born)",
  );
  const { labels, constraints, indexes } = await profileOf(db);
  assert.deepEqual([labels, constraints.map(({ name }) => name)], [[], ["isbn"]]);
  assert.deepEqual(indexes.find(({ name }) => name === "who")!.properties, ["name", "born"]);
});

Deno.test("profiling reports its progress, and stops when it is cancelled", async () => {
  await using db = await scratchNeo4j("CREATE (:A {x: 1})-[:R]->(:B)");
  let last: number[] = [];
  await profileOf(db, { onProgress: (...state) => last = state });
  assert.ok(last[0] > 0 && last[0] === last[1]);
  const stop = new AbortController();
  await assert.rejects(profileOf(db, { signal: stop.signal, onProgress: () => stop.abort() }), {
    code: "run.interrupted",
  });
});

Deno.test("the profile is the same when the server has not the memory to group", async () => {
  await using db = await scratchNeo4j("UNWIND [1, 2, 'x'] AS x CREATE (:A {x: x})-[:R]->(:B)");
  await using project = await scratchProject({}, db);
  const profile = await withGraph(
    await openWorkspace({ cwd: project.root }),
    {},
    (graph) =>
      profileGraph({
        ...graph,
        async stream(query, sink) {
          if (query.compile().text.includes("RETURN count(*)")) fail("neo4j.out_of_memory", "", "");
          await graph.stream(query, sink);
        },
      }),
  );
  await assertExact(db, profile);
});

const LARGE = SMALL + 1000;

for (
  const [strays, statement] of [
    [
      "lack the usual label",
      "MATCH (a:Shelf), (b:Book {i: 7}) CREATE (a)-[:ON]->(b), ()-[:ON]->()",
    ],
    ["have a rare label", "MATCH (b:Book {i: 7}) SET b:Rare"],
    ["are of both sorts", "MATCH (a:Shelf), (b:Book {i: 7}) SET b:Rare CREATE (a)-[:ON]->(a)"],
  ]
) {
  Deno.test(`patterns are exact where a few relationships ${strays}`, async () => {
    await using db = await scratchNeo4j(
      `CREATE (low:Shelf), (high:Shelf:High) WITH * UNWIND range(1, ${LARGE}) AS i
      WITH i, [low, high][i % 2] AS shelf CREATE (:Book {i: i})-[:ON]->(shelf)`,
      statement,
    );
    await assertExact(db, await profileOf(db));
  });
}

Deno.test("the profile of very many labels and types agrees with plain queries", async () => {
  const patterns = Array.from(
    { length: 3 * NAMES_PER_BATCH },
    (_, i) =>
      `(:L${i}${i % 9 ? "" : ":Extra"} {v: ${i % 2 ? i : "'x'"}})-[:T${i} {w: ${i}}]->(hub)`,
  );
  await using db = await scratchNeo4j(
    "CREATE INDEX FOR (n:Empty) ON (n.v)",
    `CREATE (hub), ${patterns.join(", ")}`,
  );
  const profile = await profileOf(db);
  assert.deepEqual([profile.labels.length, profile.types.length], [193, 192]);
  const own = profile.degrees.filter(({ label }) => label === "L9" || label === "L100");
  assert.equal(own.length, 4);
  await assertExact(db, { ...profile, degrees: own });
});

for (const labels of [":Item", ":Item:Thing"]) {
  Deno.test(`extents hold every number and time of ${labels}, also after a write`, async () => {
    await using db = await scratchNeo4j(
      `UNWIND range(1, ${LARGE}) AS i CREATE (${labels} {
        i: i, size: CASE i WHEN 777 THEN -5 WHEN 778 THEN 99.5 WHEN 779 THEN 'big' ELSE i % 9 END,
        ratio: CASE i WHEN 777 THEN 0.0 / 0.0 ELSE 0.5 END, vector: [0.5, i / 2.0],
        day: CASE i WHEN 777 THEN date('1900-01-01') ELSE date('2020-01-01') END,
        at: CASE i WHEN 777 THEN localdatetime('1970-01-01T00:00:01')
          WHEN 778 THEN datetime('2030-01-01T01:00+01:00') ELSE datetime('2020-01-01T00:00Z') END,
        bonus: CASE WHEN i % 3 = 0 THEN i END})`,
    );
    const day = (text: string, margin = 0) => Date.parse(text) + margin;
    const expected = (bonus: number) => ({
      i: { INTEGER: { min: 1, max: LARGE } },
      size: { INTEGER: { min: -5, max: 8 }, FLOAT: { min: 99.5, max: 99.5 } },
      day: { DATE: { min: day("1900-01-01"), max: day("2020-01-01") } },
      at: {
        "LOCAL DATETIME": { min: 999, max: 1001 },
        "ZONED DATETIME": { min: day("2020-01-01", -1), max: day("2030-01-01", 1) },
      },
      bonus: { INTEGER: { min: 3, max: bonus } },
    });
    for (const bonus of [LARGE, 10 * LARGE]) {
      let isWritten = bonus === LARGE;
      const profile = await withGraph(workspaceOn(db, []), {}, (graph) =>
        profileGraph({
          ...graph,
          async stream(query, sink, cost) {
            if (!isWritten && query.compile().text.includes("properties(n)")) {
              isWritten = true;
              await db.run(`MATCH (n:Item {i: 3000}) SET n.bonus = ${bonus}
                WITH n MATCH (gone:Item {i: 3001}) DELETE gone`);
            }
            await graph.stream(query, sink, cost);
          },
          // With one slice, the write comes before all of the pass.
          slices: (_, cost) => [{ slice: cypher`true`, cost }],
        }, { withExtents: true }));
      const { ratio, ...extents } = Object.fromEntries(
        profile.labels[0].extents!.entries().map(([key, it]) => [key, Object.fromEntries(it)]),
      );
      assert.deepEqual(extents, expected(bonus));
      assert.ok(!ratio || Number.isNaN(ratio.FLOAT.max));
      await assertExact(db, { ...profile, degrees: [] });
    }
  });
}
