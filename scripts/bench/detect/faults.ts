import { COLUMN_FAULTS } from "./faults/columns.ts";
import { cutShort, loseConstraint, pileUp } from "./faults/structure.ts";
import type { BadLoad, Fault } from "./faults/target.ts";
import type { Random } from "./random.ts";
import type { Member, Snapshot } from "./snapshot.ts";

/** The shares of a population that a fault may reach. */
const SHARES = [0.2, 0.3, 0.5, 1];

/** A fault that suits none of this many random targets is left out. */
const MAX_DRAWS = 300;

/** The kinds of bad load. */
export const FAULTS: Record<string, Fault> = {
  "cut-short": cutShort,
  ...COLUMN_FAULTS,
  "piled-relationships": pileUp,
  "lost-constraint": loseConstraint,
};

/**
 * Damages a snapshot at a random target, or returns undefined if nothing in it suits the fault.
 *
 * @param older If given, its members are spared and all others in the target are damaged.
 */
export function inject(
  kind: string,
  snapshot: Snapshot,
  random: Random,
  older?: Snapshot,
): BadLoad | undefined {
  const populations = populationsOf(snapshot, older);
  for (let draw = 0; draw < MAX_DRAWS && populations.length > 0; draw++) {
    const [name, members] = random.pick(populations);
    const share = older ? 1 : random.pick(SHARES);
    const bad = FAULTS[kind]({ snapshot, name, members, share, random });
    if (bad) return bad;
  }
}

function populationsOf(snapshot: Snapshot, older?: Snapshot): [string, Member[]][] {
  const newer = <M extends Member>(members: readonly M[], spared: readonly M[] = []): M[] => {
    const ids = new Set(spared.map(({ id }) => id));
    return members.filter(({ id }) => !ids.has(id));
  };
  const nodes = newer(snapshot.nodes, older?.nodes);
  const labels = [...new Set(nodes.flatMap((node) => node.labels))];
  return [
    ...labels.map((label): [string, Member[]] => [
      label,
      nodes.filter((node) => node.labels.includes(label)),
    ]),
    ...Map.groupBy(newer(snapshot.relationships, older?.relationships), ({ type }) => type),
  ];
}
