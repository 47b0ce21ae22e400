import { quote } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import { type Labels, namesIn, Subject } from "./labels.ts";
import { boundsOf, type Line, lineOf, wholePart } from "./line.ts";
import type { Part } from "./parts.ts";

/** The labels at the two ends of a relationship. */
export type Ends = Record<"from" | "to", string>;

/** The most pairs of labels that one type may join. A scan tests each relationship for them all. */
const MAX_PAIRS = 10_000;

const END_KEYS = ["from", "to", "ends"];

/** The pairs of labels that a type may join. */
export function endsOf(type: Subject, labels: Labels): Ends[] {
  const own = holderOfEnds(type);
  const hasPair = own.has("from") || own.has("to");
  if (hasPair && own.has("ends")) {
    const message = 'it has "ends" as well as "from" or "to"';
    own.report("contradiction", "ends", message, 'Move that pair into "ends".');
  } else if (own.has("from") !== own.has("to")) {
    const missing = quote(own.has("from") ? "to" : "from");
    own.report("missing_key", undefined, `${missing} is missing`, `Add ${missing}.`);
  }
  const resolve = (names: unknown): string[] => namesIn(names).flatMap((it) => labels.resolve(it));
  const pairs = new Map<string, Ends>();
  for (const written of (own.keys.ends ?? [own.keys]) as ValueMap[]) {
    const starts = resolve(written.from);
    const ends = resolve(written.to);
    if (pairs.size + starts.length * ends.length > MAX_PAIRS) {
      const message = "it joins more than 10,000 pairs of labels";
      own.report("too_large", undefined, message, "Name a label that the nodes share.");
      return [];
    }
    for (const from of starts) {
      for (const to of ends) pairs.set(`${from}\0${to}`, { from, to });
    }
  }
  return [...pairs.values()];
}

// The nearest part that names ends: the type's own, or an abstract type that it extends.
function holderOfEnds(type: Subject): Part {
  return type.parts.findLast((part) => END_KEYS.some((key) => part.has(key))) ?? type.own;
}

/** The checks that only a relationship type has. */
export function* relationshipLines(
  type: Subject,
  allowed: Ends[],
  labels: Labels,
): Generator<Line> {
  const own = holderOfEnds(type);
  if (allowed.length > 0) {
    yield lineOf(type, "ends", {
      rule: "rel_endpoints",
      options: { allowed },
      within: [],
      at: { part: own, key: own.has("ends") ? "ends" : "from" },
    });
  }
  for (const end of ["from", "to"] as const) {
    const part = type.part(`per_${end}`);
    if (!part) continue;
    const names = [...new Set(allowed.map((pair) => pair[end]))];
    const examined = names.map((name) => labels.real.get(name) ?? new Subject(name, "node", []));
    yield* degreeLines(type, end, part, examined);
  }
  const unique = type.part("unique");
  if (unique?.isEnabled) {
    const options = { properties: namesIn(unique.keys.properties) };
    yield lineOf(type, "unique", { rule: "no_duplicate_rels", options, ...wholePart(unique) });
  }
}

function* degreeLines(
  type: Subject,
  end: keyof Ends,
  part: Part,
  examined: Subject[],
): Generator<Line> {
  const own = holderOfEnds(type);
  if (!END_KEYS.some((key) => own.has(key))) {
    const fix = `Add "from" and "to" to ${quote(type.name)}.`;
    part.report("missing_key", undefined, "nothing says which nodes to count for", fix);
  }
  if (type.parts.some((it) => it.has("where"))) {
    const message =
      `it counts every ${type.name} of a node, and the "where" above cannot narrow that`;
    const fix =
      'Move that "where" to the lines that it is for. To count only some, use an "assert".';
    part.report("contradiction", undefined, message, fix);
  }
  const bounds = boundsOf(part);
  if (!bounds) return;
  const direction = end === "from" ? "out" : "in";
  for (const label of examined) {
    yield {
      id: `${type.name}.per_${end}${examined.length > 1 ? `.${label.name}` : ""}`,
      rule: "cardinality",
      // With no `to_label`, a wrong far end fails `.ends` alone.
      options: { from_label: label.name, rel_type: type.name, direction, ...bounds },
      examines: label,
      under: type,
      ...wholePart(part),
    };
  }
}
