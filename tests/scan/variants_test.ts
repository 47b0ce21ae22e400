import assert from "node:assert/strict";
import { slipsAmong } from "../../lib/scan/values/slips.ts";
import { isCodeAmong, standInsAmong } from "../../lib/scan/values/placeholders.ts";
import { addressOf, wordingsAmong } from "../../lib/scan/values/wordings.ts";

const spellings = (counts: Record<string, number>) =>
  Object.entries(counts).map(([text, count], at) => ({ text, count, id: BigInt(at) }));
const pairs = (variants) => variants.map(({ text, usual }) => [text, usual]);

// What the values name, the commoner, the rarer, and whether they are one name.
const WORDINGS = [
  ["things", "Acme", "Acme, Inc.", true],
  ["things", "Acme GmbH", "Acme Ltd", false],
  ["things", "Acme Limited", "Acme Ltd.", true],
  ["things", "Salt and Stone", "The Salt & Stone", true],
  ["things", "Harbour Fire Department", "Harbour Fire Dept", true],
  ["things", "Senior Data Analyst", "Data Analyst, Senior", true],
  ["things", "Air Heron", "Heron Air", false],
  ["things", "Dover to Calais ferry", "Calais to Dover ferry", false],
  ["things", "Valley Bus Authority", "Valley Bus Authority (VBA)", true],
  ["things", "Giant Rat", "Giant Rat (Diseased)", false],
  ["things", "Series B Stock", "Series Stock", false],
  ["things", "C++ Primer", "C# Primer", false],
  ["things", "Part 1 of 2", "Part 2 of 1", false],
  ["people", "Ada Byron", "Ada K. Byron", true],
  ["people", "Ada J. Byron", "Ada K. Byron", false],
  ["people", "Ada Byron", "Ada Byron (editor)", true],
  ["places", "St Ives", "Saint Ives", true],
  ["places", "Dayton, Ohio", "Dayton, OH", true],
  ["places", "Lyon, France", "Lyon, Rhône, France", true],
  ["places", "Portland, OR", "Portland, ME", false],
] as const;

for (const [named, usual, rare, areOne] of WORDINGS) {
  Deno.test(`"${rare}" is ${areOne ? "" : "not "}a wording of "${usual}"`, () => {
    const found = wordingsAmong(spellings({ [usual]: 3, [rare]: 1 }), named);
    assert.deepEqual(pairs(found), areOne ? [[rare, usual]] : []);
  });
}

Deno.test("a bare place name is no wording of either of two namesakes", () => {
  const places = spellings({ "Portland, OR": 5, "Portland, ME": 4, "Portland": 1 });
  assert.deepEqual(pairs(wordingsAmong(places, "places")), []);
});

Deno.test("a country in the brackets of several places is no wording of them", () => {
  const places = spellings({ "France": 9, "Mayotte (France)": 1, "Réunion (France)": 1 });
  const others = spellings(Object.fromEntries([..."BCDFGHJKLM"].map((it) => [`${it}avia`, 1])));
  assert.deepEqual(pairs(wordingsAmong([...places, ...others], "places")), []);
});

Deno.test("nan is a code among many of three small letters, and a placeholder among words", () => {
  const codes = Array.from({ length: 40 }, (_, at) => `a${"bcdefgh"[at % 7]}${"ijklmn"[at % 6]}`);
  assert.ok(isCodeAmong("nan", codes));
  assert.ok(!isCodeAmong("nan", ["red", "tan"]));
  assert.ok(!isCodeAmong("nan", [...codes, "green"]));
});

Deno.test("a slip needs less of a common word where more of its text agrees", () => {
  const values = spellings({
    "Upton Primary School": 9,
    "Weston Primary School": 9,
    "Timber": 4,
    "Timbre Hall": 1,
    "Timbber": 1,
    "Ashby Primry School": 1,
    "Old Primery School": 1,
    "Primarys School": 1,
    "Prmiary": 1,
  });
  assert.deepEqual(pairs(slipsAmong(values, {})), [
    ["Ashby Primry School", "primary"],
    ["Prmiary", "primary"],
    ["Timbber", "Timber"],
  ]);
});

