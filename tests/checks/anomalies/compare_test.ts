import assert from "node:assert/strict";
import { Observation } from "../../../lib/checks/anomalies/observation.ts";
import { anomaliesIn, DAY, observed, type Row, START } from "../../support/observations.ts";

const STATUSES = ["paid", "paid", "new", "shipped", "shipped"];

function orders(count: number, edit = (_row: Row, _at: number): Row => ({}), first = 0): Row[] {
  return Array.from({ length: count }, (_, at) => {
    const id = first + at;
    const row = {
      id,
      status: STATUSES[id % 5],
      total: 10.5 + id * 37 % 90,
      weight: 0.25 + id * 11 % 7,
      placed: new Date(START - 400 * DAY + id * 3_600_000),
      note: `Deliver ${"soon ".repeat(1 + id % 6)}please`,
    };
    return { ...row, ...edit(row, at) };
  });
}

const texts = (...args: Parameters<typeof anomaliesIn>) =>
  anomaliesIn(...args).map((it) => it.text);
const good = observed({ Order: orders(1000) });

const BAD_LOADS: [string, Row[], string][] = [
  ["a file cut short", orders(700), "Order: the count fell from 1,000 to 700 (30%)"],
  [
    "a file loaded twice",
    [...orders(1000), ...orders(1000)],
    "Order: the count rose from 1,000 to 2,000 (100%)",
  ],
  [
    "a flipped category",
    orders(1000, ({ status }) => status === "paid" ? { status: "new" } : {}),
    'Order.status: "paid" fell from 40% to 0%, and "new" rose from 20% to 60%',
  ],
  [
    "a default time",
    orders(1000, (_, at) => at % 10 === 0 ? { placed: new Date(0) } : {}),
    "Order.placed: 10% are empty, zero or a placeholder, against 0% before",
  ],
  [
    "a changed unit",
    orders(1000, ({ total }) => ({ total: total as number * 100 })),
    "Order.total: ",
  ],
  [
    "a changed century",
    orders(1000, ({ placed }) => ({ placed: new Date(+placed! + 36_524 * DAY) })),
    "Order.placed: the median time rose from 2024-12-22 to 2124-12-22",
  ],
  [
    "a renamed property",
    orders(1000, ({ note }) => ({ note: undefined, remark: note })),
    "Order.note: the share that have it fell from 100% to 0%; remark is new, so it may have",
  ],
  [
    "garbled text",
    orders(1000, ({ note }, at) => at % 7 === 0 ? { note: `${note}`.replace("li", "Ã¼") } : {}),
    "Order.note: ",
  ],
];

for (const [name, rows, start] of BAD_LOADS) {
  Deno.test(`${name} is one finding`, () => {
    const found = texts([good, observed({ Order: rows }, 1)]);
    assert.deepEqual(found.map((text) => text.slice(0, start.length)), [start], found.join("\n"));
  });
}

Deno.test("swapped columns are one finding, and a second fault is another", () => {
  const rows = orders(1000, ({ total, weight }) => ({ total: weight, weight: total, note: "" }));
  const found = anomaliesIn([good, observed({ Order: rows }, 1)]);
  assert.equal(found.length, 2);
  const swap = found.find(({ id }) => id !== "Order.note")!;
  assert.match(swap.text, /it looks swapped with (total|weight)$/);
  assert.equal(swap.related.length, 1);
});

Deno.test("many labels that shrink together are one finding", () => {
  const graph = (size: number) => Object.fromEntries([..."ABCDE"].map((it) => [it, orders(size)]));
  const [only, ...rest] = anomaliesIn([observed(graph(200)), observed(graph(100), 1)]);
  assert.deepEqual([only.id, rest], ["All nodes", []]);
  assert.deepEqual(
    only.related.slice(0, 5),
    [..."ABCDE"].map((it) => `${it}: the count fell from 200 to 100 (50%)`),
  );
});

Deno.test("a property that goes missing under many labels is one finding", () => {
  const graph = (rows: Row[]) => Object.fromEntries([..."ABC"].map((it) => [it, rows]));
  const lacking = orders(50, () => ({ note: undefined }));
  const [only, ...rest] = anomaliesIn([observed(graph(orders(50))), observed(graph(lacking), 1)]);
  assert.deepEqual([only.id, only.related.length, rest], ["A.note", 2, []]);
});

