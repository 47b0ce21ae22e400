import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { assertFailsAsFound, brokenChecks, scanOf, summaries } from "./scanning.ts";

const rare = (bad: string, usual: string) => `CASE WHEN i IN [7, 70] THEN ${bad} ELSE ${usual} END`;
const NAN = "0.0 / 0.0";

// A property's name, its value on node `i`, and what is found twice, or on all `n`.
const properties: [name: string, value: string, found?: string][] = [
  ["amount", "toString(10000 + i)", "number_as_text n"],
  ["ratio", "toString(i) + ',5'", "number_as_text n"],
  ["agent", "toString(100000 + i % 50)"],
  ["branch", "'0' + toString(i % 90)"],
  ["house_no", "toString(i % 7)"],
  ["version", "'1.' + toString(i % 9)"],
  ["host", "'192.168.' + (100 + i % 99) + '.' + (100 + i % 7)"],
  ["firmware", "['1.2', '1.10', '1.3', '1.4', '2.0.1'][i % 5]"],
  ["room", "CASE i % 8 WHEN 0 THEN '12B' ELSE toString(100 + i % 30) END"],
  ["inhabitants", "['1.200.300', '12.000', '1.000.000.000'][i % 3]", "number_as_text n"],
  ["file", rare("'img_' + i + '.fits.gz'", "'img_' + i + '.fits'")],
  ["website", "CASE i % 3 WHEN 0 THEN 'example.org/a' ELSE 'https://example.org/' + i END"],
  ["endpoint", rare("'example.org/a'", "'https://example.org/' + i"), "odd_shape 2"],
  ["list", "CASE i % 3 WHEN 0 THEN 'l' + i + '@b.org' ELSE 'https://example.org/' + i END"],
  ["runway", "CASE i % 9 WHEN 0 THEN i % 36 + 'W' ELSE toString(10 + i % 26) END"],
  ["dial", "CASE i % 9 WHEN 0 THEN '1-' + (600 + i % 99) ELSE toString(20 + i % 70) END"],
  [
    "ticket_code",
    rare("'GH-1a-b2-33'", "['1a', 'bb', '22'][i % 3] + '-x' + i % 7 + '-9'"),
    "odd_shape 2",
  ],
  ["official", "['True', 'False'][i % 2]", "boolean_as_text n"],
  ["squad", "'None'", "placeholder n"],
  ["locales", "['EN,DE', 'EN,FR', 'EN,DE'][i % 3]", "list_as_text n"],
  ["ends", "CASE i % 4 WHEN 0 THEN false ELSE date('2020-01-01') + duration({days: i}) END"],
  ["checked", "CASE i % 4 WHEN 0 THEN false ELSE 'True' END", "boolean_as_text 3/4"],
  ["surface", rare("'Eartth'", "['Earth', 'Grass'][i % 2]"), "spelling_variants 2"],
  ["island", rare("'Iceland'", "['Ireland', 'Malta'][i % 2]")],
  ["star", rare("'K0 V'", "['K0V', 'G2', 'dwarf'][i % 3]"), "spelling_variants 2"],
  ["shelf", rare("'Left  1'", "['Left', 'Right'][i % 2]"), "whitespace 2"],
  [
    "vector",
    rare(
      "'[' + reduce(s = '0.5', k IN range(1, 90) | s + ', 0.25') + ']'",
      "'Item ' + i % 3 + ' b'",
    ),
    "list_as_text 2",
  ],
  ["batch", "'\"a' + i + '-x-y\"'", "quoted_text n"],
  ["maker", rare("'Å\\u00a0koda'", "'Seat'"), "garbled_text 2"],
  ["firm", rare("'Acme, Inc.'", "['Acme Inc', 'Brill'][i % 2]"), "spelling_variants 2"],
  ["street", rare("'High  St'", "'High St'")],
  ["light", "['State 🔴', 'State 🟢'][i % 2]"],
  ["saying", rare("'\"Go on!\"'", "'Go far ' + i % 3 + ' now'")],
  ["summary", rare("'One.  Two.'", "'Fine'")],
  [
    "band_name",
    rare(
      "reduce(s = 'Go', k IN range(1, 80) | s + CASE k WHEN 40 THEN '  ' ELSE ' ' END + 'far')",
      "'Go ' + i",
    ),
  ],
  ["link", rare("'Paris'", "'https://example.org/' + i"), "odd_shape 2"],
  ["photo", rare("'My photo.PNG'", "['cat.jpg', 'dog.jpg'][i % 2]")],
  ["notes", rare("'Clouds'", "['clouds', 'fine'][i % 2]")],
  ["stamp", "'1996-07-04 00:00:00.000'", "date_as_text n"],
  ["day", "toString(20240101 + i % 28)", "date_as_text n"],
  ["hex", "right(replace(randomUUID(), '-', ''), 8)"],
  ["price", rare("3", "i / 7.0")],
  ["height", rare(NAN, "i / 7.0"), "placeholder 2"],
  ["remark", rare(NAN, "'Fine'"), "placeholder 2"],
  ["age", rare("'unknown'", "i % 90"), "placeholder 2"],
  ["blank", rare("'  '", "'Thing ' + i"), "placeholder 2"],
  ["inbox", rare("'(blank)'", "'it' + i + '@b.org'"), "placeholder 2"],
  ["zone", rare("'None'", "['east', 'west'][i % 2]"), "placeholder 2"],
  ["risk", rare("'none'", "['low', 'high'][i % 2]")],
  ["surname", rare("'Null'", "['Li', 'Smith', 'Jones'][i % 3]")],
  ["flag", rare("'true'", "true"), "mixed_types 2"],
  ["since", rare("datetime()", "date()"), "mixed_types 2"],
  ["tags", rare("'a|b'", "['a', 'b']"), "mixed_types 2"],
  ["town", rare("'Paris\\u00a0'", "'Paris'"), "whitespace 2"],
  ["place", rare("'ÉVRY'", "['Évry', 'Nice'][i % 2]"), "case_variants 2"],
  ["region", rare("'a@b.org'", "['North', 'South'][i % 2]"), "odd_shape 2"],
  ["sku", rare("'SKU' + i", "'SKU-' + i"), "odd_shape 2"],
  ["serial", rare("1000000", "i"), "duplicates 2"],
  ["guid", rare("'NULL'", "randomUUID()"), "placeholder 2"],
  ["contact", `CASE WHEN i % 3 = 0 THEN 'By post' ELSE ${rare("'IT@B2B.ORG'", "'it@b.org'")} END`],
  ["prose", "reduce(text = '', _ IN range(1, 40) | text + 'Some words. ')"],
];

