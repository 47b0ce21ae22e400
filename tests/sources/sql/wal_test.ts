import assert from "node:assert/strict";
import { chmodSync, copyFileSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { childArguments } from "../../../lib/sources/sqlite/reader.ts";
import { scratchFolder } from "../../../scripts/servers/process.ts";
import { limits, openSql, rowsOf } from "../../support/sql.ts";

const NOBODY = 65534;
const READ_ONLY = 0o444;

function walDatabase(file: string) {
  const db = new DatabaseSync(file);
  db.exec("PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1)");
  return db;
}

/** The child's last answer to a count, when it runs as another user. */
async function countAsNobody(file: string) {
  const args = childArguments();
  // The executable may be where that user cannot reach it, so the child changes user once started.
  args.push(`process.setegid(${NOBODY}); process.seteuid(${NOBODY}); ${args.pop()}`);
  const child = new Deno.Command(Deno.execPath(), { args, stdin: "piped", stdout: "piped" })
    .spawn();
  const request = JSON.stringify({ file, text: "SELECT count(*) FROM t", values: [] });
  await new Blob([`${request}\n`]).stream().pipeTo(child.stdin);
  const [first] = new TextDecoder().decode((await child.output()).stdout).split("\n");
  const { rows, error } = JSON.parse(first);
  return error?.message ?? rows[0][0];
}

Deno.test("sqlite leaves nothing beside a WAL file of another user", {
  ignore: Deno.uid() !== 0,
}, async () => {
  using folder = scratchFolder("wal");
  const file = join(folder.path, "a b?%41#.db");
  walDatabase(file).close();
  for (const mode of [0o777, 0o555]) {
    chmodSync(folder.path, mode);
    assert.equal(await countAsNobody(file), 1);
    assert.equal(readdirSync(folder.path).length, 1);
    const writer = new DatabaseSync(file);
    writer.exec("INSERT INTO t VALUES (2)");
    assert.equal(await countAsNobody(file), 2);
    writer.exec("DELETE FROM t WHERE n = 2");
    writer.close();
    assert.equal(readdirSync(folder.path).length, 1);
  }
});

Deno.test("sqlite reads a write-protected WAL file whole, or says why it cannot", async () => {
  using folder = scratchFolder("wal");
  const path = (name: string) => join(folder.path, name);
  const writer = walDatabase(path("live.db"));
  copyFileSync(path("live.db"), path("copy.db"));
  copyFileSync(path("live.db-wal"), path("copy.db-wal"));
  symlinkSync(path("live.db"), path("link.db"));
  for (const name of ["live.db", "copy.db"]) chmodSync(path(name), READ_ONLY);
  await using live = openSql(`sqlite:${path("link.db")}`);
  assert.deepEqual(await rowsOf(live, "SELECT n FROM t"), [[1n]]);
  writer.close();
  assert.deepEqual(await rowsOf(live, "SELECT n FROM t"), [[1n]]);
  await using copy = openSql(`sqlite:${path("copy.db")}`);
  await assert.rejects(copy.probe(limits()), { code: "sqlite.unreadable", message: /"-wal"/ });
  const left = readdirSync(folder.path).filter((name) => name.startsWith("copy")).sort();
  assert.deepEqual(left, ["copy.db", "copy.db-wal"]);
});

Deno.test("sqlite never mixes two states of a WAL file that it cannot lock", async () => {
  using folder = scratchFolder("wal");
  const file = join(folder.path, "a.db");
  walDatabase(file).close();
  chmodSync(file, READ_ONLY);
  await using source = openSql(`sqlite:${file}`);
  const text = "WITH RECURSIVE c(n) AS (SELECT n FROM t UNION ALL SELECT n FROM c) SELECT n FROM c";
  let written = false;
  const read = source.read({ text, params: {} }, limits(), () => {
    if (written) return;
    written = true;
    chmodSync(file, 0o644);
    const writer = new DatabaseSync(file);
    writer.exec("UPDATE t SET n = 2");
    writer.close();
  });
  await assert.rejects(read, { code: "sqlite.unreadable", message: /written during the query/ });
});
