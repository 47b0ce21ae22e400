import type { Profile } from "../../graph/profile/profile.ts";
import { nameText } from "../claim.ts";

/** A way from a node to what it belongs to, as from an order to its customer. */
export interface Step {
  from: string;
  type: string;
  direction: "out" | "in";
  to: string;
  /** How many relationships make it. */
  count: number;
}

/** A step has at most this many relationships for each node that takes it. */
const MAX_PER_NODE = 1.05;
/** At least this share of a label's nodes take it. */
const MIN_TAKING = 0.5;

/** For each label, the steps that most of its nodes take, nearly always to a single node. */
export function stepsByLabel({ labels, patterns, degrees }: Profile): Map<string, Step[]> {
  const sizes = new Map(labels.map(({ name, count }) => [name, count]));
  const byPlace = new Map(degrees.map((it) => [`${it.label}\0${it.type}`, it]));
  const steps = patterns.flatMap(({ from, type, to, count }): Step[] =>
    from === null || to === null ? [] : [
      { from, type, direction: "out", to, count },
      { from: to, type, direction: "in", to: from, count },
    ]
  );
  const single = steps.filter(({ from, type, direction, count }) => {
    const size = sizes.get(from) ?? 0;
    const taking = size - (byPlace.get(`${from}\0${type}`)?.[direction].get(0) ?? 0);
    return count >= MIN_TAKING * size && count <= MAX_PER_NODE * taking;
  });
  return Map.groupBy(single, ({ from }) => from);
}

/** A step's relationship in a pattern that people will read: `-[:IN]->`. */
export function arrowText({ type, direction }: Pick<Step, "type" | "direction">): string {
  const inside = `[:${nameText(type)}]`;
  return direction === "out" ? `-${inside}->` : `<-${inside}-`;
}