Deno.test("growth, a window that slides, a gap that fills and what is new are quiet", () => {
  assert.deepEqual(texts([good, observed({ Order: orders(1200) }, 1)]), []);
  assert.deepEqual(texts([good, observed({ Order: orders(1000, undefined, 1000) }, 1)]), []);
  const gaps = orders(1000, ({ status }) => status === "paid" ? {} : { status: undefined });
  assert.deepEqual(texts([observed({ Order: gaps }), good]), []);
  const more = { Order: orders(1000, () => ({ channel: "web" })), Refund: orders(50) };
  assert.deepEqual(texts([good, observed({ ...more, Refund: orders(50) }, 1)]), []);
});

Deno.test("a rare property may not vanish, unless it was a stray", () => {
  const withGift = (holders: number) =>
    observed({ Order: orders(400, (_, at) => at < holders ? { gift: "wrapped" } : {}) });
  const without = observed({ Order: orders(400) }, 1);
  assert.deepEqual(texts([withGift(12), without]), [
    "Order.gift: the share that have it fell from 3% to 0%",
  ]);
  assert.deepEqual(texts([withGift(8), without]), []);
});

Deno.test("links that get a little shorter are quiet, but codes that lose a digit are not", () => {
  const load = (host: string, digits: number, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({
        link: `https://${host}/orders/receipts/${"x".repeat(10 + 40 * (at / 1000) ** 9)}`,
        code: `${at % 900}`.padStart(digits, "7"),
      })),
    }, day);
  const first = load("www.example.org", 5, 0);
  assert.deepEqual(texts([first, load("w.example.org", 5, 1)]), []);
  const [only, ...rest] = texts([first, load("www.example.org", 4, 1)]);
  assert.deepEqual([only.split(":")[0], rest], ["Order.code", []]);
});

Deno.test("a quarter of some names cut to one length is an anomaly", () => {
  const load = (width: number, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({
        name: `${at}`.padEnd(10 + at % 7, "x").slice(0, at % 4 === 0 ? width : 99),
      })),
    }, day);
  assert.equal(texts([load(99, 0), load(11, 1)]).length, 1);
});

Deno.test("real values in place of placeholders are quiet", () => {
  const load = (every: number, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({ size: at % 10 < every ? "--" : `${at % 7} lbs.` })),
    }, day);
  assert.deepEqual(texts([load(6, 0), load(3, 1)]), []);
  assert.equal(texts([load(3, 0), load(6, 1)]).length, 1);
});

Deno.test("after a long pause, a steady history excuses more", () => {
  const steady = Array.from(
    { length: 12 },
    (_, day) => observed({ Order: orders(2000 + day) }, day),
  );
  const fewer = (day: number) => texts([...steady, observed({ Order: orders(1900) }, day)]);
  assert.deepEqual([fewer(12).length, fewer(40).length], [1, 0]);
});

Deno.test("a measure whose common values change a little is no mix of categories", () => {
  const load = (common: number, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({ form: at % 5 === 0 ? common : 1.05 + at % 170 / 10 })),
    }, day);
  assert.deepEqual(texts([load(0.3, 0), load(0.4, 1)]), []);
  assert.equal(texts([load(0.3, 0), load(12.3, 1)]).length, 1);
});

Deno.test("in a tiny graph a few new members may lack a property, but old ones may not lose it", () => {
  const tiny = observed({ Order: orders(12) });
  const lacking = (test: (at: number) => boolean) => (_: Row, at: number) =>
    test(at) ? { note: undefined } : {};
  assert.deepEqual(
    texts([tiny, observed({ Order: orders(16, lacking((at) => at >= 12)) }, 1)]),
    [],
  );
  assert.deepEqual(texts([tiny, observed({ Order: orders(12, lacking((at) => at < 5)) }, 1)]), [
    "Order.note: the share that have it fell from 100% to 58%",
  ]);
});

