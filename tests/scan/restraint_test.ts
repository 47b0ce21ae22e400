// What a scan must not say: personal values, faults in clean data, and one fault twice.
import assert from "node:assert/strict";
import { join } from "node:path";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { assertFailsAsFound, brokenChecks, scanOf, summaries } from "./scanning.ts";

const nodes = (properties: string, label = "T") =>
  `UNWIND range(1, 600) AS i CREATE (n:${label} {id: i, ${properties}})`;
const rare = (odd: string, usual: string) => `CASE i % 50 WHEN 7 THEN ${odd} ELSE ${usual} END`;
const once = (odd: string, usual: string) => `CASE i WHEN 7 THEN ${odd} ELSE ${usual} END`;

async function foundIn(...statements: string[]) {
  await using db = await scratchNeo4j(...statements);
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "draft.yml");
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
  return summaries(findings.filter(({ kind }) => kind !== "personal_data"));
}

Deno.test("a name in another script beside the word unknown is not shown or drafted", async () => {
  await using db = await scratchNeo4j(nodes(`
    surname: ${once("'王小明 unknown'", "['Lee', 'Wu', 'Park'][i % 3]")},
    address: ${once("'北京路 unknown'", "i + ' High Street'")}`));
  await using project = await scratchProject({}, db);
  const { stdout } = await project.cli("scan", "--all", "--write", "draft.yml");
  const draft = Deno.readTextFileSync(join(project.root, "draft.yml"));
  assert.match(draft, /surname/);
  assert.doesNotMatch(stdout + draft, /王小明|北京路/);
});

Deno.test("an email address that is too broken to look like one is masked all the same", async () => {
  await using db = await scratchNeo4j(nodes(`
    sender: ${once("'jane.roe@a..org'", "'u' + i + '@a.org'")},
    cc: [${once("'jane.zoe(at)a.org'", "'w' + i + '@a.org'")}],
    to: [${once("' jane.loe@a'", "'y' + i + '@a.org'")}],
    bcc: ${once("' jane.moe@a..org'", "'x' + i + '@a.org'")},
    contact: ${once("'jane.poe(at)a.org'", "'v' + i + '@a.org'")}`));
  await using project = await scratchProject({}, db);
  const { stdout } = await project.cli("scan");
  assert.match(stdout, /T\.sender +1 of 600/);
  assert.match(stdout, /T\.contact +1 of 600/);
  assert.match(stdout, /T\.cc +1 of 600/);
  assert.match(stdout, /T\.to +1 of 600 .* have an item that is text with spaces/);
  assert.match(stdout, /T\.bcc +1 of 600/);
  assert.doesNotMatch(stdout, /jane/);
  assert.match((await project.cli("scan", "--reveal")).stdout, /jane\.roe@a\.\.org/);
});

Deno.test("coordinates that are all impossible have no region", async () => {
  const found = await foundIn(nodes(`lat: 1e19, lon: ${once("3.0", "1e19")}`));
  assert.ok(!found.includes("far_out T.lat 1"), found.join());
});

Deno.test("a category that says what there is none of is no placeholder", async () => {
  const found = await foundIn(nodes(`
    status: ['In stock', 'Sold out', 'Coming soon'][i % 3],
    result: ['No issues found', 'Minor issues', 'Major issues', 'Unsafe', 'Shut'][i % 5],
    parking: ['Garage', 'No parking available'][i % 2],
    venue: ${rare("'Coming soon'", "'Hall ' + i")}`));
  assert.deepEqual(found, ["placeholder T.venue 12"]);
});

Deno.test("the price of a bearing is no angle", async () => {
  const number = once("361", "20 + i % 330");
  const found = await foundIn(
    nodes(`bearing_price: ${number}`),
    nodes(`heading_deg: ${number}`, "U"),
  );
  assert.deepEqual(found, ["impossible_value U.heading_deg 1"]);
});

Deno.test("a phone number is short only beside those of its own country", async () => {
  const usual = "'+1 415 555 ' + (1000 + i)";
  const found = await foundIn(nodes(`
    phone: ${rare("'+47 22 12 3' + (100 + i)", usual)},
    mobile: ${rare("'+47 22 12 3' + (100 + i)", "'020 7946 ' + (2000 + i)")},
    fax: ${once("'+1 415 555 123'", "'+1 212 555 ' + (3000 + i)")},
    tel: ${once("'+47 22'", "'+1 312 555 ' + (4000 + i)")},
    phone_carrier: ${rare("'O2'", "['Vodafone', 'Orange'][i % 2]")}`));
  assert.deepEqual(found, ["odd_form T.fax 1", "odd_form T.tel 1"]);
});

Deno.test("valid values in a rarer form are left alone", async () => {
  const found = await foundIn(nodes(`
    isbn: ${rare("'0' + (306406152 + i * 13)", "'' + (9780306406157 + i * 13)")},
    ean: ${rare("'' + (40123455 + i * 13)", "'' + (4006381333931 + i * 13)")},
    zip: ${rare("(20000 + i * 7) + '-1234'", "'' + (20000 + i * 7)")},
    link: ${once("'https://mysite.community.org/'", "'https://a.org/' + i")},
    state: ${rare("'OK'", "['Pending', 'Failed', 'Running'][i % 3]")}`));
  assert.deepEqual(found, []);
});

Deno.test("a value that is odd in two ways is one finding", async () => {
  const found = await foundIn(nodes(`
    phone: ${once("'call desk 12'", "'+1 415 555 ' + (1000 + i)")},
    smoker: ${once("'yes\\t'", "['yes', 'no'][i % 2]")}`));
  assert.deepEqual(found, ["odd_form T.phone 1", "whitespace T.smoker 1"]);
});

Deno.test("nodes that a label or a property marks as a second sort are no stubs", async () => {
  const details = "WITH n, i WHERE i % 10 > 0 SET n += {grade: i % 5, desk: i % 40, team: i % 7}";
  const found = await foundIn(
    `${nodes("kind: CASE i % 10 WHEN 0 THEN 'guest' ELSE 'member' END", "Buyer")} ${details}`,
    `${nodes("name: 'Worker ' + i", "Staff")} ${details}`,
    "MATCH (n:Staff) WHERE n.grade IS NULL SET n:Contractor",
    `${nodes("kind: ['guest', 'member', 'trade'][i % 3]", "Seller")} ${details}`,
  );
  assert.deepEqual(found, ["missing Seller 60"]);
});
