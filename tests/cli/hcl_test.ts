import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readResults } from "../../lib/results/read.ts";
import { scratchProject } from "../support/cli.ts";
import { hclProject, verdicts } from "../support/hcl_project.ts";
import { ENDLESS, PROVIDERS, scratchSql, SERVERS, sqlTest } from "../support/sql.ts";

const example = (name: string) =>
  Deno.readFileSync(new URL(`../../examples/groundtruth/${name}`, import.meta.url));
const LITE = 'connection "sqlite" "lite" { dsn = "sqlite:empty.db" }\n';

Deno.test("the example finds its four faults, from any folder and with no project", async () => {
  await using project = await hclProject("");
  for (const name of ["config.hcl", "bikes.db"]) await project.write(`a/${name}`, example(name));
  const { code, stdout, stderr } = await project.cli("run", "a/config.hcl");
  assert.deepEqual([code, stderr], [1, ""]);
  for (const text of [/Botanic Garden/, /rows.count is 1/, /1440/, /"Day"/]) {
    assert.match(stdout, text);
  }
  const results = await readResults(join(project.root, "a/.graphcheck/runs/latest"));
  assert.deepEqual(verdicts(results), {
    "trips_were_loaded": "pass",
    "stations_have_docks[bergen]": "pass",
    "stations_have_docks[oslo]": "warn",
    "trips_start_at_a_station": "fail",
    "trips_are_well_formed": "fail",
  });
  assert.deepEqual([results.suites[0].id, results.run.target?.edition], ["config", "sqlite"]);
  assert.deepEqual(results.checks[0].expected.source, { file: "config.hcl", line: 8 });
});

Deno.test("list and validate need no database, no variable and no project", async () => {
  await using project = await hclProject(`
connection "postgres" "main" { dsn = env("GRAPHCHECK_NEVER_SET") }
check "a" {
  for_each = ["x"]
  query    = "select 1"
  warn     = true
}`);
  const { suites } = JSON.parse((await project.cli("list", "config.hcl", "--json")).stdout);
  const check = { id: "a[x]", kind: "competency-shape", severity: "warn", tags: [] };
  assert.deepEqual(suites, [{ suite: "config", checks: [{ ...check, generated: false }] }]);
  assert.equal((await project.cli("validate", "config.hcl")).code, 0);
  assert.ok(!existsSync(join(project.root, ".graphcheck")));
});

Deno.test("an invalid file fails the run with every problem", async () => {
  await using project = await hclProject(`${LITE}check "a" { qeury = "x" }\ncheck "b" { query = }`);
  const { code, stderr } = await project.cli("run", "config.hcl");
  assert.equal(code, 1);
  assert.deepEqual(stderr.match(/^config.hcl:\d+:\d+/gm)?.map((it) => it.slice(11)), [
    "2:1",
    "2:13",
    "3:21",
  ]);
  assert.equal((await project.results()).run.error.code, "run.suite_invalid");
});

Deno.test("a misspelt block fails both run and validate", async () => {
  await using project = await hclProject(`${LITE}check a { query = "select 1" }\nchek b {}`);
  for (const command of ["run", "validate"]) {
    const { code, stderr } = await project.cli(command, "config.hcl");
    assert.equal(code, 1);
    assert.match(stderr, /config.hcl:3:1: .*"chek"/);
  }
});

Deno.test("a check that times out exits 1, as does a warn-only one that errors", async () => {
  const bodies = {
    "engine.timeout": `query = "${ENDLESS.sqlite}"\ntimeout = "100ms"`,
    "sqlite.query_failed": 'query = "select * from nowhere"',
  };
  for (const [error, body] of Object.entries(bodies)) {
    await using project = await hclProject(`${LITE}check a {\n${body}\nwarn = true\n}`);
    assert.equal((await project.cli("run", "config.hcl")).code, 1);
    const results = await readResults(join(project.root, ".graphcheck/runs/latest"));
    assert.deepEqual([verdicts(results), results.run.exit_code], [{ a: error }, 1]);
  }
});

Deno.test("a bad connection errors only the checks that use it, and shows no password", async () => {
  const on = ["lake", "unset", "odd", "nowhere", "lite"];
  await using project = await hclProject(`
connection "bigquery" "lake" { dsn = "bigquery://ann:hunter2@localhost" }
connection "postgres" "unset" { dsn = env("GRAPHCHECK_NEVER_SET") }
connection "postgres" "odd" { dsn = "postgress://ann:hunter2@localhost" }
${LITE}check "first" { query = "select 1" }
${on.map((name) => `check ${name} {\non = "${name}"\nquery = "select 1"\n}\n`).join("")}`);
  const outcome = await project.cli("run", "config.hcl");
  const results = await project.results();
  assert.equal(outcome.code, 1);
  assert.deepEqual(verdicts(results), {
    first: "hcl.unsupported_provider",
    lake: "hcl.unsupported_provider",
    unset: "hcl.env_unset",
    odd: "profile.uri_invalid",
    nowhere: "hcl.unknown_connection",
    lite: "pass",
  });
  const validated = await project.cli("validate", "config.hcl");
  assert.doesNotMatch(JSON.stringify([outcome, results, validated]), /hunter2/);
});