Deno.test("among names, only a value that is otherwise the same is a slip", () => {
  const values = spellings({ "Michael Stone": 20, "Michel Roux": 1, "Micheal Stone": 1 });
  assert.deepEqual(pairs(slipsAmong(values, { areNames: true })), [[
    "Micheal Stone",
    "Michael Stone",
  ]]);
});

Deno.test("of two keys that differ by a swap in a long word, the later is a slip", () => {
  const values = spellings({ Upholstery: 1, Upholstrey: 1, Dimethylamine: 1, Diethylamine: 1 });
  assert.deepEqual(pairs(slipsAmong(values, { areKeys: true })), [["Upholstrey", "Upholstery"]]);
  assert.deepEqual(pairs(slipsAmong(values, {})), []);
});

Deno.test("text that says that a thing is unknown is a stand-in, and a title is none", () => {
  const standIns = ["-Unknown-", "Location Unknown", "Unknown venue", "TK TK", "No email found"];
  const titles = ["Unknown Soldier", "The Unknown Road", "Various Positions", "No Way"];
  assert.deepEqual(standInsAmong("name", [...standIns, ...titles], ["Venue"]), standIns);
});

Deno.test("the case of a link's path tells, and that of its host does not", () => {
  assert.equal(addressOf("http://www.Example.org/a/"), addressOf("https://example.org/a"));
  assert.notEqual(addressOf("https://example.org/A"), addressOf("https://example.org/a"));
});

Deno.test("a stand-in is told from a value by its property", () => {
  const airports = Array.from({ length: 40 }, (_, i) => `A${"BCDEFGH"[i % 7]}${"JKLMNP"[i % 6]}`);
  assert.deepEqual(standInsAmong("step_free", ["YES", "NO", "UNK"]), ["UNK"]);
  assert.deepEqual(standInsAmong("airport", [...airports, "UNK"]), []);
  assert.deepEqual(standInsAmong("licence", ["MIT", "No licence", "No Problem"]), ["No licence"]);
  assert.deepEqual(standInsAmong("zip", ["01234", "00000"]), ["00000"]);
  assert.deepEqual(standInsAmong("ticket_id", ["00001", "00000"]), []);
});

Deno.test("neither a secret nor a name in another script is a stand-in, which is shown unmasked", () => {
  assert.deepEqual(standInsAmong("author", ["Иван Петров (anonymous)", "(anonymous)"]), [
    "(anonymous)",
  ]);
  assert.deepEqual(standInsAmong("password", ["anonymous!", "000000", "hunter2"]), []);
  assert.deepEqual(standInsAmong("address", ["No address", "1 High St"]), ["No address"]);
});

Deno.test("a slip is found at each place but the first and the last", () => {
  for (const slip of ["Mpale", "Mapel", "Mple", "Mxaple", "Mapxle"]) {
    const found = slipsAmong(spellings({ Maple: 9, [slip]: 1 }), {});
    assert.deepEqual(pairs(found), slip.length < 5 ? [] : [[slip, "Maple"]]);
  }
});

Deno.test("keys whose words all start and end alike are no slips of one another", () => {
  const letters = (number: number) => `${number}`.replace(/\d/g, (it) => "bcdfghjklm"[+it] + "a");
  const keyOf = (at: number) =>
    Array.from({ length: 10 }, (_, word) => `pre${letters(10_000 + 10 * at + word)}ing`).join(" ");
  const keys = Array.from({ length: 100 }, (_, at) => [keyOf(at), 1]);
  const sort = { areNames: false, areKeys: true };
  assert.deepEqual(slipsAmong(spellings(Object.fromEntries(keys)), sort), []);
});
