import type { Random } from "../random.ts";
import type { Member, Snapshot } from "../snapshot.ts";

/** A draw that changes fewer members, or a smaller share of those in reach, is drawn again. */
const MIN_CHANGED = 5;
const MIN_CHANGED_SHARE = 0.1;

/** A good load made bad. */
export interface BadLoad {
  snapshot: Snapshot;
  /** What was done, such as `Order.total is multiplied by 100, in 40 of 200`. */
  description: string;
}

/** One label or type, and the random choices for one try at damaging it. */
export interface Target {
  snapshot: Snapshot;
  name: string;
  /** The members that a fault may reach, in the order of loading. */
  members: Member[];
  /** The share of those that it does reach. */
  share: number;
  random: Random;
}

/** Undefined if the target does not suit the fault. */
export type Fault = (target: Target) => BadLoad | undefined;

/** The members that a fault reaches: as often the last ones loaded as scattered ones. */
export function reached(members: Member[], { share, random }: Target): Member[] {
  return lastOf(random.chance(0.5) ? members : random.shuffled(members), share);
}

/** The share of the members that was loaded last. */
export function lastOf(members: Member[], share: number): Member[] {
  return members.slice(Math.round(members.length * (1 - share)));
}

/** Whether a fault changed enough to count as a bad load. */
export function isEnough(changed: number, inReach: number): boolean {
  return changed >= Math.max(MIN_CHANGED, inReach * MIN_CHANGED_SHARE);
}

/** The snapshot with some members replaced, in the same order. */
export function replaced(snapshot: Snapshot, replacements: Map<Member, Member>): Snapshot {
  const replace = <M extends Member>(member: M): M => replacements.get(member) as M ?? member;
  return {
    ...snapshot,
    nodes: snapshot.nodes.map(replace),
    relationships: snapshot.relationships.map(replace),
  };
}
