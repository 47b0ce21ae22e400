import assert from "node:assert/strict";
import { showsWhole } from "../../lib/evidence/show.ts";

const BROKEN = [
  "jane.roe@example..org",
  "jane.roe(at)example.org",
  "jane.roe [at] example.org",
  "jane.roe @ example.org",
  "jane.roe@@example.org",
  "jane.roe@example,org",
  "jane.roe@.example.org",
  "jane(at)example(dot)org",
];
const HARMLESS = ["10 @ 2.50", "@jane", "react@18.2.x", "icon@2x.png", "see you @ noon. Bring tea"];

Deno.test("an email address with a slip is masked under any name", () => {
  assert.deepEqual(BROKEN.filter((text) => showsWhole(text, "sender")), []);
});

Deno.test("other text with an @ is shown", () => {
  assert.deepEqual(HARMLESS.filter((text) => !showsWhole(text, "sender")), []);
});
