import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { nodes, rels } from "../../lib/graph/population.ts";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { draftSuites } from "../../lib/scan/draft/draft.ts";
import { writeDrafts } from "../../lib/scan/draft/write.ts";
import { ruleOn } from "../../lib/scan/observation.ts";
import { TimeValue } from "../../lib/values/value.ts";
import { scratchFolder } from "../../scripts/servers/process.ts";

function proposal(population, property, rule, options = {}, basis = "It holds.") {
  const assertion = ruleOn(population, rule, { property, ...options });
  return { population, property, topic: rule, assertion, basis };
}

function draftsOf(proposals) {
  const wanted = { proposals, anomaliesCheck: false, suiteId: () => undefined };
  return draftSuites({ proposals, lapses: [], namings: new Map() }, wanted);
}

Deno.test("a draft too large for one suite is written as several that load", () => {
  using folder = scratchFolder("draft");
  // About 4.6 MB as one suite.
  const drafts = draftsOf(Array.from(
    { length: 460 },
    (_, index) => proposal(nodes("Book"), `p${index}`, "completeness", {}, "é".repeat(5000)),
  ));
  assert.deepEqual(drafts.map(({ checks }) => checks), [230, 230]);
  const path = join(folder.path, "draft.yml");
  assert.deepEqual(writeDrafts(path, drafts), [path, join(folder.path, "draft-2.yml")]);

  Deno.removeSync(path);
  assert.throws(() => writeDrafts(path, drafts), /draft never replaces/);
  assert.deepEqual(readdirSync(folder.path), ["draft-2.yml"]);
});

const TEXTS = [
  ...["NO", "on", "y", "null", "~", "010", "12:30", "1e3", "2024-01-01", ".nan", "var", "<<", "="],
  ...[
    "it's: #1",
    'a"b',
    "a\\b",
    "a'\\",
    "- a",
    "? a",
    "a?",
    "*a",
    "!a",
    "{a}",
    "[a]",
    "a, b",
    "%a",
  ],
  ...[
    " a",
    "a ",
    "a\nb",
    "a\r\n# b",
    "\ufeffa",
    "a\u200b",
    "a\u2028\x85b",
    "\x1b[2J",
    "\x7f",
    "😀",
  ],
  ...["__proto__", "properties", "count", "model", "a.b", "$a", "\u{e0041}", "x".repeat(1100)],
];

Deno.test("any name, value and reason survives the trip through YAML", () => {
  const others = [1e21, 1e-7, 0.5, -3n, 2n ** 62n, NaN, true, new TimeValue("date", "1970-01-01")];
  for (const text of TEXTS) {
    const values = [text, ...others];
    // A label and a type with one name would make one id.
    const populations = [nodes(text), rels(text)];
    const [draft] = draftsOf(
      populations.map((it) => proposal(it, text, "value_not_in_set", { values }, `${text}!`)),
    );
    assert.doesNotMatch(draft.text, /(?![ \n])[\p{C}\p{Z}]/u);
    const read = parseSuite(draft.text, "draft.yml").suite.checks
      .map(({ options }) => [options.label ?? options.rel_type, options.property, options.values]);
    assert.deepEqual(read, populations.map(() => [text, text, values]));
  }
});
