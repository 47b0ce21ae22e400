import assert from "node:assert/strict";
import { MISREAD } from "../../lib/values/damaged_text.ts";

const WORDS = ["Émile", "Österreich", "ESPAÑA", "Gdańsk", "Plzeň", "Пермь", "Αθήνα", "دمشق"];
const SOUND = ["“IRMÃ” disse", "HYVÄ…", "Ø½ x 3", "café\u00a0»", "SÃO PAULO", "Åland", "ÎLE"];

Deno.test("UTF-8 that was read as Windows-1252 is misread", () => {
  const misread = (text) => new TextDecoder("windows-1252").decode(new TextEncoder().encode(text));
  assert.deepEqual(WORDS.filter((word) => !MISREAD.test(misread(word))), []);
});

Deno.test("sound text with the same letters is not", () => {
  assert.deepEqual([...WORDS, ...SOUND].filter((text) => MISREAD.test(text)), []);
});
