import type { Member } from "../snapshot.ts";
import { type BadLoad, isEnough, lastOf, reached, replaced, type Target } from "./target.ts";

/** Drops the members that were loaded last, and the relationships of dropped nodes. */
export function cutShort({ snapshot, name, members, share }: Target): BadLoad | undefined {
  const lost = new Set(lastOf(members, share));
  if (!isEnough(lost.size, members.length)) return;
  const nodes = snapshot.nodes.filter((node) => !lost.has(node));
  const ids = new Set(nodes.map(({ id }) => id));
  const relationships = snapshot.relationships
    .filter((it) => !lost.has(it) && ids.has(it.from) && ids.has(it.to));
  return {
    snapshot: { ...snapshot, nodes, relationships },
    description: `${name} loses its last ${lost.size} of ${members.length}`,
  };
}

/** Moves one end of many relationships to a single node. */
export function pileUp(target: Target): BadLoad | undefined {
  const { snapshot, name, members, random } = target;
  const model = random.pick(members);
  if (!("type" in model)) return;
  const end = random.pick(["from", "to"] as const);
  const moved = reached(members, target)
    .filter((it) => "type" in it && it[end] !== model[end])
    .map((it): [Member, Member] => [it, { ...it, [end]: model[end] }]);
  if (!isEnough(moved.length, members.length)) return;
  return {
    snapshot: replaced(snapshot, new Map(moved)),
    description: `${name} leads ${end} one node, in ${moved.length} of ${members.length}`,
  };
}

/** Drops a label's constraint, and leaves its data alone. */
export function loseConstraint({ snapshot, name }: Target): BadLoad | undefined {
  const lost = snapshot.constraints.find(({ label }) => label === name);
  if (!lost) return;
  return {
    snapshot: { ...snapshot, constraints: snapshot.constraints.filter((it) => it !== lost) },
    description: `${name}.${lost.unique} loses its constraint`,
  };
}
