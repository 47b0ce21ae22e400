// Variants, blemishes and the items of lists, on a server.
import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import {
  assertFailsAsFound,
  assertGuardsCountAsFound,
  brokenChecks,
  scanOf,
  summaries,
} from "./scanning.ts";

// One node in a hundred, so that a sample has some.
const rare = (bad: string, usual: string, at = 7) =>
  `CASE WHEN i % 100 = ${at} THEN ${bad} ELSE ${usual} END`;
const WORD =
  "reduce(s = 'q', d IN split(toString(i), '') | s + substring('bcdfghjklm', toInteger(d), 1))";

// A property's name, its value on node `i`, and what is found on one node in a hundred.
const PROPERTIES: [name: string, value: string, found?: string][] = [
  ["tags", rare("['Red', 'Red ' + i % 3, 'Blue']", "['red', 'blue']"), "case_variants"],
  ["topics", rare("['open-source']", "['open source', 'art']"), "spelling_variants"],
  ["makers", rare("['ZÃ¼rich', 'Ã©cole']", "['Bern', 'Basel']"), "garbled_text"],
  ["patron", rare("'King‚Äôs men'", "'Kings men'", 5), "garbled_text"],
  ["mirrors", rare("['ask us']", "['https://example.org/' + i]", 6), "odd_shape"],
  [
    "goods",
    rare("['tea', 'tea']", "CASE i % 9 WHEN 0 THEN [] ELSE ['tea', 'jam'] END"),
    "repeated_items",
  ],
  ["paths", rare("['no default']", "['/opt/' + i, '/srv']"), "list_items"],
  ["aliases", rare("['NA', 'Namibia']", `['Land of ' + ${WORD}]`)],
  ["moves", "['up', 'up', ['down', 'left'][i % 2]]"],
  ["twitter", rare("'shop' + i", `'@' + ${WORD}`), "odd_form"],
  ["domain", rare(`${WORD} + '.org/shop'`, `${WORD} + '.org'`), "odd_form"],
  ["hall", rare("'Main hall (east'", "['Old hall (west)', 'New hall'][i % 2]"), "odd_form"],
  ["city", rare("'75008 Paris'", "['Lyon', 'Nice', 'Metz'][i % 3]"), "odd_form"],
  ["page", rare("'https://a.org/' + i + ' https://b.org'", "'https://a.org/' + i"), "odd_form"],
  ["shop", rare("'https://https://a.org/' + i", "'https://a.org/' + i"), "odd_form"],
  ["blog", rare("'http://www.mysite.com/' + i", "'https://a.org/' + i"), "odd_form"],
  ["article", rare("'https://wiki.a.org/Tools_Inc.' + i + '.'", "'https://wiki.a.org/' + i")],
  ["email", rare("'desk' + i + '@a.org.'", "'desk' + i + '@a.org'"), "odd_form"],
  ["phone", rare("'555-010-' + (100 + i % 900)", "'555-010-' + (1000 + i)"), "odd_form"],
  ["fax", rare("'55501' + (10000 + i) + '.0'", "'55501' + (10000 + i)"), "odd_form"],
  ["zip", rare("'' + (1000 + i)", "'' + (20000 + i * 7)"), "odd_form"],
  ["username", rare(`'Big ' + ${WORD}`, WORD), "odd_form"],
  ["state", rare("'Oregon'", "['OR', 'WA', 'ID'][i % 3]"), "odd_form"],
  ["country", rare("'UK'", "['France', 'Spain'][i % 2]")],
  ["province", rare("'QC'", "['Quebec', 'Ontario'][i % 2]"), "odd_form"],
  ["genre", rare("'Sci-fi <i>old</i>'", "['Old drama', 'Farce'][i % 2]"), "odd_form"],
  ["lane", rare("'Rue de l?glise'", "['Rue Haute', 'Why not?'][i % 2]"), "odd_form"],
  ["logo", rare(`'Big' + ${WORD} + '.svg'`, `${WORD} + '.svg'`)],
  ["steps", rare("'1) Wash 2) Dry'", "'Wash well'")],
  ["screen", "i % 9 + 20 + '\" screen'"],
  ["vendor", rare("'Acme Inc'", "['Acme', 'Brill'][i % 2]"), "spelling_variants"],
  ["terms", rare("'http://example.org/a/'", "'https://example.org/a'"), "spelling_variants"],
  ["source", rare("'Not identified'", `'By ' + ${WORD}`), "placeholder"],
  ["width_mm", rare("0", "1 + i * 37 % 400", 8), "default_value"],
  ["visits", rare("0", "1 + i * 37 % 401")],
  ["marker", "['<b>Tom &amp; Jo</b> ', '\"id\"', 'Not  found', 'not found'][i % 4]"],
  ["level", "i % 12"],
  ["points", rare("50 * ((i + 1) % 12)", "50 * (i % 12)", 9), "disagreement"],
];