Deno.test("steady growth tightens the limits, and the chart shows the history", () => {
  const sizes = Array.from({ length: 12 }, (_, day) => Math.round(500 * 1.02 ** day));
  const steady = sizes.map((size, day) => observed({ Order: orders(size) }, day));
  const dip = observed({ Order: orders(590) }, 12);
  assert.deepEqual(texts([steady.at(-1)!, dip]), []);
  const [{ text, chart }] = anomaliesIn([...steady, dip]);
  assert.equal(text, "Order: the count fell from 622 to 590 (5.1%)");
  assert.ok(chart?.kind === "series" && chart.low! > 590 && chart.low! < 622);
  assert.deepEqual(chart.points.map(({ value }) => value), [...sizes, 590]);
});

Deno.test("loads that leave a label alone do not tighten its limits", () => {
  const loads = Array.from(
    { length: 12 },
    (_, day) => observed({ Order: orders(500), Log: orders(100 + day) }, day),
  );
  assert.deepEqual(texts([...loads, observed({ Order: orders(620), Log: orders(112) }, 12)]), []);
});

Deno.test("a weekly dip alarms once, and then only on another day", () => {
  const load = (day: number, dips = day % 7 >= 5) =>
    observed({ Order: orders(dips ? 300 : 600, undefined, day * 600) }, day);
  const days = Array.from({ length: 22 }, (_, day) => load(day));
  const alarming = days.flatMap((_, day) => day && texts(days.slice(0, day + 1)).length ? day : []);
  assert.deepEqual(alarming, [5]);
  assert.deepEqual(texts([...days, load(22, true)]), [
    "Order: the count fell from 600 to 300 (50%)",
  ]);
});

Deno.test("one accepted loss does not excuse the next", () => {
  const halves = [1000, 500, 250].map((size) => observed({ Order: orders(size) }));
  assert.deepEqual(texts(halves), ["Order: the count fell from 500 to 250 (50%)"]);
});

Deno.test("a slow creep is found once it adds up", () => {
  const days = Array.from(
    { length: 23 },
    (_, day) =>
      observed({ Order: orders(500, (_, at) => at % 100 < day ? { note: undefined } : {}) }, day),
  );
  assert.deepEqual(texts(days.slice(0, 15)), []);
  assert.deepEqual(texts(days), [
    "Order.note: step by step since 2026-01-05, the share that have it fell from 100% to 78%",
  ]);
});

Deno.test("ignore leaves out labels and properties, and sensitivity scales the limits", () => {
  const noNotes = [good, observed({ Order: orders(1000, () => ({ note: undefined })) }, 1)];
  for (const entry of ["Order", "Order.note", "*.note", "note"]) {
    assert.deepEqual(texts(noNotes, { ignore: [entry] }), []);
  }
  assert.equal(texts(noNotes, { ignore: ["Order.total", "Other.note"] }).length, 1);
  const fewer = (size: number) => [good, observed({ Order: orders(size) }, 1)];
  assert.equal(texts(fewer(950)).length, 0);
  assert.equal(texts(fewer(950), { sensitivity: 2 }).length, 1);
  assert.equal(texts(fewer(880)).length, 1);
  assert.equal(texts(fewer(880), { sensitivity: 0.5 }).length, 0);
});

Deno.test("an ignored label takes with it the index of a type that only it has", () => {
  const patterns = [{ from: "Order", type: "SHIPS", to: "Order", count: 5 }];
  const index = { name: "eta", type: "RANGE", labels_or_types: ["SHIPS"], properties: ["eta"] };
  const before = new Observation({ ...good.baseline, patterns, indexes: [index] });
  const now = new Observation({ ...good.baseline, patterns });
  assert.deepEqual(texts([before, now]), ["SHIPS(eta): the RANGE index eta is gone"]);
  assert.deepEqual(texts([before, now], { ignore: ["Order"] }), []);
});

function places(count: number, first = 0, edit = (_row: Row, _at: number): Row => ({})): Row[] {
  return Array.from({ length: count }, (_, at) => {
    const id = first + at;
    const row = {
      code: `P${id}`,
      name: `Place ${id * 7919 % 100_003}`,
      alias: `Place ${id * 104_729 % 100_019}`,
      country: ["AR", "BE", "CN", "DK"][id % 4],
      zone: ["west", "mid", "east"][id % 3],
      height: id * 367 % 900 + 1,
    };
    return { ...row, ...edit(row, at) };
  });
}