// The larger is past the sample's size, so that the server sorts the values.
for (const size of [100, 5000]) {
  Deno.test(`scan tells defects from data among ${size} nodes`, async () => {
    const values = properties.map(([name, value]) => `${name}: ${value}`).join();
    await using db = await scratchNeo4j(`UNWIND range(1, ${size}) AS i CREATE (:T {${values}})`);
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project);
    assert.deepEqual(
      summaries(findings.filter(({ kind }) => kind !== "personal_data")),
      properties.flatMap(([name, , found]) =>
        found?.replace(/ n$/, ` ${size}`).replace(/ 3\/4$/, ` ${size * 3 / 4}`).replace(
          " ",
          ` T.${name} `,
        ) ?? []
      ).sort(),
    );
  });
}

Deno.test("scan learns a property that few of many nodes have", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 30000) AS i CREATE (:T {cost: CASE WHEN i % 3000 = 0 THEN i + '.5' END})",
  );
  await using project = await scratchProject({}, db);
  assert.deepEqual(summaries((await scanOf(project)).findings), ["number_as_text T.cost 10"]);
});

Deno.test("scan finds a load that ran twice, and a label spelt two ways", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(0, 59) AS i CREATE (:Item {number: 'N' + i % 30, shopId: i / 59}), (:Shop {id: i % 30})",
    "CREATE (:shop {id: 99})",
  );
  await using project = await scratchProject({}, db);
  assert.deepEqual(summaries((await scanOf(project)).findings), [
    "duplicates Item.number 60",
    "duplicates Shop.id 60",
    "name_variants shop 1",
  ]);
});

