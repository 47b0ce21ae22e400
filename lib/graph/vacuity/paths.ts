import type { Expression, Labels, NodePattern, Path, RelPattern } from "../syntax/tree.ts";
import { call, lookup } from "../syntax/tree.ts";
import { listOf } from "./functions.ts";
import type { Meaning, QueryScope, WrittenRel } from "./meaning.ts";
import type { MemberSet, PatternStep } from "./needs.ts";

/** What a `MATCH` asks for. */
export interface Matched {
  /** The relationships that every row needs. */
  rels: WrittenRel[];
  /** The conditions that are written inside the pattern. */
  conditions: Expression[];
}

/** Adds the variables of paths to a scope. `where` may give a node its label, as in `n:Order`. */
export function bindPaths(
  paths: Path[],
  where: Expression | undefined,
  scope: QueryScope,
): Matched {
  const matched: Matched = { rels: [], conditions: [] };
  const labelled = labelledVariables(paths, where);
  for (const [variable, labels] of labelled) {
    scope.set(variable, { effects: [], populations: populationsOf("node", labels) });
  }
  for (const path of paths) bindPath(path, scope, matched);
  return matched;
}

// A variable's label may be written at any of its places in a MATCH.
function labelledVariables(paths: Path[], where?: Expression): Map<string, Labels> {
  const nodes = paths.flatMap(({ parts }) => parts).filter((part) => part.is === "node");
  const labelled = new Map<string, Labels>();
  for (const condition of where?.is === "call" && where.name === "AND" ? where.args : [where]) {
    if (condition?.is !== "labels" || condition.of.is !== "variable") continue;
    const { name } = condition.of;
    if (nodes.some((it) => it.variable === name)) labelled.set(name, condition.labels);
  }
  for (const { variable, labels } of nodes) {
    if (variable && labels.length > 0) labelled.set(variable, labels);
  }
  return labelled;
}

function bindPath({ variable, parts }: Path, scope: QueryScope, matched: Matched): void {
  const path = { nodes: [] as MemberSet[], relationships: [] as MemberSet[] };
  const labelsAt = (index: number): Labels => {
    const part = parts[index];
    return part?.is === "node" ? labelsOf(part, scope) : [];
  };
  parts.forEach((part, index) => {
    if (part.is === "group") {
      // A group that may be repeated no times asks for nothing.
      const target = part.atLeast === 0 ? { rels: [], conditions: [] } : matched;
      bindPath(part.path, scope, target);
      if (part.where) target.conditions.push(part.where);
      path.nodes.push(...populationsOf("node", []));
      path.relationships.push(...populationsOf("rel", []));
      return;
    }
    const known = part.variable ? scope.get(part.variable) : undefined;
    let populations = part.labels.length > 0
      ? populationsOf(part.is, part.labels)
      : known?.populations;
    populations ??= part.is === "rel"
      ? populationsOf("rel", [])
      : endsOf(parts[index - 1], parts[index + 1]);
    (part.is === "rel" ? path.relationships : path.nodes).push(...populations);
    if (part.is === "rel") {
      const [start, end] = part.direction === "in"
        ? [index + 1, index - 1]
        : [index - 1, index + 1];
      if (part.atLeast !== 0) {
        matched.rels.push({
          start: identityOf(parts[start]),
          end: identityOf(parts[end]),
          types: part.labels.map(([type]) => type),
          steps: stepsOf(labelsAt(start), part, labelsAt(end)),
        });
      }
      if (part.atLeast !== undefined) path.nodes.push(...populationsOf("node", []));
    }
    bindElement(part, populations, scope, matched);
  });
  if (variable) scope.set(variable, { effects: [], path });
}

function bindElement(
  part: NodePattern | RelPattern,
  populations: MemberSet[],
  scope: QueryScope,
  { conditions }: Matched,
): void {
  const element: Meaning = { effects: [], populations };
  const atLeast = part.is === "rel" ? part.atLeast : undefined;
  // The name only has to differ from every other in the scope.
  const name = part.variable ?? `#element ${scope.size}`;
  // With a variable length it is one relationship inside the pattern, and a list after it.
  scope.set(name, atLeast === undefined ? element : { ...listOf(element, []), populations });
  if (atLeast === 0) return;
  for (const [key, value] of part.properties) {
    conditions.push(call("=", lookup({ is: "variable", name }, key), value));
  }
  if (part.where) conditions.push(part.where);
}

function identityOf(part?: Path["parts"][number]): WrittenRel["start"] {
  return (part?.is === "node" ? part.variable : undefined) ?? part ?? {};
}

function labelsOf({ variable, labels }: NodePattern, scope: QueryScope): Labels {
  const populations = variable && labels.length === 0
    ? scope.get(variable)?.populations
    : undefined;
  return populations?.every(({ names }) => names.length > 0)
    ? populations.map((it) => it.names)
    : labels;
}

function populationsOf(kind: MemberSet["kind"], labels: Labels): MemberSet[] {
  return (labels.length > 0 ? labels : [[]]).map((names) => ({ kind, names }));
}

// A node without a label is known by a relationship beside it.
function endsOf(before?: Path["parts"][number], after?: Path["parts"][number]): MemberSet[] {
  for (const rel of [before, after]) {
    if (rel?.is !== "rel" || rel.labels.length === 0 || rel.atLeast === 0) continue;
    const pointsAtNode = (rel.direction === "out") === (rel === before);
    const directedEnd = pointsAtNode ? "end" : "start";
    const end = rel.direction === "any" ? "either" : directedEnd;
    return rel.labels.map(([type]) => ({ kind: "node", names: [], endOf: { type, end } }));
  }
  return populationsOf("node", []);
}

function stepsOf(
  from: Labels,
  { labels, direction, atLeast }: RelPattern,
  to: Labels,
): PatternStep[] {
  const step = { from, types: labels.map(([type]) => type), to, directed: direction !== "any" };
  // A longer path may pass through any nodes, so only its two ends are known.
  const steps = atLeast === undefined ? [step] : [{ ...step, to: [] }, { ...step, from: [] }];
  return steps.filter((it) => it.from.length > 0 || it.to.length > 0);
}
