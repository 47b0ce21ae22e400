// Tells an arrow that is against the data on purpose from one that is a mistake.
import { keyOf, type PatternStep, reversedStep } from "./needs.ts";
import type { WrittenRel } from "./meaning.ts";

/**
 * Whether a query follows a step both ways, and so knows that one of them may not occur. It does
 * not in `(a:Person)-[:WROTE]->(:Book)-[:WROTE]->(b:Person)`, which has one arrow the wrong way.
 */
export function isFollowedBothWays(step: PatternStep, matches: WrittenRel[][]): boolean {
  const opposite = reversedStep(step);
  if (keyOf(opposite) === keyOf(step)) return false;
  const all = matches.flat();
  const makeOnePath = (a: WrittenRel, b: WrittenRel): boolean =>
    (a.end === b.start) !== (b.end === a.start) &&
    matches.some((rels) => rels.includes(a) && rels.includes(b));
  const opposites = withStep(opposite, all);
  return withStep(step, all).some((rel) => opposites.some((other) => !makeOnePath(rel, other)));
}

/**
 * Whether a step closes a cycle of its own type, as the last does in
 * `(a:City)-[:IN]->(:Region)-[:IN]->(:Country)-[:IN]->(a)`. A sound hierarchy has no such step.
 */
export function closesCycle(step: PatternStep, matches: WrittenRel[][]): boolean {
  const ofType = matches.flat().filter(({ types }) => types.some((it) => step.types.includes(it)));
  return withStep(step, ofType).some(({ start, end }) => {
    const reached = new Set([end]);
    for (const node of reached) {
      for (const rel of ofType) if (rel.start === node) reached.add(rel.end);
    }
    return reached.has(start);
  });
}

function withStep(step: PatternStep, rels: WrittenRel[]): WrittenRel[] {
  return rels.filter(({ steps }) => steps.some((it) => keyOf(it) === keyOf(step)));
}
