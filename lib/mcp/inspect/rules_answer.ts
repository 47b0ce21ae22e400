import { ruleCatalogue, type RuleEntry } from "../../project/rule_catalogue.ts";
import { METRIC_CHOICES } from "../../rules/drift/index.ts";
import { jsonSchemaOf } from "../../project/zod_json_schema.ts";
import { fail } from "../../values/problem.ts";
import { nearest, quote } from "../../values/text.ts";

const OUTLINE = `suite: orders
generated: true # a draft: only a person removes this
vars: { status: shipped } # optional: $status in a where or query, { var: status } as an option
model: # the graph, described; each line becomes a check with an id such as Order.total.range
  closed: false # true forbids labels, types and properties that are not named; also on one label
  nodes:
    Order: # also: extends (a label), abstract (true if no node has it)
      key: [number] # present and unique, and names offenders
      count: { min: 1 }
      properties: # string, integer, float, number, boolean, date, datetime, list<string>, any...
        number: { type: string, format: 'O-[0-9]+' } # also: unique, in, not_in
        total: { type: number, min: 0, severity: warn } # any level takes where, tolerance, tags...
        shipped_at: { type: datetime?, max: now } # with ?, it may be absent
      assert: # name: Cypher that must be true
        ships-late: n.shipped_at IS NULL OR n.shipped_at >= n.placed_at
  relationships: # also: per_from, unique, properties, assert, ends (several from/to pairs)
    PLACED: { from: Customer, to: Order, per_to: 1 } # each Order has exactly one
  # tables: { orders: { profile: crm, key: [id] } } # like nodes, but where and assert are SQL
conformance: # a rule with its options
  - id: shipped-orders-have-a-date
    check: completeness
    with: { label: Order, property: shipped_at }
    where: n.status = $status # optional Cypher over n, or r for relationships
    tolerance: { max_count: 5 } # optional; also max_pct
    severity: warn # optional; error by default
    owner: logistics # optional, as is description
    provenance: Why this should hold
competency: # a read-only query
  - id: no-order-is-free
    question: Which orders cost nothing?
    query: MATCH (o:Order) WHERE o.total <= $floor RETURN o.number AS number
    params: { floor: 0 }
    expect: { empty: true } # or rows: { min, max, exactly }, columns, unique, contains, equals
drift: # a metric, against the baseline that "graphcheck profile" stored
  - id: orders-do-not-vanish
    metric: node_count
    target: { label: Order }
    tolerance: { max_drop_pct: 5 } # also takes where
  - { id: nothing-moves-oddly, metric: anomalies, target: {} } # no tolerance; takes ignore, sensitivity
`;

/** What a suite can use, briefly. An option that may be left out ends in `?`. */
export interface Overview {
  rules: { name: string; description: string; with: string }[];
  metrics: { name: string; description: string; target: string }[];
  /** An example of every kind of check. */
  suite: string;
}

/** An overview of all rules, or all that there is to know of one. */
export function describeRules(name?: string): Overview | RuleEntry {
  const rules = ruleCatalogue();
  if (name === undefined) return overview(rules);
  const near = nearest(name, rules.map((rule) => rule.name));
  return rules.find((rule) => rule.name === name) ?? fail(
    "run.unknown_rule",
    `No rule is named ${quote(name)}`,
    near ? `Use ${quote(near)}.` : "Leave the name out to list them all.",
  );
}

function overview(rules: RuleEntry[]): Overview {
  return {
    rules: rules.map(({ name, description, options }) => ({
      name,
      description,
      with: options.map(({ name, required }) => required ? name : `${name}?`).join(", "),
    })),
    metrics: METRIC_CHOICES.map(({ name, description, target }) => {
      const { properties = {}, required = [] } = jsonSchemaOf(target);
      const keys = Object.keys(properties).map((key) => required.includes(key) ? key : `${key}?`);
      return { name, description, target: keys.join(", ") };
    }),
    suite: OUTLINE,
  };
}
