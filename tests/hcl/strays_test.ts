import assert from "node:assert/strict";
import { checkBlock, load, problemsOf } from "../support/hcl.ts";

const dropped: [string, RegExp][] = [
  ['chek "a" {}', /Replace it with "check"/],
  ['Check "a" {}', /Replace it with "check"/],
  ['default { timeout = "1s" }', /Replace it with "defaults"/],
  ["hartbeat {}", /Replace it with "heartbeat"/],
  ['assert "a" { query = "q" }', /no block "assert"/],
  ['source "a" { dsn = "sqlite:a" }', /no block "source"/],
  ['group "a" {\ncheck "b" {}\n}', /inside a "group"/],
  ['notify "webhook" "a" {\ncheck "b" {}\nurl = env("U")\n}', /inside a "notify"/],
  ["fail = rows.count > 0", /"fail" has no effect/],
  ['timout = "1s"', /"timout" has no effect/],
  ["validate {}", /"validate" has no effect/],
  ["defaults {\nfail { when = true }\n}", /no block "fail"/],
  ['connection "a" "b" {\ndsn = "sqlite:a"\ntls {}\n}', /no block "tls"/],
  [checkBlock("fail {\nwhen = false\nwarn { when = true }\n}"), /no block "warn"/],
  [
    checkBlock('validate {\ncolumn "a" {\nrange {\nmin = 1\nmax = 2\nx {}\n}\n}\n}'),
    /no block "x"/,
  ],
];

Deno.test("loadHcl() refuses what was meant to take effect and would not", async () => {
  for (const [text, words] of dropped) {
    const [{ message, fix }] = await problemsOf(text);
    assert.match(`${message} ${fix}`, words);
  }
});

Deno.test("loadHcl() accepts other blocks and attributes at the top level", async () => {
  const text = 'version = 1\nowner = "a"\nid = 1\nlocals { a = 1 }\nmeta {}\ntags = []\n';
  assert.equal((await load(text + checkBlock(""))).suite.checks.length, 1);
});