const afterPlaces = (rows: Row[]) =>
  texts([observed({ Place: places(1000) }), observed({ Place: rows }, 1)]);

Deno.test("new members of one sort are quiet, unless one property alone is off, or is garbled", () => {
  const sort = (_: Row, at: number) => ({ country: "NP", zone: "east", height: 900 + at });
  assert.deepEqual(afterPlaces([...places(1000), ...places(300, 1000, sort)]), []);
  const flipped = places(300, 1000, () => ({ country: "NP" }));
  assert.match(afterPlaces([...places(1000), ...flipped]).join(), /^Place\.country: /);
  const garbled = places(300, 1000, (row, at) => ({ ...sort(row, at), name: `ZÃ¼rich ${at}` }));
  assert.match(afterPlaces([...places(1000), ...garbled]).join(), /^Place\.name: 23% are garbled/);
  // The same values in members that were there before are no new sort.
  const rewritten = places(1000, 0, (row, at) => at < 300 ? sort(row, at) : {});
  assert.equal(afterPlaces(rewritten).length, 3);
});

Deno.test("a swap of columns that look alike is found, and new values in both are no swap", () => {
  const swapped = places(1000, 0, (it, at) => at % 5 ? {} : { name: it.alias, alias: it.name });
  assert.deepEqual(afterPlaces(swapped), [
    "Place.alias: it has values that name had, and the reverse, so they look swapped",
  ]);
  const renamed = (_: Row, at: number) =>
    at % 5 ? {} : { name: `Place ${20_000 + at}`, alias: `Place ${30_000 + at}` };
  assert.deepEqual(afterPlaces(places(1000, 0, renamed)), []);
});

Deno.test("an optional property may lose its blanks, and not a third of its values", () => {
  const load = (remark: (at: number) => string | undefined, day: number) =>
    observed({ Place: places(2000, 0, (_, at) => ({ remark: remark(at % 20) })) }, day);
  const kept = (at: number) => at < 3 ? "open" : undefined;
  assert.deepEqual(texts([load((at) => kept(at) ?? "N/A", 0), load(kept, 1)]), []);
  assert.deepEqual(texts([load(kept, 0), load((at) => at < 2 ? "open" : undefined, 1)]), [
    "Place.remark: the share that have it fell from 15% to 10%",
  ]);
});

Deno.test("a rare property may go from a few members, and not from half that had it", () => {
  const load = (holders: number, day: number) =>
    observed({ Order: orders(1000, (_, at) => at < holders ? { gift: true } : {}) }, day);
  assert.deepEqual(texts([load(40, 0), load(35, 1)]), []);
  assert.deepEqual(texts([load(40, 0), load(20, 1)]), [
    "Order.gift: the share that have it fell from 4% to 2%",
  ]);
});

Deno.test("new members may all be of one country, and not of one status or of none", () => {
  const usual = (at: number): Row => ({ country: at % 4 === 0 ? "Norway" : `Land ${at % 50}` });
  const after = (added: Row, from = 1000) =>
    texts([
      observed({ Order: orders(1000, (_, at) => usual(at)) }),
      observed({ Order: orders(1300, (_, at) => ({ ...usual(at), ...at >= from && added })) }, 1),
    ]);
  assert.deepEqual(after({ country: "Norway" }), []);
  assert.match(after({ country: "Norway" }, 600).join(), /^Order\.country: /);
  assert.match(after({ country: "N/A" }).join(), /^Order\.country: /);
  assert.match(after({ country: "Norway", status: "new" }).join(), /^Order\.status: /);
});

