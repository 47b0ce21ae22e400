// A name that is new, and has about as many members as an old one lost, is that one's new name.
import type { Anomaly } from "../../results/outcome/anomalies.ts";
import { escapeControls } from "../../values/text.ts";
import { shareOf } from "./aspect.ts";
import { fallOf, isOptional } from "./aspects/counts.ts";
import { formatOwner } from "./figures.ts";
import type { Deviation } from "./limits.ts";
import type { Observation, Owner } from "./observation.ts";
import type { Scope } from "./scope.ts";

/** A new name took an old one's place if it has what that one lost, within this part. */
const TOOK_OVER = 0.3;
/** If fewer members than this lose a property, a new one may have as many by chance. */
const FEWEST_MEMBERS = 5;
/** A rename has no limit to exceed. This ranks it among figures that moved. */
const EXCESS = 2;

/** A finding for each renamed property, within a scope, whose loss no deviation tells of. */
export function unseenRenames(
  deviations: Deviation[],
  before: Observation,
  now: Observation,
  scope: Scope,
): Anomaly[] {
  // By name alone, since labels that share nodes show the same rename.
  const told = new Set(deviations.map(({ figure }) => figure.subject.property));
  const findings: Anomaly[] = [];
  for (const { kind, name, whole } of before.baseline.samples ?? []) {
    const owner = { kind, name };
    for (const { name: property } of whole.properties) {
      if (told.has(property) || !scope.watches(owner, property)) continue;
      const old = before.coverage(owner, property);
      const current = now.coverage(owner, property);
      if (!old || !current) continue;
      const fall = fallOf("it", old, current);
      if (Math.round(fall.size * current.members) < FEWEST_MEMBERS) continue;
      // New members that lack an optional property lower its share, though nobody lost it.
      if (isOptional(old) && old.having - current.having < FEWEST_MEMBERS) continue;
      const note = newNameOfProperty(owner, property, before, now);
      if (!note) continue;
      told.add(property);
      const id = escapeControls(`${formatOwner(owner)}.${property}`);
      const text = `${id}: ${fall.words()}; ${escapeControls(note)}`;
      findings.push({ id, figure: "rename", text, excess: EXCESS, related: [], chart: null });
    }
  }
  return findings;
}

/** Says which new label or type may have taken the place of one that shrank. */
export function newNameOfOwner(
  owner: Owner,
  before: Observation,
  now: Observation,
): string | undefined {
  const lost = before.count(owner) - now.count(owner);
  const { labels, relationship_types } = now.baseline;
  const heir = (owner.kind === "node" ? labels : relationship_types).find(({ name, count }) =>
    tookOver(count, lost) && before.count({ kind: owner.kind, name }) === 0
  );
  return heir && noteOn(heir.name);
}

/** Says which new property may have taken the place of one that fewer members have. */
export function newNameOfProperty(
  owner: Owner,
  property: string,
  before: Observation,
  now: Observation,
): string | undefined {
  const gain = (name: string): number => {
    const old = before.coverage(owner, name);
    const current = now.coverage(owner, name);
    return old && current ? shareOf(current) - shareOf(old) : 0;
  };
  const lost = -gain(property);
  const oldTypes = before.property(owner, property)?.types ?? {};
  // A rounded baseline has the type of one node, or none.
  const mayBeSameType = (types: Record<string, number>): boolean =>
    before.baseline.rounded || Object.keys(types).some((type) => type in oldTypes);
  const heir = now.population(owner)?.properties.find(({ name, types }) =>
    !before.property(owner, name) && tookOver(gain(name), lost) && mayBeSameType(types)
  );
  return heir && noteOn(heir.name);
}

function tookOver(gained: number, lost: number): boolean {
  return lost > 0 && Math.abs(gained - lost) <= TOOK_OVER * lost;
}

function noteOn(heir: string): string {
  return `${heir} is new, so it may have been renamed`;
}
