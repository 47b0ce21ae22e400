import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { scanOf, summaries } from "./scanning.ts";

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
  ["website", rare("'example.org/a'", "'https://example.org/' + i")],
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
        found?.replace(/ n$/, ` ${size}`).replace(" ", ` T.${name} `) ?? []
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