Deno.test("one load may stamp every member as updated, and not as placed", () => {
  const stamped = (name: string) =>
    texts([
      observed({ Order: orders(1000, ({ placed }) => ({ [name]: placed })) }),
      observed({ Order: orders(1000, () => ({ [name]: new Date(START) })) }, 1),
    ]);
  assert.deepEqual(stamped("updated_at"), []);
  assert.match(stamped("placed").join(), /^Order\.placed: the commonest value's share/);
});

Deno.test("a few records that come twice under new ids are found, and one namesake is not", () => {
  const again = (count: number) =>
    places(count, 0, (_, at) => ({ code: `Q${at}`, alias: `${at}` }));
  assert.deepEqual(afterPlaces([...places(1000), ...again(1)]), []);
  assert.deepEqual(afterPlaces([...places(1000), ...again(6)]), [
    "Place.name: 6 values (0.6%) repeat another, where none did",
  ]);
});

Deno.test("names that repeat already may do so a little more, and not much more", () => {
  const load = (repeats: number, day: number) =>
    observed(
      { Place: places(1000, 0, (_, at) => ({ name: `N${1000 + at % (1000 - repeats)}` })) },
      day,
    );
  assert.deepEqual(texts([load(10, 0), load(40, 1)]), []);
  assert.deepEqual(texts([load(10, 0), load(150, 1)]), [
    "Place.name: 150 values (15%) repeat another, against 1% before",
  ]);
});

Deno.test("a rare property that takes another name is found, and a new one beside it is not", () => {
  const load = (names: string[], day: number) => {
    const rare = Object.fromEntries(names.map((name) => [name, true]));
    return observed({ Order: orders(1000, (_, at) => at < 6 ? rare : {}) }, day);
  };
  const renamed = [load(["gift"], 0), load(["is_gift"], 1)];
  assert.deepEqual(texts(renamed), [
    "Order.gift: the share that have it fell from 0.6% to 0%; is_gift is new, so it may have been renamed",
  ]);
  assert.deepEqual(texts(renamed, { ignore: ["gift"] }), []);
  assert.deepEqual(texts([load(["gift"], 0), load(["gift", "is_gift"], 1)]), []);
});

Deno.test("a new property beside one that new members lack, or of another type, is no rename", () => {
  const load = (count: number, row: (at: number) => Row, day: number) =>
    observed({ Order: orders(count, (_, at) => row(at)) }, day);
  const first = load(1000, (at) => at < 300 ? { gift: true } : {}, 0);
  const grown = load(1030, (at) => at < 300 ? { gift: true } : at < 309 ? { rush: true } : {}, 1);
  const retyped = load(
    1000,
    (at) => at < 292 ? { gift: true } : at < 300 ? { bay: "east" } : {},
    1,
  );
  assert.deepEqual(texts([first, grown]), []);
  assert.deepEqual(texts([first, retyped]), []);
});

Deno.test("records that come again with a later stamp are found, though no property was unique", () => {
  const leases = (count: number, day: number) =>
    Array.from({ length: count }, (_, at) => ({
      area: 100.5 + at * 7 % 31,
      rent: 900.5 + at * 11 % 37,
      scraped_at: new Date(START + day * DAY),
    }));
  const first = observed({ Lease: leases(700, 0) });
  assert.deepEqual(texts([first, observed({ Lease: leases(800, 1) }, 1)]), []);
  assert.deepEqual(texts([first, observed({ Lease: [...leases(700, 0), ...leases(100, 1)] }, 1)]), [
    "Lease: 13% equal another but for ids and times of loading, against 0% before",
  ]);
});

Deno.test("a changed unit in a fifth of some widely spread numbers is found", () => {
  const load = (factor: (at: number) => number, day: number) =>
    observed({
      Place: places(2000, 0, (_, at) => ({ area: 10 ** (at * 7 % 1999 / 400) * factor(at) })),
    }, day);
  const first = load(() => 1, 0);
  assert.deepEqual(texts([first, load(() => 1.05, 1)]), []);
  const [only, ...rest] = texts([first, load((at) => at % 5 === 0 ? 10.76 : 1, 1)]);
  assert.match(only, /^Place\.area: the typical size of a value rose from 3\d\d to 5\d\d$/);
  assert.deepEqual(rest, []);
});

Deno.test("values that wander from load to load may wander further than values that do not", () => {
  const load = (shift: number, day: number) =>
    observed(
      { Place: places(1000, 0, (_, at) => ({ change: 1000.5 + shift + at % 500 / 5 })) },
      day,
    );
  const after = (shifts: number[]) => texts([...shifts, 22].map(load)).length;
  assert.deepEqual([after([0, 0, 0]), after([0, 11, 0])], [1, 0]);
});

Deno.test("a placeholder that one column gains and another loses is no swap", () => {
  const load = (blankIn: string, first: number, day: number) =>
    observed({
      Place: places(1000, first, (_, at) => at >= 500 && at < 570 ? { [blankIn]: "pending" } : {}),
    }, day);
  const found = anomaliesIn([load("name", 0, 0), load("alias", 20, 1)]);
  assert.deepEqual(found.filter(({ figure }) => figure === "swap"), []);
});

Deno.test("days written with slashes advance as other times do", () => {
  const load = (day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({ due: `2026/01/${10 + day + at % 3}` })),
    }, day);
  assert.deepEqual(texts([load(0), load(3)]), []);
});

