import assert from "node:assert/strict";
import { diffBaselines } from "../../../lib/results/baseline/diff.ts";
import { readBaseline } from "../../../lib/results/baseline/read.ts";
import { fixture, fixturePath } from "../../support/baselines.ts";

function read(content: string | Uint8Array, size?: number) {
  const path = Deno.makeTempFileSync();
  try {
    Deno.writeFileSync(
      path,
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
    if (size) Deno.truncateSync(path, size);
    return readBaseline(path);
  } finally {
    Deno.removeSync(path);
  }
}

const [theirs, ours] = [readBaseline(fixturePath("1.1")), readBaseline(fixturePath("2.0"))];

Deno.test("a baseline of our first release still opens", () => {
  assert.deepEqual(ours.labels[0].properties[0], { name: "born", count: 1, types: { DATE: 1 } });
});

Deno.test("baselines of one graph have no difference, whatever their versions", () => {
  const json = JSON.parse(fixture("1.1"));
  delete json.statistics.degree_distribution;
  const oldest = read(JSON.stringify({ ...json, schema_version: "1.0" }));
  for (const a of [oldest, theirs, ours]) {
    for (const b of [oldest, theirs, ours]) assert.deepEqual(diffBaselines(a, b), []);
  }
});

Deno.test("a retyped property differs from a baseline of version 1.1", () => {
  assert.deepEqual(diffBaselines(theirs, read(fixture("2.0").replace('"DATE"', '"STRING"'))), [
    { subject: "property_types", name: "Author.born", from: "Date", to: "STRING" },
  ]);
});

Deno.test("a byte order mark and CRLF change nothing", () => {
  assert.deepEqual(read(`\ufeff${fixture("2.0").replaceAll("\n", "\r\n")}`), ours);
});

const refusals: [string, string | Uint8Array, RegExp, number?][] = [
  ["a cut file", fixture("2.0").slice(0, 200), /JSON/],
  ["UTF-16", new Uint8Array([0xff, 0xfe, 0x7b, 0]), /not valid/],
  ["a list", "[".repeat(100_000) + "]".repeat(100_000), /not a JSON object/],
  ["a later version", '{"schema_version": "9.0"}', /"9.0", not one of 1.0, 1.1, 2.0/],
  ["a negative count", fixture("2.0").replace('"nodes": 5', '"nodes": -5'), /nodes:/],
  ["a huge file", "{}", /larger than 64 MB/, 2 ** 27],
];

for (const [name, content, message, size] of refusals) {
  Deno.test(`${name} is refused as a baseline`, () => {
    assert.throws(() => read(content, size), { code: "baseline.invalid", message });
  });
}
