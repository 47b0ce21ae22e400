import assert from "node:assert/strict";
import { compareWithFile } from "../../../lib/checks/reconcile/compare.ts";
import { TimeValue, type Value } from "../../../lib/values/value.ts";
import { rowsSide, terms } from "./sides.ts";

const date = (text: string) => new TimeValue("date", text);

async function compare(csv: string | Uint8Array, columns: string[], rows: Value[][]) {
  const path = await Deno.makeTempFile();
  await Deno.writeFile(path, typeof csv === "string" ? new TextEncoder().encode(csv) : csv);
  try {
    return await compareWithFile(
      rowsSide(columns, rows),
      { path, name: "a.csv" },
      terms([columns[0]]),
    );
  } finally {
    await Deno.remove(path);
  }
}

const COLUMNS = ["id", "name", "total", "day"];
const ROWS = [[1n, "Zoë, A", 1234.5, date("2024-02-01")], [2n, null, 1.234, date("2024-02-13")]];
const CLEAN = 'id,name,total,day,note\n1,"Zoë, A",1234.5,2024-02-01,x\n2,,1.234,2024-02-13,y\n';

const SAVED = {
  "as it is": CLEAN,
  "a byte-order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "mixed line ends and none at the end": CLEAN.replace("\n", "\r").trimEnd(),
  "blank lines and empty rows": `\n${CLEAN.replaceAll("\n", "\n\n,,,,\n")}`,
  "a title": `Orders, 2024\n\n${CLEAN}`,
  "another letter case and order":
    'Day,NAME, Id,Total\n2024-02-13,,2,1.234\n2024-02-01,"Zoë, A",1,1234.50',
  "a space after each comma": CLEAN.replace(/,(?! )/g, ", "),
  "every cell in quotes":
    '"id","name","total","day"\n"1","Zoë, A","1234.5","2024-02-01"\n"2","","1.234","2024-02-13"',
  "tabs": "id\tname\ttotal\tday\n1\tZoë, A\t1234.5\t2024-02-01\n2\t\t1.234\t2024-02-13",
  "German Excel": "sep=;\nid;name;total;day\n2;;1,234;13.02.2024\n1;Zoë, A;1.234,50 €;01.02.2024",
  "American Excel": 'id,name,total,day\n1,"Zoë, A","$1,234.50",2/1/2024\n2,,1.234,2/13/2024 0:00',
  "month names": 'id,name,total,day\n1,"Zoë, A",1.2345e3,1-Feb-2024\n2,,1.234,"February 13, 2024"',
};

for (const [name, csv] of Object.entries(SAVED)) {
  Deno.test(`a CSV file matches when saved with ${name}`, async () => {
    const { summary, rows } = await compare(csv, COLUMNS, ROWS);
    assert.deepEqual([summary, rows], ["", { actual: 2, expected: 2 }]);
  });
}

const HEAD = "id,name,total,day\n";
const REFUSED = [
  [
    "a short row",
    `${HEAD}1,"two\nlines",1,\n\n2,b`,
    /line 5: it has 2 fields where the header has 4/,
  ],
  ["a long row", `${HEAD}1,Zoë, A,1,2024-02-01`, /line 2: it has 5 fields/],
  ["an open quote", `${HEAD}1,a,1,\n2,"b,1,\n3,c,1,`, /line 3: a quoted field is not closed/],
  ["a quote that a later row ends", `${HEAD}1,"a,1,\n2,"b",1,`, /line 2: a quoted field is not/],
  ["a comma that may group", `${HEAD}1,a,"1,234",`, /line 2: "1,234" in the column "total" could/],
  ["a point that may group", "id;name;total;day\n1;a;1;\n2;b;1.234;", /line 3: "1.234"/],
  ["both decimal marks", `${HEAD}1,a,"1,5",\n2,b,1.5,\n3,c,1.234,`, /line 4: "1.234"/],
  ["an unclear date", `${HEAD}1,a,1,01/02/2024`, /line 2: "01\/02\/2024" .* day or the month/],
  ["a short year", `${HEAD}1,a,1,13/02/24`, /line 2: .* two digits/],
  ["a count of days", `${HEAD}1,a,1,45323`, /line 2: .* count of days/],
  ["a missing column", "id,nmae,total,day\n", /line 1: the header has no column "name"/],
  ["a doubled column", "id,name,total,day,name\n", /two columns are named "name"/],
  ["nothing in it", "\n", /no header/],
  [
    "another encoding",
    Uint8Array.from(CLEAN, (char) => char.charCodeAt(0)),
    /line 2: it is not UTF-8/,
  ],
] as const;

