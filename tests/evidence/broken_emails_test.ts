import assert from "node:assert/strict";
import { show, showsWhole } from "../../lib/evidence/show.ts";

const BROKEN = [
  "jane.roe@example..org",
  "jane.roe(at)example.org",
  "jane.roe [at] example.org",
  "jane.roe @ example.org",
  "jane.roe@@example.org",
  "jane.roe@example,org",
  "jane.roe@.example.org",
  "jane(at)example(dot)org",
  "jane [at] example [dot] org",
  "Jane Roe <jane (at) example.org>",
  "Jane Roe <jane @ example.org>",
  "jane.roe [at] example dot org",
  "jane [ at ] example [ dot ] org",
  "jane  [at]  example  [dot]  org",
  "  jane.roe@example..org  ",
  "jane.roe@example . org",
  "jane.roe@example. Org",
  "jane.roe at example dot org",
  "jane.roe[at]example[.]org",
  "jane.roe[@]example.org",
  "jane @ example.org, Sales",
  "jane @ gmail. Com",
  "jane@example. org <x@y>",
  "jane.roe%40example.org",
  "jane.roe&#64;example.org",
  "jane.roe＠example.org",
  "Jane Roe <jane.roe@example. org>",
  "Jane Mary Roe <jane.roe @ example..org>",
  "Jane Roe\nSales Manager\njane.roe [at] example.org",
  "1\tJane\tRoe\tjane.roe@example,org",
];
const HARMLESS = [
  "10 @ 2.50",
  "@jane",
  "react@18.2.x",
  "icon@2x.png",
  "see you @ noon. Bring tea",
  "thanks @jane, see you there",
  "Live @ Wembley, London",
  "Chicago Cubs @ St. Louis",
  "look at example.org",
  "look at the dot product",
  "ランチ＠渋谷.おいしい",
  "She worked at a dot com startup",
  "Supports 4K@60Hz,HDR and Dolby Vision",
  "thanks so much@ann...see you there",
  "<button @click.stop>Save the file now</button>",
];

Deno.test("an email address with a slip is masked under any name", () => {
  assert.deepEqual(BROKEN.filter((text) => showsWhole(text, "sender")), []);
});

Deno.test("other text with an @ is shown", () => {
  assert.deepEqual(HARMLESS.filter((text) => !showsWhole(text, "sender")), []);
});

Deno.test("an email address with a slip is masked as the key of a map", () => {
  const counts = Object.fromEntries(BROKEN.map((text) => [text, 1n]));
  assert.doesNotMatch(JSON.stringify(show(counts, "counts")), /jane/i);
});
