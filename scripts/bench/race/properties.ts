/** A rule that GraphCheck has too, with its options. */
export type SharedRule = [rule: string, options: Record<string, unknown>];

/** What a kind of property holds, as Cypher on a node's number `i`, and how it may be checked. */
interface KindOfProperty {
  good: string;
  bad: string;
  rules: SharedRule[];
}

/** The name of a kind. */
export type PropertyKind =
  | "count"
  | "price"
  | "flag"
  | "day"
  | "status"
  | "code"
  | "email"
  | "text";

const STATUSES = ["new", "open", "on hold", "closed"];

const ofType = (type: string): SharedRule => ["property_type", { type }];
const ofFormat = (regex: string): SharedRule => ["property_format", { regex }];

/** The kinds of property that a generated graph may have. */
export const PROPERTY_KINDS: Record<PropertyKind, KindOfProperty> = {
  count: { good: "i % 1000", bad: "toString(i % 1000)", rules: [ofType("integer")] },
  price: { good: "i % 9973 / 100.0", bad: "i % 100", rules: [ofType("float")] },
  flag: { good: "i % 3 = 0", bad: "'yes'", rules: [ofType("boolean")] },
  day: {
    good: "date('2020-01-01') + duration({days: i % 2000})",
    bad: "'2020-01-01'",
    rules: [ofType("date")],
  },
  status: {
    good: `${JSON.stringify(STATUSES)}[i % ${STATUSES.length}]`,
    bad: "'Closed'",
    rules: [["value_in_set", { values: STATUSES }]],
  },
  code: {
    good: "'AB-' + toString(100000 + i)",
    bad: "'unknown'",
    rules: [ofFormat("[A-Z]{2}-[0-9]+"), ofType("string")],
  },
  email: {
    good: "'user' + toString(i) + '@example.com'",
    bad: "'user' + toString(i)",
    rules: [ofFormat("[^@ ]+@[^@ ]+")],
  },
  text: {
    good: `'Note ' + toString(i) + '${" and some more words".repeat(8)}'`,
    bad: "i",
    rules: [ofType("string")],
  },
};