for (const size of [400, 6000]) {
  Deno.test(`each flaw in the text of ${size} nodes is counted as its check counts it`, async () => {
    const values = PROPERTIES.map(([name, value]) => `${name}: ${value}`).join();
    await using db = await scratchNeo4j(
      `UNWIND range(1, ${size}) AS i CREATE (:T {id: i, ${values}})`,
    );
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project, "draft.yml");
    assert.deepEqual(
      summaries(findings),
      PROPERTIES.flatMap(([name, , kind]) => kind ? `${kind} T.${name} ${size / 100}` : []).sort(),
    );
    assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
    const guards = await assertGuardsCountAsFound(project, "draft.yml");
    for (const name of ["tags", "makers", "goods", "twitter", "source"]) {
      assert.ok(guards.some((id) => id.includes(name)), `${name} in ${guards}`);
    }
  });
}

Deno.test("a variant is shown beside its usual spelling, and both are masked alike", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 100) AS i CREATE (:T {id: i,
      tags: ${rare("['art', 'Jazz']", "['art', 'jazz']")},
      contact_email: ${rare("'Desk@example.org'", "'desk@example.org'")}})`,
  );
  await using project = await scratchProject({}, db);
  const { stdout } = await project.cli("scan");
  assert.match(stdout, /"Jazz" beside "jazz" {2}in \{id: 7\}/);
  assert.match(stdout, /T\.contact_email +1 of 100/);
  assert.doesNotMatch(stdout, /desk@/i);
  assert.match((await project.cli("scan", "--reveal")).stdout, /"Desk@\S+ beside "desk@/);
  const { stdout: page } = await project.cli("scan", "--format", "html");
  assert.match(page, /usual spelling/);
  assert.doesNotMatch(page, /desk@/i);
});

Deno.test("commas part a list, but not a place or a number", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 200) AS i CREATE (:T {id: i,
      counties: ['Kent', 'Avon', 'Fife', 'Kent, Avon, Fife', 'Fife, Kent, Avon', 'Avon, Fife'][i % 6],
      systems: ['A 1, B 2', 'A 1, B 2, C 3', 'Z 0, A 1, B 2', 'Z 0, A 1, B 2, C 3'][i % 4],
      home: ['Lyon, France', 'Bonn, Germany', 'Graz, Austria', 'Cork, Munster, Ireland', 'Malta'][i % 5],
      author: ['Byron, Ada', 'Hopper, Grace', 'Turing, Alan'][i % 3]})`,
  );
  await using project = await scratchProject({}, db);
  assert.deepEqual(summaries((await scanOf(project)).findings), [
    "list_as_text T.counties 99",
    "list_as_text T.systems 200",
  ]);
});

Deno.test("two nodes that share a link are found where all others have their own", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 500) AS i CREATE (:T {id: i,
      video: 'https://example.org/v/' + CASE i WHEN 9 THEN 8 ELSE i END,
      venue: 'https://example.org/at/' + i % 400})`,
  );
  await using project = await scratchProject({}, db);
  assert.deepEqual(summaries((await scanOf(project)).findings), ["same_thing T.video 2"]);
});
