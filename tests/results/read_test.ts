import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import fc from "fast-check";
import { canonicalJson } from "../../lib/results/canonical.ts";
import { readResults } from "../../lib/results/read.ts";
import { serializeResults, storedForm, storedItems } from "../../lib/results/serialize.ts";
import { mixedRun, scratchDirectory } from "../support/results.ts";
import { anyRun, SEEDED } from "./arbitrary.ts";

const FIXTURES = join(import.meta.dirname!, "../fixtures/results");
const TEXT = serializeResults(mixedRun());

async function read(content: string | Uint8Array) {
  using dir = scratchDirectory();
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  await Deno.writeFile(join(dir.path, "results.json"), bytes);
  return await readResults(dir.path);
}

function asVersion(version: string, ...dropped: string[]) {
  const json = JSON.parse(TEXT);
  for (const key of dropped) delete json.run.target[key];
  return `${JSON.stringify({ ...json, schema_version: version }, null, 2)}\n`;
}

// Never regenerate these files: each stands for what users already have on disk.
// GraphCheck 0.4.0 wrote the 2.0 file; only its queries, names and messages were replaced.
for (const { name } of Deno.readDirSync(FIXTURES)) {
  Deno.test(`the stored file ${name} opens, and is written back unchanged`, async () => {
    const path = join(FIXTURES, name);
    const results = await readResults(path);
    assert.ok(results.totals.pass > 0 && results.totals.fail > 0);
    assert.equal(serializeResults(results), await Deno.readTextFile(path));
  });
}

Deno.test("any run survives being written and read, digit for digit", async () => {
  const property = fc.asyncProperty(anyRun, async (results) => {
    const text = serializeResults(results);
    assert.match(text, /^[\n -~]*\n$/);
    assert.deepEqual(JSON.parse(text), JSON.parse(JSON.stringify(results)));
    assert.equal(serializeResults(await read(text)), text);
  });
  await fc.assert(property, SEEDED);
});

Deno.test("a run is the same when it is written and read an item at a time", () => {
  const property = fc.property(anyRun, (results) => {
    const text = serializeResults(results);
    assert.equal(text, `${canonicalJson(storedForm(results), 2)}\n`);
    for (const list of ["checks", "suites"] as const) {
      const items = storedItems(Buffer.from(text), list).map((item) => JSON.parse(item));
      assert.deepEqual(items.toArray(), JSON.parse(text)[list]);
    }
  });
  fc.assert(property, SEEDED);
});

Deno.test("1.0 and 1.1 files keep their own keys", async () => {
  const lists = ["labels", "relationship_types"];
  const texts = [asVersion("1.1", ...lists), asVersion("1.0", ...lists, "nodes", "relationships")];
  for (const text of texts) {
    const results = await read(text);
    assert.equal(results.run.target?.labels, null);
    assert.equal(serializeResults(results), text);
  }
});

Deno.test("a byte order mark, CRLF and 5.0 for 5 change nothing", async () => {
  const saved = `\ufeff${TEXT.replaceAll("\n", "\r\n").replace('"checks": 5', '"checks": 5.0')}`;
  assert.deepEqual(await read(saved), await read(TEXT));
});

const refusals = [
  ["an empty file", "", /JSON/],
  ["a file cut short", TEXT.slice(0, 500), /JSON/],
  ["other JSON", "[1]", /schema_version/],
  ["an unknown version", asVersion("3.0"), /"3.0"/],
  ["a key of a later version", asVersion("1.1"), /run\.target.*labels/],
  ["a key of an earlier version", asVersion("2.0"), /run_status/],
  ["a missing key", asVersion("1.2", "edition"), /run\.target\.edition/],
  ["an edited exit code", TEXT.replace('"exit_code": 1', '"exit_code": 0'), /exit code 0/],
  ["UTF-16", new Uint8Array([0xff, 0xfe, 0x7b, 0, 0x7d, 0]), /not valid/],
  ["deep nesting", "[".repeat(1e6), /200 levels/],
] as const;

for (const [what, content, message] of refusals) {
  Deno.test(`readResults() names the cause for ${what}`, async () => {
    await assert.rejects(read(content), { code: "results.unreadable", message });
  });
}

Deno.test("readResults() refuses an oversized file, and says when there is none", async () => {
  using dir = scratchDirectory();
  await assert.rejects(readResults(dir.path), { code: "results.not_found" });
  const path = join(dir.path, "results.json");
  await Deno.writeTextFile(path, "");
  await Deno.truncate(path, 600 * 2 ** 20);
  await assert.rejects(readResults(path), { code: "results.unreadable", message: /512 MB/ });
});
