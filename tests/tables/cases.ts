// What each rule finds in some rows. `same_meaning.ts` runs every case on a graph, and on each
// SQL database that can hold its rows. A `where` or `condition` loses its `n.` for SQL.
import { TimeValue } from "../../lib/values/value.ts";
import { date, datetime, holding } from "../support/rules.ts";

const local = (text) => new TimeValue("localdatetime", text);
const pairs = (...all) => all.map(([s, e]) => ({ s, e }));
const hoursAgo = (hours, zone = "UTC") =>
  Temporal.Now.zonedDateTimeISO(zone).subtract({ hours }).round("second");
const zonedAgo = (hours) => datetime(hoursAgo(hours).toInstant().toString());
const localAgo = (hours, zone) => local(hoursAgo(hours, zone).toPlainDateTime().toString());
const dateAgo = (hours) => date(hoursAgo(hours).toPlainDate().toString());
const LONG = "a".repeat(3000);
const UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
const VACUOUS = "engine.nothing_examined";

/** A regex, the texts that it matches, and those that it does not. */
const FORMATS = [
  ["[A-Z]\\d", ["A1"], ["A12", "xA1", "a1", "A1\n", "A\u0661", "\nA1"]],
  ["a|bc", ["a", "bc"], ["ab", "abc", "ac"]],
  ["\\w+", ["a_1"], ["é", "a b", ""]],
  ["\\S\\s\\S", ["a b", "a\tb"], ["a\u00a0b", "a\u2003b"]],
  ["a.b", ["a-b", "a😀b", "aéb"], ["a\nb", "a\rb", "a\u2028b", "a\u0085b"]],
  ["(?s)a.b", ["a\nb"], ["ab"]],
  ["(?i)[a-k]é[^x]", ["Kéy", "kéY"], ["\u212aéy", "kÉy", "kéX"]],
  ["a(?i:b)c", ["aBc"], ["aBC", "Abc"]],
  ["^a$|^b$\\n", ["a", "b\n"], ["a\n", "b"]],
  ["\\p{Lu}\\p{L}+", ["Émile", "Жук"], ["émile", "A1"]],
  ["\\p{Alpha}\\p{Punct}", ["a!", "Z_"], ["é!", "a¡"]],
  ["[a-z&&[^aeiou]][]\\[^-]", ["b]", "c[", "d^", "f-"], ["a]", "b\\"]],
  ["\\Qa.b\\E\\x41\\u00e9\\\\'\\{\\$ #&:", ["a.bAé\\'{$ #&:"], ["axbAé\\'{$ #&:"]],
  ["(?!N/A).+?(?<! )", ["x", "n/a"], ["N/A", "x "]],
  ["(?<pair>ab){2,3}x{300}", [`abab${"x".repeat(300)}`], [`abab${"x".repeat(299)}`]],
  [".{1,300}", ["x".repeat(300)], ["", "x".repeat(301)]],
];

