// A large label is read through shortcuts. None may hide the one bad value that a sample misses.
import assert from "node:assert/strict";
import fc from "fast-check";
import { SMALL } from "../../lib/graph/profile/batches.ts";
import { matcher, PLAINEST, plainestCodes } from "../../lib/scan/values/formats.ts";
import { learnLook } from "../../lib/scan/values/look.ts";
import { ValueTally } from "../../lib/scan/values/tally.ts";
import { cypher, raw } from "../../lib/graph/cypher.ts";
import { isSuspect } from "../../lib/rules/pii/suspects.ts";
import { PATTERNS } from "../../lib/scan/suspects.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { propertyRuns } from "../support/seed.ts";
import { scanOf, summaries } from "./scanning.ts";

const PROSE = "'The quick brown fox, as is well known, jumps over the lazy dog number ' + i";
const DAY = "date('2020-01-01') + duration({days: i % 900})";

// A property's name, its usual value on node `i`, its one bad value, and what is found.
const PROPERTIES = [
  ["weight", "50 + i % 40", "5000000", "far_out"],
  ["length", "50.5 + i % 37", "0.0 / 0.0", "placeholder"],
  ["depth", "50 + i % 31", "7000000.5", "far_out"],
  ["checked", DAY, "date('1900-01-01')", "default_value"],
  ["batch_id", "i % 500", "4111111111111111", "personal_data"],
  ["name", "'Picture ' + i", "'unknown'", "placeholder"],
  ["display_name", "'Part ' + i + ' begins'", "'Missing'", "placeholder"],
  ["topic", "'Topic ' + i", "'Topic 5 '", "whitespace"],
  ["theme_name", "'Theme ' + i", "'Theme  5'", "whitespace"],
  ["cafe_name", "'Café no. ' + i", "'Café\\u00a0no. 5'", "whitespace"],
  ["lot", "'L-' + i", "'L-4111111111111111'", "personal_data"],
  ["title", "'Buy ' + i", "'Call 415 555 0100 or (415) 555-0100'", "personal_data"],
  ["body", PROSE, `${PROSE} + ' in MÃ¼nchen'`, "garbled_text"],
  ["story", `${PROSE} + '!'`, `${PROSE} + ', says qx@b.de'`, "personal_data"],
];

for (const labels of [":Item", ":Item:Thing"]) {
  Deno.test(`a scan finds one bad value among many nodes with ${labels}`, async () => {
    const values = PROPERTIES.map(([name, usual, bad], index) =>
      `${name}: CASE i WHEN ${7001 + index} THEN ${bad} ELSE ${usual} END`
    );
    await using db = await scratchNeo4j(
      `UNWIND range(1, ${SMALL + 1000}) AS i CREATE (${labels} {${values.join(", ")}})`,
    );
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project, undefined, { all: true });
    const expected = PROPERTIES.map(([name, , , kind]) => `${kind} Item.${name} 1`);
    assert.deepEqual(summaries(findings), expected.sort());
  });
}

const LOT = String.raw`\p{L}+-\d+`;
const textsOf = ({ regex }) => fc.stringMatching(new RegExp(`^(?:${regex})$`));

Deno.test("the server suspects nothing that an impersonal regex matches", async () => {
  const impersonal = [...PLAINEST.words, ...plainestCodes(LOT)].filter((it) => it.isImpersonal);
  const texts = impersonal.flatMap((it) => fc.sample(textsOf(it), propertyRuns(3000)));
  await using db = await scratchNeo4j();
  const { text, params } = cypher`UNWIND ${[...texts, "A 123 456 789"]} AS text
    WITH text, {text: text} AS it WHERE ${isSuspect(raw("it.text"), PATTERNS)} RETURN text`
    .compile();
  assert.deepEqual(await db.run(text, params), [{ text: "A 123 456 789" }]);
});

Deno.test("a tally finds no fault with the plainest text, but for placeholders and gaps", () => {
  const sample = (text: (i: number) => string) => Array.from({ length: 50 }, (_, i) => text(i));
  const letters = (i: number) => String.fromCharCode(97 + i % 26, 97 + i % 7);
  const looks = Object.entries({
    email: sample((i) => `ann${i}@example.com`),
    title: sample((i) => `Thing ${i}`),
    colour: sample((i) => `Deep ${letters(i)}`),
    notes: sample((i) => `Note ${i} b`),
    lot: sample((i) => `LOT-${i}`),
    body: sample((i) => `${"Some words. ".repeat(9)}${i}`),
  }).map(([name, texts]) => learnLook({ name, count: SMALL }, texts, 1));
  assert.deepEqual(
    new Set(looks.map((it) => it.plainest)),
    new Set([...Object.values(PLAINEST).flat(), ...plainestCodes(LOT)]),
  );
  for (const look of looks) {
    const plain = textsOf(look.plainest).filter((text) => !text.includes("  "));
    fc.assert(
      fc.property(plain, (text) => {
        assert.ok(matcher(look.plainest!.regex)(text));
        const tally = new ValueTally(look);
        tally.add(text, 1, 0n);
        assert.ok(!tally.hasUnsound);
      }),
      propertyRuns(500),
    );
  }
});