for (const provider of SERVERS) {
  sqlTest(provider, "gives a condition any JSON column as its compact text", async () => {
    await using db = await scratchSql(
      provider,
      "create table t (a json, b json, c json, d json)",
      `insert into t values ('5', '[1, 2]', 'null', '{"token": "t"}')`,
    );
    await using project = await hclProject(`connection "sql" "db" { dsn = "${db.uri}" }
check "texts" {
  query = "select * from t"
  fail {
    when   = [row.a, row.b, row.c] == ["5", "[1,2]", "null"]
    sample = 1
  }
}`);
    const { stdout } = await project.cli("run", "config.hcl", "--format", "json");
    const [{ value }] = JSON.parse(stdout).checks[0].measured.offenders;
    assert.deepEqual(value, { a: "5", b: "[1,2]", c: "null", d: '{"token":"x"}' });
  });
}

Deno.test("a file inside a project uses its artifacts folder, and refuses --profile", async () => {
  await using project = await scratchProject({
    "sql/db.hcl": `${LITE}check a { query = "select 1" }`,
    "sql/empty.db": "",
  });
  assert.equal((await project.cli("run", "sql/db.hcl")).code, 0);
  assert.equal((await project.results()).checks[0].expected.source.file, "sql/db.hcl");
  assert.equal((await project.cli("run", "sql/db.hcl", "--profile", "lite")).code, 1);
});

const SUITE = `
connection "sql" "main" { dsn = env("DSN") }
check "sampled" {
  query = "select id, email from t order by id;"
  warn  = rows.count > 1
  fail {
    when   = rows.count > 60
    sample = 55
  }
}
check "warned" {
  query = "select count(*) as n from t -- all"
  warn  = row.n == 70
  fail  = row.n > 70
}
check "exact" {
  query = "select 9007199254740993 as n"
  fail  = row.n - 1 != 9007199254740992
}
check "misspelt" {
  query = "select id from t where id < 0"
  fail  = rows.count > 0 && row.idd > 0
}
check "valid" {
  query = "select id, price from t order by id"
  validate {
    column "id" { unique = true }
    column "price" { range = { min = 0, max = 69.5 } }
  }
}
check "writes" { query = "delete from t returning id" }
`;

for (const provider of PROVIDERS) {
  sqlTest(provider, "runs a config.hcl", async () => {
    const rows = Array.from({ length: 70 }, (_, i) => `(${i + 1}, 'a${i}@b.co', ${i + 1}.5)`);
    await using db = await scratchSql(
      provider,
      "CREATE TABLE t (id integer, email text, price decimal(6, 2))",
      `INSERT INTO t VALUES ${rows.join()}`,
    );
    await using project = await hclProject(SUITE);
    project.env.DSN = db.uri;
    assert.equal((await project.cli("run", "config.hcl")).code, 1);
    const results = await project.results();
    assert.deepEqual(verdicts(results), {
      sampled: "fail",
      warned: "warn",
      exact: "pass",
      misspelt: "hcl.invalid",
      valid: "fail",
      writes: `${provider}.write_rejected`,
    });
    const [{ measured, evidence, expected }, warned, exact, , valid] = results.checks;
    assert.deepEqual(
      [measured.detail, measured.tier, measured.offenders.length, expected.provider],
      ["70 row(s)", "fail", 55, provider],
    );
    assert.deepEqual(measured.offenders[0].value, { id: 1, email: "xx@x.xx" });
    assert.deepEqual([evidence.total_count, evidence.elements.length], [70, 50]);
    assert.deepEqual([warned.severity, warned.measured.offenders], ["warn", []]);
    assert.deepEqual(valid.expected.validate_rules, {
      id: { unique: true },
      price: { range: { min: 0, max: 69.5 } },
    });
    assert.equal(exact.measured.detail, "1 row(s)");
    assert.deepEqual(valid.measured.offenders[0].value, { id: 70, price: 70.5 });
    assert.deepEqual(await db.run("SELECT count(*) FROM t"), [["70"]]);
    await project.cli("run", "config.hcl", "--reveal");
    assert.equal((await project.results()).checks[0].measured.offenders[0].value.email, "a0@b.co");
  });
}

sqlTest("postgres", "samples values in groundtruth's forms, and stops a slow check", async () => {
  await using db = await scratchSql("postgres");
  await using project = await hclProject(`
connection "postgres" "main" { dsn = "${db.uri}" }
check "values" {
  query = <<SQL
select 2::float8 as whole, 2.00 as exact, '2024-01-02 03:04:05.5+02'::timestamptz as at,
  '2024-01-02'::date as day, '{"a": 1, "token": "t"}'::jsonb as doc, array[1, 2] as list
SQL
  fail {
    when   = age(row.at) > duration("1d")
    sample = 1
  }
}
check "slow" {
  query   = "select pg_sleep(999)"
  timeout = "200ms"
}`);
  const { stdout } = await project.cli("run", "config.hcl", "--format", "json");
  const results = JSON.parse(stdout);
  assert.deepEqual(results.checks[0].measured.offenders[0].value, {
    whole: 2,
    exact: 2,
    at: "2024-01-02T01:04:05.500+00:00",
    day: "2024-01-02",
    doc: '{"a":1,"token":"x"}',
    list: [1, 2],
  });
  assert.match(stdout, /"whole": ?2\s*[,}]/);
  assert.equal(verdicts(results).slow, "engine.timeout");
});