Deno.test("records that come twice are one finding, however many of their properties repeat", () => {
  const copies = places(60, 0, (_, at) => ({ code: `Q${at}` }));
  const loads = [
    observed({ Place: places(1000) }),
    observed({ Place: [...places(1000), ...copies] }, 1),
  ];
  assert.deepEqual(anomaliesIn(loads).map(({ id, related }) => [id, related.length]), [[
    "Place.alias",
    1,
  ]]);
});

Deno.test("a year held as a number may advance, and not go back, leap or be everyone's", () => {
  const load = (count: number, yearOf: (at: number) => number) =>
    observed({ Order: orders(count, (_, at) => ({ year: yearOf(at) })) }, 1);
  const usual = (at: number) => 2023 + at % 3;
  const after = (added: number) =>
    texts([load(1000, usual), load(1300, (at) => at < 1000 ? usual(at) : added)]);
  assert.deepEqual(after(2026), []);
  assert.match(after(1926).join(), /^Order\.year: /);
  assert.match(after(2126).join(), /^Order\.year: /);
  assert.match(texts([load(1000, usual), load(1000, () => 2026)]).join(), /^Order\.year: /);
});

Deno.test("old years may become the latest, and not other years of the past", () => {
  const load = (yearOf: (at: number) => number) =>
    observed({ Order: orders(1000, (_, at) => ({ year: yearOf(at) })) }, 1);
  const usual = (at: number) => 1950 + at * 7 % 76;
  assert.match(texts([load(usual), load((at) => 2010 + at * 7 % 16)]).join(), /^Order\.year: /);
  assert.deepEqual(texts([load(usual), load((at) => at % 20 ? usual(at) : 2026)]), []);
  const halfRecent = (old: (at: number) => number) => load((at) => at % 2 ? 2026 : old(at));
  const overwritten = [halfRecent(usual), halfRecent((at) => 2010 + at * 7 % 16)];
  assert.match(texts(overwritten).join(), /^Order\.year: /);
  const renewing = (share: number) =>
    load((at) => at % 100 >= 97 ? 2027 : at % 100 < share ? 2026 : 2025);
  assert.doesNotMatch(texts([renewing(20), renewing(67)]).join(), /the median/);
});

Deno.test("numbers written as text may lose their placeholders, and not their zeros", () => {
  const load = (blank: string | undefined, day: number) =>
    observed({ Order: orders(1000, (_, at) => ({ seats: at % 5 ? `${at % 90}` : blank })) }, day);
  assert.deepEqual(texts([load("N/A", 0), load(undefined, 1)]), []);
  assert.deepEqual(texts([load("0", 0), load(undefined, 1)]), [
    "Order.seats: the share that have it fell from 100% to 80%",
  ]);
});

Deno.test("a few members that cross a wide gap between numbers do not change their typical size", () => {
  const load = (tiny: number, day: number) =>
    observed({ Order: orders(1000, (_, at) => ({ rate: at < tiny ? 0.0001 : 400 })) }, day);
  assert.deepEqual(texts([load(10, 0), load(14, 1)]), []);
});

Deno.test("a few more zeros are ordinary in a small count that had some, and not in a price", () => {
  const load = (step: number, zeros: number, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({ extra: at < zeros ? 0 : step * (1 + at % 3) })),
    }, day);
  assert.deepEqual(texts([load(1, 10, 0), load(1, 75, 1)]), []);
  assert.equal(texts([load(1, 10, 0), load(1, 120, 1)]).length, 1);
  assert.equal(texts([load(1, 0, 0), load(1, 65, 1)]).length, 1);
  assert.equal(texts([load(50, 10, 0), load(50, 75, 1)]).length, 1);
});