for (const [name, csv, message] of REFUSED) {
  Deno.test(`a CSV file is refused for ${name}`, async () => {
    await assert.rejects(compare(csv, COLUMNS, ROWS), { code: "csv.invalid", message });
  });
}

Deno.test("a CSV cell is read as the type of the query's value", async () => {
  const cells: [string, Value][] = [
    ["007", "007"],
    ["7", 7n],
    ["7.3018260000000001", 7.301826],
    ["9007199254740993", 9007199254740993n],
    ['"1 234,567"', 1234.567],
    ['"12,34,567"', 1234567n],
    ["(5.50)", -5.5],
    ["5.50-", -5.5],
    ["TRUE", true],
    ["0", false],
    ["2024-01-02 03:04:05.5+02", new TimeValue("datetime", "2024-01-02T01:04:05.5Z")],
    ["2024-01-02 3:04 PM", new TimeValue("datetime", "2024-01-02T15:04:00Z")],
    ["2024-01-02", new TimeValue("localdatetime", "2024-01-02T00:00:00")],
    ["2024-07-01T12:00[Europe/Paris]", new TimeValue("datetime", "2024-07-01T10:00:00Z")],
    ["9:30", new TimeValue("localtime", "09:30:00")],
    ["PT90M", new TimeValue("duration", "P0M0DT5400S")],
    ['"[1, ""a""]"', [1n, "a"]],
    ["\\x00ff", new Uint8Array([0, 255])],
    ["\ufffd", "\ufffd"],
  ];
  const columns = cells.map((_, at) => `c${at}`);
  const csv = `${columns}\n${cells.map(([cell]) => cell)}`;
  assert.deepEqual((await compare(csv, columns, [cells.map(([, value]) => value)])).offenders, []);
});

Deno.test("a CSV cell that only resembles the value is a difference", async () => {
  const cells: [string, Value][] = [
    ["7", "007"],
    ["007", 7n],
    ["01.5", 1.5],
    ['""', null],
    ["a ", "a"],
    ["", ""],
    ["NULL", null],
    ["12abc", 12n],
    ["9007199254740993", 9007199254740992n],
    ["2024-02-30", date("2024-03-01")],
    ["2024-02-01 10:00", date("2024-02-01")],
    ["2024-02-01T10:00Z", new TimeValue("localdatetime", "2024-02-01T10:00:00")],
  ];
  for (const [cell, value] of cells) {
    const { counts } = await compare(`id,v\n1,${cell}`, ["id", "v"], [[1n, value]]);
    assert.equal(counts.different, 1, cell);
  }
});

Deno.test("each CSV cell follows its own row where a column mixes types", async () => {
  const rows = [[1n, "1,234"], [2n, 5n], [3n, "05"], [4n, null], [5n, 6n], [6n, 7n], [7n, 0n]];
  const csv = 'id,v\n1,"1,234"\n2,5.0\n3,05\n4,\n5,6\n6,8\n7,0';
  const { offenders } = await compare(csv, ["id", "v"], rows);
  assert.deepEqual(offenders.map(({ value }) => value), [{ v: { expected: 8, actual: 7 } }]);
});

Deno.test("a CSV file that is not there is named", async () => {
  const file = { path: "/nowhere/a.csv", name: "data/a.csv" };
  await assert.rejects(compareWithFile(rowsSide(["id"], []), file, terms([])), {
    code: "csv.unreadable",
    message: /data\/a.csv/,
  });
});

Deno.test("a CSV file is read whole across the pieces that it comes in", async () => {
  const rows = Array.from({ length: 30_000 }, (_, n) => [BigInt(n), `é"${"\r\n".repeat(n % 3)},`]);
  const lines = rows.map(([id, text]) => `${id},"${String(text).replace('"', '""')}"\r\n`);
  const found = await compare(`id,v\r\n${lines.join("")}`, ["id", "v"], rows);
  assert.deepEqual([found.summary, found.rows.expected], ["", rows.length]);
});

Deno.test("a CSV file that quotes every cell matches both null and empty text", async () => {
  const rows = [[1n, "", null], [2n, null, ""], [3n, "", "x"]];
  const csv = '"id","a","b"\n"1","",""\n"2","",""\n"3","",""\n';
  assert.equal((await compare(csv, ["id", "a", "b"], rows)).summary, '1 different row ("b" in 1)');
});