Deno.test("a stray property is a misnaming only if it stands in place of a similar one", async () => {
  const on = (test: string, value = "'x' + i") => `CASE WHEN ${test} THEN ${value} END`;
  await using db = await scratchNeo4j(
    `UNWIND range(1, 400) AS i CREATE (:T {id: i,
      region_name: ${on("i > 200")}, region: ${on("i = 1")},
      homepage: ${on("i > 200")}, homepag: ${on("i = 2")},
      magnitude_b: ${on("i > 200")}, magnitude_u: ${on("i = 300")},
      image: ${on("i > 200")}, age: ${on("i = 3")},
      height: ${on("i > 200")}, weight: ${on("i = 4", "70")}})`,
  );
  await using project = await scratchProject({}, db);
  assert.deepEqual(summaries((await scanOf(project)).findings), [
    "stray_property T.homepag 1",
    "stray_property T.region 1",
  ]);
});

for (const size of [200, 5000]) {
  Deno.test(`scan finds the clones among ${size} nodes that have no key`, async () => {
    await using db = await scratchNeo4j(
      "UNWIND range(0, 9) AS i CREATE (:Network {id: i})",
      // The last two have the first one's properties, and only one of them has its network too.
      `UNWIND [i IN range(1, ${size}) | [i, i % 10]] + [[1, 1], [1, 2]] AS row
      MATCH (n:Network {id: row[1]}) CREATE (n)-[:SERVED_AT]->(:Endpoint {port: 1000 + row[0]})`,
    );
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project, "draft.yml");
    assert.deepEqual(summaries(findings), ["same_thing Endpoint 2"]);
    assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
  });
}

Deno.test("scan is doubtful of what good data also shows", async () => {
  const common = (value: string, usual: string) =>
    `CASE WHEN i % 10 = 0 THEN ${value} ELSE ${usual} END`;
  const pair = (first: string, second: string, usual: string) =>
    `CASE i WHEN 1 THEN ${first} WHEN 2 THEN ${second} ELSE ${usual} END`;
  await using db = await scratchNeo4j(
    `UNWIND range(1, 400) AS i CREATE (:Site {
      name: ${pair("'north-end.org'", "'northend.org'", "'site' + i + '.org'")},
      venue: ${common("'Town Hall'", "'Hall ' + i")},
      latitude: CASE i WHEN 3 THEN -14.3 ELSE 25 + i * 37 % 400 / 20.0 END,
      longitude: CASE i WHEN 4 THEN 99.5 ELSE -70 - i * 91 % 400 / 8.0 END})`,
    `UNWIND range(1, 400) AS i CREATE (:Logo {
      hex: ${common("'000000'", "['A', 'B1', '2C'][i % 3] + (1000 + i)")}})`,
    `UNWIND range(1, 400) AS i CREATE (:Desk {phone: ${
      common("'000-000'", "'555-' + (100 + i)")
    }})`,
    `UNWIND range(1, 400) AS i CREATE (:Card {
      picture: ${common("'no_image.png'", "'card' + i + '.png'")}})`,
  );
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, undefined, { all: true });
  const { doubtful = [], others = [] } = Object.groupBy(
    findings.filter(({ kind }) => kind !== "personal_data"),
    ({ confidence }) => confidence === "doubtful" ? "doubtful" : "others",
  );
  assert.deepEqual({ doubtful: summaries(doubtful), others: summaries(others) }, {
    doubtful: [
      "default_value Logo.hex 40",
      "default_value Site.venue 40",
      "far_out Site.latitude 1",
      "spelling_variants Site.name 1",
    ],
    others: [
      "default_value Card.picture 40",
      "default_value Desk.phone 40",
      "far_out Site.longitude 1",
    ],
  });
});

Deno.test("reversed relationships are one finding, whatever labels their ends share", async () => {
  const link = (from: string, to: string, usual: number, reversed: number) =>
    `UNWIND range(1, ${usual + reversed}) AS i CREATE (a:${from}), (b:${to})
    WITH CASE WHEN i <= ${usual} THEN [a, b] ELSE [b, a] END AS ends
    WITH ends[0] AS first, ends[1] AS second CREATE (first)-[:MENTIONS]->(second)`;
  await using db = await scratchNeo4j(
    link("Asset:Chunk", "Entity:Person", 20, 3),
    link("Asset:Chunk", "Entity:Place", 20, 2),
    link("Memo", "Topic", 10, 1),
    "CREATE (:Asset)",
  );
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "draft.yml");
  const reversed = findings.filter(({ kind }) => kind === "reversed_rels");
  assert.deepEqual(reversed.map(({ count, complaint }) => `${count} ${complaint}`), [
    "5 point from Entity to Chunk, while 40 point the other way",
    "1 point from Topic to Memo, while 10 point the other way",
  ]);
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
});
