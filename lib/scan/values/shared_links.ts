// Where nearly every node has a link of its own, two with the same one are one thing twice, or one
// of them was copied from the other.

import { totalOf } from "../../graph/measure/totals.ts";
import type { Observation } from "../observation.ts";
import { offendersWhere, type Subject } from "../subject.ts";
import { cypher } from "../../graph/cypher.ts";
import { mayBeAbridged } from "./formats.ts";

/** Links are a node's own if there are this many, and at most this share of nodes shares one. */
const MIN_LINKS = 200;
const MAX_SHARING = 0.005;

/** The few nodes that share a URL. Good loads may bring more, so no check follows. */
export function observeSharedLinks(subject: Subject): Observation[] {
  const { population, property: { name, count }, tally } = subject;
  if (population.kind !== "node" || tally?.look.kind !== "url" || count < MIN_LINKS) return [];
  const shared = tally.vocabulary.flat().filter((it) => it.count > 1 && !mayBeAbridged(it.text));
  const sharing = totalOf(shared);
  if (sharing === 0 || sharing > MAX_SHARING * count) return [];
  const links = shared.map(({ text }) => text);
  return [{
    population,
    property: name,
    topic: "own-link",
    basis: {
      kind: "same_thing",
      offenders: offendersWhere(subject, sharing, (value) => cypher`${value} IN ${links}`),
      population: count,
      complaint: "share their link with another, though nearly all have their own",
    },
  }];
}