/** By rule: `[name, the rest of with, case]`. `bad` and the other keys are those of `RuleCase`. */
export const CASES = {
  completeness: [
    ["takes empty text as a value", "property: x", { rows: holding("", null, "a"), bad: 1 }],
    ["passes at its threshold", "property: x, threshold: 0.5", {
      rows: holding(1n, null),
      bad: 1,
      verdict: "pass",
    }],
    ["keeps to where", "property: x", {
      rows: [{ x: 1n, y: 1n }, { y: 1n }, { y: 2n }, {}],
      also: "where: n.y = 1",
      bad: 1,
      population: 2,
    }],
    ["errors on a where that matches nothing", "property: x", {
      rows: holding(1n),
      also: "where: n.x = 2",
      error: VACUOUS,
    }],
    ["errors on a tolerance of all", "property: x", {
      rows: holding(1n),
      also: "tolerance: { max_pct: 100 }",
      error: VACUOUS,
    }],
    ["tolerates and waives", "property: x", {
      rows: [{ id: 1n }, { id: 2n }, { id: 3n }, { id: 4n, x: 1n }],
      also: "tolerance: { max_count: 1 }, waive: [{ key: { id: 2 }, reason: known }]",
      bad: 2,
    }],
  ],
  property_type: [
    ...[
      ["string", "a", "integer"],
      ["integer", 7n, "float"],
      ["float", 7, "integer"],
      ["number", 7.5, "string"],
      ["boolean", true, "string"],
      ["date", date("2024-01-31"), "datetime"],
      ["datetime", local("2024-01-31T09:00:00"), "date"],
      ["datetime", datetime("2024-01-31T09:00:00+01:00"), "number"],
      ["list<string>", ["a"], "list<integer>"],
      ["list", [1n], "integer"],
    ].flatMap(([type, value, other], at) => [
      [`takes ${type} ${at}`, `property: x, type: ${type}`, {
        rows: holding(value, null),
        bad: 0,
        population: 1,
      }],
      [`tells ${type} ${at} from ${other}`, `property: x, type: ${other}`, {
        rows: holding(value),
        bad: 1,
      }],
    ]),
    ["takes a decimal as a float", "property: x, type: float", {
      rows: holding(1.5, 2),
      types: { x: "decimal" },
      bad: 0,
    }],
    ["judges each value", "property: x, type: integer", {
      rows: holding(7n, "7", 7.5),
      bad: 2,
    }],
    ["errors when none has a value", "property: x, type: integer", {
      rows: holding(null),
      types: { x: "integer" },
      error: VACUOUS,
    }],
    ["passes then if it is optional", "property: x, type: integer, optional: true", {
      rows: holding(null),
      types: { x: "integer" },
      bad: 0,
    }],
  ],
  property_format: [
    ...FORMATS.map(([regex, good, bad]) => [
      `matches ${regex} whole`,
      `property: x, regex: ${JSON.stringify(regex)}`,
      { rows: holding(...good, ...bad), bad: bad.length },
    ]),
    ["ignores the collation", "property: x, regex: '[a-z]+'", {
      rows: holding("de", "DE", "dé"),
      types: { x: "caseless" },
      bad: 2,
    }],
    ["ignores the padding of a type", "property: x, regex: '[A-Z]{2}'", {
      rows: holding("DE"),
      types: { x: "padded" },
      bad: 0,
    }],
    ["takes no number as text", "property: x, regex: '\\d'", { rows: holding(7n), bad: 1 }],
    ["tests each item", "property: x, regex: a+", {
      rows: holding(["a", "b"], ["aa"], []),
      bad: 1,
    }],
  ],
  text_form: [
    ["finds padding", "property: x, form: trimmed", {
      rows: holding("a b", "a\nb", " a", "a\u00a0"),
      bad: 2,
    }],
    ["finds odd gaps between words", "property: x, form: single_spaced", {
      rows: holding("a b", "  a", "a\nb", "Å  b", "a\u00a0b"),
      bad: 2,
    }],
    ["finds quotes", "property: x, form: unquoted", {
      rows: holding("a", ' "a" ', 'a "b"'),
      bad: 1,
    }],
    ["knows an email address", "property: x, form: email", {
      rows: holding("a@example.com", "a@b", "a b@example.com"),
      bad: 2,
    }],
    ["knows words", "property: x, form: words", {
      rows: holding("Rue 7", "2024-01-31", "12", "a@example.com"),
      bad: 3,
    }],
  ],
  value_in_set: [
    ["keeps case, accents and spaces apart", 'property: x, values: [de, "it\'s"]', {
      rows: holding("de", "DE", "dé", "de ", "it's"),
      types: { x: "caseless" },
      bad: 3,
      values: ["DE", "dé", "de "],
    }],
    ["ignores the padding of a type", "property: x, values: [DE]", {
      rows: holding("DE", "FR"),
      types: { x: "padded" },
      bad: 1,
      values: ["FR"],
    }],
    ["takes no text as a number", "property: x, values: ['7', 8.0]", {
      rows: holding(7n, 8n, 0n),
      bad: 2,
    }],
    ["takes no number as text", "property: x, values: [7, 0]", { rows: holding("7", "a"), bad: 2 }],
    ["keeps every digit", "property: x, values: [9007199254740992, 0.5]", {
      rows: holding(9007199254740993n, 9007199254740992n),
      bad: 1,
    }],
    ...["float", "float32", "decimal"].map((type) => [
      `finds 0.1 in a ${type}`,
      "property: x, values: [0.1, 2]",
      { rows: holding(0.1, 2, 0.11), types: { x: type }, bad: 1 },
    ]),
    ["takes dates", "property: x, values: [2024-01-31]", {
      rows: holding(date("2024-01-31"), date("2024-02-01")),
      bad: 1,
    }],
    ["takes no datetime as a date", "property: x, values: [2024-01-31]", {
      rows: holding(local("2024-01-31T00:00:00")),
      bad: 1,
    }],
    ["takes booleans", "property: x, values: [true]", { rows: holding(true, false), bad: 1 }],
    ["takes a UUID as text", `property: x, values: [${UUID}, other]`, {
      rows: holding(UUID, UUID.replace("a", "b")),
      types: { x: "uuid" },
      bad: 1,
    }],
    ["leaves out other types", "property: x, values: [a], of_type: string, except: [N/A]", {
      rows: holding("a", "b", "N/A", 7n),
      bad: 1,
      population: 3,
    }],
  ],
  value_not_in_set: [
    ["tells empty text from a space", "property: x, values: ['', N/A]", {
      rows: holding("", " ", "N/A", "n/a", null),
      types: { x: "caseless" },
      bad: 2,
    }],
    ["takes no word as 0", "property: x, values: [N/A, -1]", { rows: holding(0n, -1n), bad: 1 }],
    ["finds NaN", "property: x, values: [.nan]", { rows: holding(NaN, 1, Infinity), bad: 1 }],
    ["finds infinity", "property: x, values: [-.inf]", {
      rows: holding(-Infinity, Infinity, 1),
      bad: 1,
    }],
    ["tests each item", "property: x, values: [N/A]", {
      rows: holding(["a", "N/A"], ["a"], []),
      bad: 1,
    }],
    ["errors on values of another type", "property: x, values: [-1]", {
      rows: holding("-1"),
      error: VACUOUS,
    }],
  ],
  value_range: [
    ["includes its bounds", "property: x, min: -1, max: 1.5", {
      rows: holding(-2n, -1n, 1n, 2n),
      bad: 2,
      values: [-2, 2],
    }],
    ...["float", "float32", "decimal"].map((type) => [
      `lets 0.1 through in a ${type}`,
      "property: x, min: 0.1, max: 0.1",
      { rows: holding(0.1, 0.11, 0.09), types: { x: type }, bad: 2 },
    ]),
    ["fails NaN with no max", "property: x, min: 0", { rows: holding(NaN, Infinity, 1), bad: 1 }],
    ["fails NaN between bounds", "property: x, min: 0, max: 2", { rows: holding(NaN, 1), bad: 1 }],
    ["fails NaN with no min", "property: x, max: .inf", { rows: holding(NaN, Infinity), bad: 1 }],
    ["takes an infinite bound", "property: x, min: -.inf, max: 3", {
      rows: holding(3n, 4n),
      bad: 1,
    }],
    ["takes no text as a number", "property: x, min: 0", { rows: holding("5"), bad: 1 }],
    ["tests each item", "property: x, min: 1", { rows: holding([1n, 0n], [2n]), bad: 1 }],
    ["takes dates", "property: x, min: 2024-01-01, max: 9999-12-31", {
      rows: holding(date("2023-12-31"), date("2024-01-01"), date("9999-12-31")),
      bad: 1,
    }],
    ["compares no datetime with a date", "property: x, min: 2024-01-01", {
      rows: holding(local("2025-01-01T00:00:00")),
      bad: 1,
    }],
    [
      "compares instants",
      "property: x, min: 2024-01-01T01:00:00+01:00, max: 2024-01-01T00:00:00Z",
      {
        rows: holding(
          datetime("2024-01-01T02:00:00+02:00"),
          datetime("2023-12-31T22:00:00-02:00"),
          datetime("2024-01-01T00:00:00.000001Z"),
        ),
        bad: 1,
      },
    ],
    ["keeps a bound finer than the database", "property: x, min: 2024-01-01T00:00:00.0000001", {
      rows: holding(local("2024-01-01T00:00:00"), local("2024-01-01T00:00:00.000001")),
      bad: 1,
    }],
    [
      "takes all of a day in its zone",
      "property: x, max: 2024-01-31, of_type: datetime, timezone: Asia/Tokyo",
      {
        rows: holding(datetime("2024-01-31T14:59:59.999999Z"), datetime("2024-01-31T15:00:00Z")),
        bad: 1,
      },
    ],
    ["compares an instant with now", "property: x, max: now", {
      rows: holding(zonedAgo(1), zonedAgo(-2)),
      bad: 1,
    }],
    ["compares a local time with now", "property: x, max: now, timezone: Asia/Tokyo", {
      rows: holding(localAgo(1, "Asia/Tokyo"), localAgo(-2, "Asia/Tokyo")),
      bad: 1,
    }],
    ["compares a date with today", "property: x, max: today", {
      rows: holding(dateAgo(0), dateAgo(-48)),
      bad: 1,
    }],
  ],
  uniqueness: [
    ["counts every member of a group, and no nulls", "property: x", {
      rows: holding("p", "p", "q'", "q'", "q'", null, null, "r"),
      bad: 5,
      population: 6,
      values: ["p", "p", "q'", "q'", "q'"],
    }],
    ["ignores the collation", "property: x", {
      rows: holding("de", "DE", "dé", "de "),
      types: { x: "caseless" },
      bad: 0,
    }],
    ["reads long text to its end", "property: x", {
      rows: holding(`${LONG}1`, `${LONG}2`, `${LONG}2`),
      bad: 2,
    }],
    ["takes no NaN as a duplicate", "property: x", { rows: holding(NaN, NaN, 1), bad: 0 }],
    ["takes 1.0 as 1, and '1' as neither", "property: x", { rows: holding(1n, 1, "1"), bad: 2 }],
    ["compares lists", "property: x", { rows: holding([1n, 2n], [1n, 2n], [2n, 1n]), bad: 2 }],
    ["compares UUIDs", "property: x", { rows: holding(UUID, UUID), types: { x: "uuid" }, bad: 2 }],
    ["takes a composite key", "properties: [s, e]", {
      rows: pairs([1n, 1.5], [1n, 1.5], [1n, 2.5], [1n, null], [1n, null]),
      bad: 2,
      population: 3,
      values: [{ s: 1, e: 1.5 }, { s: 1, e: 1.5 }],
    }],
    ["compares only within where", "property: s", {
      rows: pairs([1n, 1n], [1n, 2n], [2n, 1n], [2n, 1n], [2n, 2n]),
      also: "where: n.e = 1",
      bad: 2,
    }],
    ["counts past the cap", "property: x", {
      rows: holding(...Array.from({ length: 140 }, (_, at) => BigInt(at % 70))),
      bad: 140,
    }],
  ],
  key: [
    ["fails the absent and the shared", "properties: [x]", {
      rows: holding(1n, 1n, 2n, null),
      bad: 3,
      population: 4,
      values: [1, 1, null],
    }],
    ["needs all of a composite key", "properties: [s, e]", {
      rows: pairs([1n, 1n], [1n, 1n], [1n, 2n], [1n, null]),
      bad: 3,
    }],
    ["waives either kind", "properties: [s]", {
      rows: pairs([1n, 5n], [1n, 6n], [null, 7n], [null, 8n]),
      also: "waive: [{ key: { s: 1 }, reason: known }, { key: { e: 7 }, reason: known }]",
      bad: 1,
    }],
  ],
  closed: [
    ["finds values that are not named", "properties: [s, unused]", {
      rows: pairs([1n, null], [2n, 3n]),
      bad: 1,
      values: [["e"]],
    }],
  ],
  temporal_sanity: [
    ["compares numbers", "start_property: s, end_property: e", {
      rows: pairs([1n, 1], [1n, 2.5], [2n, 1.5], [1n, null]),
      bad: 1,
      population: 3,
    }],
    ["fails NaN", "start_property: s, end_property: e", {
      rows: pairs([1, NaN], [NaN, 1], [NaN, NaN]),
      bad: 3,
    }],
    ["compares dates", "start_property: s, end_property: e", {
      rows: pairs([date("2024-01-02"), date("2024-01-01")]),
      bad: 1,
      values: [{ s: "2024-01-02", e: "2024-01-01" }],
    }],
    ["compares instants", "start_property: s, end_property: e", {
      rows: pairs(
        [datetime("2024-01-01T02:00:00+02:00"), datetime("2024-01-01T00:00:00Z")],
        [datetime("2024-01-01T02:00:00.000001+02:00"), datetime("2024-01-01T00:00:00Z")],
      ),
      bad: 1,
    }],
    ["fails a time beside a number", "start_property: s, end_property: e", {
      rows: pairs([5n, date("2024-01-01")]),
      bad: 1,
    }],
  ],
  count: [
    ["includes its bounds", "min: 2, max: 2", { rows: holding(1n, null), bad: 0, population: 2 }],
    ["fails too few", "min: 1", { rows: [], types: { x: "integer" }, bad: 1 }],
    ["passes none that should be none", "max: 0", { rows: [], types: { x: "integer" }, bad: 0 }],
    ["counts within where", "max: 1", {
      rows: holding(1n, 2n, 3n),
      also: "where: n.x > 1",
      bad: 1,
    }],
    ["passes a where that should match nothing", "max: 0", {
      rows: holding(1n),
      also: "where: n.x < 0",
      bad: 0,
    }],
    ["errors with no upper bound above 0", "min: 0", { rows: holding(1n), error: VACUOUS }],
  ],
  freshness: [
    ["passes a recent instant", "property: x, max_age: 18h", {
      rows: holding(zonedAgo(100), zonedAgo(17), null),
      bad: 0,
      population: 2,
    }],
    ["leaves out values far ahead", "property: x, max_age: 18h", {
      rows: holding(zonedAgo(19), zonedAgo(-30)),
      bad: 1,
      measured: { in_future: 1, not_temporal: 0 },
    }],
    ["counts a date as its day's end", "property: x, max_age: 1h", {
      rows: holding(dateAgo(0), dateAgo(-72)),
      bad: 0,
      measured: { in_future: 1 },
    }],
    ["reads a local time in its zone", "property: x, max_age: 18h, timezone: Asia/Tokyo", {
      rows: holding(localAgo(20, "Asia/Tokyo")),
      bad: 1,
    }],
    ["fails when no value is a time", "property: x, max_age: 18h", {
      rows: holding("soon"),
      bad: 1,
      measured: { not_temporal: 1 },
    }],
  ],
  reference: [
    ["finds values that name nothing", "property: s, to_property: e", {
      rows: pairs([1n, 1], [2n, 1], [3n, null], [null, 3.5]),
      bad: 2,
      population: 3,
      values: [2, 3],
    }],
    ["ignores the collation", "property: s, to_property: e", {
      rows: pairs(["de", "de"], ["DE", "x"], ["de ", "y"]),
      types: { s: "caseless", e: "caseless" },
      bad: 2,
    }],
    ["compares text of two types", "property: s, to_property: e", {
      rows: pairs(["de", "de"], ["DE", "x"]),
      types: { s: "padded", e: "caseless" },
      bad: 1,
    }],
    ["takes no text as a number", "property: s, to_property: e", {
      rows: pairs(["7", 7n]),
      bad: 1,
    }],
    ["finds no NaN", "property: s, to_property: e", { rows: pairs([NaN, NaN]), bad: 1 }],
    ["errors on a column that names itself", "property: x, to_property: x", {
      rows: holding(1n),
      error: VACUOUS,
    }],
  ],
  assert: [
    ["fails false and null", "condition: n.e >= n.s", {
      rows: pairs([1n, 2n], [2n, 1n], [1n, null]),
      bad: 2,
      values: [{ e: 1, s: 2 }, { e: null, s: 1 }],
    }],
    ["is not run on what where leaves out", "condition: 6 / n.x > 2", {
      rows: holding(0n, 1n, 6n),
      also: "where: n.x <> 0",
      bad: 1,
    }],
    ["binds a variable", "condition: n.x < $limit", { rows: holding(1n, 10n), bad: 1 }],
    ["errors on a guard that always excuses", "condition: n.e IS NULL OR n.e > n.s", {
      rows: pairs([1n, null]),
      types: { e: "integer" },
      error: VACUOUS,
    }],
  ],
};
