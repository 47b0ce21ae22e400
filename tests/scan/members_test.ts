// Faults that show only in several properties of a member, or beside the other members.
import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { assertFailsAsFound, brokenChecks, scanOf, summaries } from "./scanning.ts";

async function foundIn(...statements) {
  await using db = await scratchNeo4j(...statements);
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "draft.yml");
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
  return summaries(findings.filter(({ kind }) => kind !== "personal_data"));
}

const LAT = "47 + i * 37 % 1000 / 500.0";
const LON = "8 + i * 53 % 997 / 400.0";

for (const size of [400, 6000]) {
  Deno.test(`among ${size} places, one far away is found, and 0,0 is another finding`, async () => {
    const found = await foundIn(
      `UNWIND range(1, ${size}) AS i CREATE (:Shop {id: i,
        lat: CASE i WHEN 7 THEN 31.2 WHEN 8 THEN 0.0 ELSE ${LAT} END,
        lon: CASE i WHEN 7 THEN 21.4 WHEN 8 THEN 0.0 ELSE ${LON} END})`,
      `UNWIND range(1, ${size}) AS i CREATE (:Port {id: i,
        lat: CASE i WHEN 7 THEN 13.4 ELSE 25 + i * 37 % 1000 / 40.0 END,
        lon: CASE i WHEN 7 THEN -170.7 ELSE -70 - i * 53 % 997 / 20.0 END})`,
      `UNWIND range(1, ${size}) AS i CREATE (:Depot {id: i,
        lat: CASE i % 80 WHEN 7 THEN 31.2 ELSE ${LAT} END, lon: ${LON}})`,
      `UNWIND range(1, ${size}) AS i CREATE (:Isle {id: i, lat: ${LAT},
        lon: CASE i WHEN 7 THEN -179.9 ELSE 169 + ${LON} END})`,
    );
    assert.deepEqual(found, ["default_value Shop.lat 1", "far_out Shop.lat 1"]);
  });

  Deno.test(`among ${size} places, those with swapped coordinates are one finding`, async () => {
    const found = await foundIn(
      `UNWIND range(1, ${size}) AS i WITH i, ${LAT} AS lat, ${LON} AS lon CREATE (:Shop {id: i,
        lat: CASE i % 20 WHEN 7 THEN lon ELSE lat END,
        lon: CASE i % 20 WHEN 7 THEN lat ELSE lon END})`,
      `UNWIND range(1, ${size}) AS i
      CREATE (:Port {id: i, lat: i * 37 % 1000 / 15.0 + 1, lon: i * 53 % 997 / 30.0 - 5})`,
    );
    assert.deepEqual(found, [`far_out Shop.lat ${size / 20}`]);
  });

  Deno.test(`among ${size} nodes, those with only a key are found, unless they are many`, async () => {
    const details = "{born: 1950 + i % 50, height: 160 + i % 41, side: ['left', 'right'][i % 2]}";
    const found = await foundIn(
      `UNWIND range(1, ${size}) AS i CREATE (n:Player {id: i}) WITH n, i WHERE i % 10 > 0
      SET n += ${details}`,
      `UNWIND range(1, ${size}) AS i CREATE (n:Coach {id: i}) WITH n, i WHERE i % 5 > 1
      SET n += ${details}`,
    );
    assert.deepEqual(found, [`missing Player ${size / 10}`]);
  });
}

Deno.test("namesakes at one address are twins, though they differ in all else", async () => {
  const found = await foundIn(
    `UNWIND range(1, 300) AS i WITH i, CASE i WHEN 300 THEN 1 ELSE i END AS twin
    CREATE (:Pub {id: i, name: 'Inn ' + twin % 280, address: twin + ' High Street',
      date: date('2020-01-01') + duration({days: i})})`,
  );
  assert.deepEqual(found, ["same_thing Pub.name 2"]);
});

Deno.test("a time in the wrong century is found, and an end that most leave open is not", async () => {
  const found = await foundIn(
    `UNWIND range(1, 300) AS i CREATE (:Term {id: i,
      held: date({year: CASE i WHEN 7 THEN date().year + 40 ELSE 1985 + i % 35 END}),
      until: CASE i % 2 WHEN 0 THEN date('9999-12-31') ELSE date({year: 2070 + i % 9}) END})`,
  );
  assert.deepEqual(found, ["far_out Term.held 1"]);
});

Deno.test("a doubled space is found where it parts a category, and not in a member's own name", async () => {
  const found = await foundIn(
    `UNWIND range(1, 300) AS i CREATE (:Firm {id: i,
      name: CASE i WHEN 7 THEN 'Firm  seven' ELSE 'Firm ' + i END,
      sector: CASE i WHEN 7 THEN 'Heavy  industry' ELSE ['Heavy industry', 'Trade'][i % 2] END})`,
  );
  assert.deepEqual(found, ["whitespace Firm.sector 1"]);
});

Deno.test("a slip that two properties share is one finding", async () => {
  const title = "CASE i WHEN 7 THEN 'Northern Raliway' ELSE 'Northern Railway' END";
  const found = await foundIn(
    `UNWIND range(1, 300) AS i CREATE (:Train {id: i, operator: ${title}})`,
    `UNWIND range(1, 200) AS i CREATE (:Station {id: i, network: ${title}})`,
  );
  assert.deepEqual(found, ["spelling_variants Station.network 1"]);
});

Deno.test("two different slips for one word are two findings", async () => {
  const title = (slip: string) =>
    `CASE i WHEN 7 THEN 'Northern ${slip}' ELSE 'Northern Railway' END`;
  const found = await foundIn(
    `UNWIND range(1, 300) AS i CREATE (:Train {id: i, operator: ${title("Raliway")}})`,
    `UNWIND range(1, 200) AS i CREATE (:Station {id: i, network: ${title("Railwway")}})`,
  );
  assert.deepEqual(found, [
    "spelling_variants Station.network 1",
    "spelling_variants Train.operator 1",
  ]);
});
