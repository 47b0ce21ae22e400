// Files that PostgreSQL's COPY wrote, against what Neo4j's LOAD CSV made of them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { stringify } from "yaml";
import { profilesYaml } from "../../../scripts/project.ts";
import { scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { scratchSql, sqlTest } from "../../support/sql.ts";

const TABLE = String.raw`CREATE TABLE shops AS SELECT * FROM (VALUES
  (1, '01234', 7.3018260000000001, '', 'ab'::char(6), ARRAY['a', 'b c', 'd,"e'], ARRAY[0.1, 2],
    'C:\a, b\', timestamptz '2024-01-02 03:04:05.5Z'),
  (2, '90210', 0.1, NULL, 'abcdef', '{}', ARRAY[7.3018260000000001], E'say "hi"\r\nthen', NULL),
  (3, NULL, NULL, '\N', NULL, NULL, NULL, 'x', NULL)
) AS rows(id, zip, lat, note, code, tags, sizes, path, at)`;

const SIMPLE = "(SELECT id, zip, lat, note, code, at FROM shops)";
const COPIES = {
  "plain.csv": `${SIMPLE} TO $file (FORMAT csv, HEADER)`,
  "forced.csv": `${SIMPLE} TO $file (FORMAT csv, HEADER, FORCE_QUOTE *)`,
  "marked.csv": String.raw`${SIMPLE} TO $file (FORMAT csv, HEADER, NULL '\N')`,
  "bare.csv": "(SELECT id, zip FROM shops) TO $file",
  "whole.csv": "shops TO $file (FORMAT csv, HEADER)",
  "escaped.csv": String.raw`(SELECT id, path FROM shops) TO $file (FORMAT csv, HEADER, ESCAPE '\')`,
};

/** As the import tool takes it. */
const IMPORT =
  `shopId:ID(Shop),tags:string[],n:int,sizes:double[],at:datetime{timezone:Europe/Paris},:LABEL
s1,a;b c,007,0.1;2,2024-07-01T12:00,Shop;Depot
s2,"",,,,Shop
`;

const shops = (columns: string) => `MATCH (s:Shop) RETURN s.id AS id, ${columns}`;
const ALL = shops("s.zip AS zip, s.lat AS lat, s.note AS note, s.code AS code, s.at AS at");
const LOSSY = shops("nullIf(s.note, '') AS note");
const SUM = "UNWIND [0.1, 0.2] AS n RETURN 1 AS id, sum(n) AS total";
const sql = (query: string, more = {}) => ({ profile: "crm", query, ...more });

/** A query, what it should be the same as, and for a failure what the result must say. */
const CASES: Record<string, [string, object, RegExp?]> = {
  "a faithful load": [ALL, { file: "plain.csv" }],
  "forced quotes": [ALL, { file: "forced.csv" }],
  "empty text lost": [LOSSY, { file: "plain.csv" }, /"actual":null,"expected":""/],
  "empty text lost, in forced quotes": [LOSSY, { file: "forced.csv" }, /nulls: \[''\]/],
  "empty text as null": [LOSSY, { file: "plain.csv", nulls: [""] }],
  "a lost zero": [shops("toInteger(s.zip) AS zip"), { file: "plain.csv" }, /leading zero/],
  "another float": [shops("s.lat + 1e-15 AS lat"), { file: "plain.csv" }, /2 different.*within/],
  "a mark for null": [ALL, { file: "marked.csv", nulls: ["\\N"] }],
  "a mark not named": [shops("s.zip AS zip"), { file: "marked.csv" }, /nulls: \['\\\\N'\]/],
  "no header": [shops("s.zip AS zip"), {
    file: "bare.csv",
    columns: ["id", "zip"],
    nulls: ["\\N"],
  }],
  "no header and no names": [shops("s.zip AS zip"), { file: "bare.csv" }, /columns: \[/],
  "backslashes as escapes": [shops("s.path AS path"), { file: "escaped.csv" }],
  "backslashes as text": [shops("s.path AS path"), { file: "whole.csv" }],
  "arrays": [
    `UNWIND [[1, ['a', 'b c', 'd,"e'], [0.1, 2.0]], [2, [], [7.301826]], [3, null, null]] AS row
     RETURN row[0] AS id, row[1] AS tags, row[2] AS sizes`,
    { file: "whole.csv" },
  ],
  "an item lost": [
    "UNWIND [[1, ['a', 'b c']], [2, []], [3, null]] AS row RETURN row[0] AS id, row[1] AS tags",
    { file: "whole.csv" },
    /with 1 different row/,
  ],
  "the import tool's header": [
    `UNWIND [['s1', ['a', 'b c'], 7, [0.1, 2.0], datetime('2024-07-01T10:00Z'), ['Depot', 'Shop']],
       ['s2', null, null, null, null, ['Shop']]] AS row
     RETURN row[0] AS shopId, row[1] AS tags, row[2] AS n, row[3] AS sizes, row[4] AS at,
       row[5] AS labels`,
    { file: "import.csv", key: ["shopId"] },
  ],
  "padding kept": [shops("s.code AS code"), sql("SELECT id, code FROM shops")],
  "padding dropped": [shops("trim(s.code) AS code"), sql("SELECT id, code FROM shops")],
  "spaces in text": [shops("s.code AS code"), sql("SELECT id, code::text FROM shops"), /at an end/],
  "a float sum": [SUM, sql("SELECT 1 AS id, 0.3 AS total"), /within: 0.000001/],
  "a float sum, within": [SUM, sql("SELECT 1 AS id, 0.3 AS total", { within: 0.000001 })],
  "a cent off": [SUM, sql("SELECT 1 AS id, 0.31 AS total", { within: 0.005 }), /1 different/],
};

sqlTest("postgres", "exports are reconciled with what was loaded from them", async () => {
  const folder = await Deno.makeTempDir();
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => Deno.remove(folder, { recursive: true }));
  // The server may run as another user.
  await Deno.chmod(folder, 0o777);
  const copies = Object.entries(COPIES)
    .map(([name, copy]) => `COPY ${copy.replace("$file", `'${join(folder, name)}'`)}`);
  await using db = await scratchSql("postgres", "SET TIME ZONE UTC", TABLE, ...copies);
  await using graph = await scratchNeo4j(
    `LOAD CSV WITH HEADERS FROM 'file://${folder}/plain.csv' AS row
     CREATE (:Shop {id: toInteger(row.id), zip: row.zip, lat: toFloat(row.lat), note: row.note,
       code: row.code, at: datetime(replace(row.at, ' ', 'T'))})`,
    `LOAD CSV WITH HEADERS FROM 'file://${folder}/escaped.csv' AS row
     MATCH (s:Shop {id: toInteger(row.id)}) SET s.path = row.path`,
  );
  const competency = Object.values(CASES).map(([query, sameAs], at) => ({
    id: `c${at}`,
    question: "Arrived?",
    query,
    expect: { same_as: { key: ["id"], ...sameAs } },
  }));
  const files = Object.keys(COPIES).map((name) => [name, Deno.readFileSync(join(folder, name))]);
  await using app = await scratchProject({
    ...Object.fromEntries(files),
    "import.csv": IMPORT,
    "profiles.yml": `${profilesYaml(graph)}  crm:\n    uri: ${db.uri}\n`,
    "checks/load.yml": stringify({ competency }, { aliasDuplicateObjects: false }),
  });
  await app.cli("run");
  const { checks } = await app.results();
  const wrong = Object.entries(CASES).flatMap(([name, [, , says]], at) => {
    const { verdict, evidence, measured, error } = checks[at];
    const shown = JSON.stringify([evidence?.message, measured?.offenders, error]);
    const isRight = says ? verdict !== "pass" && says.test(shown) : verdict === "pass";
    return isRight ? [] : [`${name}: ${verdict} ${shown}`];
  });
  assert.deepEqual(wrong, []);
});

Deno.test("nulls and columns are refused without a file, as is an unquoted NULL", async () => {
  const check = (id: string, sameAs: string) =>
    `  - { id: ${id}, question: Same?, query: RETURN 1 AS n, expect: { same_as: { ${sameAs} } } }\n`;
  await using app = await scratchProject({
    "checks/load.yml": "competency:\n" +
      check("a", "profile: crm, query: SELECT 1, nulls: [x]") +
      check("b", "file: a.csv, nulls: [NULL]") +
      check("c", "file: a.csv, within: -1"),
  });
  const { stdout, stderr } = await app.cli("validate");
  for (const message of [/only with "file"/, /as in 'NULL'/, /within/]) {
    assert.match(stdout + stderr, message);
  }
});