Deno.test("zeros in a small count do not make -1 ordinary", () => {
  const load = (unknown: number, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({ stars: at < unknown ? -1 : at % 100 && 1 + at % 5 })),
    }, day);
  assert.match(texts([load(0, 0), load(70, 1)]).join(), /^Order\.stars: /);
});

const WRITTEN_OUT: [string, (text: string) => string, RegExp][] = [
  ["in quotes", (text) => `"${text}"`, /are wrapped/],
  ["as Python's bytes", (text) => `b'${text}'`, /are wrapped/],
  ["as a list", (text) => `['${text}']`, /are wrapped/],
  ["as JSON", (text) => `{"v":"${text}"}`, /are wrapped/],
  ["in tags", (text) => `<b>${text}</b>`, /are wrapped/],
  ["with an entity", (text) => text.replace("'", "&#x27;"), /have an HTML entity/],
  ["with a backslash", (text) => text.replace("'", "\\'"), /a backslash escape/],
];

for (const [name, write, words] of WRITTEN_OUT) {
  Deno.test(`text ${name} is a fault, and may spread a little where it is usual`, () => {
    const load = (written: number, day: number) =>
      observed({
        Order: orders(1000, ({ note }, at) => {
          const text = `${note}, it's number ${at} of those that are due today`;
          return { note: at < written ? write(text) : text };
        }),
      }, day);
    assert.match(texts([load(0, 0), load(60, 1)]).join(), words);
    assert.deepEqual(texts([load(150, 0), load(210, 1)]), []);
    assert.match(texts([load(150, 0), load(600, 1)]).join(), /^Order\.note: /);
  });
}

Deno.test("codes may not gain a .0, and measures may have it", () => {
  const load = (textOf: (at: number) => string, day: number) =>
    observed({ Order: orders(1000, (_, at) => ({ zip: textOf(at) })) }, day);
  const codes = (floats: number) => (at: number) =>
    `${10_000 + at * 7919 % 80_000}${at < floats ? ".0" : ""}`;
  assert.match(texts([load(codes(0), 0), load(codes(60), 1)]).join(), /end in "\.0"/);
  const halves = (whole: number) => (at: number) => `${10 + at * 7 % 80}.${at < whole ? 0 : 5}`;
  assert.deepEqual(texts([load(halves(500), 0), load(halves(560), 1)]), []);
});

Deno.test("HTML may lose its blanks, and a version may reach 2.0", () => {
  const pages = (blank: string | undefined) =>
    observed({ Order: orders(1000, (_, at) => ({ page: at % 10 < 3 ? blank : `<p>${at}</p>` })) });
  assert.deepEqual(texts([pages("N/A"), pages(undefined)]), []);
  const stamped = (version: string) => observed({ Order: orders(1000, () => ({ version })) });
  assert.deepEqual(texts([stamped("1.9"), stamped("2.0")]), []);
  assert.doesNotMatch(texts([stamped("1.9.1"), stamped("2.0")]).join(), /whole numbers/);
});

Deno.test("ids may not gain a .0, though they advance as a version does", () => {
  const load = (end: string) =>
    observed({ Order: orders(1000, ({ id }) => ({ customer_id: `${+id! + 5000}${end}` })) });
  assert.match(texts([load(""), load(".0")]).join(), /^Order\.customer_id: 100% are whole/);
});

Deno.test("gaps and blanks may not be filled with quoted or escaped text", () => {
  const load = (gap: string | undefined) =>
    observed({
      Order: orders(1000, (_, at) => ({ title: at >= 300 ? gap : at < 18 ? "A &amp; B" : "A, B" })),
    });
  for (const gap of [undefined, "N/A"]) {
    assert.match(texts([load(gap), load("C &amp; D")]).join(), /72% have an HTML entity/);
  }
});

Deno.test("names may not turn to surname first", () => {
  const load = (join: string, day: number) =>
    observed({ Order: orders(1000, ({ note }) => ({ buyer: `Roe${join}${note}` })) }, day);
  assert.match(texts([load(" ", 0), load(", ", 1)]).join(), /100% have a comma, against 0%/);
});

