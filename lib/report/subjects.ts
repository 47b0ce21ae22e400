// Which label, type or table a check is about. It is read from the terms that every result stores.
import { measuredOf } from "../results/outcome/measured.ts";
import { MASK } from "../results/redact.ts";
import type { CheckResult, Target } from "../results/results.ts";
import { isJsonMap } from "../values/json.ts";

/** A label, a relationship type or a SQL table. */
export interface CheckSubject {
  kind: "label" | "type" | "table";
  name: string;
}

/** The options that name what a rule examines, the most telling first. */
const NAMING_OPTIONS: [option: string, kind: CheckSubject["kind"]][] = [
  ["table", "table"],
  ["label", "label"],
  ["rel_type", "type"],
  ["from_label", "label"],
  ["label_a", "label"],
];

/** One text for each subject. */
export function subjectKey({ kind, name }: CheckSubject): string {
  return `${kind}:${name}`;
}

/** What a check is about. Undefined for a query, and for a rule that spans the graph. */
export function subjectOfCheck({ id, pattern, expected }: CheckResult): CheckSubject | undefined {
  const { target, with: options } = expected;
  let terms = { ...expected, ...isJsonMap(options) && options };
  if (pattern === "drift" && isJsonMap(target)) {
    terms = { label: target.label, rel_type: target.type };
  }
  const named = NAMING_OPTIONS.flatMap(([option, kind]) => {
    const name = terms[option];
    return typeof name === "string" && name !== MASK ? [{ kind, name }] : [];
  });
  // A model starts an id with what the line is written under: `PLACED.per_to` examines orders.
  return named.find(({ name }) => id.startsWith(`${name}.`)) ?? named.at(0);
}

/** The same, with each label and type in which the check found an anomaly. */
export function subjectsOfCheck(check: CheckResult, target: Target | null): CheckSubject[] {
  const { anomalies = [] } = measuredOf(check);
  const moved = anomalies.map(({ id }) => subjectOfAnomaly(id, target?.labels ?? []));
  const all = [subjectOfCheck(check), ...moved].filter((it) => it !== undefined);
  return [...new Map(all.map((it) => [subjectKey(it), it])).values()];
}

// An id is `Order`, `Order.status`, `[:PLACED]` or `[:PLACED].at`, and a label may hold a dot.
function subjectOfAnomaly(id: string, labels: string[]): CheckSubject | undefined {
  const type = /^\[:(.+?)\](\.|$)/.exec(id);
  if (type) return { kind: "type", name: type[1] };
  const name = labels.findLast((label) => id === label || id.startsWith(`${label}.`));
  return name === undefined ? undefined : { kind: "label", name };
}