Deno.test("a source that pads some text may pad a little more, and a tidy one may not start", () => {
  const load = (padded: number, day: number) =>
    observed({
      Order: orders(1000, ({ note }, at) => at < padded ? { note: `${note} ` } : {}),
    }, day);
  assert.deepEqual(texts([load(10, 0), load(75, 1)]), []);
  assert.equal(texts([load(10, 0), load(120, 1)]).length, 1);
  assert.equal(texts([load(0, 0), load(65, 1)]).length, 1);
});

Deno.test("where the few that have a property double, chance moves its values further", () => {
  const load = (holders: number, blanks: number, day: number) =>
    observed({
      Order: orders(2000, (_, at) => {
        if (at >= holders) return {};
        return { remark: at < holders - blanks ? `Ring ${at} times` : "" };
      }),
    }, day);
  assert.deepEqual(texts([load(40, 0, 0), load(80, 4, 1)]), []);
  assert.match(texts([load(40, 0, 0), load(80, 30, 1)]).join(), /^Order\.remark: /);
});

Deno.test("a large load may change the mix a little more than an edit of old members may", () => {
  const withNew = (count: number, turned: number) =>
    observed({
      Order: orders(count, (_, at) => at >= count - turned ? { status: "new" } : {}),
    }, 1);
  // Each of the first two raises "new" from 20% to 34%.
  assert.deepEqual(texts([good, withNew(1350, 236)]), []);
  assert.match(texts([good, withNew(1000, 175)]).join(), /^Order\.status: /);
  assert.match(texts([good, withNew(1350, 350)]).join(), /^Order\.status: /);
});

Deno.test("among numbers written as text, a real value may replace a placeholder, and 0 may not", () => {
  const load = (blank: (at: number) => string, day: number) =>
    observed({
      Order: orders(1000, (_, at) => ({ seats: at % 5 ? `${1 + at % 89}` : blank(at) })),
    }, day);
  const first = load(() => "N/A", 0);
  assert.deepEqual(texts([first, load((at) => `${1 + at % 89}`, 1)]), []);
  assert.match(texts([first, load(() => "0", 1)]).join(), /^Order\.seats: /);
  assert.match(texts([first, load(() => "-1", 1)]).join(), /^Order\.seats: /);
});

Deno.test("one stray placeholder gives a large load no room for many more", () => {
  const load = (count: number, day: number) =>
    observed({
      Order: orders(count, (_, at) => {
        const isLost = at === 0 || (at >= 1000 && at % 10 < 3);
        return { town: isLost ? "N/A" : `Town ${at % 200}` };
      }),
    }, day);
  assert.deepEqual(texts([load(1000, 0), load(1400, 1)]), [
    "Order.town: 8.6% are empty, zero or a placeholder, against 0.1% before",
  ]);
});

Deno.test("copies of nodes that have two labels are one finding", () => {
  const load = (count: number, day: number) => {
    const rows = Array.from({ length: count }, (_, at) => at % 700)
      .map((at) => ({ area: 100.5 + at * 7 % 31, rent: 900.5 + at * 11 % 37 }));
    const { baseline } = observed({ Contract: rows, Lease: rows }, day);
    const samples = baseline.samples!.map((it) => (
      { ...it, overlaps: [it.name === "Lease" ? "Contract" : "Lease"] }
    ));
    return new Observation({ ...baseline, samples });
  };
  const found = anomaliesIn([load(700, 0), load(800, 1)]);
  assert.deepEqual(found.map(({ figure, related }) => [figure, related.length]), [["copies", 1]]);
});

Deno.test("a rename is named though the baseline is rounded and has no types", () => {
  const labels = good.baseline.labels.map((label) => (
    { ...label, properties: label.properties.map((it) => ({ ...it, types: {} })) }
  ));
  const rounded = new Observation({ ...good.baseline, labels, samples: undefined, rounded: true });
  const renamed = orders(1000, ({ note }) => ({ note: undefined, remark: note }));
  assert.match(texts([rounded, observed({ Order: renamed }, 1)]).join(), /remark is new/);
});
